/** The values of each program's uniforms. */
import { linkOf } from './programs.js';
import { shapeOf } from './uniform-types.js';

/** @import { Call, Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Link } from './programs.js' */

/**
 * @typedef {object} Location
 * @property {Link} link
 * @property {number} index of the uniform
 * @property {number} start where this element's numbers begin in its value
 * @property {string} method the last that set it
 * @property {number} length how many numbers that gave
 */

/** @type {Record<string, (value: number) => number>} */
const CONVERSIONS = { f: Math.fround, i: (value) => value | 0, ui: (value) => value >>> 0 };

/**
 * @param {Context} context
 * @param {Call} call
 * @param {WebGLUniformLocation} handle
 * @param {number[]} numbers
 */
function setUniform(context, call, handle, numbers) {
  /** @type {Location | undefined} */
  const location = context.records.get(handle);
  if (!location || location.link !== context.program?.link) return;
  const { link, index, start } = location;
  const [, type, size] = link.uniforms[index];
  const { kind } = shapeOf(type);
  if (kind === 'SAMPLER' || location.method !== call.name || location.length !== numbers.length) {
    if (!call.isAccepted(`${type} ${size > 1} ${kind === 'SAMPLER' ? numbers : numbers.length}`)) return;
    [location.method, location.length] = [call.name, numbers.length];
  }
  const old = link.values[index];
  const given = kind === 'BOOL' ? numbers.map((value) => Number(value !== 0)) : numbers;
  link.values[index] = given.length === old.length && start === 0 ? given
    : old.map((value, i) => (i >= start && i - start < given.length ? given[i - start] : value));
}

/**
 * @param {any} list
 * @param {(value: number) => number} convert
 * @returns {number[]} none if the part is not inside the list
 */
function numbersOf(list, convert, offset = 0, length = 0) {
  const all = list?.length === undefined ? [...list ?? []] : list;
  const end = length ? offset + length : all.length, numbers = [];
  if (end <= all.length) for (let i = offset; i < end; i++) numbers.push(convert(all[i]));
  return numbers;
}

/** @type {Handlers} */
export const uniformCalls = {
  getUniformLocation(context, call, program, name) {
    const link = call.run() && linkOf(context, context.records.get(program));
    if (!link) return;
    const [, stem, element = 0] = /^(.*?)(?:\[(\d+)\])?$/s.exec(name) ?? [];
    /** @type {Link['uniforms']} */
    const uniforms = link.uniforms;
    const index = uniforms.findIndex(([one]) => one === stem || one === `${stem}[0]`);
    const { columns, rows } = shapeOf(uniforms[index][1]);
    context.add(call.result, { link, index, start: Number(element) * columns * rows, method: '', length: 0 });
  },
};

for (const size of [1, 2, 3, 4]) {
  for (const [suffix, convert] of Object.entries(CONVERSIONS)) {
    uniformCalls[`uniform${size}${suffix}`] = (context, call, handle, ...list) =>
      setUniform(context, call, handle, numbersOf(list, convert, 0, size));
    uniformCalls[`uniform${size}${suffix}v`] = (context, call, handle, list, offset, length) =>
      setUniform(context, call, handle, numbersOf(list, convert, offset, length));
  }
}

for (const columns of [2, 3, 4]) {
  for (const rows of [2, 3, 4]) {
    const name = `uniformMatrix${columns === rows ? rows : `${columns}x${rows}`}fv`, size = columns * rows;
    uniformCalls[name] = (context, call, handle, isTransposed, list, offset, length) => {
      if (isTransposed && !context.isWebGL2) return;
      const numbers = numbersOf(list, Math.fround, offset, length);
      setUniform(context, call, handle, !isTransposed ? numbers
        : numbers.map((_, i) => numbers[i - i % size + (i % rows) * columns + Math.floor(i % size / rows)]));
    };
  }
}
