/** The lists of geometries, materials, textures, images and skeletons that objects refer to by uuid. */

/** @import { Job, Json } from './types.js' */

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const LISTS = ['geometries', 'materials', 'textures', 'images', 'skeletons'];

/** @returns {Job['library']} */
export function newLibrary() {
  return Object.fromEntries(LISTS.map((list) => [list, {}]));
}

/**
 * Materials are listed as they were created, since three.js sorts opaque draws by that.
 * @param {Job} job
 */
export function listLibrary({ library, materials }) {
  const lists = Object.fromEntries(LISTS.map((list) => [list, Object.values(library[list])]));
  lists.materials = [...materials.keys()].sort((a, b) => a.id - b.id).map(({ uuid }) => library.materials[uuid]);
  for (const item of Object.values(lists).flat()) delete item.metadata;
  return lists;
}

/**
 * A copy with the uuids counted in the order of the tree. They are random, and would make every export differ.
 * @param {Json} data
 * @returns {Json}
 */
export function renumberUuids(data) {
  /** @type {Map<string, string>} */
  const numbers = new Map();
  /** @type {(value: any, key?: string) => any} */
  const copy = (value, key) => {
    if (typeof value === 'string' && key !== 'name' && UUID.test(value)) {
      if (!numbers.has(value)) numbers.set(value, `00000000-0000-4000-8000-${String(numbers.size).padStart(12, '0')}`);
      return numbers.get(value);
    }
    if (Array.isArray(value)) return typeof value[0] === 'number' ? value : value.map((item) => copy(item));
    if (!value || typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copy(member, name)]));
  };
  const { object, ...rest } = copy(data);
  return { ...rest, object };
}
