// Runs in the browser, bundled with any release of three.js: shows one case or random scene, and exports it.
import * as THREE from 'three';
import { exportScene } from '../../scripts/three-export.js';
import { postCases } from './post-scenes.js';
import { randomStage } from './random-scenes.js';
import { cases as releaseCases } from './release-scenes.js';
import { newStage } from './stage.js';

const cases = { ...releaseCases, ...postCases };
/** @type {import('./stage.js').Stage | undefined} */
let shown;
/** @type {string[]} */
const errors = [];
console.error = (...parts) => errors.push(parts.join(' '));
const management = /** @type {Record<string, any>} */ (THREE).ColorManagement ?? {};
const wasManaged = management.enabled;

/** @param {string} name a case, or a seed */
async function show(name) {
  shown?.renderer.forceContextLoss();
  document.body.replaceChildren();
  document.body.style.cssText = 'margin: 0';
  management.enabled = wasManaged;
  const stage = shown = name in cases ? newStage({ antialias: true, alpha: /^transparent/.test(name) })
    : randomStage(Number(name));
  const { renderer, scene, camera } = stage;
  document.body.append(renderer.domElement);
  renderer.domElement.style.display = 'block';
  // A random scene may leave any alpha, and colours above it are undefined on all but black.
  if (name in cases) await cases[name](stage);
  else document.body.style.background = 'black';
  const draw = () => (stage.composer ? stage.composer.render() : renderer.render(scene, camera));
  draw();
  const exported = JSON.stringify(exportScene(stage));
  draw(); // what the screenshot shows owes nothing to the export
  if (!camera.parent) scene.add(camera);
  const plain = name in cases ? JSON.stringify(scene) : '';
  return { json: exported, 'toJSON.json': plain, errors: errors.splice(0).join('\n') };
}

Object.assign(window, { show });
