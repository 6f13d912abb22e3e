/** An ordinary animation: things move, a buffer and a texture are rewritten, and there are shadows and passes. */
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { painted, stage, tiles } from '../apps/stage.js';

const { renderer, scene, camera, add, mesh, daylight } = stage({ antialias: false });
Object.assign(daylight(), { castShadow: true }).shadow.mapSize.set(32, 32);
const map = painted(16, tiles(['#c84', '#48c'])), material = new THREE.MeshLambertMaterial({ map });
const crate = mesh('crate', new THREE.BoxGeometry(2, 2, 2), material, [0, 1, 0]);
const swarm = add('swarm', new THREE.InstancedMesh(new THREE.BoxGeometry(0.4, 0.4, 0.4), material, 50));
const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new OutputPass());
renderer.setAnimationLoop((time) => {
  crate.rotation.y = time / 300;
  for (let i = 0; i < swarm.count; i++) {
    swarm.setMatrixAt(i, new THREE.Matrix4().makeTranslation(3 * Math.sin(i + time / 500), i / 20, 0));
  }
  tiles([`hsl(${time} 60% 50%)`, '#48c'])(map.image.getContext('2d'), 16);
  swarm.instanceMatrix.needsUpdate = map.needsUpdate = true;
  composer.render();
});
