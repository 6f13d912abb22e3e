/** Asks lookmeter how well each recording and export draws the browser's frame. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { causeOf, say, warn } from './failure.js';
import { findOnPath } from './programs.js';

function findProgram() {
  if (process.env.LOOKMETER) return process.env.LOOKMETER;
  const built = fileURLToPath(new URL('../build/lookmeter', import.meta.url));
  return fs.statSync(built, { throwIfNoEntry: false })?.isFile() ? built : findOnPath(['lookmeter']);
}

/**
 * @param {string} program
 * @param {{file: string, times?: number[]}} source
 * @param {number} timeout in seconds
 * @returns {any} lookmeter's report
 */
function render(program, { file, times }, timeout) {
  const { error, stdout, stderr, status, signal } = spawnSync(program, ['render', path.resolve(file), '--json',
    '--no-images', ...times ? ['--time', times.join()] : []],
  { encoding: 'utf8', maxBuffer: Infinity, timeout: 1000 * timeout });
  if (error) throw new Error(`${program} did not run to its end: ${causeOf(error)}`);
  const cause = stderr.trim().replace(/^lookmeter: /, '') || `${program} ended with ${signal ?? status}`;
  if (status !== 0) throw new Error(cause);
  return JSON.parse(stdout);
}

/** @param {any} report */
function describeMatch(report) {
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
  return (browser.matches ? `matches the browser: ${share}` : `differs from the browser: ${share}, ${luma}`) +
    (lost.size > 0 ? `. Not drawn: ${[...lost].join('; ')}` : '');
}

/**
 * A mismatch is not a failure here: the screenshots are good, and a gate on the file fails by itself.
 * @param {{file: string, times?: number[]}[]} sources the recordings and exports
 * @param {number} timeout for each, in seconds
 */
export function reportMatches(sources, timeout) {
  if (sources.length === 0) return;
  const program = findProgram();
  if (!program) {
    return warn('nothing was compared with the browser, since lookmeter is not on the PATH',
      'install it, or name the program in the variable LOOKMETER');
  }
  for (const source of sources) {
    try {
      say(`${source.file} ${describeMatch(render(program, source, timeout))}`);
    } catch (error) {
      warn(`${source.file} was not compared with the browser: ${/** @type {Error} */ (error).message}`);
    }
  }
}
