/** The calls of wasm/files.c. A path goes to Node as the program spelt it, with / between folders on every system. */
import fs from 'node:fs';
import { lockFolder } from './lock.js';
import { codeOf, despite, systemError } from './memory.js';
import { sleep } from './shared.js';

/** @import { Descriptors } from './descriptors.js' */
/** @import { Calls, Memory } from './memory.js' */
/** @import { Link } from './run.js' */

const IS_WINDOWS = process.platform === 'win32';
const RENAME_TRIES = 20, RENAME_PAUSE_MS = 100;

/** The program makes each folder of a path in turn, and on Windows the first ones may be a drive or a share. */
const WINDOWS_ROOT = /^([a-z]:|\/|\/\/[^/]+(\/[^/]+)?)$/i;

/** @param {Buffer} path */
const withSlashes = (path) => (IS_WINDOWS ? Buffer.from(path.toString().replaceAll('\\', '/')) : path);

/**
 * Windows refuses to replace a file while a virus scanner or an indexer has it open, which is seldom for long.
 * @param {Buffer} from
 * @param {Buffer} to
 */
function rename(from, to) {
  for (let tries = 1; ; tries++) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!IS_WINDOWS || tries === RENAME_TRIES || !/^E(PERM|BUSY|ACCES)$/.test(codeOf(error) ?? '')) throw error;
      sleep(RENAME_PAUSE_MS);
    }
  }
}

/**
 * @param {Memory} memory
 * @param {Descriptors} files
 * @param {Link} link
 * @returns {Calls}
 */
export function fileCalls(memory, files, link) {
  const { O_RDONLY, O_WRONLY, O_CREAT, O_EXCL, O_APPEND, O_NONBLOCK = 0 } = fs.constants;
  /** @type {(facts: fs.BigIntStats, address: number) => void} */
  const describe = ({ dev, ino, mode, size }, address) =>
    [dev, ino, mode, size].forEach((fact, i) => memory.view.setBigUint64(address + 8 * i, fact, true));
  /** @type {(remove: (path: Buffer) => void, path: Buffer) => void} */
  const forget = (remove, path) => {
    remove(path);
    link.tell({ gone: path.toString('latin1') });
  };
  return {
    open(name, writes, creates, appends, waits) {
      const path = memory.string(name);
      // As in `read`, nothing may wait in the system while --timeout runs.
      const polls = Boolean(waits) && link.shared.isTimed && fs.statSync(path, { throwIfNoEntry: false })?.isFIFO();
      const flags = (writes ? O_WRONLY : O_RDONLY) | (creates && O_CREAT | O_EXCL) | (appends && O_APPEND) |
        (waits && !polls ? 0 : O_NONBLOCK);
      const fd = polls ? despite('ENXIO', () => fs.openSync(path, flags)) : fs.openSync(path, flags);
      if (creates) link.tell({ made: path.toString('latin1') });
      return files.add({ fd, path, awaitsWriter: polls });
    },
    duplicate: (file) => files.add({ fd: files.get(file).fd }),
    stat: (name, follows, found) =>
      describe((follows ? fs.statSync : fs.lstatSync)(memory.string(name), { bigint: true }), found),
    fstat: (file, found) => describe(fs.fstatSync(files.get(file).fd, { bigint: true }), found),
    fchmod: (file, mode) => fs.fchmodSync(files.get(file).fd, mode),
    isatty: (file) => files.isTerminal(file),
    lock(number) {
      const folder = files.get(number);
      folder.unlock = lockFolder(/** @type {Buffer} */ (folder.path), link);
    },
    mkdir(name) {
      const path = memory.string(name);
      if (fs.existsSync(path) || (IS_WINDOWS && WINDOWS_ROOT.test(path.toString()))) throw systemError('EEXIST');
      fs.mkdirSync(path);
      link.tell({ made: path.toString('latin1') });
    },
    rmdir: (name) => forget(fs.rmdirSync, memory.string(name)),
    unlink: (name) => forget(fs.unlinkSync, memory.string(name)),
    rename: (from, to) => forget((path) => rename(path, memory.string(to)), memory.string(from)),
    realpath: (name, answer, room) =>
      memory.answer(withSlashes(fs.realpathSync.native(memory.string(name), 'buffer')), answer, room),
    readlink: (name, answer, room) =>
      memory.answer(withSlashes(fs.readlinkSync(memory.string(name), 'buffer')), answer, room),
    list(name, answer, room) {
      const names = fs.readdirSync(memory.string(name), 'buffer');
      return memory.answer(Buffer.concat(names.flatMap((each) => [each, Buffer.of(0)])), answer, room);
    },
  };
}
