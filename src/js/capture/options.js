/** The command line. */
import { parseArgs } from 'node:util';
import { DRIVERS } from './browser.js';
import { FRAME_MS } from './clock.js';
import { causeOf, misuse } from './failure.js';
import { readHosts } from './hosts.js';
import { locate } from './locate.js';

/** @import { Step } from './steps.js' */

/** @typedef {NonNullable<ReturnType<typeof readOptions>>} Options */

const MAX_SIDE = 8192;
const MAX_SECONDS = 3600;
const MAX_MOMENTS = 256;
const MAX_TIMEOUT_SECONDS = 86400;

export const USAGE = `Usage: node capture.mjs PAGE [OPTION...]

PAGE is an http(s) address, a folder with an index.html, or an HTML file. For each phase, saves the recording
NAME.frame, the screenshots NAME.png, NAME.notext.png and NAME.nohud.png, and the three.js export NAME.json.

  -o, --output FOLDER  where to save (default captures)
  --phase NAMES        a name or a comma list (default all)
  --size WxH           the window, in CSS pixels (default 1280x720)
  --pixel-ratio N      (default 1)
  --time SECONDS       how long the clock runs once the page is ready (default 0.1), or FROM..TO:STEP for several
  --click TARGET       click a CSS selector, text=WORDS or X,Y first (repeatable, in order with the next two)
  --key KEY            press a key, such as Enter or Space
  --wait SECONDS       let the clock run
  --canvas WHICH       a CSS selector, or a number from 1 (default the largest)
  --base PATH          the path that the build was made for, such as /game/ (default found from its HTML)
  --root FOLDER        the folder to serve, if it is above the page's
  --allow-host HOST    let the page reach this host, *.DOMAIN, all or none (repeatable)
  --map URL=PATH       answer what starts with this address from a folder or a file (repeatable)
  --seed N             for Math.random and crypto's random values (default 1)
  --date ISO           what Date says as the page loads (default 2000-01-01T12:00:00Z)
  --hud SELECTOR       what NAME.nohud.png hides (default all but the canvas and what holds it)
  --allow-errors       only warn of the page's exceptions, three.js's errors and missing files
  --timeout SECONDS    for each phase (default 120)
  --driver NAME        mesa, swiftshader or gpu (default auto: the first of them that suits)
  --draw-all           have the browser draw the frames that nobody sees too; the files are the same
  --unmasked           show the page the driver's own extensions, limits and name
  --browser FILE       (default Playwright's, Chromium, Chrome or Edge)
  --json               print a report, alone on standard output

Exit status: 0 done; 2 bad usage or a fault of the page; 3 the machine.`;

function parseCommandLine() {
  const text = (/** @type {string} */ value) => ({ type: /** @type {const} */ ('string'), default: value });
  const list = /** @type {const} */ ({ type: 'string', multiple: true });
  try {
    return parseArgs({
      allowPositionals: true,
      tokens: true,
      options: {
        output: { ...text('captures'), short: 'o' }, phase: list, click: list, key: list, wait: list, map: list,
        'allow-host': list, canvas: { type: 'string' }, base: { type: 'string' }, root: { type: 'string' },
        size: text('1280x720'), 'pixel-ratio': text('1'), time: text('0.1'), seed: text('1'),
        date: text('2000-01-01T12:00:00Z'), hud: { type: 'string' }, 'allow-errors': { type: 'boolean' },
        timeout: text('120'), driver: text('auto'), browser: { type: 'string' }, json: { type: 'boolean' },
        'draw-all': { type: 'boolean' }, unmasked: { type: 'boolean' }, help: { type: 'boolean', short: 'h' },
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
 * @param {string} text SECONDS, or FROM..TO:STEP with both ends
 * @returns {{time: number, frames: number}[]} for each moment, how many frames follow the start
 */
function momentsFrom(text) {
  const range = text.match(/^(.*?)\.\.(.*):(.*)$/)?.slice(1);
  if (!range && text.includes('..')) throw misuse(`--time: "${text}" has no step, as in 0..2:0.5`);
  const [from, to = from, step = 1] = (range ?? [text]).map((number) => numberFrom('time', number, 0, MAX_SECONDS));
  if (to < from || step === 0) throw misuse(`--time: "${text}" needs FROM at most TO, and a STEP above 0`);
  const length = Math.ceil((to - from) / step - 1e-9) + 1;
  if (length > MAX_MOMENTS) throw misuse(`--time: "${text}" has ${length} moments, and the most is ${MAX_MOMENTS}`);
  const times = Array.from({ length }, (_, i) => Math.min(Number((from + i * step).toFixed(9)), to));
  const moments = times.map((time) => ({ time, frames: Math.max(1, Math.floor(1000 * time / FRAME_MS)) }));
  const early = moments.findIndex(({ frames }, i) => i > 0 && frames <= moments[i - 1].frames);
  if (early < 0) return moments;
  throw misuse(`--time: ${times[early]} s is not a later frame than ${times[early - 1]} s; frames are 0.016 s apart`);
}

/**
 * @param {string} option
 * @param {string} value
 * @returns {Step[]}
 */
function stepsFrom(option, value) {
  if (option === 'wait') return [{ frames: Math.round(1000 * numberFrom('wait', value, 0, MAX_SECONDS) / FRAME_MS) }];
  return option === 'click' || option === 'key' ? [{ [option]: value }] : [];
}

/** Returns null when help was asked for. */
export function readOptions() {
  const { values, positionals, tokens } = parseCommandLine();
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
  if (values.driver !== 'auto' && !Object.hasOwn(DRIVERS, values.driver)) {
    throw misuse(`--driver: "${values.driver}" is not auto, mesa, swiftshader or gpu`);
  }
  const phases = values.phase?.flatMap((list) => list.split(',')).map((name) => name.trim());
  const place = locate(positionals[0], values.root, values.base);
  return {
    ...values, ...place, page: positionals[0], width, height, pixelRatio, seed, date,
    phases: phases?.includes('all') ? undefined : phases,
    needsHook: phases !== undefined,
    moments: momentsFrom(values.time),
    steps: tokens.flatMap((token) => (token.kind === 'option' ? stepsFrom(token.name, token.value ?? '') : [])),
    hosts: readHosts(place.url, values['allow-host'], values.map),
    timeout: numberFrom('timeout', values.timeout, 1, MAX_TIMEOUT_SECONDS),
    // These are found out on the way.
    withWebgpu: false, isExact: false,
  };
}
