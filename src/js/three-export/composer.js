/** Saves an EffectComposer's passes as a pipeline. */
import { addUnsupported } from './unsupported.js';

/** @import { Job, Json } from './types.js' */

const UNSIGNED_BYTE_TYPE = 1009;

/**
 * A RenderPass and an OutputPass are lookmeter's `composer` pipeline. A RenderPass alone draws straight to the canvas.
 * @param {Job} job
 * @param {Json} composer
 * @param {string[]} unsupported
 */
export function saveComposer({ frame, renderer, revision = Infinity }, composer, unsupported) {
  /** @type {Json[]} */
  const passes = composer.passes.filter((/** @type {Json} */ pass) => pass.enabled);
  // A minifier renames classes, and only later releases mark them.
  const expected = [
    passes.find((pass) => pass.isRenderPass || (pass.scene && pass.camera && 'overrideMaterial' in pass)),
    passes.find((pass) => pass.isOutputPass || pass.material?.name === 'OutputShader' || '_outputColorSpace' in pass),
  ];
  for (const pass of passes) {
    addUnsupported(unsupported, { [`post-processing: ${pass.constructor.name}`]: !expected.includes(pass) });
  }
  const target = frame?.target;
  if (expected[0] && !target) return {};
  addUnsupported(unsupported, {
    'post-processing without a RenderPass and an OutputPass': expected.includes(undefined),
    'a composer whose target holds bytes': expected[1] && target?.texture.type === UNSIGNED_BYTE_TYPE,
    'tone mapping under a composer before r155': revision < 155 && renderer.toneMapping,
  });
  return { pipeline: 'composer', antialias: (target?.samples ?? composer.multisampling) > 1 };
}
