// Runs in the browser: draws each listed model with GLTFLoader under one panorama, and posts the canvas and the camera.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';

const [WIDTH, HEIGHT] = [320, 240];

/**
 * @param {string} name
 * @param {BodyInit} body
 */
const post = (name, body) => fetch(`/${name}`, { method: 'POST', body });

/** @param {THREE.Object3D} model */
function frame(model) {
  const { center, radius } = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, radius / 2, 5 * radius);
  camera.position.set(0.7, 0.5, 2).multiplyScalar(radius).add(center);
  camera.lookAt(center);
  const saved = { position: camera.position.toArray(), target: center.toArray(), near: camera.near, far: camera.far };
  return { camera, saved };
}

async function run() {
  const renderer = Object.assign(new THREE.WebGLRenderer({ antialias: true }),
    { toneMapping: THREE.NeutralToneMapping });
  renderer.setSize(WIDTH, HEIGHT);
  const gl = renderer.getContext();
  const environment = await new HDRLoader().loadAsync('/files/sky.hdr');
  environment.mapping = THREE.EquirectangularReflectionMapping;
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(new DRACOLoader().setDecoderPath('/files/draco/'));
  for (const [index, path] of (await (await fetch('/files/models.json')).json()).entries()) {
    const model = (await loader.loadAsync(`/files/models/${path}`)).scene;
    const { camera, saved } = frame(model);
    renderer.render(Object.assign(new THREE.Scene().add(model), { environment }), camera);
    const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    await post(`${index}.rgba`, new Blob([pixels]));
    await post(`${index}.camera`, JSON.stringify(saved));
  }
}

run().then(() => '', (error) => error.stack).then((errors) => post('errors', errors));
