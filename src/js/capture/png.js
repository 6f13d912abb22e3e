/** Marks a screenshot with its pixel ratio, which `lookmeter init` reads. */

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
 * As a density, in the pHYs chunk. A PNG with none has a ratio of 1.
 * @param {Buffer} png
 * @param {number} ratio
 */
export function withPixelRatio(png, ratio) {
  if (ratio === 1) return png;
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9);
  chunk.write('pHYs', 4);
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(ratio * CSS_PIXELS_PER_METRE), at);
  chunk[16] = 1; // the unit is the metre
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([png.subarray(0, HEADER_END), chunk, png.subarray(HEADER_END)]);
}
