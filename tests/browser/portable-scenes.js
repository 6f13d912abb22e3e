// Live scenes that are compared twice: exported, and as three.js draws their own toJSON after loading it again.
import * as THREE from 'three';
import { addFloor, basic, box, card, HEIGHT, put, quarters, ready, WIDTH } from './stage.js';

/** @type {import('./stage.js').Scenes} */
export const portable = {
  layersAndDetail({ scene, camera }) {
    camera.layers.set(2);
    const hidden = put(scene, box(basic({ color: 'white' })), -2);
    put(hidden, box(basic({ color: 'orange' })), 0, 1.2).layers.enable(2);
    put(scene, new THREE.AmbientLight('red', 3));
    put(scene, new THREE.AmbientLight('lime', 2)).layers.enableAll();
    put(scene, box(new THREE.MeshLambertMaterial())).layers.set(2);
    for (const z of [2, -2, -9]) {
      const lod = put(scene, new THREE.LOD(), 1.4 - z / 5, 0, z);
      ['red', 'green', 'blue'].forEach((color, i) => lod.addLevel(box(basic({ color })), 6 * i));
      lod.traverse((object) => object.layers.set(2));
    }
  },

  viewOffset({ scene, camera }) {
    put(scene, box(new THREE.MeshNormalMaterial())).rotation.y = 0.6;
    Object.assign(camera, { filmOffset: 3, zoom: 1.3 });
    camera.setViewOffset(2 * WIDTH, 3 * HEIGHT, 50, 100, WIDTH, HEIGHT);
  },

  orthographicTile(stage) {
    put(stage.scene, box(new THREE.MeshNormalMaterial())).rotation.set(0.5, 0.6, 0);
    stage.camera = new THREE.OrthographicCamera(-2, 2, 2, -2, -5, 5);
    stage.camera.zoom = 1.2;
    stage.camera.setViewOffset(2 * WIDTH, 2 * HEIGHT, 100, 40, WIDTH, HEIGHT);
  },

  packedAttributes({ scene }) {
    const corners = new THREE.InterleavedBuffer(new Int16Array([-2, -1, 0, 9, 2, -1, 0, 9, 0, 2, 0, 9]), 4);
    const colors = new Uint8Array([255, 0, 0, 255, 0, 200, 0, 128, 0, 0, 255, 30]);
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.InterleavedBufferAttribute(corners, 3, 0))
      .setAttribute('color', new THREE.BufferAttribute(colors, 4, true));
    put(scene, new THREE.Mesh(geometry, basic({ vertexColors: true, transparent: true })));
  },

  dataTextures({ scene }) {
    const halves = new Uint16Array([0.1, 0.9, 0.5, 0.2, 0.9, 0.9, 0, 0.4].map(THREE.DataUtils.toHalfFloat));
    const textures = [
      new THREE.DataTexture(new Uint8Array([40, 255, 128, 200]), 2, 2, THREE.RedFormat),
      new THREE.DataTexture(halves, 2, 2, THREE.RGFormat, THREE.HalfFloatType),
      new THREE.DataTexture(new Float32Array([1, 0.5, 0, 1, 0, 0.2, 2, 1]), 1, 2, THREE.RGBAFormat, THREE.FloatType),
    ];
    textures.forEach((map, i) => put(scene, card(basic({ map: ready(map) })), 1.6 * (i - 1)));
    Object.assign(textures[0], { wrapS: THREE.MirroredRepeatWrapping, rotation: 0.3, flipY: true }).repeat.set(2, 1);
    scene.background = ready(new THREE.CanvasTexture(quarters()), { colorSpace: THREE.SRGBColorSpace });
  },

  skinAndMorph({ scene }) {
    const geometry = new THREE.BufferGeometry().copy(new THREE.CylinderGeometry(0.3, 0.3, 2, 8, 4));
    const { position } = geometry.attributes;
    const shares = Array.from({ length: position.count }, (_, i) => (position.getY(i) + 1) / 2);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(shares.flatMap(() => [0, 1, 0, 0]), 4));
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(shares.flatMap((s) => [1 - s, s, 0, 0]), 4));
    geometry.morphAttributes.position = [position.clone().applyMatrix4(new THREE.Matrix4().makeScale(3, 1, 1))];
    const mesh = put(scene, new THREE.SkinnedMesh(geometry, new THREE.MeshNormalMaterial()), -0.5);
    const hip = put(mesh, new THREE.Bone(), 0, -1);
    const knee = put(hip, new THREE.Bone(), 0, 1);
    mesh.updateMatrixWorld();
    mesh.bind(new THREE.Skeleton([hip, knee]));
    knee.rotation.z = -1;
    mesh.position.x = 0.3;
    mesh.morphTargetInfluences = [0.4];
  },

  instancesAndShadows({ renderer, scene }) {
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = THREE.NeutralToneMapping;
    addFloor(scene);
    const crates = put(scene, new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshPhongMaterial(), 4));
    ['red', 'gold', 'teal', 'white'].forEach((color, i) => {
      crates.setMatrixAt(i, new THREE.Matrix4().makeRotationY(i).setPosition(1.6 * (i - 1), 0, 0));
      crates.setColorAt(i, new THREE.Color(color));
    });
    Object.assign(crates, { count: 3, castShadow: true });
    const sun = put(scene, new THREE.DirectionalLight('white', 2), 2, 4, -1);
    sun.castShadow = true;
    put(scene, sun.target, -1);
    put(scene, new THREE.HemisphereLight('skyblue', 'brown'), 0, 1, 0);
  },

  typedUniforms({ scene }) {
    put(scene, card(new THREE.ShaderMaterial({
      uniforms: {
        tint: { value: new THREE.Color('#c08040') },
        turn: { value: new THREE.Matrix3().set(0, 1, 0, 0.5, 0, 0, 0, 0, 1) },
        spots: { value: [0.2, 0.3, 0.7, 0.6] },
        lit: { value: true },
        steps: { value: 4 },
        picture: { value: new THREE.CanvasTexture(quarters()) },
      },
      vertexShader: `varying vec2 vUv;
        void main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
      fragmentShader: `uniform vec3 tint; uniform mat3 turn; uniform vec2 spots[2]; uniform bool lit;
        uniform int steps; uniform sampler2D picture; varying vec2 vUv;
        void main() {
          vec3 color = turn * tint + texture2D(picture, vUv).rgb / float(steps);
          gl_FragColor = vec4(lit ? color + distance(vUv, spots[1]) * spots[0].x : tint, 1.0);
        }`,
    }), 3));
  },
};
