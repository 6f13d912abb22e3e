/** Errors that carry an exit status and a way out, and printing them. */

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

export const say = (/** @type {string} */ text) => console.log(printable(text));
export const complain = (/** @type {string} */ text) => console.error(printable(text));

const warnings = new Set();

/**
 * Once, though the page is loaded for each phase.
 * @param {string} text
 * @param {string} [hint]
 */
export function warn(text, hint) {
  if (!warnings.has(text)) complain(`warning: ${text}${hint ? `\n  hint: ${hint}` : ''}`);
  warnings.add(text);
}

/** @param {string} message */
export const misuse = (message) => new Failure(BAD_INPUT, message, 'run with --help for the options');
