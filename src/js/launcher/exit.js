/** Ending as the native program does. */
import { createRequire } from 'node:module';

const BAD_MACHINE = 3;

/**
 * @param {string} message
 * @param {string} hint
 */
export function failMachine(message, hint) {
  console.error(`lookmeter: ${message}\n  hint: ${hint}`);
  process.exitCode = BAD_MACHINE;
}

/** @type {NodeJS.Signals[]} */
export const REQUESTS_TO_STOP = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Dying of the signal is how a shell knows to stop its script. Windows has no such death, so it gets a shell's number.
 * @param {NodeJS.Signals} signal
 */
export function dieOf(signal) {
  const { constants } = createRequire(import.meta.url)('node:os');
  process.removeAllListeners(signal);
  if (process.platform !== 'win32') process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}
