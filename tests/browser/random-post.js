// Seeded post-processing for the random scenes.
import * as pmndrs from 'postprocessing';
import * as THREE from 'three';
import { ShaderPass } from 'three/examples/jsm/postprocessing/ShaderPass.js';
import { UnrealBloomPass } from 'three/examples/jsm/postprocessing/UnrealBloomPass.js';
import { FXAAShader } from 'three/examples/jsm/shaders/FXAAShader.js';
import { RGBShiftShader } from 'three/examples/jsm/shaders/RGBShiftShader.js';
import { VignetteShader } from 'three/examples/jsm/shaders/VignetteShader.js';
import { HEIGHT, WIDTH } from './stage.js';

/** @typedef {import('./dice.js').Dice} Dice */
/** @typedef {import('./stage.js').Stage} Stage */

/**
 * @param {object} shader
 * @param {Record<string, unknown>} values
 */
function shaderPass(shader, values) {
  const pass = new ShaderPass(shader);
  for (const [name, value] of Object.entries(values)) pass.uniforms[name].value = value;
  return pass;
}

/**
 * Puts passes round the OutputPass of a composer that has only that and a RenderPass.
 * @param {Dice} dice
 * @param {NonNullable<Stage['composer']>} composer
 */
export function addPasses(dice, composer) {
  if (dice.chance(0.3)) composer.insertPass(shaderPass(VignetteShader, { offset: dice.between(0.5, 1.5) }), 1);
  if (dice.chance(0.3)) composer.insertPass(shaderPass(RGBShiftShader, { amount: dice.between(0, 0.03) }), 1);
  const [size, resolution] = [new THREE.Vector2(WIDTH, HEIGHT), new THREE.Vector2(1 / WIDTH, 1 / HEIGHT)];
  if (dice.chance(0.6)) composer.insertPass(new UnrealBloomPass(size, ...dice.triple(0, 1)), 1);
  if (dice.chance(0.3)) composer.addPass(shaderPass(FXAAShader, { resolution }));
}

/**
 * Gives the stage a composer of the postprocessing package, where that was bundled.
 * @param {Dice} dice
 * @param {Stage} stage
 */
export function addEffects(dice, stage) {
  if (!pmndrs.EffectComposer) return;
  const composer = new pmndrs.EffectComposer(stage.renderer, { frameBufferType: THREE.HalfFloatType });
  const { ACES_FILMIC, AGX, NEUTRAL } = pmndrs.ToneMappingMode;
  composer.addPass(new pmndrs.RenderPass(stage.scene, stage.camera));
  composer.addPass(new pmndrs.EffectPass(stage.camera,
    new pmndrs.BloomEffect({ intensity: dice.between(0, 2), luminanceThreshold: dice.next(),
      levels: dice.whole(2, 5) }),
    new pmndrs.ToneMappingEffect({ mode: dice.pick(ACES_FILMIC, AGX, NEUTRAL) }),
    new pmndrs.VignetteEffect({ offset: dice.next(), darkness: dice.next() })));
  stage.composer = /** @type {any} */ (composer);
}
