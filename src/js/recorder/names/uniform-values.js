/** Checks a name that an engine suggests against what WebGL was given. */

/** @import { Draw } from '../draws.js' */

/**
 * Whether a draw had these numbers in a uniform, as nearly as 32 bits allow.
 * @param {Draw} draw
 * @param {string} name
 * @param {number[]} expected
 */
export function holds({ program, uniforms }, name, expected) {
  const numbers = uniforms[program.uniforms.findIndex(([one]) => one === name)];
  return numbers?.length === expected.length &&
    expected.every((number, i) => number === numbers[i] || Math.abs(number - numbers[i]) <= 1e-6 * Math.abs(number));
}
