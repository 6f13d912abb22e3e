/** Saves a pass as the draws that it made, with their shaders. */
import { describeBuffer, relationToSize, sizeOf } from './pass-buffers.js';
import { nameOfPass, renamerOf } from './pass-names.js';
import { saveUniform } from './uniform.js';
import { replacesCallback } from './unsupported.js';

/** @import { Job, Json, Material, PassDraw, WatchedPass } from './types.js' */

/**
 * What the passes of one composer share.
 * @typedef {object} Chain
 * @property {Json[]} targets those that the saved passes have drawn into, besides the composer's two
 * @property {Json[]} depths the textures that hold the scene's depth
 * @property {Json} camera
 */

const NO_BLENDING = 0;
const NORMAL_BLENDING = 1;
const SETTINGS = [
  'blending', 'blendSrc', 'blendDst', 'blendEquation', 'blendSrcAlpha', 'blendDstAlpha', 'blendEquationAlpha',
  'transparent', 'premultipliedAlpha', 'toneMapped', 'dithering', 'colorWrite', 'glslVersion',
];
/* lookmeter sets these itself, for a flat view. */
const CAMERA_UNIFORMS = ['viewMatrix', 'modelViewMatrix', 'cameraPosition'];
const CAMERA_MATRICES = ['projectionMatrix', 'projectionMatrixInverse', 'matrixWorld', 'matrixWorldInverse'];
/* Samples change only how a covering triangle's `uv` is rounded, and only a hash magnifies that. */
const NOISE = /\brand\s*\(|\bfract\s*\(\s*sin\b/;
/* What a white MeshBasicMaterial does with its map. UnrealBloomPass shows the picture with one, if it comes last. */
const PLAIN_MAP = `uniform sampler2D map;
varying vec2 vUv;
void main() {
  gl_FragColor = vec4(texture2D(map, vUv).rgb, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;

/**
 * @param {WatchedPass} watched
 * @param {Json[]} targets
 * @param {Json | null} target
 * @returns {string | number} how the export refers to it, or -1
 */
function bufferOf({ picture, spare }, targets, target) {
  return !target ? 'canvas' : target === picture ? 'picture' : target === spare ? 'spare' : targets.indexOf(target);
}

/**
 * @param {any} value
 * @returns {boolean} whether it holds a texture that was drawn
 */
function isRendered(value) {
  if (value?.isTexture) return value.isRenderTargetTexture || value.isDepthTexture || value.isFramebufferTexture;
  return typeof value === 'object' && !!value && !value.uuid && !ArrayBuffer.isView(value)
    && Object.values(value).some(isRendered);
}

/**
 * @param {Json} camera
 * @param {string} name
 * @param {any} value
 * @returns {string | undefined} the camera's property that the uniform holds
 */
function propertyOfCamera(camera, name, value) {
  const plane = /^camera(Near|Far)$/.exec(name)?.[1].toLowerCase();
  if (plane) return value === camera[plane] ? plane : undefined;
  return value?.isMatrix4 && /camera|proj|view|world/i.test(name)
    ? CAMERA_MATRICES.find((key) => camera[key].equals(value)) : undefined;
}

/** @param {Json} material */
const isPlainMap = (material) =>
  material.isMeshBasicMaterial && material.map && material.color.getHex() === 0xffffff && !material.transparent;

/**
 * @param {Chain} chain
 * @param {WatchedPass} watched
 * @returns {string | undefined} why the pass cannot be saved
 */
export function findObstacle(chain, { picture, draws, clears }) {
  const drawn = [picture, ...chain.targets];
  for (const { material, settings, values, target, clear } of draws) {
    if (!material || !settings) return 'it draws objects';
    if (!(material.isShaderMaterial || isPlainMap(material)) || replacesCallback(material, 'onBeforeCompile')) {
      return 'its material is not a plain ShaderMaterial';
    }
    const projectsOtherwise = values.projectionMatrix && !chain.camera.projectionMatrix.equals(values.projectionMatrix);
    if (projectsOtherwise || CAMERA_UNIFORMS.some((name) => name in values)) return 'it has a camera of its own';
    if (target && !describeBuffer(target)) return 'its render target has mipmaps, a viewport or a rare format';
    const known = [...chain.depths, ...drawn.filter((one) => one !== target).map(({ texture }) => texture)];
    const blends = settings.blending !== NO_BLENDING && (settings.blending !== NORMAL_BLENDING || settings.transparent);
    if (Object.values(values).some((value) => isRendered(value) && !known.includes(value))
      || (blends && !clear && target && !drawn.includes(target))) {
      return 'it reads a picture that was drawn elsewhere, or in an earlier frame';
    }
    if (target) drawn.push(target);
  }
  return clears.size > 0 ? 'it only clears a buffer' : undefined;
}

/**
 * @param {Job} job
 * @param {Chain} chain
 * @param {WatchedPass} watched
 * @param {PassDraw} draw
 * @returns {Record<string, {as: string, of: string | number}>} the uniforms that lookmeter is to set
 */
function findLinks({ renderer }, { targets, depths, camera }, watched, { values, target }) {
  const all = [watched.picture, watched.spare, ...targets];
  const read = all.filter(({ texture }) => Object.values(values).includes(texture));
  const sizes = [target ?? watched.picture, ...read, watched.picture].map((one) => ({ one, size: sizeOf(one) }));
  sizes.push({ one: watched.picture, size: sizeOf(watched.picture).map((side) => side / renderer.getPixelRatio()) });
  const nameOf = (/** @type {Json} */ one) => bufferOf(watched, targets, one);
  /** @type {Json} */
  const links = {};
  for (const [name, value] of Object.entries(values)) {
    const source = read.find(({ texture }) => texture === value);
    const sized = sizes.find(({ size }) => relationToSize(name, value, size));
    const property = propertyOfCamera(camera, name, value);
    if (source) links[name] = { as: 'texture', of: nameOf(source) };
    else if (depths.includes(value)) links[name] = { as: 'texture', of: 'depth' };
    else if (property) links[name] = { as: property, of: 'picture' };
    else if (sized) links[name] = { as: relationToSize(name, value, sized.size), of: nameOf(sized.one) };
  }
  return links;
}

/**
 * Each draw gets a material of its own, since the app's may serve several with different uniforms.
 * @param {Job} job
 * @param {Chain} chain
 * @param {WatchedPass} watched
 * @param {PassDraw} draw
 * @param {string[]} lost
 */
function saveStep(job, chain, watched, draw, lost) {
  const { material, settings, values } = /** @type {Required<PassDraw>} */ (draw);
  if (bufferOf(watched, chain.targets, draw.target) === -1) chain.targets.push(/** @type {Json} */ (draw.target));
  const links = findLinks(job, chain, watched, draw);
  const rename = renamerOf(watched.pass, material);
  const hasSamples = draw.target ? draw.target.samples > 1 : job.renderer.getContextAttributes()?.antialias;
  const order = job.materials.size;
  const uuid = `00000000-0000-4000-9000-${String(order).padStart(12, '0')}`;
  /** @type {Json} */
  const saved = {
    uuid,
    type: material.isRawShaderMaterial ? 'RawShaderMaterial' : 'ShaderMaterial',
    ...Object.fromEntries(SETTINGS.map((key) => [key, settings[key] ?? undefined])),
    vertexShader: settings.vertexShader && rename(settings.vertexShader),
    fragmentShader: rename(settings.fragmentShader ?? PLAIN_MAP),
    defines: Object.fromEntries(Object.entries(settings.defines)
      .map(([name, value]) => [name, typeof value === 'string' ? rename(value) : value])),
    uniforms: {},
  };
  for (const [name, value] of Object.entries(values)) {
    if (links[name]?.as !== 'texture') saveUniform(job, saved.uniforms, rename(name), value, lost);
  }
  job.library.materials[uuid] = saved;
  job.materials.set(/** @type {Material} */ (/** @type {unknown} */ ({ uuid, id: 2 ** 32 + order })), []);
  return {
    material: uuid,
    target: bufferOf(watched, chain.targets, draw.target),
    clear: draw.clear,
    multisampled: Boolean(hasSamples && NOISE.test(saved.fragmentShader)),
    links: Object.fromEntries(Object.entries(links).map(([name, link]) => [rename(name), link])),
    swaps: watched.pass.needsSwap && draw === watched.draws.at(-1),
  };
}

/**
 * Call it for a pass that has no obstacle.
 * @param {Job} job
 * @param {Chain} chain
 * @param {WatchedPass} watched
 * @param {string[]} lost
 */
export function savePass(job, chain, watched, lost) {
  const steps = watched.draws.map((draw) => saveStep(job, chain, watched, draw, lost));
  return { name: nameOfPass(watched), corners: watched.draws.at(-1)?.corners, steps };
}
