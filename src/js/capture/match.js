/** Asks lookmeter how well each recording and export draws the browser's frame. */
import { warn } from './failure.js';
import { canDraw, findProgram, render } from './program.js';
import { showProgress } from './progress.js';

/** @import { Options } from './options.js' */
/** @import { Capture } from './phase.js' */

/**
 * @typedef {object} Match
 * @property {string} file
 * @property {boolean | null} matches null if it was not measured
 * @property {string} [unmeasured] why not
 * @property {number} [within2Levels] this and the next two are of the worst moment
 * @property {number} [meanLuma]
 * @property {number} [browserMeanLuma]
 * @property {string[]} [unsupported]
 */

const NO_GL = 'this build of lookmeter does not draw';
const NO_PROGRAM = 'lookmeter is not on the PATH';

/**
 * @param {string} file
 * @param {any} report
 * @returns {Required<Omit<Match, 'unmeasured'>>}
 */
function matchIn(file, report) {
  /** @type {any[]} */
  const shots = report.shots;
  if (!shots.every((shot) => shot.browser)) {
    throw new Error('lookmeter found no picture in it; use lookmeter and its scripts of one release');
  }
  const [{ browser, measures }] = [...shots].sort((a, b) =>
    a.browser.matches - b.browser.matches || a.browser.within2Levels - b.browser.within2Levels);
  const lost = [...report.warnings, ...shots.flatMap((shot) => shot.warnings)]
    .filter(({ code }) => code === 'unsupported').map(({ feature }) => feature);
  return {
    file, matches: browser.matches, within2Levels: browser.within2Levels, meanLuma: measures.meanLuma,
    browserMeanLuma: browser.meanLuma, unsupported: [...new Set(lost)],
  };
}

/**
 * @param {ReturnType<typeof matchIn>} match
 * @param {number} moments
 * @param {boolean} isSpare nothing depends on this file, so a mismatch is only a remark
 */
function describeMatch({ file, matches, within2Levels, meanLuma, browserMeanLuma, unsupported }, moments, isSpare) {
  // Rounded down, so that 100% means every pixel.
  const share = `${Math.floor(10 * within2Levels) / 10}% of pixels within 2 levels` +
    (moments > 1 ? ` at the worst of ${moments} moments` : '');
  const luma = `mean luma ${meanLuma.toFixed(1)}, the browser's ${browserMeanLuma.toFixed(1)}`;
  const mismatch = isSpare ? `is only an approximation, so use the recording: ${share}`
    : `differs from the browser: ${share}, ${luma}`;
  return `${file} ${matches ? `matches the browser: ${share}` : mismatch}` +
    (unsupported.length > 0 ? `. Not drawn: ${unsupported.join('; ')}` : '');
}

/**
 * A mismatch is not a failure here: the screenshots are good, and a gate on the file fails by itself.
 * @param {(Capture & {stem: string})[]} captures `stem` is the path of their files, without the suffix
 * @param {Options} options
 * @param {(line: string) => void} tell
 * @returns {Promise<Match[][]>} for each capture
 */
export async function measureMatches(captures, { moments, timeout }, tell) {
  const program = canDraw() ? findProgram() : undefined;

  /** @type {(file: string, times: number[], isSpare: boolean) => Promise<Match>} */
  async function compare(file, times, isSpare) {
    if (!program) return { file, matches: null, unmeasured: canDraw() ? NO_PROGRAM : NO_GL };
    showProgress(() => `comparing ${file} with the browser`);
    try {
      const flags = times.length > 0 ? ['--time', times.join()] : [];
      const match = matchIn(file, await render(program, file, flags, timeout));
      tell(describeMatch(match, times.length, isSpare));
      return match;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (isSpare) tell(`${file} cannot be drawn, so use the recording: ${message.split('\n')[0]}`);
      else warn('not-compared', `${file} was not compared with the browser: ${message}`);
      return { file, matches: null, unmeasured: message };
    }
  }

  const all = [];
  for (const { stem, files, hasSource } of captures) {
    const matches = '.frame' in files ? [await compare(`${stem}.frame`, moments.map(({ time }) => time), false)] : [];
    if ('.json' in files) matches.push(await compare(`${stem}.json`, [], Boolean(matches[0]?.matches) && !hasSource));
    all.push(matches);
  }
  if (program || all.flat().length === 0) return all;
  if (canDraw()) {
    warn('not-compared', `nothing was compared with the browser, since ${NO_PROGRAM}`,
      'install it, or name the program in the variable LOOKMETER');
  } else {
    tell(`The match with the browser was not measured, since ${NO_GL}. ` +
      '`check` measures it on Linux, in WSL or in the container.');
  }
  return all;
}
