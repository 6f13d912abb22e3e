// Scenes with post-processing, for release-page.js. Those of the postprocessing package end in "effects".
import * as pmndrs from 'postprocessing';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { AfterimagePass } from 'three/examples/jsm/postprocessing/AfterimagePass.js';
import { LUTPass } from 'three/examples/jsm/postprocessing/LUTPass.js';
import { ShaderPass } from 'three/examples/jsm/postprocessing/ShaderPass.js';
import { SMAAPass } from 'three/examples/jsm/postprocessing/SMAAPass.js';
import { UnrealBloomPass } from 'three/examples/jsm/postprocessing/UnrealBloomPass.js';
import { FXAAShader } from 'three/examples/jsm/shaders/FXAAShader.js';
import { GammaCorrectionShader } from 'three/examples/jsm/shaders/GammaCorrectionShader.js';
import { VignetteShader } from 'three/examples/jsm/shaders/VignetteShader.js';
import { addFloor, basic, box, card, put, quarters, ready } from './stage.js';

/** @typedef {import('./stage.js').Stage} Stage */

/** @param {Stage} stage */
function addNeon({ renderer, scene }) {
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.toneMappingExposure = 1.2;
  if (!renderer.getContextAttributes()?.alpha || renderer.getClearAlpha() === 1) addFloor(scene);
  put(scene, new THREE.DirectionalLight('#a0b0ff', 0.8), 1, 3, 2);
  put(scene, box(new THREE.MeshLambertMaterial({ color: '#40a070' })), 1.2).rotation.y = 0.5;
  const ring = new THREE.Mesh(new THREE.TorusGeometry(0.7, 0.06), basic({ color: new THREE.Color(6, 0.8, 2) }));
  put(scene, ring, -1.2, 0.8);
  put(scene, card(basic({ color: new THREE.Color(0.5, 2, 3) }), 0.5), 2.9, 1.8).rotation.z = 0.2;
}

/**
 * @param {Stage} stage
 * @param {any[]} passes
 * @param {THREE.WebGLRenderTarget} [target]
 */
function compose(stage, passes, target) {
  addNeon(stage);
  stage.composer = new EffectComposer(stage.renderer, target);
  for (const pass of [new RenderPass(stage.scene, stage.camera), ...passes]) stage.composer.addPass(pass);
}

/**
 * @param {Stage} stage
 * @param {object} options
 * @param {pmndrs.Effect[][]} passes
 */
function composeEffects(stage, options, ...passes) {
  addNeon(stage);
  const composer = new pmndrs.EffectComposer(stage.renderer, options);
  composer.addPass(new pmndrs.RenderPass(stage.scene, stage.camera));
  for (const effects of passes) composer.addPass(new pmndrs.EffectPass(stage.camera, ...effects));
  stage.composer = /** @type {any} */ (composer);
}

/**
 * @param {Stage} stage
 * @param {number} width
 * @param {number} height
 */
function resize({ renderer, camera }, width, height, pixelRatio = 1) {
  renderer.setPixelRatio(pixelRatio);
  renderer.setSize(width, height);
  Object.assign(camera, { aspect: width / height }).updateProjectionMatrix();
}

const bloom = (strength = 0.15, radius = 0.4, threshold = 0.85) =>
  new UnrealBloomPass(new THREE.Vector2(1, 1), strength, radius, threshold);

/** @param {Stage} stage */
function fxaa({ renderer }) {
  const pass = new ShaderPass(FXAAShader);
  pass.uniforms.resolution.value.set(1 / renderer.domElement.width, 1 / renderer.domElement.height);
  return pass;
}

const loaded = () => new Promise((resolve) => { setTimeout(resolve, 300); });

const MANY_TYPES = {
  defines: { TAPS: 3 },
  uniforms: {
    source: { value: null },
    tint: { value: new THREE.Color('#ffc080') },
    shifts: { value: [new THREE.Vector2(0.01, 0), new THREE.Vector2(0, 0.02), new THREE.Vector2(-0.01, 0)] },
    mixing: { value: new THREE.Matrix3().set(0.8, 0.2, 0, 0, 0.9, 0.1, 0.3, 0, 0.7) },
    stripes: { value: 5 },
    flips: { value: true },
    stamp: { value: null },
    corner: { value: { at: new THREE.Vector2(0.3, 0.4), weight: 0.6 } },
  },
  vertexShader: 'varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }',
  fragmentShader: `struct Corner { vec2 at; float weight; };
    uniform sampler2D source, stamp; uniform vec3 tint; uniform vec2 shifts[TAPS]; uniform mat3 mixing;
    uniform int stripes; uniform bool flips; uniform Corner corner; varying vec2 vUv;
    void main() {
      vec2 at = flips ? vec2(1.0 - vUv.x, vUv.y) : vUv;
      vec3 sum = vec3(0.0);
      for (int i = 0; i < TAPS; i++) sum += texture2D(source, at + shifts[i]).rgb / float(TAPS);
      sum = mixing * sum * tint + 0.05 * float(int(gl_FragCoord.y) / stripes % 2);
      if (all(lessThan(vUv, corner.at))) sum = mix(sum, texture2D(stamp, vUv / corner.at).rgb, corner.weight);
      gl_FragColor = vec4(sum, 1.0);
    }`,
};

const DEPTH_HAZE = {
  uniforms: {
    tDiffuse: { value: null }, tDepth: { value: null }, cameraNear: { value: 0.1 }, cameraFar: { value: 100 },
  },
  vertexShader: MANY_TYPES.vertexShader,
  fragmentShader: `#include <packing>
    uniform sampler2D tDiffuse, tDepth; uniform float cameraNear, cameraFar; varying vec2 vUv;
    void main() {
      float away = -perspectiveDepthToViewZ(texture2D(tDepth, vUv).r, cameraNear, cameraFar);
      gl_FragColor = vec4(mix(texture2D(tDiffuse, vUv).rgb, vec3(0.3, 0.4, 0.6), min(away / 12.0, 1.0)), 1.0);
    }`,
};

/** A grade that mixes the channels, so that a table with two axes swapped gives another picture. */
function lookUpTable() {
  const table = pmndrs.LookupTexture.createNeutral(8), data = /** @type {Float32Array} */ (table.image.data);
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.slice(at, at + 3);
    data.set([Math.sqrt(red), 0.7 * green + 0.3 * blue, blue * blue], at);
  }
  return table;
}

/** @param {Stage} stage */
const bloomAndFxaa = (stage) => compose(stage, [bloom(), new OutputPass(), fxaa(stage)]);

/** @param {Stage} stage */
const effects = (stage) => composeEffects(stage, { frameBufferType: THREE.HalfFloatType, multisampling: 4 }, [
  new pmndrs.BloomEffect({ intensity: 1.5, luminanceThreshold: 0.7, levels: 5, radius: 0.7 }),
  new pmndrs.ToneMappingEffect({ mode: pmndrs.ToneMappingMode.ACES_FILMIC }),
  new pmndrs.VignetteEffect({ offset: 0.3, darkness: 0.8 })]);

/** @type {import('./stage.js').Scenes} */
export const postCases = {
  bloom: (stage) => compose(stage, [bloom(), new OutputPass()]),
  strongBloom: (stage) => compose(stage, [bloom(0.6), new OutputPass()]),
  bloomLast: (stage) => compose(stage, [bloom(0.5, 0.9, 0.3)]),
  bloomAndGamma: (stage) => compose(stage, [bloom(0.5, 0.1, 0.5), new ShaderPass(GammaCorrectionShader)]),
  bloomAndFxaa,
  effects,

  oddBloomAndFxaa(stage) {
    resize(stage, 101, 67, 1.5);
    bloomAndFxaa(stage);
  },

  multisampledBloom(stage) {
    const target = new THREE.WebGLRenderTarget(160, 120, { type: THREE.HalfFloatType, samples: 4 });
    compose(stage, [new ShaderPass(VignetteShader), bloom(0.4, 1, 0), new OutputPass()], target);
  },

  transparentBloom(stage) {
    compose(stage, [bloom(0.3), new OutputPass()]);
    document.body.style.background = '#204060';
  },

  byteBuffers: (stage) => compose(stage, [new OutputPass()], new THREE.WebGLRenderTarget(160, 120)),

  shaderWithoutOutput(stage) {
    const pass = new ShaderPass(MANY_TYPES, 'source');
    pass.uniforms.stamp.value = ready(new THREE.Texture(quarters()));
    compose(stage, [pass]);
  },

  depth(stage) {
    const pass = new ShaderPass(DEPTH_HAZE), depthTexture = new THREE.DepthTexture(160, 120);
    const target = new THREE.WebGLRenderTarget(160, 120, { type: THREE.HalfFloatType, depthTexture });
    compose(stage, [pass, new OutputPass()], target);
    pass.uniforms.tDepth.value = stage.composer?.readBuffer.depthTexture;
  },

  async smaa(stage) {
    compose(stage, [new OutputPass(), new SMAAPass()]);
    await loaded();
  },

  // At any other size, rounding in three.js's texture coordinates makes it see a few edges that are not there.
  async smaaOfPowersOfTwo(stage) {
    resize(stage, 128, 128);
    await postCases.smaa(stage);
  },

  table: (stage) => compose(stage, [new OutputPass(), new LUTPass({ lut: lookUpTable().convertToUint8() })]),

  tableEffects: (stage) => composeEffects(stage, { frameBufferType: THREE.HalfFloatType },
    [new pmndrs.ToneMappingEffect(), new pmndrs.LUT3DEffect(lookUpTable())]),

  afterimage: (stage) => compose(stage, [new AfterimagePass(), bloom(), new OutputPass()]),

  oddEffects(stage) {
    resize(stage, 101, 67, 1.5);
    effects(stage);
  },

  lensEffects: (stage) => composeEffects(stage, { frameBufferType: THREE.HalfFloatType, multisampling: 8 },
    [new pmndrs.DepthOfFieldEffect(stage.camera, { bokehScale: 3 }), new pmndrs.ToneMappingEffect()]),

  noiseEffects: (stage) => composeEffects(stage, { frameBufferType: THREE.HalfFloatType, multisampling: 8 },
    [new pmndrs.NoiseEffect({ premultiply: true })],
    [new pmndrs.ToneMappingEffect(), new pmndrs.NoiseEffect({ premultiply: true })]),

  movedLensEffects(stage) {
    stage.camera.position.set(0, 2, 3.5);
    Object.assign(stage.camera, { fov: 70, near: 0.5 }).updateProjectionMatrix();
    postCases.lensEffects(stage);
  },

  async byteEffects(stage) {
    composeEffects(stage, {}, [new pmndrs.BloomEffect({ mipmapBlur: false, luminanceThreshold: 0.4 })],
      [new pmndrs.SMAAEffect(), new pmndrs.VignetteEffect({ technique: pmndrs.VignetteTechnique.ESKIL })]);
    await loaded();
  },
};
