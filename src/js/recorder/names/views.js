/** A three.js camera's look at a scene, with the lights in it and the uniforms that carry them. */
import { holds } from './uniform-values.js';

/** @import { Draw } from '../draws.js' */

/**
 * @typedef {object} Light
 * @property {object} node
 * @property {string} type
 * @property {number[]} world
 * @property {number[]} color
 * @property {number[] | undefined} groundColor
 * @property {number} intensity
 * @property {object} shape the rest of what the file keeps of it
 * @property {number} rank the renderer puts lights with shadows and maps first
 */

/**
 * @typedef {object} View
 * @property {object} camera
 * @property {object | undefined} shadowOf the light whose shadow camera it is
 * @property {number[]} world
 * @property {number[]} projection
 * @property {{near: number, far: number, orthographic: boolean, toneMapping: number, exposure: number}} settings
 * @property {Light[]} lights
 * @property {boolean} isLegacy whether the renderer says that it multiplies lights by pi
 */

const TYPES = [['isAmbientLight', 'ambient'], ['isHemisphereLight', 'hemisphere'],
  ['isDirectionalLight', 'directional'],
  ['isPointLight', 'point'], ['isSpotLight', 'spot'], ['isRectAreaLight', 'rectArea']];

/** @param {any} color */
const rgb = (color) => [color.r, color.g, color.b];

/** @param {any} shadow */
function describeShadow({ bias, normalBias, radius, intensity, mapSize, focus, camera }) {
  const { near, far, zoom, left, right, top, bottom } = camera;
  return {
    bias, normalBias, radius, intensity, mapSize: [mapSize.x, mapSize.y], focus, near, far, zoom,
    left, right, top, bottom,
  };
}

/**
 * @param {any} renderer
 * @param {any} light
 */
function shapeOf(renderer, { distance, decay, angle, penumbra, target, castShadow, shadow }) {
  return {
    distance, decay, angle, penumbra, target: target?.matrixWorld?.elements.slice(12, 15),
    shadow: castShadow && shadow && renderer.shadowMap?.enabled ? describeShadow(shadow) : undefined,
  };
}

/**
 * @param {any} renderer
 * @param {any} scene
 * @param {any} camera
 * @param {boolean} isLit
 * @returns {View}
 */
export function snapshotView(renderer, scene, camera, isLit) {
  /** @type {Light[]} */
  const lights = [];
  let shadowOf;
  scene.traverseVisible((/** @type {any} */ node) => {
    if (!node.isLight) return;
    if (node.shadow?.camera === camera) shadowOf = node;
    const type = isLit && node.layers.test(camera.layers) && TYPES.find(([flag]) => node[flag])?.[1];
    if (!type) return;
    lights.push({
      node, type, world: [...node.matrixWorld.elements], color: rgb(node.color), intensity: node.intensity,
      groundColor: node.groundColor && rgb(node.groundColor), shape: shapeOf(renderer, node),
      rank: (node.castShadow ? 2 : 0) + (node.map ? 1 : 0),
    });
  });
  // Later releases keep these names as getters that print a warning.
  const own = (/** @type {string} */ key) => Object.getOwnPropertyDescriptor(renderer, key)?.value;
  return {
    world: [...camera.matrixWorld.elements], projection: [...camera.projectionMatrix.elements],
    lights, camera, shadowOf,
    isLegacy: own('_useLegacyLights') ?? own('useLegacyLights') ?? own('physicallyCorrectLights') === false,
    settings: {
      near: camera.near, far: camera.far, orthographic: Boolean(camera.isOrthographicCamera),
      toneMapping: renderer.toneMapping, exposure: renderer.toneMappingExposure,
    },
  };
}

/**
 * Each light's uniforms, where the draws had the values that this scale would give.
 * @param {Light[]} lights
 * @param {number} scale
 * @param {Draw[]} draws
 */
function findUniforms(lights, scale, draws) {
  const ordered = [...lights].sort((a, b) => b.rank - a.rank);
  /** @type {(name: string, color: number[], factor: number) => string | null} */
  const check = (name, color, factor) =>
    (draws.some((draw) => holds(draw, name, color.map((channel) => channel * factor))) ? name : null);
  return lights.map((light) => {
    const { type, color, groundColor = [], intensity } = light, kin = ordered.filter((other) => other.type === type);
    const element = `${type}Lights[${kin.indexOf(light)}]`;
    if (type === 'ambient') {
      const sum = color.map((_, i) => kin.reduce((total, other) => total + other.color[i] * other.intensity, 0));
      return { uniform: check('ambientLightColor', sum, scale), scale };
    }
    if (type === 'hemisphere') {
      return {
        uniform: check(`${element}.skyColor`, color, intensity * scale), scale,
        groundUniform: check(`${element}.groundColor`, groundColor, intensity * scale),
      };
    }
    const used = type === 'rectArea' ? 1 : scale;
    return { uniform: check(`${element}.color`, color, intensity * used), scale: used };
  });
}

/**
 * The uniforms of each of a view's lights. Before r133 the factor of pi was in the shaders, so both scales are tried.
 * @param {View} view
 * @param {Draw[]} draws that were made with it
 */
export function findLightUniforms({ lights, isLegacy }, draws) {
  const [likely, other] = (isLegacy ? [Math.PI, 1] : [1, Math.PI]).map((scale) => findUniforms(lights, scale, draws));
  const count = (/** @type {typeof likely} */ found) => found.filter(({ uniform }) => uniform).length;
  return count(other) > count(likely) ? other : likely;
}
