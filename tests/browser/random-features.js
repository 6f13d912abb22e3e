// Adds physical materials, rarer lights and objects, clipping and stencil to a random scene.
import * as THREE from 'three';
import { RectAreaLightUniformsLib } from 'three/examples/jsm/lights/RectAreaLightUniformsLib.js';
import { randomTexture, REVISION, vary } from './random-materials.js';
import { randomEnvMap, surround } from './random-surroundings.js';
import { put } from './stage.js';

/** @typedef {import('./dice.js').Dice} Dice */
/** @typedef {import('./stage.js').Stage} Stage */
/** @typedef {import('./random-materials.js').Material} Material */

RectAreaLightUniformsLib.init();

/** @param {Dice} dice */
function physicalMaterial(dice) {
  /** @type {Material} */
  const material = new THREE.MeshPhysicalMaterial({
    color: dice.color(0.4), roughness: dice.between(), metalness: dice.pick(0, 0, 1, dice.next()),
    ior: dice.between(1.1, 2.2), side: dice.pick(THREE.FrontSide, THREE.FrontSide, THREE.DoubleSide),
  });
  const share = () => dice.between(0.3, 1);
  /** @type {[values: Record<string, unknown>, maps: string[]][]} */
  const lobes = [
    [{
      clearcoat: share(), clearcoatRoughness: dice.next(), clearcoatNormalScale: new THREE.Vector2(share(), -share()),
    }, ['clearcoatMap', 'clearcoatRoughnessMap', 'clearcoatNormalMap']],
    [{ sheen: share(), sheenColor: dice.color(), sheenRoughness: dice.next() }, ['sheenColorMap', 'sheenRoughnessMap']],
    [{
      transmission: share(), thickness: dice.pick(0, dice.between(0, 2)), dispersion: dice.pick(0, 4),
      attenuationColor: dice.color(), attenuationDistance: dice.pick(Infinity, dice.between(0.3, 3)),
    }, ['transmissionMap', 'thicknessMap']],
    [{ iridescence: share(), iridescenceIOR: dice.between(1, 2.2), iridescenceThicknessRange: dice.list(2, 100, 800) },
      ['iridescenceMap', 'iridescenceThicknessMap']],
    [{ anisotropy: share(), anisotropyRotation: dice.between(0, 3) }, ['anisotropyMap']],
    [{ specularIntensity: share(), specularColor: dice.color() }, ['specularIntensityMap', 'specularColorMap']],
    [{}, ['map', 'normalMap']],
  ];
  let mapsLeft = 3; // WebGL has 16 texture units
  for (const [values, maps] of lobes.filter(() => dice.chance(0.4))) {
    for (const [key, value] of Object.entries(values)) if (key in material) material[key] = value;
    for (const key of maps) {
      if (key in material && dice.chance(0.3) && mapsLeft-- > 0) material[key] = randomTexture(dice);
    }
  }
  return material;
}

/** @param {Dice} dice */
function physicalMesh(dice) {
  const geometry = dice.pick(new THREE.SphereGeometry(0.9, 20, 12), new THREE.TorusGeometry(0.7, 0.35, 10, 18));
  if (dice.chance(0.3)) geometry.computeTangents();
  return new THREE.Mesh(geometry, physicalMaterial(dice));
}

/** @param {Dice} dice */
function dashedLine(dice) {
  const corners = Array.from({ length: 8 }, () => new THREE.Vector3(...dice.triple(-1.5, 1.5)));
  const material = new THREE.LineDashedMaterial({
    dashSize: dice.between(0.1, 0.6), gapSize: dice.between(0.1, 0.4), scale: dice.pick(1, dice.between(0.5, 2)),
    color: dice.color(),
  });
  const Kind = dice.pick(THREE.Line, THREE.LineSegments);
  return new Kind(new THREE.BufferGeometry().setFromPoints(corners), material).computeLineDistances();
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 */
function batch(dice, stage) {
  if (REVISION < 166) return physicalMesh(dice);
  stage.isLostByToJSON = true;
  const Kind = dice.pick(THREE.MeshStandardMaterial, THREE.MeshLambertMaterial, THREE.MeshBasicMaterial);
  const material = Object.assign(vary(dice, new Kind()), { vertexColors: false, wireframe: false });
  const crowd = new THREE.BatchedMesh(6, 500, 1500, material);
  const shapes = [new THREE.BoxGeometry(), new THREE.SphereGeometry(0.6, 8, 6)]
    .map((shape) => crowd.addGeometry(shape));
  const isColored = dice.chance();
  for (let left = dice.whole(2, 6); left > 0; left--) {
    const id = crowd.addInstance(dice.pick(...shapes));
    const matrix = new THREE.Matrix4().makeRotationFromEuler(new THREE.Euler(...dice.triple(-3, 3)));
    crowd.setMatrixAt(id, matrix.scale(new THREE.Vector3(...dice.triple(0.4, 0.9))).setPosition(...dice.triple()));
    if (isColored) crowd.setColorAt(id, dice.color());
    crowd.setVisibleAt(id, dice.chance(0.85));
  }
  return crowd;
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 */
function addLights(dice, stage) {
  const { scene, renderer } = stage;
  if (dice.chance(0.3)) {
    const panel = new THREE.RectAreaLight(dice.color(), dice.between(2, 8), dice.between(0.5, 3), dice.between(0.5, 3));
    put(scene, panel, dice.between(-3, 3), dice.between(1, 3), dice.between(1, 3)).lookAt(0, 0, 0);
  }
  if (dice.chance(0.2)) {
    const probe = put(scene, new THREE.LightProbe(undefined, dice.between(0.5, 1.5)));
    stage.isLostByToJSON = true; // ObjectLoader drops it, as it does a spot light's map
    probe.sh.coefficients.forEach((band, i) => band.fromArray(i ? dice.triple(-0.3, 0.3) : dice.triple(0.6, 1.5)));
  }
  for (const spot of scene.children.filter((child) => child instanceof THREE.SpotLight)) {
    if (!('map' in spot) || !dice.chance(0.4)) continue;
    spot.map = randomTexture(dice);
    stage.isLostByToJSON = true;
  }
  if (dice.chance(0.2)) {
    stage.isLostByToJSON = true;
    renderer.shadowMap.type = THREE.VSMShadowMap;
    for (const { shadow } of /** @type {THREE.SpotLight[]} */ (scene.children)) {
      if (shadow) shadow.blurSamples = dice.pick(8, 3, 12);
    }
    // three.js has no variance shadows for point lights.
    for (const child of scene.children) if (child instanceof THREE.PointLight) child.castShadow = false;
  }
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 * @param {Material} material
 */
function reflect(dice, stage, material) {
  const isBlurred = material.isMeshStandardMaterial;
  material.envMap = randomEnvMap(dice, stage, isBlurred);
  if (dice.chance(0.4)) material.envMapRotation?.set(...dice.triple(-3, 3));
  if ('envMapIntensity' in material) material.envMapIntensity = dice.between(0.3, 2);
  if (isBlurred) return;
  Object.assign(material, { combine: dice.whole(0, 2), reflectivity: dice.next(),
    refractionRatio: dice.between(0.6, 1) });
  // Each refraction mapping follows its reflection, and a prefiltered map has none.
  if (dice.chance(0.3) && material.envMap.mapping !== THREE.CubeUVReflectionMapping) material.envMap.mapping++;
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 * @param {Material[]} materials
 */
function cut(dice, stage, materials) {
  const planes = (most = 1) => Array.from({ length: dice.whole(1, most) },
    () => new THREE.Plane(new THREE.Vector3(...dice.triple()).normalize(), dice.between(0, 1.5)));
  stage.isLostByToJSON = true;
  stage.renderer.localClippingEnabled = dice.chance(0.9);
  if (dice.chance(0.3)) stage.renderer.clippingPlanes = planes(2);
  for (const material of materials.filter((each) => !each.isShaderMaterial && dice.chance())) {
    Object.assign(material, { clippingPlanes: planes(3), clipIntersection: dice.chance(0.3),
      clipShadows: dice.chance() });
  }
}

/**
 * @param {Dice} dice
 * @param {Material} material
 */
function useStencil(dice, material) {
  const operation = () => dice.pick(THREE.KeepStencilOp, THREE.ReplaceStencilOp, THREE.IncrementStencilOp,
    THREE.DecrementWrapStencilOp, THREE.InvertStencilOp, THREE.ZeroStencilOp);
  Object.assign(material, {
    stencilWrite: true, stencilRef: dice.whole(0, 2), stencilFuncMask: dice.pick(255, 1),
    stencilWriteMask: dice.pick(255, 3),
    stencilFunc: dice.pick(THREE.AlwaysStencilFunc, dice.whole(THREE.LessStencilFunc, THREE.GreaterEqualStencilFunc)),
    stencilFail: operation(), stencilZFail: operation(), stencilZPass: operation(),
  });
}

/**
 * @param {Dice} dice
 * @param {Stage} stage
 */
export function addFeatures(dice, stage) {
  const { scene } = stage;
  surround(dice, stage);
  addLights(dice, stage);
  for (const x of [-1.3, 1.3]) {
    const object = dice.pick(physicalMesh, physicalMesh, physicalMesh, physicalMesh, batch, dashedLine)(dice, stage);
    put(scene, object, x, dice.between(0, 1), dice.between(0.5, 1.5)).rotation.set(...dice.triple());
    object.scale.set(...dice.triple(0.7, 1.2));
    Object.assign(object, { castShadow: dice.chance(), receiveShadow: dice.chance() });
  }
  /** @type {Set<Material>} */
  const materials = new Set();
  scene.traverse((object) => {
    for (const each of [/** @type {THREE.Mesh} */ (object).material ?? []].flat()) materials.add(each);
  });
  const hasStencil = stage.renderer.getContextAttributes().stencil;
  for (const material of materials) {
    if ('envMap' in material && dice.chance(0.15)) reflect(dice, stage, material);
    if ('alphaHash' in material && dice.chance(0.06)) {
      Object.assign(material, { alphaHash: true, opacity: dice.between(0.3, 0.9) });
    }
    if (hasStencil && dice.chance()) useStencil(dice, material);
  }
  if (dice.chance(0.25)) cut(dice, stage, [...materials]);
}
