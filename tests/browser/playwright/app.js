// An app that moves by every kind of clock. Its button plays a finale, a second later.
import * as THREE from 'three';

const query = new URLSearchParams(location.search);
const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(96, 64);
document.body.innerHTML = `<main style="width: 96px; background: #204060"></main>
  <button>Play</button> <output>idle</output> <input>`;
document.querySelector('main')?.append(renderer.domElement);
const scene = new THREE.Scene(), camera = new THREE.OrthographicCamera(-3, 3, 2, -2, -1, 1);
const [counted, timed, dated, card] = ['counted', 'timed', 'dated', 'card'].map((name, i) => {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(1.5, 0.6), new THREE.MeshBasicMaterial());
  mesh.position.set(i % 2 ? 1.5 : -1.5, i < 2 ? 1 : -1, 0);
  scene.add(Object.assign(mesh, { name }));
  return mesh;
});
timed.scale.y = 0.5 + Math.random();
card.material.color.set(query.get('paint') || 'orange');

const output = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
document.querySelector('button')?.addEventListener('click', () => setTimeout(() => {
  card.scale.setScalar(1.5);
  output.value = 'finale';
}, 1000));

await fetch('index.html');
renderer.setAnimationLoop((now) => {
  if (!query.has('still')) {
    counted.rotation.z += 0.2;
    timed.rotation.z = now / 50;
    if (query.has('date')) dated.rotation.z = Date.now() / 50;
  }
  renderer.render(scene, camera);
});
