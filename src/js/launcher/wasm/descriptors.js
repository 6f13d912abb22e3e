/** The program's open files, and WASI's calls on them. */
import fs from 'node:fs';
import { Channel, channelEnds } from './channel.js';
import { despite, systemError } from './memory.js';

/** @import { Calls, Memory } from './memory.js' */
/** @import { Link } from './run.js' */

/**
 * One of the standard three has no `path`. A named pipe that `awaitsWriter` reads as empty until one comes.
 * @typedef {{fd: number, path?: Buffer, awaitsWriter?: boolean, unlock?: () => void}} Open
 */

const STANDARD = 3;

export class Descriptors {
  /**
   * @param {Link} link
   * @param {boolean[]} terminals which of the standard three are
   */
  constructor(link, terminals) {
    this.link = link;
    this.terminals = terminals;
    /** @type {(Open | undefined)[]} */
    this.open = [{ fd: 0 }, { fd: 1 }, { fd: 2 }];
    /** @type {Channel | undefined} */
    this.input = undefined;
  }

  /** @param {Open} file */
  add(file) {
    const free = this.open.indexOf(undefined, STANDARD);
    const number = free < 0 ? this.open.length : free;
    this.open[number] = file;
    return number;
  }

  /** @param {number} number */
  get(number) {
    const file = this.open[number];
    if (!file) throw systemError('EBADF');
    return file;
  }

  /** @param {number} number */
  close(number) {
    const { fd, path, unlock } = this.get(number);
    this.open[number] = undefined;
    unlock?.();
    if (path) fs.closeSync(fd);
  }

  /** @param {number} number */
  isTerminal(number) {
    const { fd, path } = this.get(number);
    return !path && this.terminals[fd];
  }

  /**
   * A thread that waited in the system could not be ended by --timeout, so the main thread reads standard input.
   * @param {number} number
   * @param {Buffer} room
   */
  read(number, room) {
    const file = this.get(number);
    if (file.path || (!this.isTerminal(number) && fs.fstatSync(file.fd).isFile())) {
      return despite('EAGAIN', () => {
        const size = fs.readSync(file.fd, room, 0, room.length, null);
        if (size === 0 && file.awaitsWriter) throw systemError('EAGAIN');
        file.awaitsWriter = false;
        return size;
      });
    }
    if (!this.input) {
      const [ours, theirs] = channelEnds();
      this.link.tell({ readInput: theirs }, [theirs.port]);
      this.input = new Channel(ours, this.link.shared);
    }
    return this.input.read(room);
  }

  /**
   * The main thread writes to a terminal, since Windows' console shows UTF-8 and colours only through Node's streams.
   * @param {number} number
   * @param {Buffer} bytes
   */
  write(number, bytes) {
    const { fd } = this.get(number);
    if (this.isTerminal(number)) return this.link.tell({ print: { fd, bytes: new Uint8Array(bytes) } });
    for (let done = 0; done < bytes.length;) done += despite('EAGAIN', () => fs.writeSync(fd, bytes, done));
  }
}

/**
 * @param {Memory} memory
 * @param {Descriptors} files
 * @returns {Calls}
 */
export function descriptorCalls(memory, files) {
  /** @type {(list: number, count: number) => Buffer[]} */
  const buffersAt = (list, count) => Array.from({ length: count }, (_, i) =>
    memory.bytes(memory.view.getUint32(list + 8 * i, true), memory.view.getUint32(list + 8 * i + 4, true)));
  const refuse = (/** @type {string} */ code) => () => {
    throw systemError(code);
  };
  return {
    fd_read(file, list, count, result) {
      const room = buffersAt(list, count).find(({ length }) => length > 0);
      memory.view.setUint32(result, room ? files.read(file, room) : 0, true);
    },
    fd_write(file, list, count, result) {
      const buffers = buffersAt(list, count), bytes = count === 1 ? buffers[0] : Buffer.concat(buffers);
      files.write(file, bytes);
      memory.view.setUint32(result, bytes.length, true);
    },
    fd_close: (file) => files.close(file),
    fd_sync: (file) => fs.fsyncSync(files.get(file).fd),
    // wasi-libc links these in. The program reads whole files, flushes what it prints, and `write` does its waiting.
    fd_seek: refuse('ESPIPE'),
    fd_fdstat_get: refuse('ENOSYS'),
    poll_oneoff: refuse('ENOSYS'),
  };
}
