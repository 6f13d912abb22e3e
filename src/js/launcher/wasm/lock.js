/**
 * Node has no flock. So a run puts a claim in the folder, and has the lock if it then sees no other. A claim is named
 * for its machine and process, so one that a killed run left can be removed with no risk of taking a live run's.
 */
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { codeOf } from './memory.js';
import { sleep } from './shared.js';

/** @import { Link } from './run.js' */

const CLAIM = /^\.lookmeter-lock-([\w.-]*)-(\d+)$/;
const PATIENCE_SECONDS = 60;

/** @param {number} id */
function isRunning(id) {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

/**
 * @param {Buffer} folder
 * @param {Link} link
 * @returns {() => void} unlocks it
 */
export function lockFolder(folder, link) {
  const machine = createRequire(import.meta.url)('node:os').hostname().replace(/[^\w.-]/g, '_');
  const own = `.lookmeter-lock-${machine}-${process.pid}`;
  const pathOf = (/** @type {string} */ name) => Buffer.concat([folder, Buffer.from(`/${name}`)]);
  const withdraw = () => fs.rmSync(pathOf(own), { force: true });
  /** @param {string} name */
  const isRival = (name) => {
    const [, itsMachine, id] = name.match(CLAIM) ?? [];
    if (!id || name === own) return false;
    if (itsMachine !== machine || isRunning(Number(id))) return true;
    fs.rmSync(pathOf(name), { force: true });
    return false;
  };
  link.tell({ made: pathOf(own).toString('latin1') });
  for (;;) {
    link.shared.hold();
    try {
      fs.writeFileSync(pathOf(own), '');
    } finally {
      link.shared.release();
    }
    const rival = fs.readdirSync(folder).find(isRival);
    if (!rival) return withdraw;
    withdraw();
    // No run keeps a lock this long. Whether another machine's is alive cannot be known, so a person must say.
    const since = fs.statSync(pathOf(rival), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - since) > 1000 * PATIENCE_SECONDS) {
      const message = `${pathOf(rival)}: another run has kept this folder locked for over ${PATIENCE_SECONDS} s`;
      link.end({ failure: { message, hint: 'if no lookmeter is running there, delete that file' } });
    }
    sleep(5 + 45 * Math.random());
  }
}
