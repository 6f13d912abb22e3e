// Live scenes with features that few apps use, and that only an export holds.
import * as THREE from 'three';
import { addFloor, basic, box, card, put, quarters, ready } from './stage.js';

const FLAT = `varying vec2 vUv;
void main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`;

/**
 * @param {THREE.Texture} texture
 * @param {string} sampler
 * @param {string} color GLSL that reads `source`
 */
const showing = (texture, sampler, color) => card(new THREE.ShaderMaterial({
  uniforms: { source: { value: ready(texture) } }, vertexShader: FLAT,
  fragmentShader: `uniform ${sampler} source; varying vec2 vUv; void main() { gl_FragColor = vec4(${color}, 1.0); }`,
}));

const counting = (length = 0, step = 1, end = 256) => Array.from({ length }, (_, i) => (i * step) % end);

/** @type {import('./stage.js').Scenes} */
export const rare = {
  premultipliedArray({ scene }) {
    const texels = new THREE.DataTexture(new Uint8Array(counting(4 * 8 * 8, 37)), 8, 8);
    const lowestBits = 'mod(round(255.0 * texture(source, vUv).rgb), 2.0)';
    scene.add(showing(Object.assign(texels, { premultiplyAlpha: true }), 'sampler2D', lowestBits));
  },
  layersAndIntegers({ scene }) {
    const bytes = new Uint8Array(counting(4 * 4 * 3 * 5, 37));
    const volume = Object.assign(new THREE.Data3DTexture(bytes, 4, 3, 5), {
      magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, wrapR: THREE.RepeatWrapping,
    });
    const floats = new Float32Array(counting(4 * 3 * 2, 5, 11).map((x) => x / 11));
    const density = Object.assign(new THREE.Data3DTexture(floats, 4, 3, 2), {
      format: THREE.RedFormat, type: THREE.FloatType,
    });
    const array = Object.assign(new THREE.DataArrayTexture(bytes, 4, 3, 5), { colorSpace: 'srgb' });
    const ids = new THREE.DataTexture(new Uint16Array(counting(12, 4999, 60000)), 4, 3, THREE.RedIntegerFormat,
      THREE.UnsignedShortType);
    const steps = Object.assign(new THREE.DataArrayTexture(new Int32Array(counting(48, 7, 40).map((x) => x - 20)),
      4, 3, 2), { format: THREE.RGIntegerFormat, type: THREE.IntType });
    [
      showing(volume, 'sampler3D', 'texture(source, vec3(vUv, 2.0 * vUv.x)).rgb'),
      showing(density, 'sampler3D', 'texture(source, vec3(vUv, vUv.y)).rrg'),
      showing(array, 'sampler2DArray', 'texture(source, vec3(vUv, 4.0 * vUv.y)).rgb'),
      showing(ids, 'usampler2D', 'vec3(texture(source, vUv).rra % 256u) / 255.0'),
      showing(steps, 'isampler2DArray', '0.5 + vec3(texture(source, vec3(vUv, vUv.x)).rgb) / 40.0'),
    ].forEach((mesh, i) => put(scene, mesh, 1.5 * (i % 3) - 1.5, 1 - 1.5 * Math.floor(i / 3)));
  },

  ownMatrices({ scene, camera }) {
    const map = ready(new THREE.Texture(quarters()), { matrixAutoUpdate: false, wrapS: THREE.RepeatWrapping });
    map.matrix.set(2, 0.7, 0.1, -0.3, 1, 0.2, 0, 0, 1);
    put(scene, box(basic({ map }))).scale.setScalar(2.5);
    camera.projectionMatrix.elements[2] = 0.03; // an oblique near plane
    camera.projectionMatrix.elements[4] = 0.5;
  },

  depthMaterials({ scene, camera }) {
    Object.assign(camera, { near: 3, far: 8 }).updateProjectionMatrix();
    const map = ready(new THREE.Texture(quarters()));
    put(scene, box(new THREE.MeshDepthMaterial({ map, alphaTest: 0.7 })), -1.5).rotation.y = 0.5;
    const hills = new THREE.MeshDepthMaterial({ displacementMap: map, displacementScale: 0.4 });
    put(scene, new THREE.Mesh(new THREE.SphereGeometry(0.6), hills));
    // Square to the camera, since the last digits of a slope's depth are noise.
    [THREE.RGBDepthPacking, THREE.RGDepthPacking].forEach((depthPacking, i) => {
      const flat = put(scene, card(new THREE.MeshDepthMaterial({ depthPacking }), 0.8), 1.5, i);
      flat.quaternion.copy(camera.quaternion);
    });
  },

  morphedInstances({ scene }) {
    const geometry = new THREE.BoxGeometry(0.6, 0.6, 0.6);
    geometry.morphAttributes.position = [[1, 3, 1], [2, 1, 1]]
      .map(([x, y, z]) => geometry.clone().scale(x, y, z).attributes.position);
    const herd = put(scene, new THREE.InstancedMesh(geometry, basic({}), 3), 0, 0.3);
    const pose = new THREE.Mesh(geometry);
    for (let i = 0; i < herd.count; i++) {
      pose.morphTargetInfluences = [0.5 * i, 1 - 0.4 * i];
      herd.setMorphAt(i, pose);
      herd.setMatrixAt(i, new THREE.Matrix4().setPosition(1.5 * i - 1.5, 0, 0));
      herd.setColorAt(i, new THREE.Color().setHSL(i / 3, 1, 0.5));
    }
    ready(/** @type {THREE.Texture} */ (herd.morphTexture));
  },

  batchesWithAlphaAndShaders({ scene }) {
    const shader = new THREE.ShaderMaterial({
      vertexShader: `#include <batching_pars_vertex>
        varying vec3 tint;
        void main() {
          #include <batching_vertex>
          tint = 0.5 + 0.3 * batchingMatrix[3].xyz;
          gl_Position = projectionMatrix * modelViewMatrix * batchingMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: 'varying vec3 tint; void main() { gl_FragColor = vec4(tint, 1.0); }',
    });
    [shader, basic({ transparent: true })].forEach((material, row) => {
      const batch = put(scene, new THREE.BatchedMesh(3, 100, 100, material), 0, row - 0.5, row);
      const shape = batch.addGeometry(new THREE.BoxGeometry());
      for (let i = 0; i < 3; i++) {
        const id = batch.addInstance(shape);
        batch.setMatrixAt(id, new THREE.Matrix4().setPosition(0.8 * i - 0.9, 0, 0.3 * i));
        if (row) batch.setColorAt(id, new THREE.Vector4(1, 0.4 * i, 0.2, 0.3 + 0.3 * i));
      }
    });
  },

  customShadows({ renderer, scene }) {
    renderer.shadowMap.enabled = true;
    addFloor(scene);
    const striped = new THREE.ShaderMaterial({
      uniforms: { stripes: { value: 3 } }, vertexShader: FLAT,
      fragmentShader: `uniform float stripes; varying vec2 vUv;
        void main() { if (fract(stripes * vUv.x) < 0.5) discard; gl_FragColor = vec4(1.0); }`,
    });
    Object.assign(put(scene, box(basic({ color: 'teal' })), -1, 0.5),
      { castShadow: true, customDepthMaterial: striped, customDistanceMaterial: striped });
    Object.assign(put(scene, box(basic({ map: ready(new THREE.Texture(quarters())), alphaTest: 0.7 })), 1, 0.5),
      { castShadow: true, customDepthMaterial: new THREE.MeshDepthMaterial() });
    put(scene, new THREE.DirectionalLight('white', 2), 1, 3, -2).castShadow = true;
    put(scene, new THREE.PointLight('orange', 20), -2, 3, -1).castShadow = true;
  },
};
