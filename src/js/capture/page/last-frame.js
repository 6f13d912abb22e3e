/** @typedef {ReturnType<typeof keepLastFrames>} LastFrames */

/**
 * The browser wipes a WebGL canvas once it has shown it. This keeps a copy of what the app last drew on each.
 * Call it before createImageBitmap is queued.
 */
export function keepLastFrames() {
  const decode = createImageBitmap.bind(window);
  /** @type {WeakMap<HTMLCanvasElement, Promise<ImageBitmap | undefined>>} */
  const frames = new WeakMap();
  /** @type {Set<HTMLCanvasElement>} */
  const drawnOn = new Set();

  function copyFrames() {
    for (const canvas of drawnOn) {
      frames.get(canvas)?.then((frame) => frame?.close());
      frames.set(canvas, decode(canvas).catch(() => undefined)); // a canvas with no area has none
    }
    drawnOn.clear();
  }

  const draws = /^(draw(Arrays|Elements|RangeElements)(Instanced)?|clear|clearBufferfv|blitFramebuffer)$/;
  for (const methods of /** @type {any[]} */ ([WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype])) {
    for (const name of Object.keys(methods).filter((key) => draws.test(key))) {
      const draw = methods[name];
      methods[name] = function (/** @type {unknown[]} */ ...given) {
        const { canvas } = this;
        if (!(canvas instanceof OffscreenCanvas) && !drawnOn.has(canvas) &&
          !this.getParameter(this.FRAMEBUFFER_BINDING)) {
          if (drawnOn.size === 0) queueMicrotask(copyFrames);
          drawnOn.add(canvas);
        }
        return draw.apply(this, given);
      };
    }
  }
  return { frames, decode };
}
