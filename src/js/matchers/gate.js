/**
 * Gates one picture, scene or recording against a named golden, for any test runner.
 * `check` keeps goldens beside its suite, so each call makes a suite in a folder of its own, with a copy of the golden.
 */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { LookmeterError, misuse } from '../api/error.js';
import { inTemporaryFolder } from '../api/process.js';
import { bytesOf, run } from '../api/run.js';
import { isRecord, textOf } from '../api/words.js';

/** @import { Cause, Check, CheckReport, Input, LookOptions } from '../../../types/index.js' */

/**
 * @typedef {object} Gate
 * @property {Input} input
 * @property {string} name
 * @property {string} folder holds NAME.golden.json and NAME.golden/
 * @property {'none' | 'missing' | 'changed' | 'all'} update which goldens are written; `changed` includes `missing`
 * @property {string} output gets the pictures and the page of a failure
 * @property {LookOptions} [options]
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} passed true also when the golden was just written
 * @property {boolean} missing whether there was no golden before
 * @property {boolean} written whether the golden's files changed
 * @property {string} message what failed, with the causes first, or what was written
 * @property {Cause[]} causes
 * @property {string} golden the path of NAME.golden.json
 * @property {{expected?: string, actual?: string, diff?: string}} pictures those of the first failed shot, in `output`
 * @property {string} [page] the HTML report of a failure, in `output`
 */

const PICTURE_SIGNATURE = /^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP)/s;
const SET_BY_THE_MATCHER = ['scene', 'image', 'golden', 'reference'];
const LONGEST_NAME = 150;

const exists = (/** @type {string} */ file) => fs.access(file).then(() => true, () => false);
const withSlashes = (/** @type {string} */ file) => path.resolve(file).replaceAll(path.sep, '/');
const shown = (/** @type {string} */ file) => path.relative('.', file);

/**
 * The name is a file's, on every system that checks the project out.
 * @param {unknown} name
 */
export function checkName(name) {
  const hint = 'write it like toMatchLook(\'finale\')';
  if (typeof name !== 'string' || !name) throw misuse('toMatchLook', 'needs a name for the golden', hint);
  const isTooLong = Buffer.byteLength(name) > LONGEST_NAME;
  if (isTooLong || /^\.|[/\\:*?"<>|\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu.test(name)) {
    throw misuse('toMatchLook', `${JSON.stringify(name)} cannot be the name of a file on every system`,
      `use at most ${LONGEST_NAME} bytes, with no leading dot and none of / \\ : * ? " < > |`);
  }
}

/** @param {string} file */
async function isPicture(file) {
  const handle = await fs.open(file);
  try {
    const { buffer } = await handle.read(Buffer.alloc(12), 0, 12, 0);
    return PICTURE_SIGNATURE.test(buffer.toString('latin1')) || /\.(png|jpe?g|webp)$/i.test(file);
  } finally {
    await handle.close();
  }
}

/**
 * @param {unknown} input
 * @param {string} work
 */
async function fileOf(input, work) {
  const bytes = bytesOf(input);
  const file = withSlashes(bytes ? path.join(work, 'buffer') : textOf('the subject of toMatchLook', input));
  if (bytes) await fs.writeFile(file, bytes);
  if ((await fs.stat(file).catch(() => undefined))?.isFile()) return file;
  throw misuse('toMatchLook', `there is no file ${file.slice(0, 500)}`,
    'give a buffer, a file URL, or a path from the folder that the tests run in');
}

/**
 * @param {Gate} gate
 * @param {string} file
 */
async function suiteOf({ name, options = {} }, file) {
  const hint = 'it takes the keys of a shot in a suite, and `expect`';
  if (!isRecord(/** @type {unknown} */ (options))) throw misuse('toMatchLook', 'the options are not an object', hint);
  const taken = SET_BY_THE_MATCHER.find((key) => key in options);
  if (taken) throw misuse('toMatchLook', `"${taken}" is not an option`, 'the matcher sets that itself');
  const { expect, looks, ...keys } = options;
  const shot = { ...keys, looks: looks && withSlashes(textOf('looks', looks)) };
  return { lookmeter: 1, shots: { [name]: { [await isPicture(file) ? 'image' : 'scene']: file, ...shot } }, expect };
}

/**
 * Another worker may be reading the file, so it is replaced whole.
 * @param {string} from
 * @param {string} to
 */
async function replaceFile(from, to) {
  const [fresh, old] = await Promise.all([fs.readFile(from), fs.readFile(to).catch(() => undefined)]);
  if (old?.equals(fresh)) return;
  const hidden = path.join(path.dirname(to), `.${randomUUID()}`);
  await fs.mkdir(path.dirname(to), { recursive: true });
  try {
    await fs.writeFile(hidden, fresh);
    await fs.rename(hidden, to);
  } finally {
    await fs.rm(hidden, { force: true });
  }
}

/** @param {string} folder */
const filesIn = async (folder) =>
  (await exists(folder) ? await fs.readdir(folder) : []).filter((name) => /^[^.].*\.(png|digest\.json)$/.test(name));

/**
 * The numbers go last, since they say that a golden exists.
 * @param {string} from STEM.golden
 * @param {string} to
 */
async function copyGolden(from, to) {
  const kept = await filesIn(from);
  for (const name of kept) await replaceFile(path.join(from, name), path.join(to, name));
  await replaceFile(`${from}.json`, `${to}.json`);
  // Where names ignore case, one that was just written may be listed in its old spelling.
  for (const name of await filesIn(to)) {
    if (!kept.some((each) => each.toLowerCase() === name.toLowerCase())) await fs.rm(path.join(to, name));
  }
}

/**
 * A shot whose picture failed has its numbers in that message too. The advice is for the command line, not for a test.
 * @param {Check[]} failed
 */
function linesOf(failed) {
  const hasPicture = (/** @type {Check} */ numbers) =>
    failed.some(({ kind, shots }) => kind === 'picture' && shots[0] === numbers.shots[0]);
  return failed.filter((check) => check.kind !== 'golden' || !hasPicture(check))
    .flatMap(({ name, shots, message }) =>
      [...(shots.some((shot) => shot.includes('/')) ? [`${name}:`] : []), ...message.split('\n')])
    .filter((line) => !/^(\$ |Run .*--update|If it is gone for good|and \d+ more, which --json)/.test(line));
}

/**
 * @param {Gate} gate
 * @param {CheckReport} report
 * @param {string} work
 */
async function keepPictures({ name, output }, report, work) {
  const names = report.checks.flatMap((check) => (check.passed ? [] : check.shots));
  const shot = report.shots.find((each) => names.includes(each.name)) ?? report.shots[0];
  const keep = async (/** @type {string | null | undefined} */ file, /** @type {string} */ ending) => {
    if (!file || !await exists(path.resolve(work, file))) return undefined;
    const kept = path.resolve(output, `${name}${ending}`);
    await replaceFile(path.resolve(work, file), kept);
    return kept;
  };
  const pictures = {
    expected: await keep(shot.picture?.file, '-expected.png'),
    actual: await keep(shot.image, `-actual${path.extname(shot.image ?? '') || '.png'}`),
    diff: await keep(shot.views?.heat, '-diff.png'),
  };
  return { pictures, page: await keep('out/index.html', '.html') };
}

/**
 * @param {Gate} gate
 * @param {string} work
 * @returns {Promise<Verdict>}
 */
async function gateIn(gate, work) {
  const { name, update, signal } = gate;
  const stem = path.resolve(gate.folder, `${name}.golden`), copy = path.join(work, 'suite.golden');
  const golden = `${stem}.json`, missing = !await exists(golden);
  const tidy = (/** @type {string} */ text) =>
    text.replace(/^suite\.json(:\d+)*(: \$(\.shots(\.\w+|\[".*?"\]))?)?/, 'toMatchLook')
      .replaceAll(`${withSlashes(work)}/`, '').replaceAll('suite.golden', () => shown(stem));
  /** @type {(updating: boolean) => Promise<CheckReport>} */
  const check = (updating) => run('check', ['suite.json'], { cwd: work, output: 'out', update: updating, signal })
    .catch((error) => {
      if (!(error instanceof LookmeterError)) throw error;
      throw new LookmeterError({ ...error, place: error.place && tidy(error.place), message: tidy(error.reason) });
    });

  const suite = await suiteOf(gate, await fileOf(gate.input, work));
  await fs.writeFile(path.join(work, 'suite.json'), JSON.stringify(suite));
  if (!missing) await copyGolden(stem, copy);
  const startsByWriting = update === 'all' || (missing && update !== 'none');
  let report = await check(startsByWriting);
  if (!report.passed && !startsByWriting && update === 'changed') report = await check(true);
  const written = report.updates?.some(({ changed }) => changed) ?? false;
  if (written) await copyGolden(copy, stem);

  const causes = report.shots.flatMap((shot) => shot.causes ?? []);
  const verdict = { passed: report.passed, missing, written, causes, golden, pictures: {} };
  if (report.passed) return { ...verdict, message: written ? `Wrote ${shown(golden)}` : `"${name}" is as it was` };
  const kept = await keepPictures(gate, report, work);
  const lines = linesOf(report.checks.filter((each) => !each.passed)).map(tidy);
  if (kept.page) lines.push(`The pictures are in ${shown(kept.page)}`);
  const heading = `"${name}" ${missing && update === 'none' ? 'has no golden' : 'does not look as it should'}:`;
  return { ...verdict, ...kept, message: [heading, ...lines].join('\n  ') };
}

/**
 * The last call for each golden, so that concurrent tests that share one take turns.
 * @type {Map<string, Promise<unknown>>}
 */
const turns = new Map();

/**
 * Bad input and a failure of the machine are thrown, as a LookmeterError.
 * @param {Gate} gate
 * @returns {Promise<Verdict>}
 */
export async function gateLook(gate) {
  checkName(gate.name);
  const key = path.resolve(gate.folder, gate.name);
  const verdict = Promise.resolve(turns.get(key)).then(() => inTemporaryFolder((work) => gateIn(gate, work)));
  turns.set(key, verdict.catch(() => undefined));
  return verdict;
}
