/** Errors that carry an exit status and a way out, warnings, and printing them. */
import { eraseProgress } from './progress.js';

export const BAD_INPUT = 2;
export const BAD_MACHINE = 3;

export class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {string} hint
   */
  constructor(status, message, hint) {
    super(message);
    this.status = status;
    this.hint = hint;
  }
}

/**
 * The first line, without the name of Playwright's method.
 * @param {any} error
 */
export const causeOf = (error) => String(error?.message ?? error).split('\n')[0].replace(/^\w+\.\w+: /, '');

/**
 * What a page says must not steer the terminal.
 * @param {string} text
 */
const printable = (text) =>
  text.replace(/(?!\n)\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`);

/** @param {string} text */
export function say(text) {
  eraseProgress();
  console.log(printable(text));
}

/** @param {string} text */
export function complain(text) {
  eraseProgress();
  console.error(printable(text));
}

/** @type {{code: string, message: string, hint: string | null}[]} */
export const warnings = [];

/**
 * Once, though the page is loaded for each phase.
 * @param {string} code docs/capture.md lists them
 * @param {string} message
 * @param {string} [hint]
 */
export function warn(code, message, hint) {
  if (warnings.some((known) => known.message === message)) return;
  warnings.push({ code, message, hint: hint ?? null });
  complain(`warning: ${message}${hint ? `\n  hint: ${hint}` : ''}`);
}

/** @param {string} message */
export const misuse = (message) => new Failure(BAD_INPUT, message, 'run with --help for the options');
