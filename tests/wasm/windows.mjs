/**
 * Preloaded, this makes Node's files look like Windows'. Paths are resolved by path.win32, as Node resolves them there,
 * from WINDOWS_CWD. Under the folder WINDOWS_DISKS, C:\a is C/a and \\server\share\a is UNC/server/share/a.
 */
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const { WINDOWS_DISKS: disks = '', WINDOWS_CWD: cwd = '' } = process.env;
const checkout = fileURLToPath(new URL('../..', import.meta.url));

const failure = (/** @type {string} */ code) => Object.assign(new Error(code), { code, errno: -1 });
const resolve = (/** @type {unknown} */ name) => path.win32.resolve(cwd, String(name));
const rootOf = (/** @type {unknown} */ name) => path.win32.parse(resolve(name)).root;

/** @param {any} name */
function onDisk(name) {
  if (typeof name === 'number' || name instanceof URL || [checkout, disks].some((top) => `${name}`.startsWith(top))) {
    return name;
  }
  const place = resolve(name).replace(/^\\\\/, 'UNC\\').replace(/^(\w):/, '$1').replaceAll('\\', '/');
  // No file has these characters in its name.
  return path.join(disks, /[<>:"|?*]/.test(place) ? 'invalid/name' : place);
}

/** @type {any} */
const real = { ...fs }, /** @type {any} */ patched = fs;
const { native: realpath } = fs.realpathSync;
for (const call of ['open', 'stat', 'lstat', 'exists', 'rmdir', 'unlink', 'readlink', 'readdir', 'writeFile', 'rm']) {
  patched[`${call}Sync`] = (/** @type {any[]} */ ...[name, ...rest]) => real[`${call}Sync`](onDisk(name), ...rest);
}
patched.mkdirSync = (/** @type {unknown} */ name) => {
  if (resolve(name) === rootOf(name)) throw failure('EPERM');
  real.mkdirSync(onDisk(name));
};

let isScanned = true;
patched.renameSync = (/** @type {unknown} */ from, /** @type {unknown} */ to) => {
  if (rootOf(from) !== rootOf(to)) throw failure('EXDEV');
  // A virus scanner has the file open at every other try.
  isScanned = !isScanned;
  if (!isScanned) throw failure('EPERM');
  real.renameSync(onDisk(from), onDisk(to));
};
patched.realpathSync.native = (/** @type {unknown} */ name) => {
  realpath(onDisk(name));
  return Buffer.from(resolve(name));
};
Object.defineProperty(process, 'platform', { value: 'win32' });
