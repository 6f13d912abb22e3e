/** The types of GLSL's uniforms and attributes. */
import { GL } from './gl.js';

/** @type {Record<number, number>} the texture target that each type of sampler reads */
export const SAMPLER_TARGETS = {};
/** @type {Record<number, {columns: number, rows: number, kind: string}>} */
const SHAPES = {};

const SAMPLED = {
  '2D': GL.TEXTURE_2D, '3D': GL.TEXTURE_3D, CUBE: GL.TEXTURE_CUBE_MAP, '2D_ARRAY': GL.TEXTURE_2D_ARRAY,
};
const SHAPE_NAME = /^(FLOAT|INT|UNSIGNED_INT|BOOL)(?:_VEC(\d)|_MAT(\d)(?:x(\d))?)?$/;
for (const [name, type] of Object.entries(GL)) {
  const [, sampled] = /SAMPLER_(2D_ARRAY|2D|3D|CUBE)/.exec(name) ?? [];
  if (sampled) SAMPLER_TARGETS[type] = SAMPLED[/** @type {keyof SAMPLED} */ (sampled)];
  const [, kind, vector, columns, rows] = SHAPE_NAME.exec(name) ?? [];
  if (kind) SHAPES[type] = { columns: Number(columns ?? 1), rows: Number(vector ?? rows ?? columns ?? 1), kind };
}

/** @param {number} type */
export const shapeOf = (type) => SHAPES[type] ?? { columns: 1, rows: 1, kind: 'SAMPLER' };
