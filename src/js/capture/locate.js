/** Turns the page that was named into an address, and a folder to serve. */
import fs from 'node:fs';
import path from 'node:path';
import { BAD_INPUT, Failure, misuse } from './failure.js';
import { FILES_ORIGIN, isInside } from './serve.js';

const statOf = (/** @type {string} */ file) => (fs.existsSync(file) ? fs.statSync(file) : undefined);

/**
 * A build for /game/ asks for /game/assets/main.js, and has assets/main.js.
 * @param {string} html
 * @param {string} root
 */
function findBase(html, root) {
  const tags = html.replace(/<!--.*?-->/gs, '');
  const declared = tags.match(/<base\s[^>]*?\bhref\s*=\s*["']?(\/(?:[^/"'\s>]+\/)*)["'\s>]/i)?.[1];
  if (declared && !statOf(path.join(root, declared))) return declared;
  const bases = [...tags.matchAll(/<(?:script|link)\b[^>]*?\s(?:src|href)\s*=\s*["']?\/([^/"'\s>?#][^"'\s>?#]*)/gi)]
    .flatMap(([, address]) => {
      const parts = address.split('/');
      const depth = parts.findIndex((_, i) => statOf(path.join(root, ...parts.slice(i)))?.isFile());
      return depth < 0 ? [] : [['', ...parts.slice(0, depth), ''].join('/')];
    });
  return bases.find((base) => base !== '/') ?? '/';
}

/**
 * @param {string} page
 * @param {string | undefined} givenRoot
 * @param {string | undefined} givenBase
 * @returns {{url: string, root: string | undefined, base: string}} `root` is the folder that is served at `base`
 */
export function locate(page, givenRoot, givenBase) {
  if (/^https?:\/\//i.test(page)) {
    if (!URL.canParse(page)) throw misuse(`${page} is not a valid address`);
    if ((givenRoot ?? givenBase) !== undefined) throw misuse('--root and --base are for files, not for an address');
    return { url: page, root: undefined, base: '/' };
  }
  const [, name, query] = /** @type {string[]} */ (fs.existsSync(page) ? ['', page, ''] : page.match(/^([^?#]*)(.*)/s));
  const file = path.resolve(name, statOf(name)?.isDirectory() ? 'index.html' : '');
  if (!name || !statOf(file)?.isFile()) {
    throw new Failure(BAD_INPUT, `${file}: there is no such file`,
      'give the folder that your build writes, an HTML file, or an address that starts with http://');
  }
  const root = path.resolve(givenRoot ?? path.dirname(file));
  const parts = path.relative(root, file).split(path.sep);
  if (!isInside(root, file) || root === file) throw misuse(`--root: ${givenRoot} is not a folder that holds ${file}`);
  if (givenBase?.match(/[?#:]/)) throw misuse(`--base: "${givenBase}" is not a path such as /game/`);
  const wanted = givenBase ?? findBase(fs.readFileSync(file, 'utf8'), root);
  const base = new URL(FILES_ORIGIN + path.posix.join('/', wanted, '/')).pathname;
  const leaf = parts.map(encodeURIComponent).join('/').replace(/(^|\/)index\.html$/, '$1');
  return { url: FILES_ORIGIN + base + leaf + query, root, base };
}
