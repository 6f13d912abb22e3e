/** The program's memory, and how a call from it returns. */
import { sleep } from './shared.js';

/** WASI's numbers for the errors that files give. Any other is EIO. @type {Record<string, number>} */
const ERRNO = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EILSEQ: 25, EINTR: 27, EINVAL: 28,
  EIO: 29, EISDIR: 31, ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENFILE: 41, ENODEV: 43, ENOENT: 44, ENOMEM: 48,
  ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, ENOTEMPTY: 55, ENOTSUP: 58, ENXIO: 60, EPERM: 63, EPIPE: 64, EROFS: 69,
  ESPIPE: 70, ETXTBSY: 74, EXDEV: 75,
  EOF: 64, // a closed pipe, on Windows
};

/** @typedef {Record<string, (...numbers: number[]) => unknown>} Calls */

/** @param {string} code */
export const systemError = (code) => Object.assign(new Error(code), { code, errno: -1 });

/** @param {any} error */
export const codeOf = (error) => /** @type {string | undefined} */ (error?.code);

/**
 * Tries again for as long as the call fails with this code.
 * @template T
 * @param {string} code
 * @param {() => T} call
 */
export function despite(code, call) {
  for (;; sleep(1)) {
    try {
      return call();
    } catch (error) {
      if (codeOf(error) !== code) throw error;
    }
  }
}

/**
 * Makes imports of them. Arguments become unsigned, as addresses past 2 GiB need, and a system's error becomes its
 * number times `sign`.
 * @param {Calls} calls
 * @param {1 | -1} sign
 * @returns {Calls}
 */
export const asImports = (calls, sign) => Object.fromEntries(Object.entries(calls).map(([name, call]) =>
  [name, (...numbers) => {
    try {
      return call(...numbers.map((number) => Number(number) >>> 0)) ?? 0;
    } catch (error) {
      if (!(error instanceof Error && 'errno' in error)) throw error;
      return sign * (ERRNO[codeOf(error) ?? ''] ?? ERRNO.EIO);
    }
  }]));

/** No view is kept, since growing the memory detaches it. */
export class Memory {
  /** @param {() => ArrayBuffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
  }

  get view() {
    return new DataView(this.buffer());
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return Buffer.from(this.buffer(), address, size);
  }

  /**
   * A copy of a C string. It stays bytes, since a file's name need not be UTF-8.
   * @param {number} address
   */
  string(address) {
    const rest = new Uint8Array(this.buffer(), address);
    return Buffer.from(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * Writes the bytes if they fit, and returns their size.
   * @param {Uint8Array} bytes
   * @param {number} address
   * @param {number} room
   */
  answer(bytes, address, room) {
    if (bytes.length <= room) this.bytes(address, room).set(bytes);
    return bytes.length;
  }
}
