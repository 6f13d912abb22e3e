/** Notes in a PNG what lookmeter needs to know of it. */

const CSS_PIXELS_PER_METRE = 96 / 0.0254;
const HEADER_END = 33;

/** @param {Buffer} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * @param {Buffer} png
 * @param {string} type
 * @param {Buffer} data
 */
function withChunk(png, type, data) {
  const chunk = Buffer.alloc(12 + data.length);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4);
  data.copy(chunk, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, HEADER_END), chunk, png.subarray(HEADER_END)]);
}

/**
 * Says that the browser did not draw it with lookmeter's own Mesa.
 * @param {Buffer} png
 */
export const fromAnotherDriver = (png) => withChunk(png, 'tEXt', Buffer.from('Source\0another driver'));

/** @param {string} uri in base64 */
export const bytesOfUri = (uri) => Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');

/**
 * As a density, which `lookmeter init` reads. A PNG with none has a ratio of 1.
 * @param {Buffer} png
 * @param {number} ratio
 */
export function withPixelRatio(png, ratio) {
  if (ratio === 1) return png;
  const density = Buffer.alloc(9);
  for (const at of [0, 4]) density.writeUInt32BE(Math.round(ratio * CSS_PIXELS_PER_METRE), at);
  density[8] = 1; // the unit is the metre
  return withChunk(png, 'pHYs', density);
}
