/** Running the program, and a folder for the files that it is handed. */
import { spawn } from 'node:child_process';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { BAD_MACHINE, LookmeterError } from './error.js';

/** @typedef {{file: string, args: string[], env: NodeJS.ProcessEnv}} Program */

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
 * It settles only when the process is gone, so that an aborted run has cleared up its files.
 * @param {Program} program
 * @param {string[]} words
 * @param {string} [cwd]
 * @param {AbortSignal} [abort]
 * @returns {Promise<{status: number | null, signal: string | null, stdout: string, stderr: string}>}
 */
export const execute = ({ file, args, env }, words, cwd, abort) => new Promise((resolve, reject) => {
  abort?.throwIfAborted();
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
