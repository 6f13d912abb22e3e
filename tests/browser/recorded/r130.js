/** The oldest three.js that is recorded, with a blurred environment and shadows. With ?1 it uses WebGL 1. */
import * as THREE from 'three-r130';
import { painting } from './kit.js';

const renderer = new (location.search === '?1' ? THREE.WebGL1Renderer : THREE.WebGLRenderer)({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.outputEncoding = THREE.sRGBEncoding;
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight, 0.1, 50);
camera.position.z = 4;
scene.background = new THREE.CubeTexture([0, 60, 120, 180, 240, 300].map((hue) => painting(16, 16, hue)));
scene.background.needsUpdate = true;
const label = new THREE.CanvasTexture(painting(64, 64));
const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(0.8, 0.3),
  new THREE.MeshStandardMaterial({ map: label, envMap: scene.background, roughness: 0.4, flatShading: true }));
const sun = new THREE.DirectionalLight();
sun.position.set(2, 3, 4);
scene.add(Object.assign(knot, { name: 'knot', castShadow: true, receiveShadow: true }),
  Object.assign(sun, { name: 'sun', castShadow: true }));
renderer.setAnimationLoop((time) => {
  knot.rotation.y = time / 100;
  renderer.render(scene, camera);
});
