/** Framebuffers and renderbuffers, and the images that a command draws into or reads. */
import { sizedFormat } from './formats.js';
import { GL } from './gl.js';
import { Storage, wholeOf } from './history.js';
import { faceOf, imageOf } from './textures.js';

/** @import { Call, Handlers } from './call.js' */
/** @import { Context } from './context.js' */
/** @import { Image, Rect } from './history.js' */
/** @import { Texture } from './textures.js' */

/** @typedef {{handle: WebGLRenderbuffer, storage: Storage | undefined}} Renderbuffer */
/** @typedef {{owner: Texture | Renderbuffer, level: number, layer: number}} Attachment */

/**
 * @typedef {object} Framebuffer
 * @property {WebGLFramebuffer} handle
 * @property {Map<number, Attachment>} attachments
 * @property {number[]} drawBuffers
 * @property {number} readBuffer
 */

/**
 * @typedef {object} Target
 * @property {(Image | undefined)[]} color
 * @property {Image | undefined} depth
 * @property {Image | undefined} stencil
 * @property {Rect} rect
 * @property {string} buffers which of the draw buffers have an image
 * @property {string} signature all that decides whether it is complete
 */

/**
 * @param {(Image | undefined)[]} color
 * @param {Image} [depth]
 * @param {Image} [stencil]
 * @returns {Target}
 */
export function newTarget(color, depth, stencil, signature = '') {
  const any = color.find(Boolean) ?? depth ?? stencil;
  const buffers = color.map((image) => (image ? 1 : 0)).join('');
  return { color, depth, stencil, rect: any ? wholeOf(any) : [0, 0, 0, 0], buffers, signature };
}

/** @type {(attachment: Attachment | undefined) => Image | undefined} */
function attachedImage(attachment) {
  if (!attachment) return undefined;
  const { owner, level, layer } = attachment;
  return 'levels' in owner ? imageOf(owner, level, layer) : owner.storage && { storage: owner.storage, level, layer };
}

/**
 * @param {Framebuffer} framebuffer
 * @param {number[]} buffers
 */
function targetOf({ attachments }, buffers) {
  const at = (/** @type {number} */ point) => attachedImage(attachments.get(point));
  const signature = [...attachments].map(([point, { owner, level, layer }]) =>
    [point, at(point)?.storage.id, level, layer, 'levels' in owner && owner.levels.size]);
  const both = at(GL.DEPTH_STENCIL_ATTACHMENT);
  return newTarget(buffers.map(at), at(GL.DEPTH_ATTACHMENT) ?? both, at(GL.STENCIL_ATTACHMENT) ?? both,
    `${buffers} ${signature}`);
}

/** @param {Context} context */
export function drawTarget(context) {
  const framebuffer = context.drawFramebuffer;
  if (!framebuffer) return context.drawingBuffer.target();
  return (context.target ??= targetOf(framebuffer, framebuffer.drawBuffers));
}

/** @param {Context} context */
export function readTarget({ readFramebuffer, drawingBuffer }) {
  return readFramebuffer ? targetOf(readFramebuffer, [readFramebuffer.readBuffer]) : drawingBuffer.resolved();
}

/** @param {Context} context */
export const readImage = ({ readFramebuffer: from, drawingBuffer }) =>
  (from ? attachedImage(from.attachments.get(from.readBuffer)) : drawingBuffer.color());

/**
 * What is deleted leaves the framebuffers that are bound, and stays in the others.
 * @param {Context} context
 * @param {Texture | Renderbuffer} deleted
 */
export function detach(context, deleted) {
  for (const framebuffer of [context.drawFramebuffer, context.readFramebuffer]) {
    framebuffer?.attachments.forEach(({ owner }, point, all) => owner === deleted && all.delete(point));
  }
  context.target = undefined;
}

/**
 * Binds the app's framebuffers again, after the recorder has used its own.
 * @param {Context} context
 */
export function restoreFramebuffers({ gl, isWebGL2, drawFramebuffer, readFramebuffer }) {
  gl.bindFramebuffer(GL.FRAMEBUFFER, drawFramebuffer?.handle ?? null);
  if (isWebGL2) gl.bindFramebuffer(GL.READ_FRAMEBUFFER, readFramebuffer?.handle ?? null);
}

/**
 * @param {Context} context
 * @param {Call} call whose first arguments are the target and the attachment point
 * @param {object | null} handle
 * @param {number} level
 * @param {number} layer
 */
function attach(context, call, handle, level, layer) {
  const [target, point] = call.given;
  const framebuffer = target === GL.READ_FRAMEBUFFER ? context.readFramebuffer : context.drawFramebuffer;
  const owner = handle && context.records.get(handle);
  if (!framebuffer || context.isStale(handle) || !call.isAccepted(`${call.given} ${owner?.target}`)) return;
  const isSplit = point === GL.DEPTH_STENCIL_ATTACHMENT && context.isWebGL2;
  for (const one of isSplit ? [GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT] : [point]) {
    if (owner) framebuffer.attachments.set(one, { owner, level: level | 0, layer: layer | 0 });
    else framebuffer.attachments.delete(one);
  }
  context.target = undefined;
}

/** @type {Handlers} */
export const framebufferCalls = {
  createFramebuffer: (context, call) => context.add(call.run(), {
    handle: call.run(), attachments: new Map(), drawBuffers: [GL.COLOR_ATTACHMENT0], readBuffer: GL.COLOR_ATTACHMENT0,
  }),
  deleteFramebuffer(context, _, handle) {
    const framebuffer = context.remove(handle);
    if (context.drawFramebuffer === framebuffer) context.drawFramebuffer = context.target = undefined;
    if (context.readFramebuffer === framebuffer) context.readFramebuffer = undefined;
  },
  bindFramebuffer(context, call, target, handle) {
    if (context.isStale(handle) || !call.isAccepted(`${target}`)) return;
    const framebuffer = context.records.get(handle);
    if (target !== GL.READ_FRAMEBUFFER) Object.assign(context, { drawFramebuffer: framebuffer, target: undefined });
    if (target !== GL.DRAW_FRAMEBUFFER) context.readFramebuffer = framebuffer;
  },
  framebufferTexture2D: (context, call, _, __, face, handle, level) =>
    attach(context, call, handle, level, faceOf(face)),
  framebufferTextureLayer: (context, call, _, __, handle, level, layer) => attach(context, call, handle, level, layer),
  framebufferRenderbuffer: (context, call, _, __, ___, handle) => attach(context, call, handle, 0, 0),

  drawBuffers(context, call, given) {
    const buffers = Array.from(given, (buffer) => Number(buffer) || 0), framebuffer = context.drawFramebuffer;
    if (!call.isAccepted(`${buffers} ${!framebuffer}`)) return;
    if (framebuffer) framebuffer.drawBuffers = buffers;
    else context.drawingBuffer.isDrawn = buffers[0] === GL.BACK;
    context.target = undefined;
  },
  readBuffer({ readFramebuffer }, call, buffer) {
    if (readFramebuffer && call.hasValidArguments()) readFramebuffer.readBuffer = buffer;
  },

  createRenderbuffer: (context, call) => context.add(call.run(), { handle: call.run(), storage: undefined, target: 0 }),
  deleteRenderbuffer(context, _, handle) {
    const renderbuffer = context.remove(handle);
    if (context.renderbuffer === renderbuffer) context.renderbuffer = undefined;
    detach(context, renderbuffer);
  },
  bindRenderbuffer(context, _, target, handle) {
    if (target !== GL.RENDERBUFFER || context.isStale(handle)) return;
    context.renderbuffer = context.records.get(handle);
    if (context.renderbuffer) Object.assign(context.renderbuffer, { target }); // it cannot be attached before this
  },
  renderbufferStorage: (context, call, target, ...rest) =>
    framebufferCalls.renderbufferStorageMultisample(context, call, target, 0, ...rest),
  renderbufferStorageMultisample(context, call, _, wanted, format, width, height) {
    const { gl, renderbuffer } = context;
    if (!renderbuffer || !call.isAccepted()) return;
    const samples = wanted > 0 ? gl.getRenderbufferParameter(GL.RENDERBUFFER, GL.RENDERBUFFER_SAMPLES) : 0;
    renderbuffer.storage = width >= 1 && height >= 1
      ? new Storage(GL.TEXTURE_2D, sizedFormat(format), width | 0, height | 0, 1, samples) : undefined;
    context.target = undefined;
  },
};
