/** `lookmeter/playwright`: Playwright's `test` with the recorder in its pages, and its `expect` with `toMatchLook`. */
import fs from 'node:fs/promises';
import path from 'node:path';
import { expect as baseExpect, test as base } from '@playwright/test';
import { prepareContext, recordLook, withClockHeld } from '../../../scripts/record-page.js';
import { BAD_MACHINE, LookmeterError, misuse } from '../api/error.js';
import { isRecord } from '../api/words.js';
import { programCommand } from '../launcher/program.js';
import { checkName, gateLook } from './gate.js';

/** @import { BrowserContext, ExpectMatcherState, Fixtures, Locator, Page, TestInfo } from '@playwright/test' */
/** @import { Input } from '../../../types/index.js' */
/** @import { LookSettings, PageLookOptions } from '../../../types/playwright.js' */
/** @import { Gate, Verdict } from './gate.js' */

const [DEFAULT_SECONDS, MAX_SECONDS] = [0.1, 3600];
const STEP_HINT = 'add test.use({ lookmeter: { clock: \'stepped\' } }), or stop the page with page.clock.pauseAt()';
const PAUSED_HINT = 'if page.clock is paused, let it draw with page.clock.runFor(100)';
const PICTURE_HINT = 'for a 2D, WebGPU or worker\'s canvas, write expect(await page.screenshot()).toMatchLook(NAME)';

/** @type {Record<string, (clock: string) => [string, string]>} a message and a hint */
const FAULTS = {
  unprepared: () => ['the recorder was not in the page when the app started',
    'import `test` as well as `expect` from \'lookmeter/playwright\', or join it to your own with mergeTests(); ' +
    'for a page that you open yourself, await prepareLooks(page) before page.goto()'],
  none: (clock) => ['no visible WebGL canvas was found', clock === 'playwright' ? PAUSED_HINT
    : `give a locator for a canvas in an iframe; ${PICTURE_HINT}`],
  lost: () => ['the WebGL context was lost', 'unless the page ended it, try a smaller viewport'],
  undrawn: (clock) => ['nothing has been drawn on the canvas',
    clock === 'playwright' ? PAUSED_HINT : 'wait until the app has started'],
  blank: () => ['the canvas has one colour all over',
    'wait until the app has started, or pass { allow: \'blank-frame\' }'],
  moving: (clock) => ['the frame keeps changing, so no golden could hold', {
    real: STEP_HINT,
    playwright: 'page.clock is running: call page.clock.pauseAt() before page.goto(), and page.clock.runFor() after it',
  }[clock] ?? 'an iframe, a video, a worker or a socket moves it, which lookmeter\'s clock does not hold: pause that'],
};

/** @type {WeakSet<BrowserContext>} */
const prepared = new WeakSet();

/**
 * Puts the recorder into the pages of a context, from their next navigation on.
 * @param {BrowserContext | Page} target
 * @param {LookSettings} settings
 */
export async function prepareLooks(target, settings = {}) {
  const { clock = 'stepped', seed = clock === 'stepped' ? 1 : null, date, unmasked, ...others } = settings;
  const fail = (/** @type {string} */ message) =>
    misuse('the option `lookmeter`', message, 'write it like { clock: \'stepped\', seed: 1, date: \'2030-06-21\' }');
  const start = date === undefined ? undefined : new Date(date).getTime(), [unknown] = Object.keys(others);
  if (unknown) throw fail(`"${unknown}" is not clock, seed, date or unmasked`);
  if (clock !== 'stepped' && clock !== 'real') throw fail(`the clock is "${clock}", and not "stepped" or "real"`);
  if (seed !== null && !Number.isInteger(seed)) throw fail(`the seed ${seed} is not a whole number or null`);
  if (Number.isNaN(start)) throw fail(`"${date}" is not a date`);
  if (start !== undefined && clock === 'real') throw fail('a real clock takes no date');
  const context = 'mainFrame' in target ? target.context() : target;
  if (prepared.has(context)) {
    throw misuse('prepareLooks', 'this context has the recorder already', 'give settings with test.use({ lookmeter })');
  }
  prepared.add(context);
  await prepareContext(context, { clock, seed, date: start, unmasked });
}

/** @type {Fixtures<{lookmeter: LookSettings}, {}, {context: BrowserContext}>} */
const fixtures = {
  lookmeter: [{}, { option: true }],
  context: async ({ context, lookmeter }, use, info) => {
    // A test that gates no frame keeps its real time.
    const isGated = lookmeter.date !== undefined || String(info.fn).includes('toMatchLook');
    await prepareLooks(context, { ...lookmeter, clock: lookmeter.clock ?? (isGated ? 'stepped' : 'real') });
    await use(context);
  },
};

export const test = base.extend(fixtures);

/**
 * Where Playwright would keep a snapshot, but for the name of the platform. What it would add to the file's name, such
 * as the project's, becomes a folder.
 * @param {TestInfo} info
 */
function folderOf(info) {
  const { snapshotSuffix } = info, mark = 'LOOKMETER';
  info.snapshotSuffix = '';
  const file = info.snapshotPath(`${mark}.png`);
  info.snapshotSuffix = snapshotSuffix;
  return path.resolve(file.replace(/\.png$/, '').replace(new RegExp(`-?${mark}-?`, 'g'), path.sep));
}

/**
 * Playwright's report shows three pictures with these endings as one, with a slider.
 * @param {TestInfo} info
 * @param {string} name
 * @param {Verdict} verdict
 * @param {string | undefined} recording
 */
async function attach(info, name, { pictures, page, causes, message }, recording) {
  for (const file of [pictures.expected, pictures.actual, pictures.diff, page, recording]) {
    if (file) await info.attach(path.basename(file), { path: file });
  }
  if (causes.length === 0) return;
  await info.attach(`${name}-causes.txt`, { body: message, contentType: 'text/plain' });
  await info.attach(`${name}-causes.json`, { body: JSON.stringify(causes, null, 2), contentType: 'application/json' });
}

/**
 * Playwright's default writes a golden that is missing, and fails. Before 1.66, that mode is named `missing`.
 * @param {TestInfo} info
 * @returns {{update: Gate['update'], failsIfMissing: boolean, isRecent: boolean}}
 */
function modeOf({ config: { updateSnapshots: mode, version } }) {
  const isRecent = version.localeCompare('1.66', 'en', { numeric: true }) >= 0 || mode === 'default';
  const failsIfMissing = mode === 'default' || (mode === 'missing' && !isRecent);
  return { update: mode === 'default' ? 'missing' : mode, failsIfMissing, isRecent };
}

/**
 * @param {TestInfo} info
 * @param {Omit<Gate, 'folder' | 'update'>} gate
 * @param {{recording?: string, advice?: string}} more
 */
async function judge(info, gate, { recording, advice = '' }) {
  const { update, failsIfMissing, isRecent } = modeOf(info);
  const verdict = await gateLook({ ...gate, update, folder: folderOf(info) });
  const result = (/** @type {boolean} */ pass, /** @type {string} */ text) =>
    ({ name: 'toMatchLook', pass, message: () => text });
  if (!verdict.passed) {
    await attach(info, gate.name, verdict, recording);
    const canUpdate = update === 'none' || (update === 'missing' && !verdict.missing);
    const how = `\n${verdict.missing ? 'Run' : 'If the change is meant, run'} Playwright with --update-snapshots.`;
    return result(false, verdict.message + (canUpdate ? how + advice : ''));
  }
  if (verdict.missing && failsIfMissing) {
    const text = `"${gate.name}" had no golden. ${verdict.message}: look at its picture, and commit both.`;
    // The test goes on to write its other goldens, and a retry must not pass on them.
    const softError = new Error(text);
    softError.stack = softError.stack?.replace(/\n.*matchers[/\\]playwright\.js.*/g, '');
    return { ...result(isRecent, text), softError, shouldNotRetryTest: true };
  }
  if (verdict.written) console.log(verdict.message);
  return result(true, verdict.message);
}

/**
 * @param {TestInfo} info
 * @param {Page | Locator} subject
 * @param {{name: string, output: string}} gate
 * @param {PageLookOptions & {timeout: number}} options
 */
async function judgePage(info, subject, gate, { time = DEFAULT_SECONDS, timeout, ...options }) {
  if (!(typeof time === 'number' && time >= 0 && time <= MAX_SECONDS)) {
    throw misuse('toMatchLook', `the time "${time}" is not a number from 0 to ${MAX_SECONDS}`, 'give it in seconds');
  }
  if (!programCommand().draws) {
    throw new LookmeterError({
      code: BAD_MACHINE, place: 'toMatchLook',
      message: `this build of lookmeter cannot draw, so "${gate.name}" was not gated`,
      hint: 'run this test on Linux, in WSL or in lookmeter\'s container. To run the rest of it here, pass ' +
        '--ignore-snapshots, or set ignoreSnapshots: process.platform !== \'linux\' in the configuration',
    });
  }
  const page = 'mainFrame' in subject ? subject : subject.page();
  const mayBeBlank = [options.allow].flat().includes('blank-frame');
  const wanted = { time: 1000 * time, timeout: timeout || Infinity, mayBeBlank };
  return withClockHeld(page, async () => {
    const { clock, fault, recording, awaited } = await recordLook(page, subject, wanted);
    if (fault) throw misuse('toMatchLook', ...FAULTS[fault](clock));
    if (awaited) {
      console.warn(`toMatchLook: ${awaited} was still loading. If "${gate.name}" needs it, raise its timeout.`);
    }
    const file = path.join(gate.output, `${gate.name}.frame`);
    await fs.writeFile(file, /** @type {Buffer} */ (recording));
    const advice = clock === 'real' ? '\nIf it differs from run to run, hold its clock and Math.random with ' +
      'test.use({ lookmeter: { clock: \'stepped\' } }).' : '';
    return judge(info, { ...gate, input: file, options }, { recording: file, advice });
  });
}

/**
 * @this {ExpectMatcherState}
 * @param {Page | Locator | Input} subject
 * @param {string} name
 * @param {PageLookOptions} [options]
 */
export async function toMatchLook(subject, name, options = {}) {
  if (this.isNot) throw misuse('toMatchLook', 'cannot be used with .not', 'to test that two files differ, use diff()');
  checkName(name);
  if (!isRecord(/** @type {unknown} */ (options))) {
    throw misuse('toMatchLook', 'the options are not an object', 'write them like { time: 2 }');
  }
  const info = base.info();
  if (info.project.ignoreSnapshots ?? /** @type {any} */ (info)._projectInternal?.ignoreSnapshots) {
    return { name: 'toMatchLook', pass: true, message: () => '' };
  }
  const gate = { name, output: info.outputPath() }, given = /** @type {any} */ (subject);
  return given?.mainFrame || given?.elementHandle ? judgePage(info, given, gate, { timeout: this.timeout, ...options })
    : judge(info, { ...gate, input: given, options }, {});
}

export const expect = baseExpect.extend({ toMatchLook });
