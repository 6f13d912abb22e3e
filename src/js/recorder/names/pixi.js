/** Names from PixiJS 8, whose renderers announce themselves to its developer tools. */
import { nameDrawsOf, withoutAddress } from './current.js';

/** @import { Engine } from './current.js' */

// The labels that it gives to what the app has not named.
const DEFAULT_LABELS = ['Sprite', 'Graphics', 'TilingSprite', 'NineSliceSprite', 'ParticleContainer'];

/** @type {Engine} */
const engine = {
  name: 'PixiJS',
  version: '',
  childrenOf: (node) => node.children ?? [],
  describe: (node) => ({
    name: DEFAULT_LABELS.includes(node.label) ? '' : withoutAddress(node.label), hidden: !node.visible,
    type: !node.renderPipeId ? 'group' : /sprite|text/i.test(node.renderPipeId) ? 'sprite' : 'mesh',
  }),
};

/** @param {any} renderer */
function watchRenderer(renderer) {
  const pipes = renderer.renderPipes, { batch } = pipes;
  /** @type {object | undefined} */
  let scene;
  renderer.runners.prerender.add({ prerender: (/** @type {any} */ options) => (scene = options?.container) });
  for (const name of ['graphics', 'mesh', 'tilingSprite', 'particle']) {
    nameDrawsOf(pipes[name], 'execute', (_, [drawn]) => ({ engine, scene, node: drawn.mesh ?? drawn, isPost: false }));
  }

  // A batch does not know its elements, but each element knows its batch once that has been built.
  /** @type {any[]} */
  let added = [];
  /** @type {WeakMap<object, {node: object, first: number, count: number}[]>} */
  const partsOf = new WeakMap();
  const { addToBatch, buildEnd } = batch;
  batch.addToBatch = function (/** @type {any[]} */ ...given) {
    added.push(given[0]);
    return addToBatch.apply(this, given);
  };
  batch.buildEnd = function (/** @type {any[]} */ ...given) {
    buildEnd.apply(this, given);
    const built = added.filter((element) => element._batch && element.renderable);
    for (const element of built) partsOf.set(element._batch, []);
    for (const { _batch, renderable: node, _indexStart: first, indexSize: count } of built) {
      const parts = partsOf.get(_batch) ?? [], last = parts[parts.length - 1];
      if (last?.node === node && last.first + last.count === first) last.count += count;
      else parts.push({ node, first, count });
    }
    added = [];
  };
  nameDrawsOf(batch, 'execute', (_, [drawn]) => ({ engine, scene, parts: partsOf.get(drawn), isPost: false }));
}

export function watchPixi() {
  const hooks = /** @type {any} */ (window);
  hooks.__PIXI_RENDERER_INIT__ ??= (/** @type {any} */ renderer, /** @type {string} */ version) => {
    engine.version = version ?? '';
    if (renderer.renderPipes?.batch && renderer.runners?.prerender) watchRenderer(renderer);
  };
}
