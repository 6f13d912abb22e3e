/** @import { Canvas } from './canvases.js' */

/** @typedef {ReturnType<typeof keepLastFrames>} LastFrames */

/**
 * The browser wipes a WebGL canvas once it has shown it. This keeps a copy of what the app last drew on each.
 * Call it before createImageBitmap is queued.
 * @param {Canvas[]} canvases
 */
export function keepLastFrames(canvases) {
  const decode = createImageBitmap.bind(window);
  /** @type {WeakMap<Canvas['surface'], Promise<ImageBitmap | undefined>>} */
  const frames = new WeakMap();
  /** @type {Set<Canvas['surface']>} */
  const drawnOn = new Set();
  // A canvas may have no area.
  const copy = (/** @type {ImageBitmapSource} */ source) => decode(source).catch(() => undefined);

  function copyFrames() {
    for (const surface of drawnOn) {
      frames.get(surface)?.then((frame) => frame?.close());
      frames.set(surface, copy(surface));
    }
    drawnOn.clear();
  }

  /**
   * @param {any} methods
   * @param {string} name
   * @param {(context: any) => boolean} isOnCanvas
   */
  function watch(methods, name, isOnCanvas) {
    const draw = methods[name];
    methods[name] = function (/** @type {unknown[]} */ ...given) {
      const { canvas } = this;
      if (!drawnOn.has(canvas) && canvases.some(({ surface }) => surface === canvas) && isOnCanvas(this)) {
        if (drawnOn.size === 0) queueMicrotask(copyFrames);
        drawnOn.add(canvas);
      }
      return draw.apply(this, given);
    };
  }

  const draws = /^(draw(Arrays|Elements|RangeElements)(Instanced)?|clear|clearBufferfv|blitFramebuffer)$/;
  for (const methods of [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype]) {
    for (const name of Object.keys(methods).filter((key) => draws.test(key))) {
      watch(methods, name, (gl) => !gl.getParameter(gl.FRAMEBUFFER_BINDING));
    }
  }
  const { GPUCanvasContext } = /** @type {any} */ (window);
  if (GPUCanvasContext) watch(GPUCanvasContext.prototype, 'getCurrentTexture', () => true);

  /**
   * It is closed when the app draws the next.
   * @param {HTMLCanvasElement} element
   */
  async function frameOf(element) {
    const canvas = canvases.find((one) => one.element === element);
    return canvas?.kind === 'worker' ? copy(element) : frames.get(canvas?.surface ?? element);
  }
  return { frames, frameOf, decode };
}
