#!/usr/bin/env node
/**
 * Opens a page in headless Chromium with its clock, random numbers and pixel ratio fixed, and saves screenshots and a
 * three.js export of each phase, for `lookmeter check`. Copy it into your project with three-export.js beside it.
 * It needs Node 20, the playwright-core package and a Chromium. The page takes part by setting, once it is ready:
 *
 *     window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { rest() {}, async end() {} } };
 */
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

/** @typedef {import('playwright-core').Browser} Browser */
/** @typedef {import('playwright-core').Page} Page */
/** @typedef {NonNullable<ReturnType<typeof readOptions>>} Options */

/**
 * One load of the page.
 * @typedef {object} Visit
 * @property {Page} page
 * @property {number} frames how many the clock has run for
 * @property {Set<unknown>} requests those in flight
 * @property {number} quietSince when the last of them ended
 * @property {Set<string>} errors
 */

const USAGE = `Usage: node capture.mjs PAGE [OPTION...]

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

const BAD_INPUT = 2;
const BAD_MACHINE = 3;
const FRAME_MS = 16; // as Playwright's clock spaces animation frames
const QUIET_MS = 500;
const MAX_SIDE = 8192;
const MAX_TIMEOUT_SECONDS = 86400;
// Files are handed to the browser directly, under a name that can never be a real host's.
const FILES_ORIGIN = 'https://page.invalid';
const CANVAS_MARK = 'data-lookmeter-canvas';
const NO_TEXT = `*, ::before, ::after, ::placeholder, ::marker {
  -webkit-text-fill-color: transparent !important; -webkit-text-stroke-width: 0 !important;
  text-decoration-color: transparent !important } text { visibility: hidden !important }`;
const NO_HUD = `${NO_TEXT} * { text-shadow: none !important }
  :not([${CANVAS_MARK}]), ::before, ::after, ::backdrop { visibility: hidden !important }
  [${CANVAS_MARK}] { visibility: visible !important }`;
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
/** @type {Record<string, {args: string[], env: Record<string, string>, says: RegExp}>} */
const DRIVERS = {
  mesa: {
    args: ['--use-gl=angle', '--use-angle=gles-egl', '--ignore-gpu-blocklist'],
    env: { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' },
    says: /llvmpipe/,
  },
  swiftshader: { args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'], env: {}, says: /SwiftShader/ },
};

class Failure extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {string} hint
   */
  constructor(status, message, hint) {
    super(message);
    this.status = status;
    this.hint = hint;
  }
}

/**
 * The first line, without the name of Playwright's method.
 * @param {any} error
 */
const causeOf = (error) => String(error?.message ?? error).split('\n')[0].replace(/^\w+\.\w+: /, '');

/**
 * Prints on standard error. What a page says must not steer the terminal.
 * @param {string} text
 */
function complain(text) {
  console.error(text.replace(/(?!\n)\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`));
}

/* Options */

/** @param {string} message */
const misuse = (message) => new Failure(BAD_INPUT, message, 'run with --help for the options');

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
function readOptions() {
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

/* The browser */

/** @param {Options} options */
async function launch(options) {
  const { chromium } = await import('playwright-core').catch((error) => {
    throw new Failure(BAD_MACHINE, causeOf(error), 'run: npm install --save-dev playwright-core');
  });
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const executablePath = options.browser ??
    BROWSERS.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  const hint = 'run: sudo apt-get install chromium, or name a browser with --browser';
  if (!executablePath) throw new Failure(BAD_MACHINE, `none of ${BROWSERS.join(', ')} is on the PATH`, hint);
  const { args, env } = DRIVERS[options.driver];
  return chromium.launch({ executablePath, args, env: { ...process.env, ...env } }).catch((error) => {
    throw new Failure(BAD_MACHINE, `${executablePath} did not start: ${causeOf(error)}`, hint);
  });
}

/**
 * Chromium changes to another driver in silence, and the numbers would change with it.
 * @param {Page} page
 * @param {Options} options
 */
async function demandDriver(page, { driver }) {
  const name = await page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  });
  if (!DRIVERS[driver].says.test(name ?? '')) {
    throw new Failure(BAD_MACHINE, `the browser's WebGL is ${name ?? 'missing'}, and not on ${driver}`,
      'mesa needs the packages libegl1, libegl-mesa0, libgl1-mesa-dri and libgles2; --driver swiftshader needs none');
  }
}

/**
 * Runs in the page, before its own scripts. The generator is sfc32, whose state is wide enough that three.js's
 * uuids do not repeat.
 * @param {number} seed
 */
function seedRandomness(seed) {
  let [a, b, c, count] = [0, seed | 0, 0, 1];
  const next = () => {
    const sum = (a + b + count++) | 0;
    [a, b, c] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + sum) | 0];
    return sum >>> 0;
  };
  for (let i = 0; i < 16; i++) next();
  Math.random = () => next() / 2 ** 32;
  crypto.getRandomValues = (/** @type {any} */ array) => {
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).forEach((_, i, bytes) => (bytes[i] = next()));
    return array;
  };
  crypto.randomUUID = () => /** @type {any} */ ('xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'
    .replace(/x/g, () => (next() % 16).toString(16)));
}

/**
 * @param {import('playwright-core').Route} route
 * @param {string} root
 */
async function serveFile(route, root) {
  try {
    const wanted = decodeURIComponent(new URL(route.request().url()).pathname);
    const file = path.join(root, path.posix.normalize(wanted), wanted.endsWith('/') ? 'index.html' : '');
    if (path.relative(root, file).split(path.sep)[0] === '..') throw new RangeError('outside the folder');
    await route.fulfill({ path: file });
  } catch {
    await route.fulfill({ status: 404 }).catch(() => {}); // the page may have closed
  }
}

/**
 * What is surely wrong with the picture is an error. Trouble with other hosts, such as analytics, is a warning.
 * @param {Visit} visit
 * @param {Options} options
 */
function watch(visit, options) {
  const { page, requests, errors } = visit;
  const report = (/** @type {boolean} */ isError, /** @type {string} */ text) =>
    (isError && !options['allow-errors'] ? errors.add(text) : complain(`warning: ${text}`));
  const miss = (/** @type {string} */ url, /** @type {string} */ cause) => {
    const { origin, pathname } = new URL(url);
    if (pathname === '/favicon.ico') return;
    report(origin === new URL(options.url).origin, `${url.replace(FILES_ORIGIN, '')} did not load: ${cause}`);
  };
  const end = (/** @type {unknown} */ request) => requests.delete(request) && (visit.quietSince = performance.now());
  page.on('pageerror', (error) => report(true, `the page threw ${error.name}: ${error.message}`));
  page.on('console', (message) => {
    const text = message.text();
    if (message.type() !== 'error' || text.startsWith('Failed to load resource')) return;
    report(text.startsWith('THREE.'), `the page logged: ${text}`);
  });
  // A stream may never end.
  page.on('request', (request) => ['eventsource', 'media'].includes(request.resourceType()) || requests.add(request));
  page.on('response', (response) => response.status() >= 400 && miss(response.url(), `status ${response.status()}`));
  page.on('requestfinished', end);
  page.on('requestfailed', (request) => {
    end(request);
    const cause = request.failure()?.errorText ?? '';
    if (cause !== 'net::ERR_ABORTED' && !request.isNavigationRequest()) miss(request.url(), cause);
  });
}

/* Time */

/**
 * @param {Visit} visit
 * @param {Options} options
 * @param {number} frames
 */
async function advance(visit, options, frames) {
  for (let i = 0; i < frames; i++, visit.frames++) {
    // The clock hands us what a timer or an animation frame throws.
    await visit.page.clock.runFor(FRAME_MS).catch((error) => {
      if (visit.page.isClosed() || /crashed/.test(error.message)) throw error;
      const text = `the page threw ${causeOf(error)}`;
      if (options['allow-errors']) complain(`warning: ${text}`);
      else visit.errors.add(text);
    });
    do await sleep(1); while (visit.requests.size > 0 && !visit.page.isClosed());
    demandHealth(visit);
  }
}

/** @param {Visit} visit */
function demandHealth({ errors }) {
  if (errors.size === 0) return;
  throw new Failure(BAD_INPUT, [...errors].join('\n'), 'mend the page, or capture it as it is with --allow-errors');
}

/**
 * Holds the clock while the page loads things, so that a slow machine sees the same frames as a fast one. Only a page
 * that has gone quiet and is still not done must be waiting for the clock, which then runs for ever longer spells.
 * @param {Visit} visit
 * @param {Options} options
 * @param {() => boolean} isDone runs in the page
 */
async function waitFor(visit, options, isDone) {
  visit.quietSince = performance.now();
  for (let frames = 1; ;) {
    const asked = performance.now();
    const done = await visit.page.evaluate(isDone);
    demandHealth(visit);
    if (done && visit.requests.size === 0) return;
    const wasBusy = performance.now() - asked > 100;
    if (wasBusy || visit.requests.size > 0) visit.quietSince = performance.now();
    if (performance.now() - visit.quietSince > QUIET_MS) {
      await advance(visit, options, frames);
      frames = Math.min(2 * frames, 128);
      visit.quietSince = performance.now();
    }
    await sleep(20);
  }
}

/* One phase. The functions given to `evaluate` run in the page. */

/** @typedef {{source?: () => any, phases?: Record<string, () => unknown>}} Hook */
/** @typedef {Window & {lookmeter: Hook, lookmeterPhase?: {error?: string}}} HookedWindow */

/**
 * @param {Visit} visit
 * @param {Options} options
 * @returns {Promise<string[]>} the page's phases
 */
async function load(visit, options) {
  await visit.page.goto(options.url).catch((error) => {
    throw new Failure(BAD_INPUT, causeOf(error), 'start the server first, or give the folder that your build writes');
  });
  // An element whose id is "lookmeter" is a property of the window too, but not its own.
  await waitFor(visit, options, () => Object.hasOwn(window, 'lookmeter'));
  const phases = await visit.page.evaluate(() => {
    const { source, phases: setters = {} } = /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeter ?? {};
    const areFunctions = setters && !Array.isArray(setters) &&
      [source, ...Object.values(setters)].every((value) => typeof value === 'function');
    return areFunctions ? Object.keys(setters) : null;
  });
  if (phases) return phases;
  throw new Failure(BAD_INPUT, 'window.lookmeter needs a function as `source`, and one for each name in `phases`',
    'write: window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { end() { ... } } }');
}

/**
 * @param {Visit} visit
 * @param {Options} options
 * @param {string} phase
 */
async function setPhase(visit, options, phase) {
  await visit.page.evaluate((name) => {
    const host = /** @type {HookedWindow} */ (/** @type {any} */ (window));
    Promise.resolve().then(() => host.lookmeter.phases?.[name]())
      .then(() => (host.lookmeterPhase = {}), (error) => (host.lookmeterPhase = { error: String(error) }));
  }, phase);
  await waitFor(visit, options, () => 'lookmeterPhase' in window);
  const error = await visit.page.evaluate(() => /** @type {any} */ (window).lookmeterPhase.error);
  if (error) throw new Failure(BAD_INPUT, `phase "${phase}" threw ${error}`, 'mend it in window.lookmeter.phases');
}

/**
 * Runs in the page. Also marks the canvas and what holds it, for NO_HUD.
 * @param {{exporter: string, mark: string}} given
 */
async function exportInPage({ exporter, mark }) {
  const { exportScene } = await import(URL.createObjectURL(new Blob([exporter], { type: 'text/javascript' })));
  const source = await /** @type {HookedWindow} */ (/** @type {any} */ (window)).lookmeter.source?.();
  const data = exportScene(source);
  const renderer = source.renderer ?? source.gl;
  if (renderer.getContext()?.isContextLost?.()) throw new Error('the WebGL context was lost');
  if (!renderer.domElement.isConnected) throw new Error('the renderer\'s canvas is not in the page');
  if (renderer.info.render.frame === 0) throw new Error('the renderer has not drawn a frame');
  for (let at = renderer.domElement; at; at = at.parentElement ?? at.parentNode?.host) at.setAttribute(mark, '');
  return JSON.stringify(data);
}

/**
 * @param {Page} page
 * @param {Options} options
 */
async function styleWithoutHud(page, { hud }) {
  if (hud === undefined) return NO_HUD;
  if (!await page.evaluate((selector) => Boolean(document.querySelector(selector)), hud).catch(() => {
    throw misuse(`--hud: "${hud}" is not a CSS selector`);
  })) complain(`warning: --hud: nothing matches "${hud}" in this phase`);
  return `:is(${hud}), :is(${hud}) * { visibility: hidden !important }`;
}

/**
 * @param {Page} page
 * @param {Options} options
 * @returns {Promise<Record<string, string | Buffer>>} each file's content, by its suffix
 */
async function takeFiles(page, options) {
  const exporter = await fs.promises.readFile(new URL('three-export.js', import.meta.url), 'utf8').catch((error) => {
    throw new Failure(BAD_MACHINE, causeOf(error), 'copy three-export.js into the folder that holds this script');
  });
  const json = await page.evaluate(exportInPage, { exporter, mark: CANVAS_MARK }).catch((error) => {
    if (/crashed|closed/.test(error.message)) throw error;
    throw new Failure(BAD_INPUT, `the scene could not be exported: ${causeOf(error)}`,
      'window.lookmeter.source must return the renderer, scene and camera that draw the page');
  });
  const shoot = (style = '') => page.screenshot({ animations: 'disabled', style });
  return {
    '.png': await shoot(), '.notext.png': await shoot(NO_TEXT),
    '.nohud.png': await shoot(await styleWithoutHud(page, options)), '.json': json,
  };
}

/**
 * Loads the page afresh, so that no phase depends on those before it.
 * @param {Browser} browser
 * @param {Options} options
 * @param {string | undefined} wanted by default the page's first phase
 */
async function capture(browser, options, wanted) {
  const context = await browser.newContext({
    viewport: { width: options.width, height: options.height }, deviceScaleFactor: options.pixelRatio,
    locale: 'en-US', timezoneId: 'UTC', serviceWorkers: 'block', bypassCSP: true,
  });
  context.setDefaultTimeout(0);
  await context.clock.pauseAt(options.date);
  await context.addInitScript(seedRandomness, options.seed);
  const { root } = options;
  if (root) await context.route(`${FILES_ORIGIN}/**`, (route) => serveFile(route, root));
  /** @type {Visit} */
  const visit = { page: await context.newPage(), frames: 0, requests: new Set(), quietSince: 0, errors: new Set() };
  let delay = 'the page did not set window.lookmeter';

  async function work() {
    await demandDriver(visit.page, options);
    watch(visit, options);
    const phases = await load(visit, options);
    const unknown = options.phases?.find((name) => !phases.includes(name));
    if (unknown !== undefined) {
      throw new Failure(BAD_INPUT, `--phase: the page has no phase "${unknown}"`,
        phases.length > 0 ? `it has: ${phases.join(', ')}` : 'it has none: add them to window.lookmeter.phases');
    }
    const phase = wanted ?? phases[0];
    delay = `phase "${phase}" was not set`;
    if (phase !== undefined) await setPhase(visit, options, phase);
    delay = 'the frames were not drawn and saved';
    await advance(visit, options, options.frames);
    const files = await takeFiles(visit.page, options);
    demandHealth(visit);
    return { name: phase ?? 'page', phases, files, seconds: visit.frames * FRAME_MS / 1000 };
  }

  async function giveUp() {
    await sleep(1000 * options.timeout, undefined, { ref: false });
    const [request] = /** @type {Set<import('playwright-core').Request>} */ (visit.requests);
    const awaited = request ? `; ${request.url()} is still loading` : '';
    throw new Failure(BAD_INPUT, `${delay} within ${options.timeout} s${awaited}`,
      'set window.lookmeter once the scene has loaded; a slow page needs a longer --timeout or a smaller --size');
  }

  const result = await Promise.race([work(), /** @type {Promise<never>} */ (giveUp())]);
  await context.close();
  return result;
}

/* Files */

/**
 * As lookmeter makes a name safe, so that it cannot leave the folder.
 * @param {string} name
 */
const fileNameOf = (name) => name.replace(/^\.|^$|[/\\:*?"<>|\p{Cc}]/gu, '_');

/**
 * The files get their names only once all are whole.
 * @param {string} folder
 * @param {Map<string, string | Buffer>} files
 */
function save(folder, files) {
  let staging;
  try {
    fs.mkdirSync(folder, { recursive: true });
    staging = fs.mkdtempSync(path.join(folder, '.capture-'));
    for (const [name, content] of files) fs.writeFileSync(path.join(staging, name), content, { flag: 'wx' });
    for (const name of files.keys()) fs.renameSync(path.join(staging, name), path.join(folder, name));
  } catch (error) {
    throw new Failure(BAD_MACHINE, `${folder} could not be written: ${causeOf(error)}`, 'name another folder with -o');
  } finally {
    if (staging) fs.rmSync(staging, { recursive: true, force: true });
  }
}

async function main() {
  const options = readOptions();
  if (!options) return console.log(USAGE);
  const browser = await launch(options);
  const shots = [];
  try {
    shots.push(await capture(browser, options, options.phases?.[0]));
    for (const phase of [...new Set(options.phases ?? shots[0].phases)].slice(1)) {
      shots.push(await capture(browser, options, phase));
    }
  } finally {
    await browser.close();
  }
  /** @type {Map<string, string | Buffer>} */
  const files = new Map();
  for (const shot of shots) {
    for (const [suffix, content] of Object.entries(shot.files)) {
      const name = fileNameOf(shot.name) + suffix;
      if (files.has(name)) throw new Failure(BAD_INPUT, `two phases would both write ${name}`, 'rename one of them');
      files.set(name, content);
    }
  }
  save(options.output, files);
  for (const { name, seconds, files: saved } of shots) {
    const suffixes = Object.keys(saved).join(',');
    console.log(`${path.join(options.output, fileNameOf(name))}{${suffixes}} at ${seconds} s on the page's clock`);
  }
}

main().catch((error) => {
  const isKnown = error instanceof Failure;
  complain(`error: ${isKnown ? error.message : `the browser failed: ${causeOf(error)}`}`);
  complain(`  hint: ${isKnown ? error.hint : 'the page must not navigate or reload; a crash may be lack of memory'}`);
  process.exitCode = isKnown ? error.status : BAD_MACHINE;
});
