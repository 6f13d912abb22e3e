// Seeded random scenes, which mix features in ways that no written scene does.
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { Dice } from './dice.js';
import { addFeatures } from './random-features.js';
import { meshMaterial, randomTexture, REVISION, vary } from './random-materials.js';
import { addEffects, addPasses } from './random-post.js';
import { HEIGHT, newStage, put, WIDTH } from './stage.js';

/**
 * @param {Dice} dice
 * @param {THREE.BufferGeometry} geometry
 */
function withColors(dice, geometry) {
  const [{ count }, channels] = [geometry.attributes.position, dice.pick(3, 3, 4)];
  return geometry.setAttribute('color', new THREE.Float32BufferAttribute(dice.list(channels * count, 0.2), channels));
}

/** @param {Dice} dice */
function surface(dice) {
  const shape = dice.pick(
    () => new THREE.BoxGeometry(1.2, 1, 0.8, 2), () => new THREE.SphereGeometry(0.8, 12, 8),
    () => new THREE.PlaneGeometry(1.8, 1.5, 3, 2), () => new THREE.TorusGeometry(0.6, 0.25, 6, 12),
    () => new THREE.CylinderGeometry(0.4, 0.7, 1.3, 9), () => new THREE.IcosahedronGeometry(0.8, 1),
  )();
  if (dice.chance(0.3)) return shape;
  const geometry = withColors(dice, new THREE.BufferGeometry().copy(shape));
  for (const channel of [1, 2, 3]) {
    const uv = Array.from(geometry.attributes.uv.array, (x, i) => (i % 2 ? x * channel : 1 - x / channel));
    geometry.setAttribute(`uv${channel}`, new THREE.Float32BufferAttribute(uv, 2));
  }
  if (geometry.index && dice.chance(0.2)) geometry.computeTangents();
  else if (dice.chance(0.08)) geometry.deleteAttribute('normal');
  return geometry;
}

/** @param {Dice} dice */
function scatter(dice, reach = 1) {
  const count = dice.whole(8, 24);
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(dice.list(3 * count, -reach, reach), 3));
  if (dice.chance(0.25)) geometry.setAttribute('uv', new THREE.Float32BufferAttribute(dice.list(2 * count), 2));
  return withColors(dice, geometry);
}

/** @param {Dice} dice */
function mesh(dice) {
  const geometry = surface(dice);
  if (geometry.groups.length === 0 || dice.chance(0.7)) return new THREE.Mesh(geometry, meshMaterial(dice));
  const pair = [meshMaterial(dice), meshMaterial(dice)];
  return new THREE.Mesh(geometry, geometry.groups.map((_, i) => pair[i % 2]));
}

/** @param {Dice} dice */
function instances(dice) {
  const crowd = new THREE.InstancedMesh(surface(dice), meshMaterial(dice), dice.whole(1, 5));
  const isColored = dice.chance();
  for (let i = 0; i < crowd.count; i++) {
    const matrix = new THREE.Matrix4().makeRotationFromEuler(new THREE.Euler(...dice.triple(-3, 3)));
    crowd.setMatrixAt(i, matrix.scale(new THREE.Vector3(...dice.triple(0.3, 0.8))).setPosition(...dice.triple()));
    if (isColored) crowd.setColorAt(i, dice.color());
  }
  return crowd;
}

/** @param {Dice} dice */
function points(dice) {
  const material = vary(dice, new THREE.PointsMaterial());
  material.size = material.sizeAttenuation ? dice.between(0.3, 2) : dice.between(1, 16);
  return new THREE.Points(scatter(dice, 3), material);
}

/** @param {Dice} dice */
function line(dice) {
  const Kind = dice.pick(THREE.Line, THREE.LineLoop, THREE.LineSegments);
  return new Kind(scatter(dice, 1.5), vary(dice, new THREE.LineBasicMaterial()));
}

/** @param {Dice} dice */
function sprite(dice) {
  const made = new THREE.Sprite(/** @type {any} */ (vary(dice, new THREE.SpriteMaterial())));
  if (dice.chance(0.3)) made.center.fromArray(dice.list(2));
  if (!made.material.sizeAttenuation) made.scale.setScalar(0.25);
  return made;
}

/**
 * @param {Dice} dice
 * @param {THREE.Scene} scene
 */
function addObjects(dice, scene) {
  const group = put(scene, new THREE.Group());
  group.renderOrder = dice.pick(0, 0, -1, 1);
  if (dice.chance(0.3)) group.scale.set(dice.pick(-1, 1.2), 0.8, 1);
  for (let i = 0; i < 4; i++) {
    const object = dice.pick(mesh, mesh, mesh, mesh, instances, instances, points, line, sprite)(dice);
    put(dice.chance(0.3) ? group : scene, object, 1.3 * i - 2, dice.between(0, 1), dice.pick(0, dice.between(-1, 1)));
    object.rotation.set(...dice.triple());
    object.scale.multiply(new THREE.Vector3(...dice.triple(0.8, 1.4)));
    if (dice.chance(0.15)) object.scale.x *= -1;
    if (dice.chance(0.15)) object.renderOrder = dice.pick(-1, 1, 0.5);
    Object.assign(object, { castShadow: !('isSprite' in object) && dice.chance(0.8), receiveShadow: dice.chance(0.7) });
    // A twin in the same place ties on every sort key but the last.
    if (dice.chance(0.1)) object.parent?.add(object.clone().rotateZ(0.5));
  }
  if (dice.chance(0.7)) {
    const floor = put(scene, new THREE.Mesh(new THREE.PlaneGeometry(9, 9), meshMaterial(dice)), 0, -0.9, 0);
    floor.rotation.x = -Math.PI / 2;
    floor.receiveShadow = true;
  }
}

/**
 * @param {Dice} dice
 * @param {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} light
 */
function castShadows(dice, light) {
  const side = dice.pick(64, 200, 256);
  light.castShadow = true;
  light.shadow.mapSize.set(side, 'isPointLight' in light ? side : dice.pick(side, 128));
  if (dice.chance()) Object.assign(light.shadow, { bias: dice.between(-0.005, 0), normalBias: dice.between(0, 0.1) });
  if (dice.chance()) Object.assign(light.shadow, { radius: dice.between(0, 5), intensity: dice.between(0.4, 1) });
  if (dice.chance(0.3)) Object.assign(light.shadow.camera, { near: dice.between(0.2, 2), far: dice.between(5, 20) });
}

/**
 * @param {Dice} dice
 * @param {THREE.Scene} scene
 */
function addLights(dice, scene) {
  if (dice.chance(0.6)) scene.add(new THREE.AmbientLight(dice.color(), dice.between(0, 1.5)));
  if (dice.chance(0.4)) put(scene, new THREE.HemisphereLight(dice.color(), dice.color(), 1.5), ...dice.triple());
  for (let left = dice.pick(1, 1, 2, 3, 7), shadows = 0; left > 0; left--) {
    const [color, distance, decay] = [dice.color(0.4), dice.pick(0, dice.between(4, 12)), dice.pick(2, 2, 1, 0, 1.4)];
    const strength = dice.between(0.5, 2) * (REVISION < 155 ? 0.5 : 3 ** decay);
    const light = dice.pick(
      () => new THREE.DirectionalLight(color, dice.between(0.3, 2.5)),
      () => new THREE.PointLight(color, strength, distance, decay),
      () => new THREE.SpotLight(color, strength, distance, dice.between(0.2, 1.4), dice.pick(0, dice.next()), decay),
    )();
    put(scene, light, dice.between(-3, 3), dice.between(1.5, 4), dice.between(-1, 4));
    if ('target' in light && dice.chance()) put(scene, light.target, ...dice.triple());
    if (dice.chance(0.4) && shadows++ < 3) castShadows(dice, light);
  }
}

/**
 * @param {Dice} dice
 * @param {import('./stage.js').Stage} stage
 */
function chooseView(dice, stage) {
  const { scene, renderer } = stage;
  if (dice.chance(0.2)) stage.camera = new THREE.OrthographicCamera(-3.6, 3.6, 2.7, -2.7, dice.pick(0.1, -3), 30);
  stage.camera.position.set(dice.between(-2, 2), dice.between(0.5, 3), dice.between(3.5, 5.5));
  stage.camera.lookAt(0, 0, 0);
  if (dice.chance(0.7)) scene.background = dice.chance(0.85) ? dice.color(0, 0.8) : randomTexture(dice);
  if (dice.chance(0.35)) {
    scene.fog = dice.chance() ? new THREE.Fog(dice.color(), 2, 10) : new THREE.FogExp2(dice.color(), 0.12);
  }
  renderer.toneMapping = dice.pick(THREE.NoToneMapping, THREE.LinearToneMapping, THREE.ReinhardToneMapping,
    THREE.CineonToneMapping, THREE.ACESFilmicToneMapping, THREE.AgXToneMapping, THREE.NeutralToneMapping)
    ?? THREE.ACESFilmicToneMapping;
  renderer.toneMappingExposure = dice.pick(1, dice.between(0.5, 2));
  renderer.shadowMap.enabled = dice.chance(0.7);
  // Only older releases draw from the dice here, so that a seed keeps its scene in today's.
  if (REVISION < 182) renderer.shadowMap.type = dice.pick(THREE.PCFShadowMap, THREE.PCFSoftShadowMap, 0);
  if (REVISION < 152 && dice.chance(0.7)) Object.assign(renderer, { outputEncoding: 3001 });
  if (REVISION < 165 && dice.chance(0.3)) {
    Object.assign(renderer, REVISION < 150 ? { physicallyCorrectLights: true } : { useLegacyLights: REVISION > 154 });
  }
}

// Seeds below this keep their simpler scenes, since tests name some of them for what they hold.
const FIRST_WITH_ALL_FEATURES = 300;

/** @param {number} seed */
export function randomStage(seed) {
  const dice = new Dice(seed);
  const antialias = dice.chance(0.4);
  const hasAll = seed >= FIRST_WITH_ALL_FEATURES;
  const stage = newStage(hasAll ? { antialias, stencil: dice.chance(0.2) } : { antialias });
  chooseView(dice, stage);
  addLights(dice, stage.scene);
  addObjects(dice, stage.scene);
  if (hasAll) addFeatures(dice, stage);
  if (dice.chance(0.15) && OutputPass) {
    const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.HalfFloatType, samples: 4 * +antialias });
    stage.composer = new EffectComposer(stage.renderer, target);
    stage.composer.addPass(new RenderPass(stage.scene, stage.camera));
    stage.composer.addPass(new OutputPass());
    if (hasAll) addPasses(dice, stage.composer);
  } else if (hasAll && dice.chance(0.06)) {
    addEffects(dice, stage);
  }
  return stage;
}
