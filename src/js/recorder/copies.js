/** Commands that make one image from another: blits, copies into textures, and mipmaps. */
import { FLOAT16_FORMATS, FLOAT32_FORMATS, LUMINANCE_FORMATS, sizedFormat } from './formats.js';
import { drawTarget, newTarget, readTarget } from './framebuffers.js';
import { GL } from './gl.js';
import {
  COLOR, DEPTH, EVERYWHERE, STENCIL, addWrite, contains, intersect, isEmpty, newCommand, rectOf,
} from './history.js';
import { chainOf } from './samplers.js';
import { scissorOf } from './state.js';
import { boundTexture, defineLevel, faceOf, facesOf, imageOf, setLevel } from './textures.js';
import { addZeros } from './uploads.js';

/** @import { Handlers } from './call.js' */
/** @import { Target } from './framebuffers.js' */
/** @import { Image, Rect } from './history.js' */
/** @import { Texture } from './textures.js' */

/** @type {(rect: Rect) => Rect} */
const upright = ([x0, y0, x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];

/**
 * @param {{from: Target, to: Target, source: Rect, destination: Rect, mask: number, filter: number,
 *   scissor?: number[], raw?: boolean}} blit
 */
export function addBlit(blit) {
  const { from, to, source, destination, scissor } = blit;
  const data = { ...blit, mask: 0 };
  const command = newCommand('blit', data, intersect(upright(destination), scissor ? rectOf(scissor) : EVERYWHERE));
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
  return command;
}

/**
 * Pixels from outside the source are left as they were.
 * @param {Target} from
 * @param {Texture} texture
 * @param {Image} image
 * @param {number[]} corner in the image
 * @param {number[]} box in the source
 */
function addCopy(from, texture, image, [x, y], box) {
  const source = intersect(rectOf(box), from.rect);
  if (isEmpty(source)) return;
  const destination = source.map((edge, i) => edge + (i % 2 ? y - box[1] : x - box[0]));
  const command = addBlit({
    from: newTarget([from.color[0]]), to: newTarget([image]), source, destination, mask: GL.COLOR_BUFFER_BIT,
    filter: GL.NEAREST, raw: true,
  });
  if (LUMINANCE_FORMATS.has(texture.format)) command.unsupported.push('a copy into a luminance or alpha texture');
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
    const signature = from.signature && `${given} ${from.signature} ${to.signature}`;
    if (!call.isAccepted(signature || undefined)) return;
    const [source, destination] = [integers(given.slice(0, 4)), integers(given.slice(4, 8))];
    addBlit({ from, to, source, destination, mask, filter, scissor: scissorOf(context.state) });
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
    addCopy(from, texture, image, [0, 0], box);
  },

  copyTexSubImage2D: (context, call, target, level, x, y, ...box) =>
    copyCalls.copyTexSubImage3D(context, call, target, level, x, y, faceOf(target), ...box),

  copyTexSubImage3D(context, call, target, level, x, y, layer, ...box) {
    const texture = boundTexture(context, target), image = texture && imageOf(texture, level | 0, layer | 0);
    if (image && call.isAccepted()) addCopy(readTarget(context), texture, image, integers([x, y]), integers(box));
  },

  generateMipmap(context, call, target) {
    const texture = boundTexture(context, target);
    if (!texture) return;
    const { storage, base, max } = chainOf(texture);
    if (!storage || !call.isAccepted(`${target} ${storage.id} ${base} ${texture.levels.size}`) || max <= base) return;
    const command = newCommand('mipmap', { texture: storage, levels: [base, max] }, EVERYWHERE);
    command.reads = storage.writesIn(base, base);
    for (let level = base + 1; level <= max; level++) {
      for (const face of facesOf(texture)) setLevel(context, texture, level, face, storage);
      for (let layer = 0; layer < storage.layersAt(level); layer++) {
        addWrite(command, { storage, level, layer }, COLOR, true);
      }
    }
  },
};
