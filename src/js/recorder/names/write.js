/** Gives each draw its object, material, view and pass, and fills their tables. */
import { GL } from '../gl.js';
import { toJson } from '../tables.js';
import { describeMaterial } from './materials.js';
import { Objects } from './objects.js';
import { namePasses, shaderNameOf } from './passes.js';
import { findLightUniforms } from './views.js';

/** @import { Draw } from '../draws.js' */
/** @import { Command } from '../history.js' */
/** @import { Table } from '../tables.js' */
/** @import { Moment } from '../write.js' */
/** @import { Engine } from './current.js' */
/** @import { Material } from './materials.js' */
/** @import { View } from './views.js' */

/** @typedef {Record<'values' | 'objects' | 'materials' | 'views', Table>} Tables */

/**
 * The number of a key, from 1, in the order in which keys are first seen.
 * @param {Map<unknown, number>} numbers
 * @param {unknown} key
 */
function numberOf(numbers, key) {
  if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
  return /** @type {number} */ (numbers.get(key));
}

/**
 * @param {Draw[]} draws
 * @param {'material' | 'view'} key
 */
function groupBy(draws, key) {
  /** @type {Map<unknown, Draw[]>} */
  const groups = new Map();
  for (const draw of draws) {
    const group = groups.get(draw.names?.[key]) ?? [];
    groups.set(draw.names?.[key], group);
    group.push(draw);
  }
  return groups;
}

class Namer {
  /** @type {Map<unknown, number>} */
  #owners = new Map();
  /** @type {Map<unknown, number>} */
  #geometries = new Map();
  /** @type {Map<unknown, number>} */
  #strays = new Map();
  /** @type {Map<string, number>} how often a geometry has been drawn into a target in a frame */
  #repeats = new Map();

  /**
   * @param {Tables} tables
   * @param {Objects} objects
   * @param {Draw[]} draws
   */
  constructor(tables, objects, draws) {
    this.tables = tables;
    this.objects = objects;
    this.byMaterial = groupBy(draws, 'material');
    this.byView = groupBy(draws, 'view');
  }

  /** @type {(engine: Engine, node: object, label?: string) => number} */
  node(engine, node, label) {
    return this.objects.positionOf(node, () => {
      const { name, type } = engine.describe(node);
      return label ? { label, type } : { name, type, label: name || `removed ${type} ${numberOf(this.#strays, node)}` };
    });
  }

  /**
   * A draw that no engine has named is known by its vertex buffer, and by how often that has been drawn before it.
   * @param {Command} command
   */
  unnamed({ frame, data }) {
    const { mode, geometry, program, target } = /** @type {Draw} */ (data);
    const number = numberOf(this.#geometries, geometry.source || program);
    const key = `${frame} ${target.signature} ${number}`, count = (this.#repeats.get(key) ?? 0) + 1;
    this.#repeats.set(key, count);
    const type = mode === GL.POINTS ? 'points' : mode < GL.TRIANGLES ? 'line' : 'mesh';
    const label = count === 1 ? `geometry ${number}` : `draw ${count} of geometry ${number}`;
    return this.objects.positionOf(label, () => ({ label, type }));
  }

  /** @param {Draw} draw */
  material(draw) {
    const { materials } = this.tables;
    /** @type {Material} */
    const material = draw.names?.material
      ?? { owner: draw.program, name: shaderNameOf(draw), type: 'shader', values: {} };
    return materials.once(draw.names?.material ?? draw.program, () => {
      const text = toJson(describeMaterial(material, this.byMaterial.get(material) ?? []));
      return materials.addText(text, `${numberOf(this.#owners, material.owner)} ${text}`);
    });
  }

  /** @type {(engine: Engine, view: View) => number} */
  view(engine, view) {
    const { views, values } = this.tables;
    return views.once(view, () => {
      const uniforms = findLightUniforms(view, this.byView.get(view) ?? []);
      const lights = view.lights.map(({ node, type, world, color, groundColor, intensity, shape }, i) => ({
        object: this.node(engine, node), type, world: values.addNumbers(world), color, groundColor, intensity,
        ...shape, ...uniforms[i],
      }));
      return views.add({
        world: values.addNumbers(view.world), projection: values.addNumbers(view.projection), ...view.settings, lights,
        object: this.objects.find(view.camera), shadowOf: view.shadowOf && this.node(engine, view.shadowOf),
      });
    });
  }

  /**
   * @param {Command} command
   * @param {{pass: string, isPost: boolean}} role
   */
  draw(command, { pass, isPost }) {
    const { names } = /** @type {Draw} */ (command.data), { values } = this.tables;
    const material = this.material(command.data);
    if (isPost || (names?.pass && !names.node)) {
      return { pass, material, object: this.objects.positionOf(pass, () => ({ label: pass, type: 'object' })) };
    }
    if (!names?.node) return { pass, material, object: this.unnamed(command) };
    const { engine, node, label, view, world, bounds } = names;
    return {
      pass, material, object: this.node(engine, node, label), view: view && this.view(engine, view),
      world: world && values.addNumbers(world), bounds: bounds && values.addNumbers(bounds),
    };
  }
}

/**
 * @param {Command[]} commands
 * @param {Moment[]} moments
 * @param {Tables} tables
 */
export function nameDraws(commands, moments, tables) {
  const roles = [...namePasses(commands, moments)];
  /** @type {Draw[]} */
  const draws = roles.map(([{ data }]) => data);
  const objects = new Objects(tables, moments.map(({ trees }) => trees));
  const inScenes = roles.filter(([{ data }, { isPost }]) => data.names?.scene && !isPost);
  for (const [{ data }] of [...inScenes.filter(([, { pass }]) => pass === 'main'), ...inScenes]) {
    objects.addScene(data.names.scene);
  }
  const namer = new Namer(tables, objects, draws);
  const engine = draws.find(({ names }) => names)?.names?.engine;
  return {
    engine: engine && { name: engine.name, version: engine.version },
    names: new Map(roles.map(([command, role]) => [command, namer.draw(command, role)])),
  };
}
