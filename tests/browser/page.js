// Runs in the browser: builds each live scene, exports it, draws it, and posts the files to the test.
import * as THREE from 'three';
import { downloadScene, exportScene } from '../../scripts/three-export.js';
import { lossy } from './lossy-scenes.js';
import { portable } from './portable-scenes.js';
import { rare } from './rare-scenes.js';
import { randomStage } from './random-scenes.js';
import { newStage } from './stage.js';
import { unsupported } from './unsupported-scenes.js';

/** @typedef {import('./stage.js').Stage} Stage */

// three.js reports a broken shader on the console and draws on.
/** @type {string[]} */
const errors = [];
console.error = (...parts) => errors.push(parts.join(' '));

/**
 * @param {string} name
 * @param {BodyInit} body
 */
const post = (name, body) => fetch(`/${name}`, { method: 'POST', body });

/** @param {Stage} stage */
function drawFrame({ renderer, scene, camera, composer }) {
  if (composer) composer.render();
  else renderer.render(scene, camera);
}

/**
 * Draws a frame and posts the canvas' bytes: RGBA, bottom row first.
 * @param {string} name
 * @param {Stage} stage
 */
function postFrame(name, stage) {
  drawFrame(stage);
  const gl = stage.renderer.getContext();
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  if (gl.isContextLost()) errors.push(`${name}: Chromium's GL crashed`);
  return post(name, new Blob([pixels]));
}

/**
 * All that an export could have disturbed, as text. It holds three.js's caches, which the first frame fills.
 * @param {Stage} stage
 */
function fingerprint({ renderer, scene, camera }) {
  const seen = new Set();
  /** @type {(value: any) => unknown} */
  const describe = (value) => {
    if (!value || typeof value !== 'object' || ArrayBuffer.isView(value)) return String(value);
    if (seen.has(value) || value instanceof Node) return 'seen';
    seen.add(value);
    const ignored = ['__r3f', 'boneTexture', '_indirectTexture']; // each frame counts up these textures' versions
    return Object.entries(value).map(([key, member]) => [key, ignored.includes(key) ? '' : describe(member)]);
  };
  const counts = { ...renderer.info.render, frame: 0 };
  return JSON.stringify(describe([scene, camera, counts, renderer.info.memory, renderer.getRenderTarget()]));
}

/**
 * The file that downloadScene hands to the browser.
 * @param {Stage} stage
 */
async function download(stage) {
  const { click } = HTMLAnchorElement.prototype;
  let url = '';
  HTMLAnchorElement.prototype.click = function () {
    if (this.download === 'level.json') url = this.href;
  };
  downloadScene(stage.state ?? stage, 'level.json');
  HTMLAnchorElement.prototype.click = click;
  return (await fetch(url)).text();
}

/**
 * What three.js itself makes of the scene's toJSON.
 * @param {string} name
 * @param {Stage} stage
 */
async function postToJSON(name, stage) {
  stage.scene.add(stage.camera).updateMatrixWorld();
  const text = JSON.stringify(stage.scene.toJSON());
  const scene = /** @type {THREE.Scene} */ (await new THREE.ObjectLoader().parseAsync(JSON.parse(text)));
  const camera = /** @type {THREE.PerspectiveCamera} */ (scene.getObjectByProperty('uuid', stage.camera.uuid));
  camera.updateProjectionMatrix();
  await post(`${name}.toJSON.json`, text);
  await postFrame(`${name}.toJSON.rgba`, { ...stage, scene, camera });
}

async function postWrittenScenes() {
  for (const [name, build] of Object.entries({ ...lossy, ...rare, ...portable, ...unsupported })) {
    const stage = newStage();
    await build(stage);
    const text = await download(stage);
    const before = fingerprint(stage);
    if (text !== JSON.stringify(exportScene(stage.state ?? stage))) throw new Error(`${name}: two exports differ`);
    if (fingerprint(stage) !== before) throw new Error(`${name}: the export changed the live scene`);
    await new THREE.ObjectLoader().parseAsync(JSON.parse(text));
    await post(`${name}.json`, text);
    if (!(name in unsupported)) await postFrame(`${name}.rgba`, stage);
    if (name in portable) await postToJSON(name, stage);
    stage.renderer.forceContextLoss();
  }
}

/** @param {number} seed */
async function postRandomScene(seed) {
  const stage = randomStage(seed);
  drawFrame(stage); // as an app has by then: a first frame inherits GL's state from the scene's set-up
  const exported = exportScene(stage);
  await post(`${seed}.json`, JSON.stringify(exported));
  await postFrame(`${seed}.rgba`, stage);
  stage.isLostByToJSON ||= exported.materials.some((/** @type {any} */ material) => material.missingAttributes);
  if (!stage.composer && !stage.isLostByToJSON) await postToJSON(String(seed), stage);
  await post(`${seed}.errors`, errors.splice(0).join('\n'));
  stage.renderer.forceContextLoss();
}

async function run() {
  const seeds = new URLSearchParams(location.search).get('seeds');
  if (!seeds) return postWrittenScenes();
  for (const seed of seeds.split(',')) await postRandomScene(Number(seed));
}

run().catch((error) => errors.push(error.stack)).then(() => post('errors', errors.join('\n')));
