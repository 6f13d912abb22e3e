/** The table of objects: the app's scene graphs, and stand-ins for what is in none. */
import { commandsBehind } from '../history.js';
import { toJson } from '../tables.js';

/** @import { Write } from '../history.js' */
/** @import { Table } from '../tables.js' */
/** @import { Description, Engine, Names } from './current.js' */

/** @typedef {Description & {parent: object | undefined, position: number, culled?: number[]}} Node */
/** @typedef {Map<object, Map<object, Node>>} Trees the nodes of each scene, with parents before their children */

/**
 * @param {Engine} engine
 * @param {object} root
 */
function snapshotTree(engine, root) {
  /** @type {Map<object, Node>} */
  const nodes = new Map();
  /** @type {(node: object, parent: object | undefined, position: number) => void} */
  const visit = (node, parent, position) => {
    if (nodes.has(node)) return;
    nodes.set(node, { ...engine.describe(node), parent, position });
    engine.childrenOf(node).forEach((child, i) => visit(child, node, i));
  };
  visit(root, undefined, 0);
  return nodes;
}

/**
 * Notes what was wrongly culled from the last view that a scene was drawn with.
 * @param {Map<object, Node>} nodes
 * @param {Names[]} draws the scene's own
 */
function noteCulled(nodes, draws) {
  const { engine, scene, view } = draws[draws.length - 1];
  const drawn = new Set(draws.filter((names) => names.view === view).map(({ node }) => node));
  try {
    for (const [node, culled] of (view && engine.findCulled?.(scene, view, drawn)) ?? []) {
      Object.assign(nodes.get(node) ?? {}, { culled });
    }
  } catch {
    // A release that is laid out differently is still recorded.
  }
}

/**
 * The scenes behind a picture, as they are now.
 * @param {Write | undefined} last
 */
export function snapshotTrees(last) {
  /** @type {Trees} */
  const trees = new Map();
  /** @type {Names[]} */
  const draws = [...commandsBehind([last])].map(({ data }) => data.names).filter((names) => names?.scene);
  for (const { engine, scene } of draws) {
    if (!scene || trees.has(scene)) continue;
    const nodes = snapshotTree(engine, scene), own = draws.filter((names) => names.scene === scene && !names.pass);
    if (own.length > 0) noteCulled(nodes, own);
    trees.set(scene, nodes);
  }
  return trees;
}

export class Objects {
  /** @type {Map<unknown, {position: number, label: string}>} */
  #known = new Map();
  #sceneCount = 0;

  /**
   * @param {{objects: Table, values: Table}} tables
   * @param {Trees[]} trees for each moment
   */
  constructor({ objects, values }, trees) {
    this.table = objects;
    this.values = values;
    this.trees = trees;
    this.#add(this, { name: '', label: 'the scene', type: 'object', parent: null });
  }

  /**
   * @param {unknown} key
   * @param {{name: string, label: string, type: string, parent: number | null} & Record<string, unknown>} entry
   * @returns {number}
   */
  #add(key, entry) {
    const position = this.table.texts.push(toJson(entry)) - 1;
    this.#known.set(key, { position, label: entry.label });
    return position;
  }

  /**
   * Its matrix at each moment, until it stops moving.
   * @param {object} scene
   * @param {object} node
   */
  #matricesOf(scene, node) {
    const matrices = this.trees.map((trees) => trees.get(scene)?.get(node)?.matrix)
      .map((matrix) => (matrix ? this.values.addNumbers(matrix) : null));
    while (matrices.length > 1 && matrices.at(-1) === matrices.at(-2)) matrices.pop();
    return matrices.some((matrix) => matrix !== null) ? matrices : undefined;
  }

  /**
   * Lists all of a scene. The first one's children are the root's, and each later scene is a group.
   * @param {any} scene
   */
  addScene(scene) {
    if (this.#known.has(scene)) return;
    const versions = this.trees.flatMap((trees) => trees.get(scene) ?? []), number = ++this.#sceneCount;
    const everyVersion = versions.flatMap((nodes) => [...nodes]);
    for (const [node, { name, type, parent, position, castShadow, renderOrder }] of everyVersion) {
      if (this.#known.has(node)) continue;
      const isRoot = !parent && (type === 'object' || type === 'group'), above = this.#known.get(parent);
      if (isRoot && number === 1) this.#known.set(node, { position: 0, label: '' });
      else {
        const place = isRoot ? `scene ${number}` : `${type} ${position + 1}${above?.label ? ` of ${above.label}` : ''}`;
        const hidden = versions.every((nodes) => nodes.get(node)?.hidden ?? true) || undefined;
        const label = name || (parent || number === 1 || isRoot ? place : `${type} of scene ${number}`);
        const culled = this.trees.map((trees) => trees.get(scene)?.get(node)?.culled);
        this.#add(node, {
          name, label, type: isRoot ? 'group' : type, parent: above?.position ?? 0, hidden, castShadow, renderOrder,
          matrices: this.#matricesOf(scene, node),
          culled: culled.some(Boolean) ? culled.map((points) => (points ? this.values.addNumbers(points) : null))
            : undefined,
        });
      }
    }
  }

  /** @param {unknown} node */
  find(node) {
    return this.#known.get(node)?.position;
  }

  /**
   * @param {unknown} key a node, or anything else that a stand-in is known by
   * @param {() => {name?: string, label: string, type: string}} standIn for what is in no scene that has been added
   */
  positionOf(key, standIn) {
    return this.#known.get(key)?.position ?? this.#add(key, { name: '', ...standIn(), parent: 0 });
  }
}
