/** Saves a ShaderMaterial's uniform groups as plain uniforms, which lookmeter can set and name. */
import { numbersIn, saveUniform } from './uniform.js';

/** @import { Job, Json, Material } from './types.js' */

const BLOCK = /(?:layout\s*\(\s*std140\s*\)\s*)?\buniform\s+(\w+)\s*\{([^}]*)\}\s*(\w*)\s*;/g;
const MEMBER = /^(?:\w+p\s+)?(float|vec([234])|mat([34]))\s+(\w+)\s*(\[\s*\w+\s*\])?$/;

/**
 * A group's values have no names, and fill its block in order.
 * @param {string} body of the block
 * @param {Json | undefined} group
 * @returns {{text: string, name: string, value: unknown}[] | undefined} nothing unless each has a value of its size
 */
function pairMembers(body, group) {
  const texts = body.replace(/\/\/.*|\/\*[^]*?\*\//g, '').split(';').map((text) => text.trim()).filter(Boolean);
  if (texts.length !== group?.uniforms.length) return undefined;
  const members = [];
  for (const [index, text] of texts.entries()) {
    const [, type, length, side, name, brackets] = MEMBER.exec(text) ?? [];
    const given = group.uniforms[index], size = side ? Number(side) ** 2 : Number(length ?? 1);
    const values = [given].flat().map((uniform) => uniform.value);
    const fits = values.every((value) => numbersIn(value)?.length === size);
    if (!type || !fits || Array.isArray(given) !== Boolean(brackets)) return undefined;
    members.push({ text, name, value: brackets ? values : values[0] });
  }
  return members;
}

/**
 * @param {Job} job
 * @param {Material} material
 * @param {Json} saved whose shaders are rewritten, line for line
 * @param {string[]} lost
 * @returns {boolean} whether every block could be
 */
export function saveUniformGroups(job, material, saved, lost) {
  let isWhole = true;
  /** @type {(block: string, ...parts: string[]) => string} */
  const rewrite = (block, blockName, body, instance) => {
    const group = material.uniformsGroups.find((/** @type {Json} */ { name }) => name === blockName);
    const members = pairMembers(body, group);
    isWhole &&= Boolean(members);
    if (!members) return block;
    for (const { name, value } of members) {
      saveUniform(job, saved.uniforms, instance ? `${instance}.${name}` : name, value, lost);
    }
    const declared = members.map(({ text }) => `${instance ? '' : 'uniform '}${text};`).join(' ');
    const breaks = block.replace(/[^\n]/g, '');
    return (instance ? `struct ${blockName} { ${declared} }; uniform ${blockName} ${instance};` : declared) + breaks;
  };
  for (const stage of ['vertexShader', 'fragmentShader']) saved[stage] = saved[stage].replace(BLOCK, rewrite);
  return isWhole;
}
