/** Runs the native program in place of this process, as nearly as Node can. */
import { spawn } from 'node:child_process';
import { REQUESTS_TO_STOP, dieOf, failMachine } from './exit.js';

/**
 * @param {string} file
 * @param {string[]} words from the program's name on
 * @param {NodeJS.ProcessEnv} env
 */
export function runNative(file, [argv0, ...words], env) {
  // Listening comes first, or an early signal would end this process and leave the program running.
  for (const signal of [...REQUESTS_TO_STOP, 'SIGQUIT']) {
    process.on(signal, () => child.kill(/** @type {NodeJS.Signals} */ (signal)));
  }
  const child = spawn(file, words, { argv0, env, stdio: 'inherit' });
  child.on('error', (error) => failMachine(`${file} did not start: ${error.message}`,
    process.env.LOOKMETER ? 'the variable LOOKMETER names it: mend that, or unset it' : 'install lookmeter again'));
  child.on('exit', (status, signal) => (signal ? dieOf(signal) : process.exit(status)));
}
