/** Hands the files of a folder to the browser, with no server. */
import fs from 'node:fs';
import path from 'node:path';

/** @import { BrowserContext, Route } from 'playwright-core' */

// A name that can never be a real host's.
export const FILES_ORIGIN = 'https://page.invalid';

/**
 * @param {Route} route
 * @param {string} root a folder, or a file that answers every address
 * @param {string} base the start of the address's path, which stands for `root`
 */
export async function serveFile(route, root, base) {
  const headers = { 'access-control-allow-origin': '*' };
  try {
    const { pathname } = new URL(route.request().url());
    if (!pathname.startsWith(base)) throw new RangeError('outside the base');
    const wanted = `/${decodeURIComponent(pathname.slice(base.length))}`;
    const file = fs.statSync(root).isFile()
      ? root : path.join(root, path.posix.normalize(wanted), wanted.endsWith('/') ? 'index.html' : '');
    if (path.relative(root, file).split(path.sep)[0] === '..') throw new RangeError('outside the folder');
    await route.fulfill({ path: file, headers });
  } catch {
    await route.fulfill({ status: 404, headers }).catch(() => {}); // the page may have closed
  }
}

/**
 * @param {BrowserContext} context
 * @param {string} root
 * @param {string} base
 */
export const serveFolder = (context, root, base) =>
  context.route(`${FILES_ORIGIN}/**`, (route) => serveFile(route, root, base));
