/** Asks lookmeter how well each recording and export draws the browser's frame. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { causeOf, say, warn } from './failure.js';
import { findOnPath } from './programs.js';

/** @import { Options } from './options.js' */
/** @import { Capture } from './phase.js' */

function findProgram() {
  if (process.env.LOOKMETER) return process.env.LOOKMETER;
  const built = fileURLToPath(new URL('../build/lookmeter', import.meta.url));
  return fs.statSync(built, { throwIfNoEntry: false })?.isFile() ? built : findOnPath(['lookmeter']);
}

/**
 * @param {string} program
 * @param {string} file
 * @param {number[] | undefined} times
 * @param {number} timeout in seconds
 * @returns {any} lookmeter's report
 */
function render(program, file, times, timeout) {
  const { error, stdout, stderr, status, signal } = spawnSync(program, ['render', path.resolve(file), '--json',
    '--no-images', ...times ? ['--time', times.join()] : []],
  { encoding: 'utf8', maxBuffer: Infinity, timeout: 1000 * timeout });
  if (error) throw new Error(`${program} did not run to its end: ${causeOf(error)}`);
  const cause = stderr.trim().replace(/^lookmeter: /, '') || `${program} ended with ${signal ?? status}`;
  if (status !== 0) throw new Error(cause);
  return JSON.parse(stdout);
}

/**
 * @param {any} report
 * @param {boolean} isSpare nothing depends on this file, so a mismatch is only a remark
 */
function describeMatch(report, isSpare) {
  /** @type {any[]} */
  const shots = report.shots;
  if (!shots.every((shot) => shot.browser)) {
    throw new Error('lookmeter found no picture in it; use lookmeter and its scripts of one release');
  }
  const [{ browser, measures }] = [...shots].sort((a, b) =>
    a.browser.matches - b.browser.matches || a.browser.within2Levels - b.browser.within2Levels);
  const warnings = shots.flatMap((shot) => shot.warnings);
  // Rounded down, so that 100% means every pixel.
  const share = `${Math.floor(10 * browser.within2Levels) / 10}% of pixels within 2 levels` +
    (shots.length > 1 ? ` at the worst of ${shots.length} moments` : '');
  const luma = `mean luma ${measures.meanLuma.toFixed(1)}, the browser's ${browser.meanLuma.toFixed(1)}`;
  const lost = new Set([...report.warnings, ...warnings].filter(({ code }) => code === 'unsupported')
    .map(({ feature }) => feature));
  const mismatch = isSpare ? `is only an approximation, so use the recording: ${share}`
    : `differs from the browser: ${share}, ${luma}`;
  const text = (browser.matches ? `matches the browser: ${share}` : mismatch) +
    (lost.size > 0 ? `. Not drawn: ${[...lost].join('; ')}` : '');
  return { text, matches: Boolean(browser.matches) };
}

/**
 * A mismatch is not a failure here: the screenshots are good, and a gate on the file fails by itself.
 * @param {(Capture & {stem: string})[]} captures `stem` is the path of their files, without the suffix
 * @param {Options} options
 */
export function reportMatches(captures, { moments, timeout }) {
  if (!captures.some(({ files }) => files['.frame'] || files['.json'])) return;
  const program = findProgram();
  if (!program) {
    return warn('nothing was compared with the browser, since lookmeter is not on the PATH',
      'install it, or name the program in the variable LOOKMETER');
  }

  /** @type {(file: string, times: number[] | undefined, isSpare: boolean) => boolean} */
  const compare = (file, times, isSpare) => {
    try {
      const { text, matches } = describeMatch(render(program, file, times, timeout), isSpare);
      say(`${file} ${text}`);
      return matches;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (isSpare) say(`${file} cannot be drawn, so use the recording: ${message.split('\n')[0]}`);
      else warn(`${file} was not compared with the browser: ${message}`);
      return false;
    }
  };
  for (const { stem, files, hasSource } of captures) {
    const isRecorded = '.frame' in files && compare(`${stem}.frame`, moments.map(({ time }) => time), false);
    if (files['.json']) compare(`${stem}.json`, undefined, isRecorded && !hasSource);
  }
}
