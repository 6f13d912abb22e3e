/** The file's tables, in which equal things are stored once. */
import { areEqual, hashOf } from './bytes.js';

/** @type {(key: string, value: unknown) => unknown} */
const finite = (_, value) => (value === Infinity ? 1e39 : value === -Infinity ? -1e39 : value);

/** @param {unknown} value */
export const toJson = (value) => JSON.stringify(value, finite);

/**
 * The shortest text that gives the same 32 bits. JSON.stringify would write seventeen digits, and lose the sign of 0.
 * @param {number} number
 */
function textOf(number) {
  if (Object.is(number, -0)) return '-0';
  if (!Number.isFinite(number) || Number.isInteger(number)) return toJson(number);
  const float = Math.fround(number);
  for (let digits = 6; ; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return String(short);
  }
}

export class Table {
  /** @type {string[]} the entries, as JSON */
  texts = [];
  /** @type {Map<string, number>} */
  #byText = new Map();
  /** @type {Map<unknown, number>} */
  #byOwner = new Map();

  /**
   * @param {string} text
   * @param {string} key entries with the same key are one
   */
  addText(text, key = text) {
    if (!this.#byText.has(key)) this.#byText.set(key, this.texts.push(text) - 1);
    return /** @type {number} */ (this.#byText.get(key));
  }

  /** @param {unknown} entry */
  add(entry) {
    return this.addText(toJson(entry));
  }

  /**
   * @param {unknown} owner
   * @param {() => number} add runs the first time for each owner
   */
  once(owner, add) {
    if (!this.#byOwner.has(owner)) this.#byOwner.set(owner, add());
    return /** @type {number} */ (this.#byOwner.get(owner));
  }

  /** @param {number[]} numbers */
  addNumbers(numbers) {
    return this.once(numbers, () => this.addText(`[${numbers.map(textOf)}]`));
  }
}

export class Blobs {
  /** @type {Uint8Array[]} */
  list = [];
  /** @type {Map<Uint8Array, number>} */
  #known = new Map();
  /** @type {Map<string, number>} */
  #byHash = new Map();

  /** @param {Uint8Array} bytes */
  add(bytes) {
    let position = this.#known.get(bytes);
    if (position !== undefined) return position;
    position = this.#byHash.get(hashOf(bytes));
    if (position === undefined || !areEqual(bytes, this.list[position])) position = this.list.push(bytes) - 1;
    this.#byHash.set(hashOf(bytes), position);
    this.#known.set(bytes, position);
    return position;
  }
}
