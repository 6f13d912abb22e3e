/** Corrects the colours and numbers that toJSON writes. */

/** @import { Json } from './types.js' */

/**
 * toJSON keeps eight bits of each colour. This keeps them whole, under `linear`.
 * @param {Json} live
 * @param {Json} saved
 */
export function keepColors(live, saved) {
  for (const key of Object.keys(saved)) {
    if (live[key]?.isColor) (saved.linear ??= {})[key] = live[key].toArray();
  }
  return saved;
}

/**
 * A control panel or a query string leaves numbers as text, which WebGL takes as numbers.
 * @param {Json} saved
 */
export function parseNumbers(saved) {
  for (const [key, value] of Object.entries(saved)) {
    if (key !== 'name' && typeof value === 'string' && value.trim() && isFinite(+value)) saved[key] = +value;
  }
  return saved;
}

/**
 * @param {import('three').Plane[] | null | undefined} planes
 * @returns {number[][] | undefined}
 */
export function savePlanes(planes) {
  return planes?.length ? planes.map(({ normal, constant }) => [...normal.toArray(), Number(constant)]) : undefined;
}
