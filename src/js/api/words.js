/** Turns an options object into flags. The program knows which of them exist, so only their shapes are listed here. */
import { fileURLToPath } from 'node:url';
import { misuse } from './error.js';

/** Each item of an array is a flag of its own. */
export const REPEATED = new Set([
  'against', 'allowHost', 'camera', 'click', 'key', 'look', 'map', 'only', 'phase', 'pixel', 'set', 'time',
  'tolerance', 'vary', 'viewport', 'wait', 'where',
]);
/** On unless turned off, with `--no-NAME`. */
export const ON_BY_DEFAULT = new Set(['images', 'overlays', 'reuse']);
/** These choose how the report is shown, and a caller gets the report itself. */
export const NOT_FOR_PROGRAMS = new Set(['csv', 'help', 'json', 'review']);
const STEPS = ['click', 'key', 'wait'];

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isRecord = (value) => Object.prototype.toString.call(value) === '[object Object]' && !isUrl(value);

/**
 * Not by `instanceof`: under jsdom, Node's URLs are not the global ones.
 * @param {any} value
 * @returns {value is URL}
 */
const isUrl = (value) => typeof value?.href === 'string' && typeof value.protocol === 'string';

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1).toLowerCase();

/**
 * One word of the command line.
 * @param {string} place
 * @param {unknown} value
 */
export function textOf(place, value) {
  if (isUrl(value)) return value.protocol === 'file:' ? fileURLToPath(value.href) : value.href;
  if (typeof value === 'number' && Number.isFinite(value)) return String(value);
  if (typeof value !== 'string') {
    throw misuse(place, `cannot be ${typeof value === 'number' ? value : `of the type ${kindOf(value)}`}`,
      'see the types of lookmeter for what it takes');
  }
  if (value.includes('\0')) throw misuse(place, 'has a NUL character', 'for the contents of a file, give a buffer');
  return value;
}

/**
 * @param {unknown} value
 * @returns {value is number[]}
 */
const isNumbers = (value) => Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);

/**
 * @param {string} option
 * @param {[string, unknown]} entry
 */
function pairOf(option, [name, value]) {
  const place = `${option}.${name}`;
  if (name.includes('=')) throw misuse(place, 'a name cannot have "="', 'give the value apart from the name');
  const text = typeof value === 'boolean' || isNumbers(value) ? JSON.stringify(value) : textOf(place, value);
  return `${textOf(place, name)}=${text}`;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {string[]}
 */
function valuesOf(name, value) {
  if (isRecord(value)) return Object.entries(value).map((entry) => pairOf(name, entry));
  if (isNumbers(value) && name !== 'wait') return [value.join(name === 'size' ? 'x' : ',')];
  if (!Array.isArray(value)) return [textOf(name, value)];
  // With no flag, `only: []` would choose every shot.
  if (!value.length) throw misuse(name, 'the list is empty', 'give at least one value, or leave the option out');
  return value.flatMap((item) => valuesOf(name, item));
}

/**
 * Capture's clicks, keys and waits, which happen in the order given.
 * @param {unknown} steps
 */
function flagsOfSteps(steps) {
  const isStep = (/** @type {unknown} */ step) =>
    isRecord(step) && Object.keys(step).length === 1 && STEPS.includes(Object.keys(step)[0]);
  if (Array.isArray(steps) && steps.every(isStep)) return steps.flatMap(flagsOf);
  throw misuse('steps', 'is not a list of steps', 'write it like [{ click: "text=Start" }, { wait: 2 }]');
}

/**
 * A value is joined to its flag with "=", so it can never be read as another flag.
 * @param {[string, unknown]} option
 * @returns {string[]}
 */
function flagsOfOption([name, value]) {
  if (value === undefined || value === null) return [];
  if (!/^[a-z][a-zA-Z]*$/.test(name)) throw misuse(name, 'is not an option', 'write options like pixelRatio');
  if (NOT_FOR_PROGRAMS.has(name)) throw misuse(name, 'is only for the command line', 'leave it out');
  if (name === 'steps') return flagsOfSteps(value);
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (value === true) return ON_BY_DEFAULT.has(name) ? [] : [`--${flag}`];
  if (value === false) return ON_BY_DEFAULT.has(name) || name === 'shadows' ? [`--no-${flag}`] : [];
  const values = valuesOf(name, value);
  if (values.length > 1 && !REPEATED.has(name)) throw misuse(name, `takes one value, not ${values.length}`, 'give one');
  return values.map((text) => `--${flag}=${text}`);
}

/**
 * @param {Record<string, unknown>} options
 * @returns {string[]}
 */
export const flagsOf = (options) => Object.entries(options).flatMap(flagsOfOption);
