/** Finding lookmeter itself, and having it draw. */
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { causeOf } from './failure.js';
import { findOnPath, isFile } from './installed.js';

/** The WebAssembly build has no GL. */
export const canDraw = () => process.env.LOOKMETER_DRAWS !== '0';

export function findProgram() {
  if (process.env.LOOKMETER) return process.env.LOOKMETER;
  const built = fileURLToPath(new URL('../build/lookmeter', import.meta.url));
  return isFile(built) ? built : findOnPath(['lookmeter'])[0];
}

/**
 * @param {string} program
 * @param {string} file
 * @param {string[]} flags
 * @param {number} timeout in seconds
 * @param {string} [input] the text of the file "-"
 * @returns {Promise<any>} lookmeter's report
 */
export const render = (program, file, flags, timeout, input) => new Promise((resolve, reject) => {
  const words = ['render', '--json', '--no-images', ...flags, '--', file];
  const env = { ...process.env, LOOKMETER_ERRORS: undefined };
  execFile(program, words, { env, maxBuffer: Infinity, timeout: 1000 * timeout }, (error, stdout, stderr) => {
    if (!error) return resolve(stdout);
    const cause = error.killed ? `it took more than ${timeout} s` : error.signal ?? causeOf(error);
    const told = typeof error.code === 'number' && stderr.trim().replace(/^lookmeter: /, '');
    reject(new Error(told || `${program} did not run to its end: ${cause}`));
  }).stdin?.on('error', () => {}).end(input); // a program that fails may not read it
}).then((text) => JSON.parse(text));

/**
 * The release of Mesa that lookmeter draws with. None if it cannot be asked, which comparing will then report.
 * @param {number} timeout in seconds
 * @returns {Promise<string | undefined>}
 */
export async function mesaOfProgram(timeout) {
  const program = findProgram();
  return program && render(program, '-', ['--size', '1x1'], timeout, '{"lookmeter": 1}')
    .then(({ gl }) => gl.mesa, () => undefined);
}
