/** Says what each draw is for, from what the engine has said and from where its pixels go. */
import { isQuad } from '../draws.js';
import { DEPTH_FORMATS } from '../formats.js';
import { commandsBehind } from '../history.js';

/** @import { Draw } from '../draws.js' */
/** @import { Command } from '../history.js' */
/** @import { Moment } from '../write.js' */

/**
 * Bundles are minified, so a pass is known by the names of its material, its shader, its target and its uniforms.
 * @type {[RegExp, string][]} the first that matches
 */
const KNOWN_PASSES = [
  [/OutputShader|outputColorTransform|RenderPipeline|PostProcessing|imageProcessing|GammaCorrection/i, 'output'],
  [/bloom|luminosityThreshold|gaussianCoefficients|extractHighlights|(Down|Up)sampling\.Mipmap/i, 'bloom'],
  [/\bLuminanceMaterial\b.* threshold\b/, 'bloom'],
  [/smaa|\btSearch\b|EdgeDetectionMaterial/i, 'smaa'], [/fxaa/i, 'fxaa'],
  [/[sg]s?ao(?![a-z])|GTAO|SSAO|SAO|N8AO|kernelRadius/, 'ambient occlusion'],
  [/bokeh|CircleOfConfusion|depthOfField|\bmaxblur\b/i, 'depth of field'],
  [/outline|\bedgeStrength\b/i, 'outline'], [/afterimage|\btOld\b/i, 'afterimage'], [/god.?rays/i, 'god rays'],
];
// Passes that several effects share. After a bloom's own passes they are that bloom's too.
const SHARED = /^(|copy|effect|blur|kernel blur|.* blur|pass)$/;

/**
 * The name that three.js, Babylon.js and PixiJS define in a shader.
 * @param {Draw} draw
 */
export const shaderNameOf = ({ program }) =>
  /^#define SHADER_NAME[ \t]+(?:fragment:)?([\w .-]*)$/m.exec(program.fragment)?.[1].trim() ?? '';

/**
 * `VignetteShader` is `vignette`.
 * @param {string} name
 */
const wordsOf = (name) => name.replace(/^(Raw)?ShaderMaterial$|^Mesh\w+Material$|^NodeMaterial$/, '')
  .replace(/(-(horizontal|vertical))?(-pass)?(-filter)?-fragment(-\d+)?$|(Shader|Material|Pass)$/, '')
  .replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[\W_]+/g, ' ').trim().toLowerCase();

/**
 * Whether a draw turns pictures that were drawn earlier into another.
 * @param {Command} command
 * @param {Set<Command>} alone the draws that have their target to themselves
 */
function isPost(command, alone) {
  /** @type {Draw} */
  const draw = command.data;
  const { names, textures, state, target } = draw;
  const isScreen = names?.isPost ?? (isQuad(draw) && (!state.entry.depth || !target.depth || alone.has(command)));
  return isScreen && textures.some(([, { storage, sampler }]) => storage.isRendered && !sampler.compare);
}

/** @param {Command} command */
const imageKeyOf = ({ data: { target } }) => (target.color.find(Boolean) ?? target.depth ?? target.stencil).storage;

/** @param {Command[]} draws */
function findAlone(draws) {
  const keyOf = (/** @type {Command} */ command) => `${command.frame} ${imageKeyOf(command).id}`;
  const crowded = new Set(draws.filter(({ data }) => !isQuad(data)).map(keyOf));
  return new Set(draws.filter((command) => !crowded.has(keyOf(command))));
}

/**
 * @param {Command} command
 * @param {Set<Command>} blooms the draws that are a bloom's by their own names, and the shared passes between them
 */
function postName(command, blooms) {
  /** @type {Draw} */
  const draw = command.data;
  const name = draw.names?.material?.name || shaderNameOf(draw);
  const clues = [name, imageKeyOf(command).name, ...draw.program.uniforms.map(([uniform]) => uniform)].join(' ');
  const known = KNOWN_PASSES.find(([pattern]) => pattern.test(clues))?.[1], words = wordsOf(name);
  if (known === 'bloom') blooms.add(command);
  if (known) return known;
  if (!SHARED.test(words) || !command.reads.some((write) => blooms.has(write.command))) return words;
  // What adds the glow to the picture is the last of them.
  if (draw.textures.length === 1 && !draw.state.entry.blend) blooms.add(command);
  return 'bloom';
}

/**
 * @param {Command[]} commands
 * @param {Moment[]} moments
 * @returns {Map<Command, {pass: string, isPost: boolean}>} for each draw
 */
export function namePasses(commands, moments) {
  const draws = commands.filter(({ op }) => op === 'draw'), alone = findAlone(draws);
  const posts = new Set(draws.filter((command) => isPost(command, alone)));
  // What a scene's own materials sample, such as a mirror's picture, is not the scene that the picture shows.
  const shown = new Set(commandsBehind(moments.map(({ last }) => last), (one) => one.op !== 'draw' || posts.has(one)));
  const compared = new Set(draws.flatMap(({ data }) => /** @type {Draw} */ (data).textures
    .flatMap(([, { storage, sampler }]) => (sampler.compare && DEPTH_FORMATS.has(storage.format) ? [storage] : []))));
  /** @type {Set<Command>} */
  const blooms = new Set();
  /** @type {Map<unknown, string>} */
  const numbered = new Map();
  const numberFor = (/** @type {unknown} */ key) =>
    numbered.get(key) ?? /** @type {string} */ (numbered.set(key, `pass ${numbered.size + 1}`).get(key));

  /** @param {Command} command */
  function passOf(command) {
    const { names, program, target } = /** @type {Draw} */ (command.data);
    if (names?.pass) return names.pass;
    if (posts.has(command)) return postName(command, blooms) || numberFor(names?.material?.owner ?? program);
    if (shown.has(command)) return 'main';
    return target.depth && compared.has(target.depth.storage) ? 'shadow' : numberFor(imageKeyOf(command));
  }
  return new Map(draws.map((command) => [command, { pass: passOf(command), isPost: posts.has(command) }]));
}
