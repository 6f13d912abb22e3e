// Live scenes that toJSON would get wrong, and that the export must keep.
import { createRoot, extend } from '@react-three/fiber';
import { createElement } from 'react';
import * as THREE from 'three';
import { RectAreaLightHelper } from 'three/addons/helpers/RectAreaLightHelper.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { addFloor, basic, box, card, HEIGHT, put, quarters, ready, WIDTH } from './stage.js';

/** @type {import('./stage.js').Scenes} */
export const lossy = {
  // three.js issue 31141.
  targetOutsideScene({ renderer, scene }) {
    renderer.shadowMap.enabled = true;
    addFloor(scene);
    put(scene, box(new THREE.MeshStandardMaterial({ color: 'orange' })), 1.2, 0, 0).castShadow = true;
    const spot = put(scene, new THREE.SpotLight('white', 60, 0, 0.5, 0.3), -1, 4, 1);
    spot.castShadow = true;
    spot.shadow.focus = 0.8;
    spot.target.position.set(1.5, 0, 0);
    spot.target.updateMatrixWorld();
  },

  // three.js issue 13903.
  movedSinceLastFrame({ renderer, scene, camera }) {
    const group = put(scene, new THREE.Group());
    const colors = ['red', 'green', 'blue', 'white'];
    const [red, green, blue, gone] = colors.map((color) => put(group, box(basic({ color }))));
    renderer.render(scene, camera);
    group.rotation.z = 0.3;
    red.position.x = -2;
    green.position.x = 1;
    green.pivot = new THREE.Vector3(1, 0, 0);
    green.rotation.z = 1;
    blue.matrixWorldAutoUpdate = false;
    blue.matrixWorld.makeShear(0.5, 0, 0, 0, 0, 0).setPosition(0, 1, 0);
    gone.scale.setScalar(0);
    camera.position.x = 0.5;
    scene.userData.loop = scene.userData;
  },

  brightColors({ renderer, scene }) {
    renderer.toneMapping = THREE.AgXToneMapping;
    renderer.toneMappingExposure = 0.6;
    scene.fog = new THREE.Fog(new THREE.Color(0.01, 0.02, 1.5), 4, 14);
    put(scene, box(basic({ color: new THREE.Color(6, 2, 0.3) })), -1.5);
    put(scene, box(new THREE.MeshLambertMaterial({ emissive: new THREE.Color(0, 3, 0.5) })));
    put(scene, box(new THREE.MeshPhysicalMaterial({ ior: 2.2, roughness: 0.5, color: 'gray' })), 1.5);
    put(scene, new THREE.DirectionalLight(new THREE.Color(5, 2, 1)), 0, 2, 1);
  },

  canvasSettings(stage) {
    stage.renderer.forceContextLoss();
    const renderer = (stage.renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true }));
    renderer.setPixelRatio(1.5);
    renderer.setSize(101, 77); // not the camera's shape
    renderer.setClearColor('#4080c0', 0.5);
    put(stage.scene, box(basic({ color: 'hotpink' }))).rotation.y = 0.6;
    const corners = [new THREE.Vector3(-2, 0, 0), new THREE.Vector3(2, 0, 0)];
    put(stage.scene, new THREE.Points(new THREE.BufferGeometry().setFromPoints(corners), new THREE.PointsMaterial()));
  },

  // Drawing a shadow map resets the viewport, this time rounded down.
  fractionalRatioWithShadows({ renderer, scene }) {
    renderer.setPixelRatio(1.25);
    renderer.setSize(127, 95);
    renderer.shadowMap.enabled = true;
    addFloor(scene);
    put(scene, box(new THREE.MeshToonMaterial({ color: 'teal' }))).castShadow = true;
    put(scene, new THREE.PointLight('white', 30), 2, 3, 1).castShadow = true;
  },

  ownProjection({ scene, camera }) {
    put(scene, box(new THREE.MeshNormalMaterial())).rotation.y = 0.6;
    camera.projectionMatrix.makePerspective(-0.02, 0.05, 0.03, -0.02, 0.1, 50);
  },

  spritesAndRanges({ scene }) {
    scene.background = new THREE.Color('#203040');
    const solid = new THREE.SpriteMaterial({ color: 'gold', opacity: 0.3, transparent: false });
    put(scene, new THREE.Sprite(solid), -1.5).center.set(1, 0);
    put(scene, box(basic({ color: 'teal', side: THREE.DoubleSide }))).geometry.setDrawRange(6, 12);
    put(scene, card(basic({ color: 'tomato' })), 1.6).geometry.attributes.position.setY(0, 2);
    put(scene, new THREE.AxesHelper(2), 0, -1.03, 0.5).rotation.set(0.2, 0.3, 0.4);
  },

  creationOrder({ scene }) {
    const glass = ['red', 'lime'].map((color) => card(basic({ color, transparent: true, opacity: 0.7 })));
    const paint = ['blue', 'yellow'].map((color) => card(basic({ color, depthTest: false })));
    glass.reverse().forEach((mesh) => put(scene, mesh, -1));
    paint.reverse().forEach((mesh) => put(scene, mesh, 1));
  },

  async pictures({ scene }) {
    const url = quarters().toDataURL();
    const textures = [
      new THREE.CanvasTexture(quarters()),
      await new THREE.TextureLoader().loadAsync(url),
      new THREE.Texture(await createImageBitmap(quarters(), { premultiplyAlpha: 'none' })),
    ];
    textures.forEach((map, i) => {
      ready(map, { colorSpace: THREE.SRGBColorSpace, magFilter: THREE.NearestFilter });
      put(scene, card(basic({ map, transparent: i > 0 })), 1.6 * (i - 1));
    });
  },

  // Its pixels are not square, and it is filtered before it is decoded.
  video({ scene }) {
    const planes = Uint8Array.from({ length: 8 * 12 }, (_, i) => (i < 64 ? 30 + 190 * (i % 3 % 2) : 2 * i - 30));
    const map = Object.assign(new THREE.VideoFrameTexture(), { colorSpace: THREE.SRGBColorSpace });
    map.setFrame(new VideoFrame(planes,
      { format: 'I420', codedWidth: 8, codedHeight: 8, displayWidth: 12, displayHeight: 8, timestamp: 0 }));
    put(scene, card(basic({ map }), 3));
  },

  // It sets its own world matrix and its child's.
  lightHelper({ scene }) {
    const light = new THREE.RectAreaLight('teal', 1, 2, 1);
    light.position.set(1, 0.6, 0);
    light.rotation.set(0, 3, 0.3);
    light.updateMatrixWorld();
    scene.add(new RectAreaLightHelper(light));
  },

  stencilClearedAfterDraw(stage) {
    stage.renderer.forceContextLoss();
    stage.renderer = new THREE.WebGLRenderer({ stencil: true });
    stage.renderer.setSize(WIDTH, HEIGHT);
    const marking = { stencilWrite: true, stencilRef: 1, stencilZPass: THREE.ReplaceStencilOp, depthTest: false };
    const cards = [-1, 1].map((x) => put(stage.scene, card(basic(marking)), x));
    cards[0].onAfterRender = (renderer) => renderer.clearStencil();
    cards.push(put(stage.scene, card(basic({ ...marking, color: 'teal', stencilFunc: THREE.EqualStencilFunc }), 5)));
    cards.forEach((mesh, i) => (mesh.renderOrder = i));
  },

  // As DDSLoader makes it: six images in a texture that is no CubeTexture.
  compressedCube({ scene }) {
    const faces = [0xf800, 0x07e0, 0x001f, 0xffe0, 0x07ff, 0xf81f].map((color) => {
      const data = new Uint8Array(Uint16Array.of(color, 0, 0x5000, 0x0055).buffer);
      return { width: 4, height: 4, mipmaps: [{ data, width: 4, height: 4 }] };
    });
    const envMap = new THREE.CompressedTexture([], 4, 4, THREE.RGB_S3TC_DXT1_Format);
    ready(envMap, { image: faces, mapping: THREE.CubeReflectionMapping, minFilter: THREE.LinearFilter });
    put(scene, new THREE.Mesh(new THREE.SphereGeometry(1.8), basic({ envMap })));
  },

  // Half floats would round these to whole numbers.
  targetOfFloats({ renderer, scene, camera }) {
    const target = new THREE.WebGLRenderTarget(3, 2, { type: THREE.FloatType, minFilter: THREE.NearestFilter });
    target.texture.magFilter = THREE.NearestFilter;
    const vertexShader = 'varying vec2 v; void main() { v = uv; gl_Position = vec4(position, 1.0); }';
    const screen = (/** @type {string} */ color, uniforms = {}) => card(new THREE.ShaderMaterial({
      uniforms, vertexShader,
      fragmentShader: `varying vec2 v; uniform sampler2D map; void main() { gl_FragColor = ${color}; }`,
    }), 2);
    renderer.setRenderTarget(target);
    renderer.render(screen('2000.0 + vec4(v, 0.3, 1.0)'), camera);
    renderer.setRenderTarget(null);
    put(scene, screen('texture2D(map, v) - 2000.0', { map: { value: target.texture } }));
  },

  uniformGroups({ scene }) {
    const group = (/** @type {string} */ name, /** @type {any[]} */ ...values) =>
      values.reduce((all, value) => all.add(new THREE.Uniform(value)), new THREE.UniformsGroup().setName(name));
    const material = new THREE.ShaderMaterial({
      vertexShader: `uniform Place { mat4 turn; };
        void main() { gl_Position = projectionMatrix * modelViewMatrix * turn * vec4(position, 1.0); }`,
      fragmentShader: `layout(std140) uniform Paint {
          vec3 color; // linear
          float gain;
        } paint;
        void main() { gl_FragColor = vec4(paint.gain * paint.color, 1.0); }`,
    });
    material.uniformsGroups =
      [group('Paint', new THREE.Color('tomato'), 0.7), group('Place', new THREE.Matrix4().makeRotationZ(1))];
    put(scene, card(material, 2));
  },

  shaderUniforms({ scene }) {
    scene.fog = new THREE.FogExp2('#406080', 0.15);
    const material = new THREE.ShaderMaterial({
      fog: true,
      defines: { COUNT: 2, UNUSED: false },
      uniforms: {
        ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog),
        hot: { value: new THREE.Color(4, 0.5, 0) },
        palette: { value: [new THREE.Color('teal'), new THREE.Color('navy')] },
        lamps: { value: [0.2, 0.8].map((x) => ({ at: new THREE.Vector2(x, 0.5), reach: 0.2 })) },
        layers: { value: [new THREE.CanvasTexture(quarters()), new THREE.CanvasTexture(quarters())] },
        weights: { value: new Float32Array([0.1, 0.2]) },
      },
      vertexShader: `#include <fog_pars_vertex>
        varying vec2 vUv;
        void main() {
          vUv = uv;
          vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
          gl_Position = projectionMatrix * mvPosition;
          #include <fog_vertex>
        }`,
      fragmentShader: `#include <fog_pars_fragment>
        struct Lamp { vec2 at; float reach; };
        uniform Lamp lamps[COUNT];
        uniform vec3 hot, palette[COUNT];
        uniform sampler2D layers[COUNT];
        uniform float weights[COUNT];
        varying vec2 vUv;
        void main() {
          vec3 color = mix(palette[0], palette[1], vUv.y) + weights[1] * texture2D(layers[1], vUv).rgb;
          for (int i = 0; i < COUNT; i++) color += hot * max(lamps[i].reach - distance(vUv, lamps[i].at), 0.0);
          gl_FragColor = vec4(color, 1.0);
          #include <fog_fragment>
        }`,
    });
    put(scene, card(material, 3));
  },

  instancesInShader({ scene }) {
    const geometry = new THREE.InstancedBufferGeometry().copy(/** @type {any} */ (new THREE.PlaneGeometry()));
    const places = new THREE.InstancedInterleavedBuffer(new Float32Array([-2, 0.3, -0.7, 0.6, 0.6, 1, 2, 1]), 2);
    geometry.setAttribute('shift', new THREE.InterleavedBufferAttribute(places, 1, 0));
    geometry.setAttribute('glow', new THREE.InterleavedBufferAttribute(places, 1, 1));
    geometry.instanceCount = 3;
    put(scene, new THREE.Mesh(geometry, new THREE.ShaderMaterial({
      vertexShader: `attribute float shift, glow;
        varying float vGlow;
        void main() {
          vGlow = glow;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(shift, 0.0, 0.0), 1.0);
        }`,
      fragmentShader: 'varying float vGlow; void main() { gl_FragColor = vec4(vGlow, 0.5, 0.2, 1.0); }',
    })));
  },

  overrideMaterial({ scene }) {
    put(scene, box(basic({ color: 'red' })), -1);
    put(scene, box(basic({ color: 'red', allowOverride: false })), 1);
    scene.overrideMaterial = new THREE.MeshNormalMaterial();
  },

  composer(stage) {
    const { renderer, scene, camera } = stage;
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    scene.background = new THREE.Color('#304860');
    put(scene, card(basic({ color: '#ffc98a', transparent: true, blending: THREE.AdditiveBlending }), 3));
    stage.composer = new EffectComposer(renderer);
    stage.composer.addPass(new RenderPass(scene, camera));
    stage.composer.addPass(new OutputPass());
  },

  async reactThreeFiber(stage) {
    stage.renderer.forceContextLoss();
    extend(/** @type {any} */ ({ ...THREE }));
    const root = createRoot(document.createElement('canvas'));
    await root.configure({ size: { width: WIDTH, height: HEIGHT, top: 0, left: 0 }, dpr: 1, frameloop: 'never' });
    await new Promise((mounted) => {
      const cube = createElement('mesh', { ref: mounted, rotation: [0.4, 0.2, 0], scale: 2.5 },
        createElement('boxGeometry'), createElement('meshStandardMaterial', { color: 'hotpink' }));
      const lamp = createElement('pointLight', { position: [3, 4, 5], intensity: 150 });
      stage.state = root.render(createElement('group', null, lamp, cube)).getState();
    });
    const { gl, scene, camera } = (stage.state = /** @type {any} */ (stage.state).get());
    Object.assign(stage, { renderer: gl, scene, camera });
  },
};
