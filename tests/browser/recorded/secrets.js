/** A page with things that must stay out of its recording, in each place from which a name or a text is taken. */
import * as THREE from 'three';
import { stage } from '../apps/stage.js';

document.cookie = 'session=SECRET1';
localStorage.setItem('key', 'SECRET2');
const { mesh, daylight, run } = stage();
daylight();
const address = 'tile.png?token=SECRET3', map = new THREE.TextureLoader().load(address);
map.name = new URL(address, location.href).href;
const wood = new THREE.MeshLambertMaterial({ map, name: 'https://me:SECRET4@example.invalid/wood.mtl?key=SECRET5' });
const crate = mesh('/home/SECRET6/models/crate.glb', new THREE.BoxGeometry(), wood, [Math.random(), 1, 0]);
crate.userData.key = 'SECRET7';
mesh('C:\\Users\\SECRET8\\ball.glb', new THREE.SphereGeometry(), new THREE.ShaderMaterial({
  name: '/home/SECRET9/glow.glsl',
  fragmentShader: `// from /home/SECRET10/glow.glsl
    /* https://example.invalid/?key=SECRET11 */ void main() { gl_FragColor = vec4(1, 0.5, 0, 1); }`,
}), [-2, 1, 0]);
run();
