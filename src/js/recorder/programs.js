/** Shaders and programs. */
import { EXT, GL } from './gl.js';
import { counts } from './history.js';
import { cleanShader, recordedShaders } from './shader-text.js';
import { SAMPLER_TARGETS, shapeOf } from './uniform-types.js';

/** @import { Handlers } from './call.js' */
/** @import { Context } from './context.js' */

/** @typedef {{source: string, translated: string}} Compiled */
/** @typedef {{type: number, source: string, compiled: Compiled}} Shader */
/** @typedef {{handle: WebGLProgram, shaders: Set<Shader>, stages: Compiled[], link?: Link | null}} Program */

/**
 * What one linking of a program gave.
 * @typedef {object} Link
 * @property {number} id
 * @property {string} vertex as the app gave it, without its comments
 * @property {string} fragment
 * @property {string[]} recorded those two as the file has them
 * @property {Record<string, number>} attributes
 * @property {number[]} locations all that the attributes take; a matrix takes several
 * @property {[string, number, number][]} uniforms name, type and size
 * @property {number[][]} values for each uniform; a list is replaced and never changed
 * @property {{index: number, target: number}[]} samplers those of the uniforms that are samplers
 * @property {{name: string, size: number, binding: number}[]} blocks
 */

const NOT_COMPILED = { source: '', translated: '' };

/**
 * @param {Context} context
 * @param {Program} program
 * @returns {Link | null}
 */
function inspect({ gl, isWebGL2 }, { handle, stages }) {
  if (!gl.getProgramParameter(handle, GL.LINK_STATUS)) return null;
  const indices = (/** @type {number} */ what) => [...Array(gl.getProgramParameter(handle, what)).keys()];
  const [vertex, fragment] = stages.map(({ source }) => cleanShader(source));
  /** @type {Link} */
  const link = {
    id: ++counts.id, vertex, fragment, recorded: [], attributes: {}, locations: [], uniforms: [], values: [],
    samplers: [], blocks: [],
  };
  for (const i of indices(GL.ACTIVE_ATTRIBUTES)) {
    const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveAttrib(handle, i));
    const location = gl.getAttribLocation(handle, name);
    if (location < 0) continue; // gl_VertexID and its kin
    link.attributes[name] = location;
    for (let column = 0; column < shapeOf(type).columns; column++) link.locations.push(location + column);
  }
  link.locations.sort((a, b) => a - b);
  for (const i of indices(GL.ACTIVE_UNIFORMS)) {
    const { name, type, size } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(handle, i));
    if (!gl.getUniformLocation(handle, name)) continue; // built in, or in a block
    const { columns, rows } = shapeOf(type);
    if (SAMPLER_TARGETS[type]) link.samplers.push({ index: link.uniforms.length, target: SAMPLER_TARGETS[type] });
    link.uniforms.push([name, type, size]);
    link.values.push(Array(columns * rows * size).fill(0));
  }
  link.blocks = (isWebGL2 ? indices(GL.ACTIVE_UNIFORM_BLOCKS) : []).map((i) => ({
    name: gl.getActiveUniformBlockName(handle, i) ?? '', binding: 0,
    size: gl.getActiveUniformBlockParameter(handle, i, GL.UNIFORM_BLOCK_DATA_SIZE),
  }));
  link.recorded = recordedShaders(link, stages.map(({ translated }) => translated));
  return link;
}

/**
 * Null if the program is not linked. It is asked for as late as can be, since that waits for the compiler.
 * @param {Context} context
 * @param {Program | undefined} program
 */
export function linkOf(context, program) {
  if (program && program.link === undefined) program.link = inspect(context, program);
  return program?.link ?? null;
}

// Deleting a shader or a program changes nothing here: WebGL keeps either for as long as it is in use.
/** @type {Handlers} */
export const programCalls = {
  createShader: (context, call, type) => context.add(call.run(), { type, source: '', compiled: NOT_COMPILED }),
  shaderSource(context, _, handle, source) {
    const shader = context.records.get(handle);
    if (shader) shader.source = String(source);
  },
  compileShader(context, call, handle) {
    const shader = context.records.get(handle);
    if (!shader || !call.isAccepted()) return;
    // Now, since the app may delete the shader before its program is used.
    const translated = context.gl.getExtension('WEBGL_debug_shaders')?.getTranslatedShaderSource(handle) ?? '';
    shader.compiled = { source: shader.source, translated };
  },
  createProgram: (context, call) =>
    context.add(call.run(), { handle: call.run(), shaders: new Set(), stages: [], link: null }),
  deleteProgram: (context, _, handle) => context.remove(handle),
  attachShader(context, call, program, shader) {
    if (call.isAccepted()) context.records.get(program)?.shaders.add(context.records.get(shader));
  },
  detachShader: (context, _, program, shader) =>
    context.records.get(program)?.shaders.delete(context.records.get(shader)),

  linkProgram(context, call, handle) {
    /** @type {Program | undefined} */
    const program = context.records.get(handle);
    if (!program || (context.hasUsedFeedback && !call.isAccepted())) return;
    program.link = undefined;
    program.stages = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER]
      .map((type) => [...program.shaders].find((shader) => shader.type === type)?.compiled ?? NOT_COMPILED);
  },

  // Otherwise the frame in which a material first shows would depend on the speed of the compiler.
  getProgramParameter(_, call, __, what) {
    if (what === EXT.COMPLETION_STATUS && call.run() === false) call.result = true;
  },

  useProgram(context, _, handle) {
    const program = context.records.get(handle);
    if (!context.isFeedbackActive && (!handle || linkOf(context, program))) context.program = program;
  },

  uniformBlockBinding(context, call, handle, index, binding) {
    const block = linkOf(context, context.records.get(handle))?.blocks[index];
    if (block && call.isAccepted(`${binding}`)) block.binding = binding | 0;
  },
};
