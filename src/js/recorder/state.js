/** The fixed-function state: blending, tests, masks and the viewport. */
import { EXT, GL } from './gl.js';

/** @import { Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Target } from './framebuffers.js' */

/** @typedef {ReturnType<typeof newState>} State */
/** @typedef {{isBlended: boolean, equations: number[], factors: number[], mask: boolean[]}} Output */
/** @typedef {{entry: Record<string, any>, key: string, unsupported: string[]}} DrawState */

const MAX_DRAW_BUFFERS = 16;

/**
 * @param {number} width
 * @param {number} height
 */
export function newState(width, height) {
  const face = () => ({ test: [GL.ALWAYS, 0, 255], operations: [GL.KEEP, GL.KEEP, GL.KEEP], writeMask: 255 });
  return {
    /** @type {Set<number>} */
    enabled: new Set(),
    viewport: [0, 0, width, height], scissor: [0, 0, width, height],
    /** @type {Output[]} by draw buffer */
    outputs: Array.from({ length: MAX_DRAW_BUFFERS }, () => ({
      isBlended: false, equations: [GL.FUNC_ADD, GL.FUNC_ADD], factors: [GL.ONE, GL.ZERO, GL.ONE, GL.ZERO],
      mask: [true, true, true, true],
    })),
    /** @type {{test: number[], operations: number[], writeMask: number}[]} */
    stencil: [face(), face()],
    blendColor: [0, 0, 0, 0], depthFunction: Number(GL.LESS), depthMask: true, depthRange: [0, 1],
    cullFace: Number(GL.BACK), frontFace: Number(GL.CCW), lineWidth: 1, polygonOffset: [0, 0], sampleCoverage: [1, 0],
    clearColor: [0, 0, 0, 0], clearDepth: 1, clearStencil: 0,
    isZeroToOne: false, isUpperLeft: false, isWireframe: false, isOffsetClamped: false, isFirstProvoking: false,
    /** @type {DrawState & {buffers: string} | undefined} until something changes */
    described: undefined,
  };
}

/** @type {(value: number, max?: number) => number} */
const clamp = (value, max = 1) => Math.min(Math.max(Number(value) || 0, 0), max);
/** @param {number[]} list */
const floats = (list) => list.map((value) => Math.fround(value) || 0);

/** @type {(state: State, face: number) => State['stencil']} */
const facesOf = ({ stencil }, face) => (face === GL.FRONT_AND_BACK ? stencil : [stencil[face === GL.FRONT ? 0 : 1]]);

/** @typedef {Record<string, (state: State, ...given: any[]) => unknown>} Setters */

/** @type {Record<string, (...given: any[]) => Partial<Output>>} each also has a form for one draw buffer */
const outputSetters = {
  blendEquation: (mode) => ({ equations: [mode, mode] }),
  blendEquationSeparate: (rgb, alpha) => ({ equations: [rgb, alpha] }),
  blendFunc: (source, destination) => ({ factors: [source | 0, destination | 0, source | 0, destination | 0] }),
  blendFuncSeparate: (a, b, c, d) => ({ factors: [a | 0, b | 0, c | 0, d | 0] }),
  colorMask: (r, g, b, a) => ({ mask: [r, g, b, a].map(Boolean) }),
};

/** @type {(state: State, feature: number, isOn: boolean) => void} */
function turn(state, feature, isOn) {
  if (feature === GL.BLEND) for (const output of state.outputs) output.isBlended = isOn;
  else if (isOn) state.enabled.add(feature);
  else state.enabled.delete(feature);
}

/** @type {Setters} those that take enumerations, which WebGL may refuse */
const checkedSetters = {
  enable: (state, feature) => turn(state, feature, true),
  disable: (state, feature) => turn(state, feature, false),
  enableiOES: (state, _, index) => (state.outputs[index].isBlended = true),
  disableiOES: (state, _, index) => (state.outputs[index].isBlended = false),
  depthFunc: (state, test) => (state.depthFunction = test),
  depthRange: (state, near, far) => (state.depthRange = floats([clamp(near), clamp(far)])),
  cullFace: (state, face) => (state.cullFace = face),
  frontFace: (state, winding) => (state.frontFace = winding),
  stencilFunc: (state, ...given) => checkedSetters.stencilFuncSeparate(state, GL.FRONT_AND_BACK, ...given),
  stencilOp: (state, ...given) => checkedSetters.stencilOpSeparate(state, GL.FRONT_AND_BACK, ...given),
  stencilMask: (state, mask) => checkedSetters.stencilMaskSeparate(state, GL.FRONT_AND_BACK, mask),
  stencilFuncSeparate: (state, face, test, reference, mask) =>
    facesOf(state, face).forEach((one) => (one.test = [test, clamp(reference | 0, 255), mask & 255])),
  stencilOpSeparate: (state, face, fail, depthFail, pass) =>
    facesOf(state, face).forEach((one) => (one.operations = [fail | 0, depthFail | 0, pass | 0])),
  stencilMaskSeparate: (state, face, mask) => facesOf(state, face).forEach((one) => (one.writeMask = mask & 255)),
  clipControlEXT: (state, origin, depth) =>
    Object.assign(state, { isUpperLeft: origin === EXT.UPPER_LEFT, isZeroToOne: depth === EXT.ZERO_TO_ONE }),
  polygonModeWEBGL: (state, _, mode) => (state.isWireframe = mode !== EXT.FILL),
  provokingVertexWEBGL: (state, mode) => (state.isFirstProvoking = mode === EXT.FIRST_VERTEX_CONVENTION),
};
for (const [name, change] of Object.entries(outputSetters)) {
  checkedSetters[name] = (state, ...given) => {
    const changed = change(...given);
    for (const output of state.outputs) Object.assign(output, changed);
  };
  checkedSetters[`${name}iOES`] = (state, index, ...given) => Object.assign(state.outputs[index], change(...given));
}

/** @type {Setters} */
const plainSetters = {
  viewport: (state, x, y, w, h) => (w | 0) >= 0 && (h | 0) >= 0 && (state.viewport = [x | 0, y | 0, w | 0, h | 0]),
  scissor: (state, x, y, w, h) => (w | 0) >= 0 && (h | 0) >= 0 && (state.scissor = [x | 0, y | 0, w | 0, h | 0]),
  blendColor: (state, r, g, b, a) => (state.blendColor = floats([r, g, b, a])),
  depthMask: (state, isOn) => (state.depthMask = Boolean(isOn)),
  lineWidth: (state, width) => width > 0 && (state.lineWidth = Math.fround(width)),
  polygonOffset: (state, factor, units) => plainSetters.polygonOffsetClampEXT(state, factor, units, 0),
  polygonOffsetClampEXT: (state, factor, units, limit) =>
    Object.assign(state, { polygonOffset: floats([factor, units]), isOffsetClamped: Boolean(limit) }),
  sampleCoverage: (state, value, isInverted) => (state.sampleCoverage = floats([clamp(value), isInverted ? 1 : 0])),
  clearColor: (state, r, g, b, a) => (state.clearColor = floats([r, g, b, Number.isNaN(Number(a)) ? 1 : a])),
  clearDepth: (state, depth) => (state.clearDepth = Math.fround(clamp(depth))),
  clearStencil: (state, value) => (state.clearStencil = value & 255),
};

/** @type {Handlers} */
export const stateCalls = {};
for (const [name, set] of Object.entries({ ...checkedSetters, ...plainSetters })) {
  const isChecked = name in checkedSetters;
  stateCalls[name] = ({ state }, call, ...given) => {
    if (isChecked && !call.hasValidArguments()) return;
    set(state, ...given);
    state.described = undefined;
  };
}

/** @param {State} state */
export const scissorOf = (state) => (state.enabled.has(GL.SCISSOR_TEST) ? state.scissor : undefined);

/** @param {Output} output */
const describeOutput = ({ mask, isBlended, equations, factors }) =>
  ({ colorMask: mask, blend: isBlended ? [...equations, ...factors] : undefined });

/**
 * The entry of the file's `states` for a draw into this target.
 * @param {State} state
 * @param {Target} target
 * @returns {DrawState}
 */
export function describeState(state, target) {
  if (state.described?.buffers === target.buffers) return state.described;
  const outputs = target.color.map((image, i) => image && describeOutput(state.outputs[i]));
  const output = outputs.find(Boolean) ?? describeOutput(state.outputs[0]);
  const differs = outputs.map((one) => one && JSON.stringify(one) !== JSON.stringify(output));
  const { viewport, depthMask, depthRange, frontFace, lineWidth, enabled } = state;
  /** @type {<T>(feature: number, value: T) => T | undefined} */
  const when = (feature, value) => (enabled.has(feature) ? value : undefined);
  const entry = {
    viewport, ...output, depthMask, depthRange, frontFace, lineWidth, scissor: scissorOf(state),
    outputs: differs.includes(true) ? outputs.map((one, i) => (differs[i] ? one : {})) : undefined,
    blendColor: [output, ...outputs].some((one) => one?.blend) ? state.blendColor : undefined,
    depth: when(GL.DEPTH_TEST, state.depthFunction), cull: when(GL.CULL_FACE, state.cullFace),
    stencil: when(GL.STENCIL_TEST, state.stencil)?.map((face) => [...face.test, ...face.operations, face.writeMask]),
    polygonOffset: when(GL.POLYGON_OFFSET_FILL, state.polygonOffset),
    alphaToCoverage: when(GL.SAMPLE_ALPHA_TO_COVERAGE, true), depthClamp: when(EXT.DEPTH_CLAMP, true),
    zeroToOneDepth: state.isZeroToOne || undefined, sampleCoverage: when(GL.SAMPLE_COVERAGE, state.sampleCoverage),
    clipDistances: [0, 1, 2, 3, 4, 5, 6, 7].reduce((bits, i) => bits | (when(EXT.CLIP_DISTANCE0 + i, 1 << i) ?? 0), 0)
      || undefined,
  };
  const unsupported = [];
  if (state.isUpperLeft) unsupported.push('EXT_clip_control with an upper-left origin');
  if (state.isWireframe) unsupported.push('WEBGL_polygon_mode');
  if (state.isOffsetClamped && entry.polygonOffset) unsupported.push('EXT_polygon_offset_clamp');
  state.described = { entry, key: JSON.stringify(entry), unsupported, buffers: target.buffers };
  return state.described;
}

/**
 * Gives WebGL the app's blending and colour masks again, after the recorder has used its own.
 * @param {Context} context
 */
export function restoreOutputs({ gl, state, extensions }) {
  const [first] = state.outputs;
  gl[first.isBlended ? 'enable' : 'disable'](GL.BLEND);
  Reflect.apply(gl.blendEquationSeparate, gl, first.equations);
  Reflect.apply(gl.blendFuncSeparate, gl, first.factors);
  Reflect.apply(gl.colorMask, gl, first.mask);
  const indexed = extensions.get('oes_draw_buffers_indexed');
  state.outputs.forEach((output, i) => {
    if (!indexed || JSON.stringify(output) === JSON.stringify(first)) return;
    indexed[output.isBlended ? 'enableiOES' : 'disableiOES'](GL.BLEND, i);
    indexed.blendEquationSeparateiOES(i, ...output.equations);
    indexed.blendFuncSeparateiOES(i, ...output.factors);
    indexed.colorMaskiOES(i, ...output.mask);
  });
}
