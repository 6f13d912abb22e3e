/** Names from three.js, whose renderers announce themselves to its developer tools. */
import { findCulled } from './culled.js';
import { nameDrawsOf, withoutAddress } from './current.js';
import { snapshotMaterial, texturesOf } from './materials.js';
import { snapshotView } from './views.js';

/** @import { Context } from '../context.js' */
/** @import { Engine, Names } from './current.js' */
/** @import { Material } from './materials.js' */
/** @import { View } from './views.js' */

/**
 * One call of a renderer's `render`.
 * @typedef {object} Render
 * @property {any} scene
 * @property {any} target the render target at its start
 * @property {Map<object, View>} views by camera
 * @property {Map<object, Material>} materials
 */

const CUBE_UV_MAPPINGS = [306, 307];
const TYPES = [['isLight', 'light'], ['isSprite', 'sprite'], ['isPoints', 'points'], ['isLine', 'line'],
  ['isMesh', 'mesh'], ['isGroup', 'group']];

/** @type {Engine} */
const engine = {
  name: 'three.js',
  version: '',
  findCulled,
  childrenOf: (node) => node.children,
  describe: (node) => ({
    name: withoutAddress(node.name), type: TYPES.find(([flag]) => node[flag])?.[1] ?? 'object',
    hidden: !node.visible || node.material?.visible === false, matrix: [...node.matrix.elements],
    castShadow: node.castShadow || undefined, renderOrder: node.renderOrder || undefined,
  }),
};

/** @type {WeakMap<object, {version: number, bounds: number[] | undefined}>} by the attribute of positions */
const knownBounds = new WeakMap();

/**
 * Measured here, since computeBoundingBox would change what the app's own raycasts do.
 * @param {any} object
 * @param {any} geometry
 */
function boundsOf(object, geometry) {
  const position = geometry?.attributes?.position;
  const isMoved = object.isBatchedMesh || geometry?.isInstancedBufferGeometry;
  if (!position?.getX || position.itemSize < 3 || isMoved) return undefined;
  const version = (position.data ?? position).version, known = knownBounds.get(position);
  if (known?.version === version) return known?.bounds;
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let i = 0; position.array && i < position.count; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = axis === 0 ? position.getX(i) : axis === 1 ? position.getY(i) : position.getZ(i);
      if (value < box[axis]) box[axis] = value;
      if (value > box[axis + 3]) box[axis + 3] = value;
    }
  }
  const bounds = box.every(Number.isFinite) ? box : undefined;
  knownBounds.set(position, { version, bounds });
  return bounds;
}

/**
 * @param {any} renderer
 * @param {Context} context
 * @param {any} texture
 */
function nameTexture(renderer, context, texture) {
  const name = withoutAddress(texture?.name);
  if (!name) return;
  const handle = renderer.properties?.get(texture).__webglTexture ?? renderer.backend?.get(texture).textureGPU;
  const storage = context.records.get(handle)?.levels.get(0);
  if (storage) storage.name = name;
}

/**
 * @param {any} renderer
 * @param {Render} render
 * @param {{scene: any, material: any}} drawn
 * @returns {string | undefined} the pass, if it is one of the renderer's own
 */
function passOf(renderer, render, { scene, material }) {
  const target = renderer.getRenderTarget();
  if (material.isShadowPassMaterial || material.isShadowNodeMaterial || /^VSM/.test(material.name)) return 'shadow';
  if (scene === null && target !== render.target) return 'shadow';
  const isCube = target?.isWebGLCubeRenderTarget || target?.isCubeRenderTarget;
  if (isCube || CUBE_UV_MAPPINGS.includes(target?.texture?.mapping)) return 'environment';
  if (renderer.properties && target !== render.target && target?.texture?.generateMipmaps) return 'transmission';
  if (scene?.overrideMaterial?.isMeshNormalMaterial) return 'normals';
  return scene?.overrideMaterial?.isMeshDepthMaterial ? 'depth' : undefined;
}

/**
 * Whether this is a quad that is rendered by itself, with a camera that only frames it.
 * @param {any} root
 * @param {{camera: any, object: any, geometry: any}} drawn
 */
function isScreenQuad(root, { camera, object, geometry }) {
  const isAlone = root === object || (root.children.includes(object) && !root.children.some(
    (/** @type {any} */ other) => other !== object && !other.isCamera));
  const count = geometry.index?.count ?? geometry.attributes.position?.count;
  return isAlone && object.isMesh && count <= 6 && !camera.isPerspectiveCamera;
}

/**
 * @param {any} renderer
 * @param {Context} context
 * @param {Render} render
 * @param {{camera: any, scene: any, geometry: any, material: any, object: any}} drawn
 * @returns {Names}
 */
function namesOf(renderer, context, render, drawn) {
  const { camera, geometry, material, object } = drawn, { scene, views, materials } = render;
  const pass = passOf(renderer, render, drawn);
  if (!materials.has(material)) {
    for (const texture of [...texturesOf(material), renderer.getRenderTarget()?.texture]) {
      nameTexture(renderer, context, texture);
    }
  }
  // One material may be drawn with other values for each object.
  const snapshot = snapshotMaterial(material, materials.get(material));
  materials.set(material, snapshot);
  const isPost = isScreenQuad(scene, drawn);
  const isEngines = object !== scene && !object.parent;
  if ((pass === 'environment' && !renderer.getRenderTarget().isWebGLCubeRenderTarget)
    || (pass && isEngines && pass !== 'transmission')) {
    return { engine, pass, material: snapshot };
  }
  if (!views.has(camera)) views.set(camera, snapshotView(renderer, scene, camera, pass !== 'shadow'));
  // three.js turns tone mapping off for the transmission pass, which has the same camera and comes first.
  const view = views.get(camera);
  if (view && !pass) view.settings.toneMapping = renderer.toneMapping;
  return {
    engine, scene, node: object, label: isEngines ? 'background' : undefined, material: snapshot, pass, isPost,
    view, world: [...object.matrixWorld.elements], bounds: boundsOf(object, geometry),
  };
}

/** @param {any} renderer */
function watchRenderer(renderer) {
  /** @type {Render[]} */
  const renders = [];
  // WebGPURenderer draws its output pass without going through `render`.
  const entry = renderer._renderScene ? '_renderScene' : 'render', render = renderer[entry];
  renderer[entry] = function (/** @type {any[]} */ ...given) {
    renders.push({ scene: given[0], target: renderer.getRenderTarget(), views: new Map(), materials: new Map() });
    try {
      return render.apply(this, given);
    } finally {
      renders.pop();
    }
  };
  /** @type {(context: Context, drawn: any) => Names} */
  const describe = (context, drawn) => namesOf(renderer, context, renders[renders.length - 1], drawn);
  nameDrawsOf(renderer, 'renderBufferDirect', (context, [camera, scene, geometry, material, object]) =>
    describe(context, { camera, scene, geometry, material, object }));
  // Its back end is replaced when it finds that there is no WebGPU.
  let { backend } = renderer;
  if (!backend) return;
  const watchBackend = () => nameDrawsOf(backend, 'draw', (context, [drawn]) => describe(context, drawn));
  watchBackend();
  Object.defineProperty(renderer, 'backend', {
    get: () => backend,
    set(value) {
      backend = value;
      watchBackend();
    },
  });
}

export function watchThree() {
  /** @type {EventTarget} */
  const tools = (/** @type {any} */ (window).__THREE_DEVTOOLS__ ??= new EventTarget());
  tools.addEventListener('register', (/** @type {any} */ { detail }) =>
    (engine.version ||= `${detail?.revision ?? ''}`));
  tools.addEventListener('observe', (/** @type {any} */ { detail }) => {
    if (detail?.render && detail.getRenderTarget) watchRenderer(detail);
  });
}
