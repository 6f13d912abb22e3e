/** @import { Queue } from './queue.js' */

/**
 * Queues the results of the browser's functions that load or decode something and return a promise.
 * @param {Queue} queue
 */
export function queuePromises(queue) {
  const host = /** @type {any} */ (self);
  /** @type {[object | undefined, string[]][]} */
  const functions = [
    [host, ['fetch', 'createImageBitmap']],
    [Response.prototype, ['arrayBuffer', 'blob', 'bytes', 'json', 'text']],
    [Blob.prototype, ['arrayBuffer', 'bytes', 'text']],
    [WebAssembly, ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming']],
    [host.HTMLImageElement?.prototype, ['decode']],
    [host.FontFace?.prototype, ['load']],
    [host.FontFaceSet?.prototype, ['load']],
    [host.GPU?.prototype, ['requestAdapter']],
    [host.GPUAdapter?.prototype, ['requestDevice']],
    [host.BaseAudioContext?.prototype, ['decodeAudioData']],
  ];

  /**
   * @param {string} name
   * @param {Promise<unknown>} result
   */
  const inTurn = (name, result) => new Promise((resolve) => {
    const ready = result.catch(() => {});
    const isDownload = name === 'fetch';
    queue.add({
      name: `${name}()`, isDownload, isSureToEnd: isDownload, ready: () => ready, deliver: () => resolve(result),
    });
  });

  for (const [owner, names] of /** @type {[any, string[]][]} */ (functions)) {
    for (const name of names.filter((key) => owner?.[key])) {
      const original = owner[name];
      owner[name] = function (/** @type {any[]} */ ...given) {
        // Only this one also takes callbacks.
        const [onValue, onError] = name === 'decodeAudioData' ? given.splice(1) : [];
        const result = inTurn(name, original.apply(this, given));
        if (onValue || onError) result.then(onValue, onError ?? (() => {}));
        return result;
      };
    }
  }
}
