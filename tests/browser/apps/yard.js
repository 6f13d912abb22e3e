// A yard by day. ?change=NAME makes one of the regressions below, and &composer draws it through a composer.
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { painted, query, stage, tiles } from './stage.js';

const { renderer, scene, camera, add, mesh, floor, daylight, run } = stage({ background: '#8098b0' });
const standard = (values) => new THREE.MeshStandardMaterial(values);
scene.fog = new THREE.Fog('#8098b0', 5, 18);
floor();
const sun = Object.assign(daylight(), { castShadow: true });
const lamp = add('lamp', new THREE.SpotLight('#ffd0a0', 60, 0, 0.5, 0.2), [-2, 4, 2]);
const map = painted(64, tiles(['#a05838', '#5c342c']));
const wall = mesh('wall', new THREE.BoxGeometry(4, 2, 0.3), standard({ map }), [0, 1, -1.5]);
const cart = add('cart', new THREE.Group(), [1.5, 0, 1]);
const paint = standard({ color: '#3070c0', roughness: 0.4 });
for (const x of [-0.4, 0.4]) cart.add(mesh('', new THREE.BoxGeometry(0.6, 0.9, 0.6), paint, [x, 0.45, 0]));
const balls = [-2.4, -1.5, -0.6]
  .map((x) => mesh('', new THREE.SphereGeometry(0.4), standard({ color: '#c0b040' }), [x, 0.4, 1]));

const CHANGES = {
  sun: () => (sun.intensity = 1),
  sunset: () => sun.position.set(-5, 2, 1),
  cone: () => (lamp.angle = 0.25),
  lamp: () => lamp.position.set(2, 4, 2),
  dark: () => scene.remove(lamp),
  fill: () => add('fill', new THREE.PointLight('#ff4040', 30), [0, 2, 2]),
  exposure: () => (renderer.toneMappingExposure = 1.6),
  fog: () => (scene.fog.far = 9),
  sky: () => scene.background.set('#203048'),
  camera: () => camera.position.x += 0.3,
  cart: () => cart.position.x -= 0.8,
  paint: () => paint.color.set('#c03030'),
  ball: () => balls[1].material.color.set('#20a040'),
  gone: () => scene.remove(balls[0]),
  hidden: () => (cart.visible = false),
  away: () => (cart.position.x = 40),
  bricks: () => (wall.material.map = painted(64, tiles(['#384880', '#283050']))),
  shadow: () => (wall.castShadow = cart.children[0].castShadow = false),
  unseen: () => {
    scene.children.reverse();
    mesh('', new THREE.SphereGeometry(0.2), standard(), [0, 0.5, -2.5]).castShadow = false;
  },
};
for (const name of query.getAll('change')) CHANGES[name]();

const composer = query.has('composer') ? new EffectComposer(renderer) : undefined;
composer?.addPass(new RenderPass(scene, camera));
composer?.addPass(new OutputPass());
run(composer);
