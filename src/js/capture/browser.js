/** Starting a browser, on the GL driver that was asked for. */
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { BAD_MACHINE, Failure, causeOf, warn } from './failure.js';
import { blockingFlags } from './hosts.js';
import { findBrowsers, findOnPath, findPlaywrights } from './installed.js';

/** @import { Browser, BrowserType, Page } from 'playwright-core' */
/** @import { RecordedWindow } from '../recorder/main.js' */
/** @import { Options } from './options.js' */

/** @type {Record<string, {args: string[], env: Record<string, string>, says: RegExp, hint: string}>} */
export const DRIVERS = {
  mesa: {
    args: ['--use-gl=angle', '--use-angle=gles-egl', '--ignore-gpu-blocklist'],
    env: { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' },
    says: /llvmpipe/,
    hint: 'leave --driver out; mesa needs Linux, with libegl1, libegl-mesa0, libgl1-mesa-dri and libgles2',
  },
  swiftshader: {
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    env: {},
    says: /SwiftShader/,
    hint: 'leave --driver out, or name another browser with --browser',
  },
  gpu: {
    args: ['--enable-gpu', '--ignore-gpu-blocklist'],
    env: {},
    says: /^(?!.*(llvmpipe|SwiftShader))./,
    hint: 'leave --driver out, or use a browser that has SwiftShader: npx playwright-core install chromium',
  },
};

// What a page paints in 2D, which may become a texture, is then the same on every driver.
const PAINT_FLAGS = ['--disable-accelerated-2d-canvas', '--disable-gpu-rasterization'];
const WEBGPU_FLAGS = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan',
  '--use-vulkan=swiftshader'];

/** The browser's WebGL is not on the driver that it was started for. */
export class WrongDriver extends Failure {}

function loadPlaywrights() {
  const found = findPlaywrights(process.cwd(), fileURLToPath(import.meta.url));
  const hint = 'run in your project: npm install --save-dev playwright-core@latest';
  if (found.length === 0) {
    throw new Failure(BAD_MACHINE,
      `playwright-core is not installed in ${process.cwd()}, nor beside the script, or is older than 1.45`, hint);
  }
  return found.map(({ folder, install }) => ({
    install,
    /** @returns {BrowserType} */
    load() {
      try {
        return createRequire(import.meta.url)(folder).chromium;
      } catch (error) {
        throw new Failure(BAD_MACHINE, `playwright-core did not load: ${causeOf(error)}`, hint);
      }
    },
  }));
}

/**
 * Takes the first browser that starts: some systems have a stub in the place of one, or lack its libraries.
 * @param {Options} options
 * @param {boolean} withWebgpu without it, an app that can fall back to WebGL does, and can be recorded
 */
export async function launch(options, withWebgpu) {
  const playwrights = loadPlaywrights(), [{ install, load }] = playwrights;
  const files = options.browser === undefined ? findBrowsers(playwrights.map((one) => one.load().executablePath()))
    : [findOnPath([options.browser])[0] ?? options.browser];
  if (files.length === 0) {
    throw new Failure(BAD_MACHINE, 'no browser was found: capture needs Playwright\'s, Chrome, Chromium or Edge',
      `run: ${install}`);
  }
  const { args: driverFlags, env } = DRIVERS[options.driver];
  const args = [...driverFlags, ...PAINT_FLAGS, ...blockingFlags(options.hosts), ...withWebgpu ? WEBGPU_FLAGS : []];
  const faults = [];
  for (const executablePath of files) {
    try {
      const browser = await load().launch({ executablePath, args, env: { ...process.env, ...env } });
      for (const fault of faults) warn('browser-passed-over', `${fault}; ${executablePath} was used`);
      return Object.assign(browser, { file: executablePath });
    } catch (error) {
      faults.push(`${executablePath} did not start: ${causeOf(error)}`);
    }
  }
  // Chromium makes a socket 45 characters below that folder, and a socket's path holds 107.
  if (process.platform === 'linux' && Buffer.byteLength(tmpdir()) > 62) {
    throw new Failure(BAD_MACHINE, faults.join('\n'), 'set TMPDIR to a shorter path: Chromium takes at most 62 bytes');
  }
  throw new Failure(BAD_MACHINE, faults.join('\n'), options.browser !== undefined
    ? '--browser takes the program of Chrome, Chromium or Edge; leave it out to have one found'
    : `run: ${install}${process.platform === 'linux' ? ' --with-deps' : ''}`);
}

/**
 * The release of Mesa that the browser draws with, which it does not tell a page.
 * @param {Browser} browser
 * @returns {Promise<string | undefined>}
 */
export async function mesaOfBrowser(browser) {
  const { gpu } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo');
  return JSON.stringify(gpu.auxAttributes ?? {}).match(/\bMesa (\d+\.\d+\.\d+)/)?.[1];
}

/**
 * Chromium changes to another driver in silence, and the screenshots would change with it.
 * @param {Page} page
 * @param {Options} options
 */
export async function demandDriver(page, { driver }) {
  const name = await page.evaluate(() => /** @type {RecordedWindow} */ (window).lookmeterRecorder.renderer());
  const { says, hint } = DRIVERS[driver];
  if (!says.test(name ?? '')) {
    throw new WrongDriver(BAD_MACHINE, `the browser's WebGL is ${name ?? 'missing'}, and not on ${driver}`, hint);
  }
}
