/** Draws one frame as the app does, and records its target, clear colour and pixels. */
import { findStencilClearers } from './after-render.js';
import { findMissingAttributes } from './missing-attributes.js';
import { watchPasses } from './pass-watch.js';
import { revisionOf } from './release.js';
import { withSpy } from './spy.js';

/** @import { Frame, Json, Material, Object3D, Renderer } from './types.js' */

/**
 * Whether every material that has been drawn was last compiled for a render target, whose output is linear.
 * @param {Renderer} renderer
 * @param {Object3D} scene
 */
export function drawsIntoTarget(renderer, scene) {
  /** @type {Material[]} */
  const materials = [];
  scene.traverse((/** @type {Json} */ object) => materials.push(...[object.material ?? []].flat()));
  const key = (revisionOf(renderer) ?? Infinity) < 152 ? 'outputEncoding' : 'outputColorSpace';
  const spaces = materials
    .filter((material) => renderer.properties?.has?.(material))
    .map((material) => /** @type {Json} */ (renderer.properties.get(material))[key])
    .filter(Boolean);
  return spaces.length > 0 && !spaces.includes(renderer[key]);
}

/**
 * The target and its clear colour are watched, not worked out: under a composer they depend on the order of its calls.
 * @param {Renderer} renderer
 * @param {Object3D} scene
 * @param {Object3D} camera
 * @param {Json | undefined} composer
 * @returns {Frame}
 */
export function drawFrame(renderer, scene, camera, composer) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  const bound = /** @type {const} */ ([
    renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel(),
  ]);
  // The frame's number must move on: three.js skips uploads when it sees one twice.
  const counts = Object.entries(renderer.info.render).filter(([key]) => key !== 'frame');
  const { readBuffer, writeBuffer } = composer ?? {};
  /** @type {Frame} */
  const frame = { target: null, camera };
  /** @type {Map<unknown, number[]>} */
  const clears = new Map();
  let isFound = false;
  let isOver = false;
  /** @type {Parameters<typeof withSpy>[2]} */
  const onRender = (call, drawn, eye) => {
    const isScene = !isFound && drawn === scene && eye === camera;
    if (isScene) Object.assign(frame, { target: renderer.getRenderTarget(), override: scene.overrideMaterial });
    isFound ||= isScene;
    call();
    isOver ||= isScene && !!composer;
  };
  /** @type {Parameters<typeof withSpy>[2]} */
  const onClear = (call, mask) => {
    if (!isOver && mask & gl.COLOR_BUFFER_BIT) {
      clears.set(renderer.getRenderTarget(), Array.from(gl.getParameter(gl.COLOR_CLEAR_VALUE)));
    }
    return call();
  };
  const draw = () => {
    if (composer) frame.passes = watchPasses(renderer, composer, () => composer.render(0));
    else renderer.render(scene, /** @type {any} */ (camera));
  };
  try {
    if (bound[0]) renderer.setRenderTarget(null);
    frame.missingAttributes = findMissingAttributes(renderer, () => {
      frame.stencilClearers = findStencilClearers(renderer, scene, () =>
        withSpy(renderer, 'render', onRender, () => ('clear' in gl ? withSpy(gl, 'clear', onClear, draw) : draw())));
    });
    const whiteBehindGlass = [...clears].some(([target, color]) => target !== frame.target
      && /** @type {Json} */ (target)?.texture?.generateMipmaps && color.every((part) => part === 1));
    return { ...frame, clear: clears.get(frame.target), whiteBehindGlass, pixels: readCanvas(renderer) };
  } finally {
    if (renderer.getRenderTarget() !== bound[0]) renderer.setRenderTarget(...bound);
    if (composer && readBuffer) Object.assign(composer, { readBuffer, writeBuffer });
    Object.assign(renderer.info.render, Object.fromEntries(counts));
  }
}

/**
 * The bytes as they are: a 2D canvas would lose light that is added where alpha is 0.
 * @param {Renderer} renderer
 * @returns {ImageData | undefined}
 */
function readCanvas(renderer) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  if (!gl.readPixels || gl.isContextLost() || !width || !height) return undefined;
  const upwards = new Uint8Array(4 * width * height);
  const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  if (framebuffer) gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upwards);
  if (framebuffer) gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    image.data.set(upwards.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  }
  return image;
}
