// Runs in the browser: draws a band for each texture file, as three.js's own loader gives it, and posts the canvas.
import * as THREE from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

/** @typedef {{ name: string, url: string, repeat?: number }} Band With no `repeat`, it shows the texels' bits. */

/** @param {{ bands: Band[], width: number, height: number, vertexShader: string, fragmentShader: string }} job */
async function draw({ bands, width, height, vertexShader, fragmentShader }) {
  const renderer = new THREE.WebGLRenderer();
  const scene = new THREE.Scene();
  renderer.setSize(width, height * bands.length);
  for (const [index, { name, url, repeat }] of bands.entries()) {
    const loader = name.endsWith('.hdr') ? new HDRLoader() : name.endsWith('.exr') ? new EXRLoader() : null;
    const map = await (loader ?? new KTX2Loader().detectSupport(renderer)).loadAsync(url);
    map.repeat.setScalar(repeat ?? 1);
    const uniforms = { map: { value: map }, level: { value: 0 } };
    const material = repeat
      ? new THREE.MeshBasicMaterial({ map })
      : new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms });
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(width, height), material).translateY(-height * (index + 0.5)));
  }
  const camera = new THREE.OrthographicCamera(-width / 2, width / 2, 0, -height * bands.length, 0.1, 2);
  renderer.render(scene, camera.translateZ(1));
  await fetch('/canvas.png', { method: 'POST', body: await (await fetch(renderer.domElement.toDataURL())).blob() });
}

/** @param {Parameters<typeof draw>[0]} job */
export async function run(job) {
  /** @type {unknown[]} */
  const errors = [];
  console.error = (...parts) => errors.push(...parts);
  await draw(job).catch((error) => errors.push(error));
  await fetch('/errors', { method: 'POST', body: errors.join('\n') });
}
