// Seeded environments and backgrounds for the random scenes.
import * as THREE from 'three';
import { REVISION } from './random-materials.js';
import { basic, box, put } from './stage.js';

/** @typedef {import('./dice.js').Dice} Dice */
/** @typedef {import('./stage.js').Stage} Stage */

/** @param {Dice} dice */
function patches(dice, width = 0, height = width) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  for (let i = 0; i < 8; i++) {
    context.fillStyle = dice.color(0).getStyle();
    const [x, y, w, h] = i ? dice.list(4) : [0, 0, 2, 2];
    context.fillRect(Math.round(x * width), Math.round(y * height), Math.ceil(w * width / 2),
      Math.ceil(h * height / 2));
  }
  return canvas;
}

/** @param {Dice} dice */
function panorama(dice) {
  const width = dice.pick(64, 100, 128);
  const mapping = THREE.EquirectangularReflectionMapping;
  return Object.assign(new THREE.CanvasTexture(patches(dice, width, width / 2)), { mapping, colorSpace: 'srgb' });
}

/** @param {Dice} dice */
function brightPanorama(dice) {
  const width = dice.pick(64, 128);
  const [sun, sky] = [dice.list(2), dice.color()];
  const values = Array.from({ length: 2 * width * width }, (_, i) => {
    const [u, v] = [(i >> 2) % width / width, Math.floor((i >> 2) / width) / (width / 2)];
    return i % 4 === 3 ? 1 : sky.toArray()[i % 4] * v + 12 * Math.exp(-90 * ((u - sun[0]) ** 2 + (v - sun[1]) ** 2));
  });
  const type = dice.pick(THREE.HalfFloatType, THREE.HalfFloatType, THREE.FloatType);
  const data = type === THREE.FloatType ? new Float32Array(values)
    : new Uint16Array(values.map(THREE.DataUtils.toHalfFloat));
  return Object.assign(new THREE.DataTexture(data, width, width / 2, THREE.RGBAFormat, type), {
    mapping: THREE.EquirectangularReflectionMapping, magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter,
    flipY: dice.chance(), needsUpdate: true,
  });
}

/** @param {Dice} dice */
function cube(dice) {
  const side = dice.pick(16, 24, 32);
  const faces = Array.from({ length: 6 }, () => patches(dice, side));
  return Object.assign(new THREE.CubeTexture(faces), { colorSpace: dice.pick('srgb', ''), needsUpdate: true });
}

/** @param {Dice} dice */
function lamps(dice) {
  const scene = Object.assign(new THREE.Scene(), { background: dice.color(0.2, 0.6) });
  for (let i = 0; i < 6; i++) put(scene, box(basic({ color: dice.color().multiplyScalar(4) })), ...dice.triple(-3, 3));
  return scene;
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 */
function prefiltered(dice, stage) {
  stage.isLostByToJSON = true;
  return new THREE.PMREMGenerator(stage.renderer).fromScene(lamps(dice), dice.pick(0, 0.04), 0.1, 100,
    { size: 32 }).texture;
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 */
function cubeTarget(dice, stage) {
  stage.isLostByToJSON = true;
  const target = new THREE.WebGLCubeRenderTarget(16, { type: dice.pick(THREE.HalfFloatType, THREE.UnsignedByteType) });
  new THREE.CubeCamera(0.1, 100, target).update(stage.renderer, lamps(dice));
  return target.texture;
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 * @returns {THREE.Texture}
 */
export function randomEnvMap(dice, stage, mayBePrefiltered = true) {
  const make = dice.pick(panorama, brightPanorama, cube, cubeTarget, mayBePrefiltered ? prefiltered : cube);
  const texture = make(dice, stage);
  if (REVISION < 152 && texture.colorSpace === 'srgb') Object.assign(texture, { encoding: 3001 });
  return texture;
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 */
export function surround(dice, stage) {
  const { scene } = stage;
  if (dice.chance(0.6)) scene.environment = randomEnvMap(dice, stage);
  if (dice.chance(0.4)) scene.background = (dice.chance() && scene.environment) || randomEnvMap(dice, stage);
  for (const key of /** @type {const} */ (['environmentIntensity', 'backgroundIntensity'])) {
    if (key in scene && dice.chance()) scene[key] = dice.between(0.3, 1.6);
  }
  for (const rotation of [scene.environmentRotation, scene.backgroundRotation]) {
    if (dice.chance(0.4)) rotation?.set(...dice.triple(-3, 3));
  }
  if ('backgroundBlurriness' in scene && dice.chance(0.4)) scene.backgroundBlurriness = dice.between(0, 0.8);
}
