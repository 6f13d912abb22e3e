/** The command line. */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { DRIVERS } from './browser.js';
import { FRAME_MS } from './clock.js';
import { BAD_INPUT, Failure, causeOf, misuse } from './failure.js';
import { FILES_ORIGIN } from './serve.js';

/** @typedef {NonNullable<ReturnType<typeof readOptions>>} Options */

const MAX_SIDE = 8192;
const MAX_TIMEOUT_SECONDS = 86400;

export const USAGE = `Usage: node capture.mjs PAGE [OPTION...]

PAGE is an http(s) address, a folder with an index.html, or an HTML file. For each phase, saves NAME.png,
NAME.notext.png, NAME.nohud.png and the export NAME.json.

  -o, --output FOLDER  where to save (default captures)
  --phase NAMES        a name or a comma list (default all)
  --size WxH           the window, in CSS pixels (default 1280x720)
  --pixel-ratio N      (default 1)
  --time SECONDS       how long the clock runs once the phase is set (default 0.1)
  --seed N             for Math.random and crypto's random values (default 1)
  --date ISO           what Date says as the page loads (default 2000-01-01T12:00:00Z)
  --hud SELECTOR       what NAME.nohud.png hides (default all but the canvas and what holds it)
  --allow-errors       only warn of the page's exceptions, three.js's errors and missing files
  --timeout SECONDS    for each phase (default 120)
  --driver NAME        mesa, which lookmeter draws with (default), or swiftshader
  --browser FILE       (default chromium or google-chrome, on the PATH)

Exit status: 0 done; 2 bad usage or a fault of the page; 3 the machine.`;

function parseCommandLine() {
  const text = (/** @type {string} */ value) => ({ type: /** @type {const} */ ('string'), default: value });
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        output: { ...text('captures'), short: 'o' }, phase: { type: 'string', multiple: true },
        size: text('1280x720'), 'pixel-ratio': text('1'), time: text('0.1'), seed: text('1'),
        date: text('2000-01-01T12:00:00Z'), hud: { type: 'string' }, 'allow-errors': { type: 'boolean' },
        timeout: text('120'), driver: text('mesa'), browser: { type: 'string' }, help: { type: 'boolean', short: 'h' },
      },
    });
  } catch (error) {
    throw misuse(causeOf(error).split('. ')[0]);
  }
}

/**
 * @param {string} option
 * @param {string} text
 * @param {number} low
 * @param {number} high
 */
function numberFrom(option, text, low, high) {
  const value = text.trim() ? Number(text) : NaN;
  if (!(value >= low && value <= high)) throw misuse(`--${option}: "${text}" is not a number from ${low} to ${high}`);
  return value;
}

/**
 * @param {string} page
 * @returns {{url: string, root?: string}} `root` is the folder that is served, if any
 */
function locate(page) {
  if (/^https?:\/\//i.test(page)) {
    if (!URL.canParse(page)) throw misuse(`${page} is not a valid address`);
    return { url: page };
  }
  const [, name, query] = /** @type {string[]} */ (fs.existsSync(page) ? ['', page, ''] : page.match(/^([^?#]*)(.*)/s));
  const file = path.resolve(name, fs.existsSync(name) && fs.statSync(name).isDirectory() ? 'index.html' : '');
  if (!name || !fs.existsSync(file)) {
    throw new Failure(BAD_INPUT, `${file}: there is no such file`,
      'give the folder that your build writes, an HTML file, or an address that starts with http://');
  }
  const leaf = path.basename(file) === 'index.html' ? '' : encodeURIComponent(path.basename(file));
  return { url: `${FILES_ORIGIN}/${leaf}${query}`, root: path.dirname(file) };
}

/** Returns null when help was asked for. */
export function readOptions() {
  const { values, positionals } = parseCommandLine();
  if (values.help) return null;
  if (positionals.length !== 1) throw misuse(`give one page, not ${positionals.length}`);
  const [width, height] = values.size.match(/^([1-9]\d*)[x×]([1-9]\d*)$/i)?.slice(1).map(Number) ?? [];
  if (!width) throw misuse(`--size: "${values.size}" is not a size such as 1280x720`);
  const pixelRatio = numberFrom('pixel-ratio', values['pixel-ratio'], 0.25, 8);
  if (Math.max(width, height) * pixelRatio > MAX_SIDE) throw misuse(`a side may have at most ${MAX_SIDE} pixels`);
  const seed = numberFrom('seed', values.seed, 0, 2 ** 32 - 1);
  if (!Number.isInteger(seed)) throw misuse(`--seed: ${seed} is not a whole number`);
  // Without a zone, JavaScript would read the time in this machine's.
  const date = /^\d{4}-\d\d-\d\d(T.*(Z|[+-]\d\d:\d\d))?$/.test(values.date) ? Date.parse(values.date) : NaN;
  if (!(date >= 0)) throw misuse(`--date: "${values.date}" is not a date from 1970 on, such as 2030-06-21T18:00:00Z`);
  if (!Object.hasOwn(DRIVERS, values.driver)) throw misuse(`--driver: "${values.driver}" is not mesa or swiftshader`);
  const phases = values.phase?.flatMap((list) => list.split(',')).map((name) => name.trim());
  return {
    ...values, ...locate(positionals[0]), page: positionals[0], width, height, pixelRatio, seed, date,
    phases: phases?.includes('all') ? undefined : phases,
    frames: Math.max(1, Math.floor(1000 * numberFrom('time', values.time, 0, 3600) / FRAME_MS)),
    timeout: numberFrom('timeout', values.timeout, 1, MAX_TIMEOUT_SECONDS),
  };
}
