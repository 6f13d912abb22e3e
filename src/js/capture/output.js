/** Writes the files of every phase, or none. */
import fs from 'node:fs';
import path from 'node:path';
import { BAD_INPUT, BAD_MACHINE, Failure, causeOf } from './failure.js';

/** @import { Capture } from './phase.js' */

const OPTIONAL = ['.frame', '.json'];

/**
 * As lookmeter makes a name safe, so that it cannot leave the folder.
 * @param {string} name
 */
export const fileNameOf = (name) => name.replace(/^\.|^$|[/\\:*?"<>|\p{Cc}]/gu, '_');

/** @param {Capture[]} captures */
function nameFiles(captures) {
  /** @type {Map<string, string | Buffer>} */
  const files = new Map();
  for (const capture of captures) {
    for (const [suffix, content] of Object.entries(capture.files)) {
      const name = fileNameOf(capture.name) + suffix;
      if (files.has(name)) throw new Failure(BAD_INPUT, `two phases would both write ${name}`, 'rename one of them');
      files.set(name, content);
    }
  }
  return files;
}

/**
 * The files get their names only once all are whole. One that this run did not make is removed, or a gate would pass on
 * an earlier build's.
 * @param {string} folder
 * @param {Capture[]} captures
 */
export function save(folder, captures) {
  const files = nameFiles(captures);
  let staging;
  try {
    fs.mkdirSync(folder, { recursive: true });
    staging = fs.mkdtempSync(path.join(folder, '.capture-'));
    for (const [name, content] of files) fs.writeFileSync(path.join(staging, name), content, { flag: 'wx' });
    for (const name of files.keys()) fs.renameSync(path.join(staging, name), path.join(folder, name));
    for (const name of captures.flatMap((capture) => OPTIONAL.map((suffix) => fileNameOf(capture.name) + suffix))) {
      if (!files.has(name)) fs.rmSync(path.join(folder, name), { force: true });
    }
  } catch (error) {
    throw new Failure(BAD_MACHINE, `${folder} could not be written: ${causeOf(error)}`, 'name another folder with -o');
  } finally {
    if (staging) fs.rmSync(staging, { recursive: true, force: true });
  }
}
