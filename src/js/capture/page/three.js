/** @typedef {{scene: any, camera: any, target: any, clears: boolean}} Render */

/**
 * Finds what an export needs, in an app that does not say. three.js announces each renderer to its developer tools.
 * @returns {(surface: unknown) => object | undefined} the source of the last frame on a canvas, if three.js drew it
 */
export function watchThree() {
  /** @type {Map<any, {at: number, renders: Render[]}>} */
  const lastFrames = new Map();
  /** @type {any[]} */
  const composers = [];

  /** @param {any} renderer */
  function watch(renderer) {
    const { render } = renderer;
    const frame = { at: NaN, renders: /** @type {Render[]} */ ([]) };
    let depth = 0; // a mirror draws the scene in the middle of a frame
    lastFrames.set(renderer, frame);
    renderer.render = function (/** @type {any[]} */ ...given) {
      const [scene, camera] = given;
      if (depth === 0 && scene?.isScene) {
        if (frame.at !== Date.now()) Object.assign(frame, { at: Date.now(), renders: [] });
        const clears = renderer.autoClear && renderer.autoClearColor;
        frame.renders.push({ scene, camera, target: renderer.getRenderTarget(), clears });
      }
      depth++;
      try {
        return render.apply(this, given);
      } finally {
        depth--;
      }
    };
  }

  (/** @type {any} */ (window).__THREE_DEVTOOLS__ ??= new EventTarget()).addEventListener('observe',
    (/** @type {CustomEvent} */ { detail }) => detail?.domElement && detail.getRenderTarget && watch(detail));

  // Nothing announces a composer. three.js's and the postprocessing package's both assign this as they are made.
  Object.defineProperty(Object.prototype, 'copyPass', {
    configurable: true,
    set(value) {
      Object.defineProperty(this, 'copyPass', { value, configurable: true, enumerable: true, writable: true });
      composers.push(this);
    },
  });

  /**
   * A frame may also draw an environment, a minimap or a quad. The main scene is the largest in the canvas's shape.
   * @param {Render[]} renders
   * @param {{width: number, height: number}} canvas
   */
  function mainOf(renders, { width, height }) {
    const sizeOf = (/** @type {any} */ object) =>
      object.children.reduce((/** @type {number} */ sum, /** @type {any} */ child) => sum + sizeOf(child), 1);
    const fits = (/** @type {Render} */ { target }) =>
      Number(!target || Math.abs(target.width / target.height * height / width - 1) < 0.02);
    const inPerspective = (/** @type {Render} */ { camera }) => Number(Boolean(camera.isPerspectiveCamera));
    return [...renders].reverse().sort((a, b) =>
      fits(b) - fits(a) || sizeOf(b.scene) - sizeOf(a.scene) || inPerspective(b) - inPerspective(a))[0];
  }

  return (surface) => {
    const [renderer, frame] = [...lastFrames].reverse()
      .find(([one, { renders }]) => one.domElement === surface && renders.length > 0) ?? [];
    if (!frame) return undefined;
    const { scene, camera, target } = mainOf(frame.renders, renderer.domElement);
    const composer = target && composers.find((one) =>
      one.passes && [one.readBuffer, one.writeBuffer, one.inputBuffer, one.outputBuffer].includes(target));
    // An outline or a HUD may turn autoClear off only while it draws.
    const isLayered = frame.renders.filter((one) => !one.target).slice(1).at(-1)?.clears === false;
    return { renderer, scene, camera, composer: composer ?? undefined, isLayered };
  };
}
