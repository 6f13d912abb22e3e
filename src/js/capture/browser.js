/** Finding and starting Chromium, on the GL driver that was asked for. */
import { createRequire } from 'node:module';
import path from 'node:path';
import { BAD_MACHINE, Failure, causeOf } from './failure.js';
import { blockingFlags } from './hosts.js';
import { findOnPath } from './programs.js';

/** @import { Page } from 'playwright-core' */
/** @import { Options } from './options.js' */

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
/** @type {Record<string, {args: string[], env: Record<string, string>, says: RegExp}>} */
export const DRIVERS = {
  mesa: {
    args: ['--use-gl=angle', '--use-angle=gles-egl', '--ignore-gpu-blocklist'],
    env: { EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' },
    says: /llvmpipe/,
  },
  swiftshader: { args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'], env: {}, says: /SwiftShader/ },
};

const WEBGPU_FLAGS = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan',
  '--use-vulkan=swiftshader'];

/**
 * The project's own comes first, since an installed lookmeter has none beside it.
 * @returns {typeof import('playwright-core')}
 */
function loadPlaywright() {
  const hint = 'run in your project: npm install --save-dev playwright-core';
  for (const place of [path.resolve('package.json'), import.meta.url]) {
    try {
      return createRequire(place)('playwright-core');
    } catch (error) {
      if (causeOf(error).includes('Cannot find module \'playwright-core\'')) continue;
      throw new Failure(BAD_MACHINE, `playwright-core did not load: ${causeOf(error)}`, hint);
    }
  }
  throw new Failure(BAD_MACHINE, `playwright-core is not installed in ${process.cwd()}, nor beside the script`, hint);
}

/**
 * @param {Options} options
 * @param {boolean} withWebgpu without it, an app that can fall back to WebGL does, and can be recorded
 */
export async function launch(options, withWebgpu) {
  const { chromium } = loadPlaywright();
  const executablePath = options.browser ?? findOnPath(BROWSERS);
  const hint = 'run: sudo apt-get install chromium, or name a browser with --browser';
  if (!executablePath) throw new Failure(BAD_MACHINE, `none of ${BROWSERS.join(', ')} is on the PATH`, hint);
  const { args: driverFlags, env } = DRIVERS[options.driver];
  const args = [...driverFlags, ...blockingFlags(options.hosts), ...withWebgpu ? WEBGPU_FLAGS : []];
  return chromium.launch({ executablePath, args, env: { ...process.env, ...env } }).catch((error) => {
    throw new Failure(BAD_MACHINE, `${executablePath} did not start: ${causeOf(error)}`, hint);
  });
}

/**
 * Chromium changes to another driver in silence, and the numbers would change with it.
 * @param {Page} page
 * @param {Options} options
 */
export async function demandDriver(page, { driver }) {
  const name = await page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  });
  if (!DRIVERS[driver].says.test(name ?? '')) {
    throw new Failure(BAD_MACHINE, `the browser's WebGL is ${name ?? 'missing'}, and not on ${driver}`,
      'mesa needs the packages libegl1, libegl-mesa0, libgl1-mesa-dri and libgles2; --driver swiftshader needs none');
  }
}
