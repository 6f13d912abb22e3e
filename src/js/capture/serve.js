/** Hands the files of a folder to the browser, with no server. */
import path from 'node:path';

// A name that can never be a real host's.
export const FILES_ORIGIN = 'https://page.invalid';

/**
 * @param {import('playwright-core').Route} route
 * @param {string} root
 */
export async function serveFile(route, root) {
  try {
    const wanted = decodeURIComponent(new URL(route.request().url()).pathname);
    const file = path.join(root, path.posix.normalize(wanted), wanted.endsWith('/') ? 'index.html' : '');
    if (path.relative(root, file).split(path.sep)[0] === '..') throw new RangeError('outside the folder');
    await route.fulfill({ path: file });
  } catch {
    await route.fulfill({ status: 404 }).catch(() => {}); // the page may have closed
  }
}
