/**
 * Which commands made each image what it is. An image points to its writes, and a command to the writes that it reads.
 * Nothing else holds a command, so the garbage collector drops those that can no longer show.
 */
import { GL } from './gl.js';

/** @typedef {number[]} Rect x0, y0, x1, y1 */
/** @typedef {{storage: Storage, level: number, layer: number}} Image */

/**
 * @typedef {object} Command
 * @property {number} sequence
 * @property {number} frame
 * @property {'upload' | 'clear' | 'draw' | 'blit' | 'mipmap'} op
 * @property {any} data what the file says of it, with objects in place of positions
 * @property {Write[]} reads the images that it samples or copies
 * @property {Write[]} tests the depth and stencil that it is tested against, inside `rect`
 * @property {Rect} rect
 * @property {string[]} unsupported what it leaves out
 * @property {boolean} isInTick made by a frame of the page's clock, and not while it loads or between two
 * @property {boolean} isSkipped the browser did not run it
 */

/**
 * @typedef {object} Write
 * @property {Command} command
 * @property {Rect} rect
 * @property {Write | undefined} earlier what still shows under or beside it
 * @property {number} since the frame of the earliest of those
 * @property {boolean} isMissing the browser's image is wrong, since a command behind it was skipped
 */

export const COLOR = 0, DEPTH = 1, STENCIL = 2;
export const EVERYWHERE = [0, 0, Infinity, Infinity];
// Bounds the work of one partial write. A write that is further back is kept, which is only wasteful.
const MAX_SEARCHED = 8192;

/** For all contexts together. `neededIn` is the last frame that read pixels back, or used what the one before drew. */
export const counts = { frame: 0, sequence: 0, id: 0, isInTick: false, neededIn: -Infinity };

/** @param {Command} command */
const isOfFrame = ({ isInTick, op }) => isInTick && op !== 'upload' && op !== 'mipmap';

/** An entry of the file's `textures`. */
export class Storage {
  id = ++counts.id;
  levels = 1;
  /** @type {string | undefined} */
  name;
  /** Whether any command but an upload has written to it. */
  isRendered = false;
  /** @type {Map<number, Write>} */
  #writes = new Map();
  /** @type {{base: number, max: number, writes: Write[]} | undefined} */
  #sampled;
  /** @type {number[]} the last three frames that drew into it */
  #frames = [];

  /**
   * @param {number} target
   * @param {number} format
   * @param {number} width
   * @param {number} height
   */
  constructor(target, format, width, height, depth = 1, samples = 0) {
    this.target = target;
    this.format = format;
    this.width = width;
    this.height = height;
    this.depth = depth;
    this.samples = samples;
  }

  /** @param {number} level */
  sizeAt(level) {
    const depth = this.target === GL.TEXTURE_3D ? this.depth >> level : this.depth;
    return [this.width >> level || 1, this.height >> level || 1, depth || 1];
  }

  /** @param {number} level */
  layersAt(level) {
    return this.target === GL.TEXTURE_CUBE_MAP ? 6 : this.sizeAt(level)[2];
  }

  /**
   * @param {Image} image
   * @param {number} aspect
   */
  get({ level, layer }, aspect) {
    return this.#writes.get((layer * 4 + aspect) * 32 + level);
  }

  /**
   * @param {Image} image
   * @param {number} aspect
   * @param {Write} write
   */
  set({ level, layer }, aspect, write) {
    this.#writes.set((layer * 4 + aspect) * 32 + level, write);
    this.#sampled = undefined;
    const { frame } = write.command;
    if (isOfFrame(write.command) && !this.#frames.includes(frame)) this.#frames = [...this.#frames.slice(-2), frame];
  }

  /** @param {number[]} frames */
  wasDrawnIn(...frames) {
    return frames.every((frame) => this.#frames.includes(frame));
  }

  /**
   * All that a shader can read in these levels.
   * @param {number} base
   * @param {number} max
   */
  writesIn(base, max) {
    if (this.#sampled?.base !== base || this.#sampled.max !== max) {
      const isRead = (/** @type {number} */ key) => key % 32 >= base && key % 32 <= max && (key >> 5) % 4 !== STENCIL;
      this.#sampled = { base, max, writes: [...this.#writes].filter(([key]) => isRead(key)).map(([, last]) => last) };
    }
    return this.#sampled.writes;
  }
}

/** @param {number[]} box x, y, width, height */
export const rectOf = ([x, y, width, height]) => [x, y, x + width, y + height];

/** @param {Image} image */
export const wholeOf = ({ storage, level }) => [0, 0, storage.width >> level || 1, storage.height >> level || 1];

/** @type {(a: Rect, b: Rect) => Rect} */
export const intersect = (a, b) =>
  [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];

/** @param {Rect} rect */
export const isEmpty = (rect) => rect[0] >= rect[2] || rect[1] >= rect[3];

/** @type {(outer: Rect, inner: Rect) => boolean} */
export const contains = (outer, inner) =>
  outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];

/**
 * @param {Command['op']} op
 * @param {any} data
 * @param {Rect} rect the pixels that it can change
 * @returns {Command}
 */
export const newCommand = (op, data, rect, isSkipped = false) => ({
  sequence: ++counts.sequence, frame: counts.frame, op, data, reads: [], tests: [], rect, unsupported: [],
  isInTick: counts.isInTick, isSkipped,
});

/** @param {Write | undefined} write */
const isMissing = (write) => Boolean(write?.isMissing);

/** @param {Write | undefined} write */
const isOfLastFrame = (write) => write?.command.frame === counts.frame - 1 && isOfFrame(write.command);

/** @type {(command: Command, rect: Rect, earlier: Write | undefined) => Write} */
const link = (command, rect, earlier) => ({
  command, rect, earlier, since: earlier?.since ?? command.frame,
  isMissing: command.isSkipped || isMissing(earlier) || command.reads.some(isMissing) || command.tests.some(isMissing),
});

/**
 * The same writes without those inside `rect`. Commands may still point to the old list, so it is not changed.
 * @param {Write | undefined} last
 * @param {Rect} rect
 */
function without(last, rect) {
  const outside = [];
  let rest = last, keptCount = 0;
  for (let at = last, i = 0; at && i < MAX_SEARCHED; at = at.earlier, i++) {
    if (contains(rect, at.rect)) [rest, keptCount] = [at.earlier, outside.length];
    else outside.push(at);
  }
  return outside.slice(0, keptCount).reduceRight((earlier, write) => link(write.command, write.rect, earlier), rest);
}

/**
 * @param {Command} command
 * @param {Image} image
 * @param {number} aspect
 * @param {boolean} covers whether it leaves nothing of what was in its rectangle
 */
export function addWrite(command, image, aspect, covers) {
  const whole = wholeOf(image);
  const rect = intersect(command.rect, whole);
  if (isEmpty(rect)) return;
  let earlier = image.storage.get(image, aspect);
  if (covers) earlier = contains(rect, whole) ? undefined : without(earlier, rect);
  if (isOfLastFrame(earlier) || command.reads.some(isOfLastFrame) || command.tests.some(isOfLastFrame)) {
    counts.neededIn = counts.frame;
  }
  image.storage.set(image, aspect, link(command, rect, earlier));
  if (command.op === 'draw' || command.op === 'blit') image.storage.isRendered = true;
}

/**
 * The commands that these writes need, in order.
 * @param {(Write | undefined)[]} writes
 * @param {(command: Command) => boolean} followsReads whether to go on to what a command samples or copies
 */
export function commandsBehind(writes, followsReads = () => true) {
  /** @type {Set<Command>} */
  const commands = new Set();
  /** @type {Map<string, Set<Write>>} the writes that have been searched for each rectangle */
  const searched = new Map();
  const waiting = writes.map((last) => ({ last, rect: EVERYWHERE }));
  for (let next; (next = waiting.pop());) {
    const seen = searched.get(next.rect.join()) ?? new Set();
    searched.set(next.rect.join(), seen);
    for (let at = next.last; at && !seen.has(at); at = at.earlier) {
      const { command } = at;
      seen.add(at);
      if (commands.has(command) || isEmpty(intersect(at.rect, next.rect))) continue;
      commands.add(command);
      for (const last of command.tests) waiting.push({ last, rect: command.rect });
      if (followsReads(command)) for (const last of command.reads) waiting.push({ last, rect: EVERYWHERE });
    }
  }
  return [...commands].sort((a, b) => a.sequence - b.sequence);
}
