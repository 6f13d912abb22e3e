/** Babylon.js, with uniform buffers, shadows, instances and bloom. With ?1 it uses WebGL 1. */
import BABYLON from 'babylonjs';
import { newCanvas } from './kit.js';

const { Color3, MeshBuilder, Vector3 } = BABYLON;
const engine = new BABYLON.Engine(newCanvas(), true, { disableWebGL2Support: location.search === '?1' });
const scene = new BABYLON.Scene(engine);
const camera = new BABYLON.ArcRotateCamera('eye', 1, 1.1, 6, Vector3.Zero(), scene);
const sun = new BABYLON.DirectionalLight('sun', new Vector3(-1, -2, 1), scene);
const crate = MeshBuilder.CreateBox('crate', {}, scene), floor = MeshBuilder.CreateGround('floor', { width: 6 }, scene);
crate.material = Object.assign(new BABYLON.StandardMaterial('paint', scene), { emissiveColor: new Color3(1, 0.6, 0) });
crate.position.y = 1;
crate.createInstance('twin').position.x = 2;
floor.receiveShadows = true;
new BABYLON.ShadowGenerator(128, sun).addShadowCaster(crate);
Object.assign(new BABYLON.DefaultRenderingPipeline('post', true, scene, [camera]),
  { bloomEnabled: true, bloomThreshold: 0.3, bloomKernel: 16 });
engine.runRenderLoop(() => {
  crate.rotation.y += 0.1;
  scene.render();
});
window.ready = scene.whenReadyAsync();
