/** Saves an EffectComposer, three.js's or the postprocessing package's, as a pipeline and its passes. */
import { describeBuffer, sizeOf } from './pass-buffers.js';
import { findObstacle, savePass } from './pass.js';
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json, WatchedPass } from './types.js' */

const OUTPUT = { name: 'output', isOutput: true };

// A minifier renames classes, and only later releases mark them.
const isRenderPass = (/** @type {Json} */ pass) =>
  pass.isRenderPass || (pass.scene && pass.camera && 'overrideMaterial' in pass);
const isOutputPass = (/** @type {Json} */ pass) =>
  pass.isOutputPass || pass.material?.name === 'OutputShader' || '_outputColorSpace' in pass;
const labelOf = (/** @type {Json} */ pass) => `post-processing: ${pass.name || pass.constructor.name}`;

/**
 * @param {Job} job
 * @param {Json} composer
 * @param {WatchedPass[]} later those after the scene's own
 * @param {string[]} unsupported
 */
function savePasses(job, composer, later, unsupported) {
  const { target, camera } = /** @type {Json} */ (job.frame);
  const depths = [target.depthTexture, composer.depthTexture, composer.depthRenderTarget?.depthTexture].filter(Boolean);
  const chain = { targets: [], depths, camera };
  /** @type {Json[]} */
  const passes = [];
  let reachesCanvas = false;
  for (const watched of later) {
    const obstacle = findObstacle(chain, watched);
    if (isOutputPass(watched.pass)) passes.push(OUTPUT);
    else if (obstacle) addUnsupported(unsupported, { [`${labelOf(watched.pass)} (${obstacle})`]: true });
    else if (watched.draws.length > 0) passes.push(savePass(job, chain, watched, unsupported));
    reachesCanvas ||= !obstacle && watched.draws.some((draw) => !draw.target);
  }
  // In place of a last pass that is lost, this comes nearest.
  if (!reachesCanvas && !passes.includes(OUTPUT)) passes.push(OUTPUT);
  return { buffers: chain.targets.map(describeBuffer), passes };
}

/**
 * A RenderPass and an OutputPass are lookmeter's `composer` pipeline. A RenderPass alone draws straight to the canvas.
 * @param {Job} job
 * @param {Json} composer
 * @param {string[]} unsupported
 */
export function saveComposer(job, composer, unsupported) {
  const { frame, renderer, scene, revision = Infinity } = job;
  const watched = frame?.passes ?? [], target = frame?.target;
  const own = watched.findIndex(({ draws }) =>
    draws.some(({ drawn, camera }) => drawn === scene && camera === frame?.camera));
  const later = own >= 0 && target ? watched.slice(own + 1) : [];
  for (const [index, one] of watched.entries()) {
    const isKnown = later.includes(one) || (index === own && isRenderPass(one.pass));
    addUnsupported(unsupported, { [labelOf(one.pass)]: !isKnown });
  }
  addUnsupported(unsupported, { 'post-processing that does not draw the scene with its camera': own < 0 });
  if (!target) return {};
  const picture = describeBuffer(target), canvas = renderer.domElement;
  const post = { picture, ...savePasses(job, composer, later, unsupported) };
  addUnsupported(unsupported, {
    'a composer that does not draw to the canvas': !later.some(({ draws }) => draws.some((draw) => !draw.target)),
    'a composer whose target has mipmaps, a viewport or a rare format': !picture,
    'a composer that is not as large as the canvas': String(sizeOf(target)) !== String([canvas.width, canvas.height]),
    'tone mapping with an OutputPass before r155':
      revision < 155 && renderer.toneMapping && post.passes.includes(OUTPUT),
  });
  const isPlain = post.passes.length === 1 && post.passes[0] === OUTPUT && ['half', 'float'].includes(picture?.format);
  return {
    pipeline: 'composer',
    antialias: (target.samples ?? composer.multisampling) > 1,
    post: isPlain || !picture ? undefined : post,
  };
}
