/** Names passes and their uniforms. Bundles are minified, so a class's name is of no use. */

/** @import { Json, WatchedPass } from './types.js' */

/**
 * `VignetteShader` is `vignette`, as in a recording.
 * @param {string} name
 */
const wordsOf = (name) => name.replace(/^unspecified$|(Shader|Material|Pass|Effect)$/, '')
  .replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[\W_]+/g, ' ').trim().toLowerCase();

/** @param {WatchedPass} watched */
export function nameOfPass({ pass, draws }) {
  const effects = /** @type {Json[]} */ (pass.effects ?? []).map((effect) => wordsOf(effect.name ?? ''));
  if (effects.includes('bloom') || draws.some(({ values }) => 'bloomStrength' in values)) return 'bloom';
  if (effects.length > 0) return (effects.length === 1 && effects[0]) || 'effects';
  if (draws.some(({ values }) => 'tSearch' in values)) return 'smaa';
  return wordsOf(draws.at(-1)?.material?.name ?? '') || 'shader';
}

/**
 * The postprocessing package merges effects into one shader, where a bloom's `intensity` becomes `e0Intensity`.
 * @param {Json} pass
 * @param {Json} material
 * @returns {(glsl: string) => string} which calls it `bloomIntensity`
 */
export function renamerOf(pass, material) {
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const [name, uniform] of Object.entries(material.uniforms ?? {})) {
    const effect = /** @type {Json[]} */ (pass.effects ?? []).find(({ uniforms, blendMode }) =>
      blendMode?.opacity === uniform || [...uniforms?.values() ?? []].includes(uniform));
    const prefix = wordsOf(effect?.name ?? '').replace(/ (.)/g, (_, letter) => letter.toUpperCase());
    const better = name.replace(/^e\d+/, prefix);
    const isTaken = `${material.vertexShader}${material.fragmentShader}`.includes(better)
      || [...names.values()].includes(better);
    if (/^[a-z]/.test(prefix) && !isTaken) names.set(name, better);
  }
  return (glsl) => glsl.replace(/\be\d+\w+/g, (word) => names.get(word) ?? word);
}
