/** Hands the files of a folder to the browser, with no server. */
import fs from 'node:fs';
import path from 'node:path';

/** @import { BrowserContext, Request, Route } from 'playwright-core' */

// A name that can never be a real host's.
export const FILES_ORIGIN = 'https://page.invalid';

// A player asks for the rest of a file, and asks again if it gets less.
const MAX_MEDIA_BYTES = 4 << 20;

/**
 * On Windows, the way to another drive is a whole path.
 * @param {string} folder
 * @param {string} file
 */
export function isInside(folder, file) {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/**
 * The part of a file that was asked for, if a part was. Without this, a video cannot be moved to another time.
 * @param {Request} request
 * @param {string} file
 */
function partOf(request, file) {
  const [, from, to] = request.headers().range?.match(/^bytes=(\d+)-(\d*)$/) ?? [];
  const { size } = fs.statSync(file), start = Number(from);
  const most = request.resourceType() === 'media' ? MAX_MEDIA_BYTES : Infinity;
  const end = Math.min(size, to ? Number(to) + 1 : size, start + most);
  if (!(start < end)) return undefined;
  const body = Buffer.alloc(end - start), descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, body, 0, body.length, start);
  } finally {
    fs.closeSync(descriptor);
  }
  return { body, range: `bytes ${start}-${end - 1}/${size}` };
}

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
    if (!isInside(root, file)) throw new RangeError('outside the folder');
    const part = partOf(route.request(), file);
    await route.fulfill(part ? { status: 206, body: part.body, headers: { ...headers, 'content-range': part.range } }
      : { path: file, headers });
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
