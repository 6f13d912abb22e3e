/** Turns the moments that were kept into the index and the blobs of a file. See docs/frame-format.md. */
import { commandsBehind } from './history.js';
import { nameDraws } from './names/write.js';
import { padGeometry } from './padding.js';
import { isMediumpHalf } from './readback.js';
import { Blobs, Table, toJson } from './tables.js';

/** @import { Context } from './context.js' */
/** @import { Draw } from './draws.js' */
/** @import { Target } from './framebuffers.js' */
/** @import { Command, Image, Storage, Write } from './history.js' */
/** @import { Trees } from './names/objects.js' */

/**
 * @typedef {object} Moment
 * @property {number} time
 * @property {Context} context
 * @property {Storage} canvas
 * @property {Write | undefined} last the canvas's writes
 * @property {number} sequence of the last command before it was kept
 * @property {number[]} size in CSS pixels
 * @property {Trees} trees
 */

class Writer {
  blobs = new Blobs();
  /** @type {Set<string>} */
  unsupported = new Set();
  tables = {
    values: new Table(), textures: new Table(), samplers: new Table(), programs: new Table(), targets: new Table(),
    states: new Table(), vertexArrays: new Table(), objects: new Table(), materials: new Table(), views: new Table(),
  };

  /** @param {Storage} storage */
  texture(storage) {
    const { target, format, width, height, depth, levels, samples, name, id } = storage, { textures } = this.tables;
    return textures.once(storage, () =>
      textures.addText(toJson({ target, format, width, height, depth, levels, samples, name }), `${id}`));
  }

  /** @param {Image | undefined} image */
  image(image) {
    return image && [this.texture(image.storage), image.level, image.layer];
  }

  /** @param {Target} target */
  target(target) {
    const { color, depth, stencil } = target, { targets } = this.tables;
    return targets.once(target, () => targets.add(
      { color: color.map((image) => this.image(image)), depth: this.image(depth), stencil: this.image(stencil) }));
  }

  /** @param {Draw} draw */
  draw({ target, state, program, mode, geometry: given, uniforms, textures, blocks }) {
    const { values, samplers, programs, states, vertexArrays } = this.tables;
    const { recorded: [vertex, fragment], attributes } = program;
    const padded = padGeometry(given), geometry = padded ?? { ...given, ranges: [[0, 0, 0]] };
    if (!padded) this.unsupported.add('a draw that reads far past the end of a buffer');
    return {
      target: this.target(target), state: states.once(state, () => states.add(state.entry)),
      program: programs.once(program, () => programs.add({ vertex, fragment, attributes, uniforms: program.uniforms })),
      vertexArray: vertexArrays.add({
        attributes: geometry.attributes.map((one) => (one.blob ? { ...one, blob: this.blobs.add(one.blob) } : one)),
        index: geometry.index && this.blobs.add(geometry.index),
      }),
      mode, indexType: geometry.indexType, ranges: geometry.ranges,
      uniforms: uniforms.map((numbers) => values.addNumbers(numbers)),
      textures: textures.map(([unit, { storage, sampler }]) =>
        [unit, this.texture(storage), samplers.once(sampler, () => samplers.add(sampler))]),
      blocks: blocks.map(([name, bytes]) => [name, this.blobs.add(bytes), 0, bytes.length]),
    };
  }

  /** @param {Command} command */
  command({ op, data }) {
    switch (op) {
    case 'upload': return { op, ...data, image: this.image(data.image), blob: this.blobs.add(data.blob) };
    case 'clear': return { op, ...data, target: this.target(data.target) };
    case 'blit': return { op, ...data, from: this.target(data.from), to: this.target(data.to) };
    case 'mipmap': return { op, ...data, texture: this.texture(data.texture) };
    default: return { op, ...this.draw(data) };
    }
  }
}

/**
 * @param {Moment} moment
 * @param {Command[]} commands
 */
function spanOf({ last, sequence }, commands) {
  const end = commands.filter((command) => command.sequence <= (last?.command.sequence ?? sequence)).length;
  return { start: last ? commands.findIndex((command) => command.frame === last.command.frame) : end, end };
}

/** @param {Context} context */
function unsupportedIn({ unsupported, given }) {
  const space = given.drawingBufferColorSpace ?? 'srgb';
  return [...unsupported, ...space === 'srgb' ? [] : [`a canvas in ${space}`]];
}

/**
 * @param {Moment[]} moments
 * @param {boolean} isExact a reader holds a file that has `mediump` to every pixel, so no other driver's may have it
 * @returns {{members: string, moments: object[], blobs: Uint8Array[]}} `members` is the JSON of the index, without its
 *   braces, its blobs and its moments. Those are finished outside the page, where the pictures are.
 */
export function writeMoments(moments, isExact) {
  const writer = new Writer(), commands = commandsBehind(moments.map(({ last }) => last));
  const { engine, names } = nameDraws(commands, moments, writer.tables);
  const entries = commands.map((command) => ({ ...writer.command(command), ...names.get(command) }));
  const listed = moments.map((moment) => ({
    time: moment.time, ...spanOf(moment, commands), canvas: writer.texture(moment.canvas),
    premultipliedAlpha: moment.context.drawingBuffer.attributes.premultipliedAlpha ?? true,
  }));
  const unsupported = new Set([...moments.flatMap(({ context }) => unsupportedIn(context)),
    ...commands.flatMap((command) => command.unsupported), ...writer.unsupported]);
  const [{ size, canvas }] = moments;
  const head = toJson({
    engine, size, pixelRatio: canvas.width / size[0], mediump: isExact && isMediumpHalf(),
    unsupported: [...unsupported].sort(), commands: entries,
  });
  const tables = Object.entries(writer.tables).map(([key, table]) => `"${key}":[${table.texts}]`);
  return { members: [head.slice(1, -1), ...tables].join(), moments: listed, blobs: writer.blobs.list };
}
