// What the live scenes are built on.
import * as THREE from 'three';

/**
 * @typedef {object} Stage
 * @property {THREE.WebGLRenderer} renderer
 * @property {THREE.Scene} scene
 * @property {THREE.PerspectiveCamera | THREE.OrthographicCamera} camera
 * @property {import('three/addons/postprocessing/EffectComposer.js').EffectComposer} [composer]
 * @property {boolean} [isLostByToJSON] whether it has something that only an export holds
 * @property {import('@react-three/fiber').RootState} [state] what is exported, in place of the stage
 */
/** @typedef {Record<string, (stage: Stage) => unknown>} Scenes */

export const WIDTH = 160;
export const HEIGHT = 120;

/**
 * @param {THREE.WebGLRendererParameters} [parameters]
 * @returns {Stage}
 */
export function newStage(parameters) {
  const renderer = new THREE.WebGLRenderer(parameters);
  renderer.setSize(WIDTH, HEIGHT);
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, 100);
  camera.position.set(0, 2, 5);
  camera.lookAt(0, 0, 0);
  return { renderer, scene: new THREE.Scene(), camera };
}

/**
 * Adds an object at a place, and returns it.
 * @template {THREE.Object3D} T
 * @param {THREE.Object3D} parent
 * @param {T} object
 */
export function put(parent, object, x = 0, y = 0, z = 0) {
  object.position.set(x, y, z);
  parent.add(object);
  return object;
}

/** @param {THREE.MeshBasicMaterialParameters} parameters */
export const basic = (parameters) => new THREE.MeshBasicMaterial(parameters);

/**
 * @template {THREE.Material} M
 * @param {M} material
 */
export const box = (material) => new THREE.Mesh(new THREE.BoxGeometry(), material);

/**
 * @template {THREE.Material} M
 * @param {M} material
 */
export const card = (material, size = 1.4) => new THREE.Mesh(new THREE.PlaneGeometry(size, size), material);

/** @param {THREE.Scene} scene */
export function addFloor(scene) {
  const floor = put(scene, card(new THREE.MeshLambertMaterial(), 8), 0, -0.5, 0);
  floor.rotation.x = -Math.PI / 2;
  floor.receiveShadow = true;
}

/** Red, green, translucent blue and white quarters, so that a flip or a lost alpha shows. */
export function quarters() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  ['#e04020', '#20c040', '#2060ff80', '#ffffff'].forEach((color, i) => {
    context.fillStyle = color;
    context.fillRect(4 * (i % 2), 4 * Math.floor(i / 2), 4, 4);
  });
  return canvas;
}

/**
 * @template {THREE.Texture} T
 * @param {T} texture
 * @param {Partial<THREE.Texture>} settings
 */
export const ready = (texture, settings = {}) => Object.assign(texture, settings, { needsUpdate: true });
