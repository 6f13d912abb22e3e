// A porch at night, with reflections and bloom. Nothing here is for lookmeter.
import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';

const LAMP = 12;

const renderer = new THREE.WebGLRenderer();
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(innerWidth, innerHeight);
renderer.toneMapping = THREE.ACESFilmicToneMapping;
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
scene.background = new THREE.Color('#0a1020');
const filter = new THREE.PMREMGenerator(renderer);
scene.environment = filter.fromScene(new RoomEnvironment(), 0, 0.1, 100, { size: 64 }).texture;
scene.environmentIntensity = 0.05;
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(1.5, 1.5, 4.5);
camera.lookAt(0, 1, 0);

/**
 * @param {string} name
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.MeshStandardMaterialParameters} surface
 * @param {[number, number, number]} position
 */
function add(name, geometry, surface, position) {
  const mesh = Object.assign(new THREE.Mesh(geometry, new THREE.MeshStandardMaterial(surface)), { name });
  mesh.position.set(...position);
  scene.add(mesh);
  return mesh;
}

add('floor', new THREE.BoxGeometry(6, 0.1, 4), { color: '#6b5a48' }, [0, -0.05, 0.8]);
add('wall', new THREE.BoxGeometry(6, 3, 0.2), { color: '#8a8f98' }, [0, 1.5, -1.1]);
add('door', new THREE.BoxGeometry(1, 2.1, 0.1), { color: '#7a2820' }, [-0.9, 1.05, -1]);
add('ball', new THREE.SphereGeometry(0.35), { metalness: 1, roughness: 0.15 }, [1, 0.35, 0.6]);
const glow = { emissive: '#ffb060', emissiveIntensity: 12 };
const lantern = add('lantern', new THREE.SphereGeometry(0.09), glow, [0.4, 2.1, 0.4]);
lantern.add(Object.assign(new THREE.PointLight('#ffb870', LAMP), { name: 'lamp' }));

const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new THREE.Vector2(innerWidth, innerHeight), 0.3, 0.4, 1));
composer.addPass(new OutputPass());
renderer.setAnimationLoop((ms) => {
  lantern.position.x = 0.4 + 0.1 * Math.sin(ms / 600);
  composer.render();
});
