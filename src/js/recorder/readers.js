/** Watches every way in which a page can get at the pixels of a WebGL canvas from outside its context. */
import { contextOf } from './canvases.js';
import { endSkipping, isMissing, noteRead } from './skipping.js';

/** @param {any} value */
function noteIfCanvas(value) {
  const context = contextOf(value);
  if (context) noteRead(isMissing(context.drawingBuffer.color()));
}

/**
 * @param {any} owner
 * @param {string[]} names
 * @param {(self: any, given: any[]) => void} note
 */
function watch(owner, names, note) {
  for (const name of names.filter((key) => owner?.[key])) {
    owner[name] = new Proxy(owner[name], {
      apply(method, self, given) {
        note(self, given);
        return Reflect.apply(method, self, given);
      },
      construct(kind, given, target) {
        note(undefined, given);
        return Reflect.construct(kind, given, target);
      },
    });
  }
}

export function watchReaders() {
  const host = /** @type {any} */ (self), element = host.HTMLCanvasElement?.prototype;
  const noteArguments = (/** @type {any} */ _, /** @type {any[]} */ given) => given.forEach(noteIfCanvas);
  watch(element, ['toDataURL', 'toBlob'], noteIfCanvas);
  watch(element, ['captureStream'], (canvas) => {
    noteIfCanvas(canvas);
    endSkipping();
  });
  watch(OffscreenCanvas.prototype, ['convertToBlob', 'transferToImageBitmap'], noteIfCanvas);
  watch(host, ['createImageBitmap', 'VideoFrame'], noteArguments);
  for (const kind of [host.CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    watch(kind?.prototype, ['drawImage', 'createPattern'], noteArguments);
  }
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    watch(prototype, ['texImage2D', 'texSubImage2D', 'texImage3D', 'texSubImage3D'], noteArguments);
  }
  watch(host.GPUQueue?.prototype, ['copyExternalImageToTexture'], (_, [from]) => noteIfCanvas(from?.source));
}
