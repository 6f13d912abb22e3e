/** Names from Babylon.js. */
import { nameDrawsOf, withoutAddress } from './current.js';

/** @import { Engine, Names } from './current.js' */

// A bundle of Babylon.js announces nothing and sets no global. But each Scene assigns this property as it is made.
const SCENE_PROPERTY = 'onBeforeActiveMeshesEvaluationObservable';
/** @type {WeakSet<object>} */
const wrapped = new WeakSet();

/** @param {any} node */
function typeOf(node) {
  const kind = node.getClassName();
  if (/Light$/.test(kind)) return 'light';
  if (/Lines/.test(kind)) return 'line';
  if (node.getTotalVertices?.() > 0) return 'mesh';
  return /Camera$/.test(kind) ? 'object' : 'group';
}

/** @type {Engine} */
const engine = {
  name: 'Babylon.js',
  version: '',
  childrenOf: (node) => node.rootNodes ?? node.getChildren(),
  describe: (node) => (node.rootNodes ? { name: '', type: 'object', hidden: false } : {
    name: withoutAddress(node.name), type: typeOf(node), hidden: !node.isEnabled(false) || node.isVisible === false,
  }),
};

/**
 * @param {any} mesh
 * @param {any[]} given the arguments of its `_draw`
 * @returns {Names}
 */
function namesOf(mesh, [part, , instances]) {
  const scene = mesh.getScene(), renderer = scene.getEngine(), material = part.getMaterial();
  const kind = material?.getClassName() ?? '', { minimum, maximum } = mesh.getBoundingInfo().boundingBox;
  const target = renderer._currentRenderTarget;
  const isShadow = target && scene.lights.some((/** @type {any} */ light) =>
    light.getShadowGenerator()?.getShadowMap()?.renderTarget === target);
  engine.version ||= `${renderer.constructor.Version ?? ''}`;
  return {
    engine, scene, node: mesh, isPost: false, pass: isShadow ? 'shadow' : undefined,
    world: [...mesh.getWorldMatrix().m], bounds: instances ? undefined : [...minimum.asArray(), ...maximum.asArray()],
    material: material && {
      owner: material, name: withoutAddress(material.name), values: {},
      type: /^PBR/.test(kind) ? 'standard' : kind === 'StandardMaterial' ? 'phong' : 'shader',
    },
  };
}

/** @param {any} scene */
function wrapMeshes(scene) {
  for (const mesh of scene.meshes) {
    for (let at = Object.getPrototypeOf(mesh); at && !wrapped.has(at); at = Object.getPrototypeOf(at)) {
      wrapped.add(at);
      if (Object.hasOwn(at, '_draw')) nameDrawsOf(at, '_draw', (_, given, self) => namesOf(self, given));
    }
  }
}

export function watchBabylon() {
  Object.defineProperty(Object.prototype, SCENE_PROPERTY, {
    configurable: true,
    set(value) {
      Object.defineProperty(this, SCENE_PROPERTY, { value, writable: true, enumerable: true, configurable: true });
      value?.add?.(() => wrapMeshes(this));
    },
  });
}
