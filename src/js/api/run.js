/** Runs one command in a process of its own, and reads its report. */
import fs from 'node:fs/promises';
import path from 'node:path';
import { types } from 'node:util';
import { ROOT, programCommand } from '../launcher/program.js';
import { errorOf, jsonAtEnd, misuse } from './error.js';
import { execute, inTemporaryFolder } from './process.js';
import { flagsOf, isRecord, textOf } from './words.js';

/** The options that may be the contents of a file. */
const INPUT_OPTIONS = ['against', 'looks', 'match'];

/**
 * @param {unknown} value
 * @returns {Uint8Array | undefined}
 */
export function bytesOf(value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return types.isAnyArrayBuffer(value) ? new Uint8Array(value) : undefined;
}

/**
 * `diff` tells a scene from a picture by its name.
 * @param {Uint8Array} bytes
 */
function endingOf(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 256));
  if (start.startsWith('\x89FRAME')) return '.frame';
  if (start.startsWith('glTF')) return '.glb';
  return /^(\xef\xbb\xbf)?\s*[{/]/.test(start) ? '.json' : '';
}

/**
 * Capture is JavaScript, which the launcher runs.
 * @param {string} command
 */
function programFor(command) {
  const launcher = { file: process.execPath, args: [path.join(ROOT, 'src/js/launcher/main.js')], env: process.env };
  const program = command === 'capture' ? launcher : programCommand();
  return { ...program, env: { ...program.env, LOOKMETER_ERRORS: 'json' } };
}

/**
 * @param {string} command
 * @param {unknown[]} operands
 * @param {Record<string, any>} options
 */
async function runOnFiles(command, operands, { cwd, signal, ...options }) {
  const folder = cwd === undefined ? undefined : textOf('cwd', cwd);
  if (folder !== undefined && !(await fs.stat(folder).catch(() => undefined))?.isDirectory()) {
    throw misuse('cwd', `there is no folder ${folder}`, 'make it first');
  }
  const texts = operands.map((operand, index) => textOf(`argument ${index + 1} of ${command}`, operand));
  // To the program, "-" is standard input.
  const names = texts.map((text) => (text === '-' ? './-' : text));
  return execute(programFor(command), [command, '--json', ...flagsOf(options), '--', ...names], folder, signal);
}

/**
 * Writes each buffer to a file, and afterwards takes those files' paths out of what the program printed.
 * @param {string} command
 * @param {unknown[]} operands
 * @param {Record<string, unknown>} options
 */
const runOnBuffers = (command, operands, options) => inTemporaryFolder(async (temporary) => {
  const folder = `${temporary.replaceAll(path.sep, '/')}/`;
  let count = 0;
  const fileOf = async (/** @type {unknown} */ input) => {
    const bytes = bytesOf(input);
    if (!bytes) return input;
    const file = `${folder}buffer${++count > 1 ? `-${count}` : ''}${endingOf(bytes)}`;
    await fs.writeFile(file, bytes);
    return file;
  };
  const files = [], named = { ...options };
  for (const operand of operands) files.push(await fileOf(operand));
  for (const name of INPUT_OPTIONS.filter((each) => each in options)) named[name] = await fileOf(options[name]);
  const done = await runOnFiles(command, files, named);
  const tidy = (/** @type {string} */ text) => text.replaceAll(JSON.stringify(folder).slice(1, -1), '');
  return { ...done, stdout: tidy(done.stdout), stderr: tidy(done.stderr) };
});

/**
 * @param {string} command
 * @param {unknown} options
 */
export function optionsOf(command, options = {}) {
  if (isRecord(options)) return options;
  throw misuse(command, 'the last argument is not an object of options',
    'give several files as one array, and all else by name');
}

/**
 * @param {string} command
 * @param {unknown[]} operands
 * @param {unknown} given the options
 * @returns {Promise<any>} the report, which says so if a check failed
 */
export async function run(command, operands, given) {
  const options = optionsOf(command, given);
  const hasBuffer = [...operands, ...INPUT_OPTIONS.map((name) => options[name])].some(bytesOf);
  const done = await (hasBuffer ? runOnBuffers : runOnFiles)(command, operands, options);
  const report = done.status === 0 || done.status === 1 ? jsonAtEnd(done.stdout) : undefined;
  if (!report) throw errorOf(done);
  return report;
}
