/** Commands that make one image from another: blits, copies into textures, and mipmaps. */
import { FLOAT16_FORMATS, FLOAT32_FORMATS, sizedFormat } from './formats.js';
import { drawTarget, newTarget, readTarget } from './framebuffers.js';
import { GL } from './gl.js';
import {
  COLOR, DEPTH, EVERYWHERE, STENCIL, addWrite, commandsBehind, contains, intersect, isEmpty, newCommand, rectOf,
} from './history.js';
import { chainOf } from './samplers.js';
import { skipsMipmap, skipsWrite } from './skipping.js';
import { scissorOf } from './state.js';
import { boundTexture, defineLevel, faceOf, facesOf, imageOf, setLevel } from './textures.js';
import { addUpload, addZeros } from './uploads.js';

/** @import { Handlers } from './call.js' */
/** @import { Target } from './framebuffers.js' */
/** @import { Image, Rect, Storage } from './history.js' */

/** @type {(rect: Rect) => Rect} */
const upright = ([x0, y0, x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];

/**
 * @param {{from: Target, to: Target, source: Rect, destination: Rect, mask: number, filter: number,
 *   scissor?: number[], raw?: boolean}} blit
 */
export function addBlit(blit, isSkipped = false) {
  const { from, to, source, destination, scissor } = blit;
  const data = { ...blit, mask: 0 };
  const rect = intersect(upright(destination), scissor ? rectOf(scissor) : EVERYWHERE);
  const command = newCommand('blit', data, rect, isSkipped);
  /** @type {[number, number, Image | undefined, (Image | undefined)[]][]} */
  const parts = [[GL.COLOR_BUFFER_BIT, COLOR, from.color[0], to.color],
    [GL.DEPTH_BUFFER_BIT, DEPTH, from.depth, [to.depth]], [GL.STENCIL_BUFFER_BIT, STENCIL, from.stencil, [to.stencil]]];
  for (const [bit, aspect, read, written] of parts) {
    if (!(blit.mask & bit) || !read || !written.some(Boolean) || isEmpty(upright(source))) continue;
    data.mask |= bit;
    const last = read.storage.get(read, aspect);
    if (last) command.reads.push(last);
    for (const image of written) if (image) addWrite(command, image, aspect, contains(from.rect, upright(source)));
  }
}

/**
 * Pixels from outside the source are left as they were.
 * @param {Target} from
 * @param {Image} image
 * @param {number[]} corner in the image
 * @param {number[]} box in the source
 */
function addCopy(from, image, [x, y], box) {
  const source = intersect(rectOf(box), from.rect);
  if (isEmpty(source)) return;
  const destination = source.map((edge, i) => edge + (i % 2 ? y - box[1] : x - box[0]));
  addBlit({
    from: newTarget([from.color[0]]), to: newTarget([image]), source, destination, mask: GL.COLOR_BUFFER_BIT,
    filter: GL.NEAREST, raw: true,
  });
}

/**
 * Gives a level of new storage what that level of the old holds.
 * @param {Storage} from
 * @param {Storage} to
 * @param {number} level
 * @param {number[]} layers
 */
export function moveLevel(from, to, level, layers) {
  const commands = commandsBehind(layers.map((layer) => from.get({ storage: from, level, layer }, COLOR)), () => false);
  // Not every format can be blitted, but those that can be drawn into are.
  if (commands.every(({ op }) => op === 'upload')) {
    for (const { data: { image, box, ...pixels } } of commands) addUpload({ ...image, storage: to }, box, pixels);
    return;
  }
  for (const layer of layers) {
    const [read, written] = [from, to].map((storage) => newTarget([{ storage, level, layer }]));
    addBlit({
      from: read, to: written, source: read.rect, destination: read.rect, mask: GL.COLOR_BUFFER_BIT,
      filter: GL.NEAREST, raw: true,
    });
  }
}

/**
 * An unsized copy is as precise as its source.
 * @param {number | undefined} format of the source
 */
function typeOf(format = 0) {
  if (FLOAT32_FORMATS.has(format)) return GL.FLOAT;
  return FLOAT16_FORMATS.has(format) ? GL.HALF_FLOAT : GL.UNSIGNED_BYTE;
}

/** @param {number[]} list */
const integers = (list) => list.map((value) => value | 0);

/** @type {Handlers} */
export const copyCalls = {
  blitFramebuffer(context, call, ...given) {
    if (!context.drawFramebuffer) context.drawingBuffer.prepare();
    const from = readTarget(context), to = drawTarget(context), [mask, filter] = given.slice(8);
    const signature = from.signature ? `${given} ${from.signature} ${to.signature}` : undefined;
    if (!skipsWrite(call, signature, to) && !call.isAccepted(signature)) return;
    const [source, destination] = [integers(given.slice(0, 4)), integers(given.slice(4, 8))];
    const blit = { to, source, destination, filter, scissor: scissorOf(context.state) };
    // In two parts, since a canvas's colour is read without its samples and its depth with them.
    addBlit({ ...blit, from: newTarget(from.color), mask: mask & GL.COLOR_BUFFER_BIT }, call.isSkipped);
    addBlit({ ...blit, from: newTarget([], from.depth, from.stencil), mask: mask & ~GL.COLOR_BUFFER_BIT },
      call.isSkipped);
  },

  copyTexImage2D(context, call, target, level, format, ...rest) {
    const texture = boundTexture(context, target), box = integers(rest.slice(0, 4));
    if (!texture || !call.isAccepted()) return;
    const from = readTarget(context);
    const sized = sizedFormat(format, typeOf(from.color[0]?.storage.format));
    const size = [box[2], box[3], 1];
    const image = defineLevel(context, texture, { level, face: faceOf(target), format: sized, size });
    texture.format = format;
    if (!image) return;
    addZeros(image);
    addCopy(from, image, [0, 0], box);
  },

  copyTexSubImage2D: (context, call, target, level, x, y, ...box) =>
    copyCalls.copyTexSubImage3D(context, call, target, level, x, y, faceOf(target), ...box),

  copyTexSubImage3D(context, call, target, level, x, y, layer, ...box) {
    const texture = boundTexture(context, target), image = texture && imageOf(texture, level | 0, layer | 0);
    if (image && call.isAccepted()) addCopy(readTarget(context), image, integers([x, y]), integers(box));
  },

  generateMipmap(context, call, target) {
    const texture = boundTexture(context, target);
    if (!texture) return;
    const { storage, base, max } = chainOf(texture);
    if (!storage) return;
    const signature = `${target} ${storage.id} ${base} ${max} ${texture.levels.size}`;
    const reads = storage.writesIn(base, base);
    if (!(skipsMipmap(call, signature, reads) || call.isAccepted(signature)) || max <= base) return;
    const command = newCommand('mipmap', { texture: storage, levels: [base, max] }, EVERYWHERE);
    command.reads = reads;
    for (let level = base + 1; level <= max; level++) {
      for (const face of facesOf(texture)) setLevel(context, texture, level, face, storage);
      for (let layer = 0; layer < storage.layersAt(level); layer++) {
        addWrite(command, { storage, level, layer }, COLOR, true);
      }
    }
  },
};
