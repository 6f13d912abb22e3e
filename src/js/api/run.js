/** Runs one command in a process of its own, and reads its report. */
import { spawn } from 'node:child_process';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { types } from 'node:util';
import { ROOT, programCommand } from '../launcher/program.js';
import { BAD_MACHINE, LookmeterError, errorOf, jsonAtEnd, misuse } from './error.js';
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
 * Only this user can read the folder.
 * @template T
 * @param {(folder: string) => Promise<T>} work
 */
export async function inTemporaryFolder(work) {
  const folder = await fs.mkdtemp(path.join(path.resolve(os.tmpdir()), 'lookmeter-')).catch((cause) => {
    const hint = 'set TMPDIR (on Windows, TEMP) to a folder that can be written';
    throw new LookmeterError({ code: BAD_MACHINE, message: cause.message, hint }, { cause });
  });
  try {
    return await work(folder);
  } finally {
    await fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * Capture is JavaScript, which the launcher runs.
 * @param {string} command
 */
function programFor(command) {
  if (command === 'capture') {
    return { file: process.execPath, args: [path.join(ROOT, 'src/js/launcher/main.js')], env: process.env };
  }
  const program = programCommand();
  return { ...program, env: { ...program.env, LOOKMETER_ERRORS: 'json' } };
}

/**
 * It settles only when the process is gone, so that an aborted run has cleared up its files.
 * @param {string[]} words
 * @param {string | undefined} cwd
 * @param {AbortSignal | undefined} abort
 * @returns {Promise<Parameters<typeof errorOf>[0]>}
 */
const execute = (words, cwd, abort) => new Promise((resolve, reject) => {
  abort?.throwIfAborted();
  const { file, args, env } = programFor(words[0]);
  const child = spawn(file, [...args, ...words], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
  const stop = () => child.kill();
  const printed = { stdout: '', stderr: '' };
  abort?.addEventListener('abort', stop);
  child.stdout?.setEncoding('utf8').on('data', (text) => (printed.stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text) => (printed.stderr += text));
  child.on('error', (cause) => reject(new LookmeterError(
    { code: BAD_MACHINE, message: `${file} did not start: ${cause.message}`, hint: 'install lookmeter again' },
    { cause })));
  child.on('close', (status, signal) => {
    abort?.removeEventListener('abort', stop);
    if (abort?.aborted) reject(abort.reason);
    else resolve({ status, signal, ...printed });
  });
});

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
  return execute([command, '--json', ...flagsOf(options), '--', ...names], folder, signal);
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
    const file = `${folder}buffer${++count > 1 ? `-${count}` : ''}`;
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
 * @param {unknown[]} operands
 * @param {unknown} options
 * @returns {Promise<any>} the report, which says so if a check failed
 */
export async function run(command, operands, options = {}) {
  if (!isRecord(options)) {
    throw misuse(command, 'the last argument is not an object of options', 'give several files as one array');
  }
  const hasBuffer = [...operands, ...INPUT_OPTIONS.map((name) => options[name])].some(bytesOf);
  const done = await (hasBuffer ? runOnBuffers : runOnFiles)(command, operands, options);
  const report = done.status === 0 || done.status === 1 ? jsonAtEnd(done.stdout) : undefined;
  if (!report) throw errorOf(done);
  return report;
}
