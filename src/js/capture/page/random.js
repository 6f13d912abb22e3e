/**
 * Seeds the random numbers of a page or a worker. The generator is sfc32, whose state is wide enough that three.js's
 * uuids do not repeat.
 * @param {number} seed
 * @param {number} stream 0 for the page, and another for each worker
 */
export function seedRandomness(seed, stream) {
  let [a, b, c, count] = [stream, seed | 0, 0, 1];
  const next = () => {
    const sum = (a + b + count++) | 0;
    [a, b, c] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + sum) | 0];
    return sum >>> 0;
  };
  for (let i = 0; i < 16; i++) next();
  Math.random = () => next() / 2 ** 32;
  crypto.getRandomValues = (/** @type {any} */ array) => {
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).forEach((_, i, bytes) => (bytes[i] = next()));
    return array;
  };
  crypto.randomUUID = () => /** @type {any} */ ('xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'
    .replace(/x/g, () => (next() % 16).toString(16)));
}
