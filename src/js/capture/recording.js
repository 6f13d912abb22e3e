/** Puts the recorder into a page, and makes a .frame file of what it kept. See docs/frame-format.md. */
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { fromAnotherDriver } from './png.js';
import { RECORDER_TEXT } from './recorder-text.js';

/** @import { BrowserContext, JSHandle, Page } from 'playwright-core' */
/** @import { RecordedWindow } from '../recorder/main.js' */

const MAGIC = Buffer.from('\x89FRAME\r\n', 'latin1');
const VERSION = 1;
const PIECE_BYTES = 4 << 20;

/** @param {Buffer} bytes */
async function pack(bytes) {
  const member = await promisify(gzip)(bytes);
  member[9] = 255; // zlib names its operating system here
  return member;
}

/** @param {BrowserContext} context */
export async function addRecorder(context) {
  await context.addInitScript(RECORDER_TEXT);
}

/** What a worker must run before its own script. It gets `self` as its `window`, where engines are looked for. */
export const WORKER_RECORDER = `((window) => {\n${RECORDER_TEXT}\n})(self);`;

/**
 * The OffscreenCanvas with which a worker draws on an element. Nothing links the two, so it is known by its size.
 * @param {Page} page
 * @param {JSHandle<HTMLCanvasElement>} element
 * @returns {Promise<JSHandle<OffscreenCanvas> | undefined>} none unless exactly one fits
 */
export async function findInWorkers(page, element) {
  const size = await element.evaluate(({ width, height }) => [width, height]), found = [];
  for (const worker of page.workers()) {
    const fitting = await worker.evaluateHandle(([width, height]) =>
      (/** @type {RecordedWindow} */ (self).lookmeterRecorder?.canvases() ?? []).flatMap(({ canvas, isUsed }) =>
        (isUsed && canvas.width === width && canvas.height === height ? [canvas] : [])), size);
    found.push(...(await fitting.getProperties()).values());
  }
  return found.length === 1 ? found[0] : undefined;
}

/**
 * @param {JSHandle<any>} canvas
 * @param {boolean} isExact
 * @returns {Promise<{members: string, blobs: Buffer[], moments: object[]}>}
 */
async function fetchParts(canvas, isExact) {
  const written = await canvas.evaluateHandle((element, exact) =>
    /** @type {RecordedWindow} */ (self).lookmeterRecorder.write(element, exact), isExact);
  const { sizes, moments } = JSON.parse(await written.evaluate((parts) => JSON.stringify(parts)));
  const all = Buffer.alloc(sizes.reduce((/** @type {number} */ sum, /** @type {number} */ size) => sum + size));
  for (let at = 0; at < all.length; at += PIECE_BYTES) {
    const piece = await written.evaluate((parts, size) => parts.read(size), Math.min(PIECE_BYTES, all.length - at));
    all.write(piece, at, 'base64');
  }
  await written.dispose();
  let end = 0;
  const [members, ...blobs] = sizes.map((/** @type {number} */ size) => all.subarray(end, end += size));
  return { members: members.toString(), blobs, moments };
}

/**
 * @param {Page} _page
 * @param {JSHandle<any>} canvas which may be in one of the page's frames or workers
 * @param {{picture: Buffer, behind?: Buffer}[]} pictures PNGs for each moment, in the order in which they were kept
 * @param {boolean} isExact whether the browser draws on lookmeter's own Mesa
 * @returns {Promise<Buffer>} the file
 */
export async function saveRecording(_page, canvas, pictures, isExact = true) {
  const { members, blobs, moments } = await fetchParts(canvas, isExact);
  if (moments.length !== pictures.length) {
    throw new RangeError(`${moments.length} moments were kept, and there are pictures of ${pictures.length}`);
  }
  const addBlob = (/** @type {Buffer} */ bytes) => {
    const known = blobs.findIndex((blob) => blob.equals(bytes));
    return known < 0 ? blobs.push(bytes) - 1 : known;
  };
  const shown = pictures.map(({ picture, behind }, i) => ({
    ...moments[i], behind: behind && addBlob(behind), picture: addBlob(isExact ? picture : fromAnotherDriver(picture)),
  }));
  /** @type {Buffer[]} */
  const stored = [];
  // A few at a time, since each holds a compressor's memory.
  for (let i = 0; i < blobs.length; i += 16) stored.push(...await Promise.all(blobs.slice(i, i + 16).map(pack)));
  const sizes = blobs.map((blob, i) => [stored[i].length, blob.length]);
  const index = Buffer.from(`{${members},"moments":${JSON.stringify(shown)},"blobs":${JSON.stringify(sizes)}}`);
  const storedIndex = await pack(index);
  const head = Buffer.alloc(12);
  [VERSION, storedIndex.length, index.length].forEach((number, i) => head.writeUInt32LE(number, 4 * i));
  return Buffer.concat([MAGIC, head, storedIndex, ...stored]);
}
