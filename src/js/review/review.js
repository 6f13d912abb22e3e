/** `check --review`: checks, serves the page until the person is done, and checks again. src/cli/review.h has more. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import path from 'node:path';
import process from 'node:process';
import { LookmeterError, errorOf, jsonAtEnd } from '../api/error.js';
import { execute, inTemporaryFolder } from '../api/process.js';
import { REQUESTS_TO_STOP, dieOf, failMachine } from '../launcher/exit.js';
import { serve } from './server.js';

/** @import { Program } from '../api/process.js' */
/** @import { Change } from './server.js' */

const FAILED = 1;
/** @type {Record<string, string>} */
const OPENERS = { darwin: 'open', win32: 'explorer.exe' };

/** A name must not steer the terminal. */
const quoted = (/** @type {string} */ name) => JSON.stringify(name).replace(/\p{C}/gu, '?');

/**
 * Prints as it does without --review.
 * @param {Program} program
 * @param {string[]} words
 * @param {string} folder
 * @param {AbortSignal} stop
 * @returns {Promise<number | NodeJS.Signals>} how it ended
 */
async function check({ file, args, env }, words, folder, stop) {
  const child = spawn(file, [...args, 'check', ...words],
    { env: { ...env, LOOKMETER_REVIEW: folder.replaceAll(path.sep, '/') }, stdio: 'inherit' });
  stop.addEventListener('abort', () => child.kill(stop.reason));
  const [status, signal] = await once(child, 'exit');
  return signal ?? status;
}

/**
 * @param {Program} program
 * @param {Change} change
 */
async function accept(program, { name, mark, words }) {
  const env = { ...program.env, LOOKMETER_ACCEPT: `${mark}:${name}`, LOOKMETER_ERRORS: 'json' };
  const done = await execute({ ...program, env }, ['check', '--update', '--json', ...words]);
  // A failed expectation gives 1, and the golden is stored all the same.
  const report = done.status === 0 || done.status === FAILED ? jsonAtEnd(done.stdout) : undefined;
  if (!report) throw errorOf(done);
  const [update] = report.updates ?? [];
  if (!update || update.blocked) throw new Error(update?.notes.join('\n') ?? 'the shot no longer keeps a golden');
  console.log(`Accepted ${quoted(name)}`);
}

/**
 * The address has been printed, so it does no harm if nothing opens.
 * @param {string} address
 */
function openBrowser(address) {
  if (!process.stdout.isTTY || process.env.BROWSER === 'none') return;
  if (!OPENERS[process.platform] && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return;
  spawn(OPENERS[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => {}).unref();
}

/**
 * Until the function that it returns is called, a request to stop aborts the signal instead of ending the process.
 * @returns {[AbortSignal, () => void]}
 */
function catchStops() {
  const controller = new AbortController();
  const stop = (/** @type {NodeJS.Signals} */ signal) => controller.abort(signal);
  for (const signal of REQUESTS_TO_STOP) process.on(signal, stop);
  return [controller.signal, () => REQUESTS_TO_STOP.forEach((signal) => process.off(signal, stop))];
}

/**
 * @param {Program} program
 * @param {string} folder
 * @param {AbortSignal} stop
 * @returns {Promise<number>} how many changes were accepted
 */
async function show(program, folder, stop) {
  const [html, json] = await Promise.all(
    ['review.html', 'review.json'].map((name) => fs.readFile(path.join(folder, name), 'utf8')));
  const { address, ended } = await serve(html, JSON.parse(json).changes, (change) => accept(program, change), stop);
  console.log(`\nReview the changes at ${address}\nOnly the first browser to open it can accept one. ` +
    'To end, press Finish there, or Ctrl-C here.');
  openBrowser(address);
  return ended;
}

/**
 * @param {Program} program
 * @param {string[]} words
 * @param {string} folder
 * @returns {Promise<number | NodeJS.Signals>}
 */
async function reviewIn(program, words, folder) {
  const [stop, release] = catchStops();
  const first = await check(program, words, folder, stop);
  if (stop.aborted) return stop.reason;
  if (first === 0) console.log('There is nothing to review.');
  if (first !== FAILED) return first;
  const accepted = await show(program, folder, stop);
  // Here Ctrl-C is a way to say "done".
  if (stop.aborted && stop.reason !== 'SIGINT') return stop.reason;
  console.log(accepted ? '\nChecking again.' : '\nNothing was accepted.');
  if (!accepted) return FAILED;
  // Only a new check knows whether anything still fails. It renews the reports too.
  const [stopAgain] = catchStops();
  release();
  const last = await check(program, words, folder, stopAgain);
  return stopAgain.aborted ? stopAgain.reason : last;
}

/**
 * @param {Program} program
 * @param {string[]} words those after `check`
 */
export async function review(program, words) {
  try {
    const ending = await inTemporaryFolder((folder) => reviewIn(program, words, folder));
    if (typeof ending === 'number') process.exitCode = ending;
    else await dieOf(ending);
  } catch (error) {
    if (error instanceof LookmeterError) failMachine(error.reason, error.hint ?? '');
    else failMachine(`the review failed: ${/** @type {Error} */ (error).message}`, 'use -o and --update instead');
  }
}
