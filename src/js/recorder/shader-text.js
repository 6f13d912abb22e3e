/** A shader's text as the file has it. */
import { withoutAddress } from './names/current.js';
import { withZeroedVariables } from './zeroed.js';

/** @import { Link } from './programs.js' */

/**
 * Comments and the names that engines define may hold addresses and local paths, and change no pixel.
 * @param {string} source
 */
export function cleanShader(source) {
  const text = source.replace(/\r\n?/g, '\n');
  // Only GLSL ES 3.00 continues a comment after a backslash.
  const comments = /^\s*#\s*version\s+300/.test(text) ? /\/\/(?:\\\n|[^\n])*|\/\*.*?\*\//gs
    : /\/\/[^\n]*|\/\*.*?\*\//gs;
  return text.replace(comments, ' ').replace(/^([ \t]*#define SHADER_NAME[ \t]+(?:vertex:|fragment:)?)(.*)$/gm,
    (_, start, name) => start + withoutAddress(name.trim()).replace(/[^ -~]/g, '_'));
}

/**
 * A translation with the app's own names again. It puts _b before those of blocks, and _u before the rest.
 * @param {string} translated
 * @param {string} source
 */
function restoreNames(translated, source) {
  const taken = new Set(translated.match(/(?<=\b_[ub])\w+/g));
  const drawId = /^uniform (?:\w+ )?int angle_DrawID;\n/m;
  // It raises the version for some extensions, which Mesa has in 3.00 too.
  const text = translated.replace(/^#version 310 es/, '#version 300 es')
    .replace(drawId, '#extension GL_ANGLE_multi_draw : require\n')
    .replace(/\b(?:_[ub](\w+)|angle_DrawID|initGlobals|s[0-9a-f]{3,})\b/g, (word, own) =>
      own ?? (word === 'angle_DrawID' ? 'gl_DrawID' : taken.has(word) ? `${word}_browser` : word));
  // An engine's switches say what the shader does, and the translation has none.
  const switches = new Set(source.match(/#define (?:[A-Z_\d]+[ \t]*|SHADER_NAME .*)$/gm));
  return text + [...switches].map((line) => `// ${line.trim()}\n`).join('');
}

/**
 * WebGL promises more than GLSL: variables start at zero, indices are clamped, and only WebGL's extensions are defined.
 * The browser keeps those promises by rewriting each shader, so its rewriting is what is recorded. The app's own text,
 * with zeros added, is used where that is not GLSL ES, or has inputs that cannot be matched with the app's.
 * @param {Link} link
 * @param {string[]} translations of the vertex and the fragment shader
 * @returns {string[]} the same two
 */
export function recordedShaders(link, translations) {
  const sources = [link.vertex, link.fragment];
  const texts = translations.map((text, i) => restoreNames(text, sources[i]));
  const words = new Set(texts.join().match(/\w+/g));
  const inputs = [...Object.keys(link.attributes), ...link.uniforms.map(([name]) => name),
    ...link.blocks.map(({ name }) => name)];
  const isUsable = texts.every((text) => /^(?!#version (?!100|300 es)).*\bvoid main\(/s.test(text)) &&
    inputs.every((name) => name.match(/[a-z_]\w*/gi)?.every((word) => words.has(word))) &&
    !translations.some((text) => /\b(angle_(?!DrawID)|ANGLE)\w/.test(text));
  return isUsable ? texts : sources.map(withZeroedVariables);
}
