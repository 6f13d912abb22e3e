/** Saves the canvas's size and the renderer's settings. */
import { saveComposer } from './composer.js';
import { hasLegacyLights, outputColorSpaceOf } from './release.js';
import { addUnsupported } from './unsupported.js';
import { keepColors, parseNumbers, savePlanes } from './values.js';

/** @import { Job, Json, Object3D, Renderer } from './types.js' */

/**
 * @param {Job} job
 * @param {Json | undefined} composer
 * @param {string[]} unsupported
 */
export function saveRenderer(job, composer, unsupported) {
  const { renderer } = job;
  const size = readGetter((target) => renderer.getSize(target));
  const [x, y, width, height] = readGetter((target) => renderer.getViewport(target)).toArray();
  const attributes = renderer.getContextAttributes?.();
  /** @type {Json} */
  const settings = {
    toneMapping: renderer.toneMapping,
    toneMappingExposure: renderer.toneMappingExposure,
    shadows: renderer.shadowMap.enabled,
    shadowType: renderer.shadowMap.type,
    antialias: attributes?.antialias ?? renderer.samples > 1,
    stencil: job.frame?.target ? job.frame.target.stencilBuffer : attributes?.stencil,
    canvasStencil: job.frame?.target ? attributes?.stencil : undefined,
    clippingPlanes: savePlanes(renderer.clippingPlanes),
    sortObjects: renderer.sortObjects,
    clearColor: clearColorOf(renderer, attributes?.premultipliedAlpha ?? true),
    clear: job.frame?.clear,
    whiteBehindGlass: (job.frame?.whiteBehindGlass && !job.scene.background?.isColor) || undefined,
    pipeline: 'direct',
    roundedViewport: !job.frame?.target && hasRoundedViewport(job, size),
    legacyLights: hasLegacyLights(job),
    linearOutput: outputColorSpaceOf(job) === 'srgb-linear',
    colorManagement: readGetter((target) => renderer.getClearColor(target)).setRGB(0.5, 0.5, 0.5).getHex() > 0x808080,
  };
  if (composer) Object.assign(settings, saveComposer(job, composer, unsupported));
  addUnsupported(unsupported, {
    'the shading of WebGPURenderer': renderer.isWebGPURenderer,
    'an outputColorSpace other than sRGB': !['srgb', 'srgb-linear'].includes(outputColorSpaceOf(job)),
    'a viewport or scissor on part of the canvas':
      x || y || width !== size[0] || height !== size[1] || renderer.getScissorTest(),
    'a logarithmic or reversed depth buffer':
      renderer.capabilities?.logarithmicDepthBuffer || renderer.capabilities?.reversedDepthBuffer,
  });
  const saved = keepColors(settings, { ...settings, clearColor: settings.clearColor.getHex() });
  return { size, pixelRatio: renderer.getPixelRatio(), renderer: parseNumbers(saved) };
}

/**
 * The renderer's getters fill in a vector or a colour of the caller's. Having none, we take what they offer to it.
 * @param {(target: any) => unknown} getter
 * @returns {any} the numbers given to `set`, or a copy of what is given to `copy`
 */
function readGetter(getter) {
  let offered;
  getter({
    set: (/** @type {number[]} */ ...numbers) => (offered = numbers),
    copy: (/** @type {Json} */ value) => (offered = value.clone()),
  });
  return offered;
}

/**
 * At a fractional pixel ratio, setSize rounds the viewport up, past the canvas, until a render target has been used.
 * @param {Job} job
 * @param {number[]} size
 */
function hasRoundedViewport({ renderer, order }, size) {
  const castsShadows = (/** @type {Object3D} */ object) => object.isLight && object.castShadow && object.visible;
  if (!renderer.getCurrentViewport || renderer.getRenderTarget()) return false;
  if (renderer.shadowMap.enabled && [...order.keys()].some(castsShadows)) return false;
  const drawn = readGetter((target) => renderer.getCurrentViewport(target)).toArray().slice(2);
  return size.some((side, i) => drawn[i] > side * renderer.getPixelRatio());
}

/**
 * As it shows over black.
 * @param {Renderer} renderer
 * @param {boolean} premultiplied
 * @returns {import('three').Color}
 */
function clearColorOf(renderer, premultiplied) {
  const color = readGetter((target) => renderer.getClearColor(target));
  const alpha = renderer.getClearAlpha();
  return premultiplied && alpha < 1 ? color.convertLinearToSRGB().multiplyScalar(alpha).convertSRGBToLinear() : color;
}
