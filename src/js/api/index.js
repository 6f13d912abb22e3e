/** `import { render, check } from 'lookmeter'`: each command as a function. types/index.d.ts describes them. */
import { misuse } from './error.js';
import { bytesOf, optionsOf, run } from './run.js';
import { flagsOf, isRecord } from './words.js';

export { LookmeterError } from './error.js';

/** @import * as Api from '../../../types/index.js' */

/**
 * One input or several. An empty list, as from a glob that found nothing, must not stand for the default.
 * @param {string} command
 * @param {unknown} inputs
 */
function listOf(command, inputs) {
  if (!Array.isArray(inputs)) return inputs === undefined ? [] : [inputs];
  if (!inputs.length) throw misuse(command, 'the list of files is empty', 'give at least one');
  return inputs;
}

/**
 * For a command whose files stay in use, or have others beside them.
 * @param {string} command
 * @param {unknown[]} operands
 */
function onlyPaths(command, operands) {
  if (operands.some(bytesOf)) throw misuse(command, 'takes paths, not buffers', 'write the file first');
  return operands;
}

/**
 * The files may be left out.
 * @param {string} command
 * @returns {(files?: unknown, options?: unknown) => Promise<any>}
 */
const withDefaultFiles = (command) => async (files, options) => (isRecord(files) && options === undefined
  ? run(command, [], files)
  : run(command, onlyPaths(command, listOf(command, files)), options));

/** @type {typeof Api.capture} */
export const capture = async (page, options) => run('capture', onlyPaths('capture', [page]), options);

/** @type {typeof Api.render} */
export const render = async (scene, options) => run('render', [scene], options);

/** @type {typeof Api.measure} */
export const measure = async (images, options) => run('measure', listOf('measure', images), options);

/** @type {typeof Api.compare} */
export const compare = async (scenes, options) => run('compare', listOf('compare', scenes), options);

/** @type {typeof Api.check} */
export const check = withDefaultFiles('check');

/** @type {typeof Api.diff} */
export const diff = async (a, b, options) => run('diff', [a, b], options);

/** @type {typeof Api.color} */
export const color = async (css, options) => run('color', [css], options);

/** @type {typeof Api.explain} */
export const explain = async (scene, options) => run('explain', [scene], options);

/** @type {typeof Api.solve} */
export const solve = async (scene, options) => run('solve', [scene], options);

/** @type {typeof Api.values} */
export async function values(scene, options) {
  const { pattern, ...rest } = optionsOf('values', options);
  return run('values', pattern === undefined ? [scene] : [scene, pattern], rest);
}

/** @type {typeof Api.look} */
export async function look(verb, file, options) {
  const { name, set, section, as, ...rest } = optionsOf('look', options);
  const settings = flagsOf({ set }).map((flag) => flag.slice('--set='.length));
  const operands = [verb, file, name, ...settings, section, as].filter((operand) => operand !== undefined);
  return run('look', onlyPaths('look', operands), rest);
}

/** @type {typeof Api.init} */
export const init = withDefaultFiles('init');

/** @type {typeof Api.merge} */
export const merge = async (reports, options) => run('merge', listOf('merge', reports), options);
