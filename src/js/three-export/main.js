/** The two functions that an app calls. `@preserve` keeps their JSDoc in the bundle. */
import { saveBackground } from './background.js';
import { saveEnvironment } from './environment.js';
import { drawFrame, drawsIntoTarget } from './frame.js';
import { listLibrary, newLibrary, renumberUuids } from './library.js';
import { cameraMatrixOf } from './matrices.js';
import { rankByCreation, saveObject, saveTree } from './object.js';
import { savePicture } from './picture.js';
import { revisionOf } from './release.js';
import { saveRenderer } from './renderer.js';
import { addUnsupported } from './unsupported.js';
import { holdVideos } from './video.js';

/** @import { Job, Object3D, Renderer } from './types.js' */

const FORMAT_VERSION = 1;

/**
 * What to export. react-three-fiber's state has this shape.
 * @typedef {object} Source
 * @property {import('three').WebGLRenderer} [renderer]
 * @property {import('three').WebGLRenderer} [gl] react-three-fiber's name for the renderer
 * @property {import('three').Object3D} scene
 * @property {import('three').Camera} camera
 * @property {{passes: object[]}} [composer] the EffectComposer, if one draws the scene
 * @property {string} [picture] a PNG data URI of the app's own frame as the page shows it, to keep in place of ours
 * @property {string | CanvasImageSource} [behind] a CSS colour or a picture of what lies behind the canvas
 * @property {boolean} [isLayered] whether the app's frame is several renders, one over another
 * @preserve
 */

/**
 * Draws a frame, and returns the scene as that frame drew it, as data for JSON.stringify.
 * @param {Source} source
 * @returns {Record<string, any>}
 * @preserve
 */
export function exportScene(source) {
  const renderer = /** @type {Renderer} */ (source?.renderer ?? source?.gl);
  const scene = /** @type {Object3D} */ (source?.scene);
  const camera = /** @type {Object3D} */ (source?.camera);
  if (!renderer?.domElement || !scene?.isObject3D || !camera?.isCamera) {
    throw new TypeError('exportScene takes { renderer, scene, camera }, or the state of react-three-fiber');
  }
  if (camera.isArrayCamera || !(camera.isPerspectiveCamera || camera.isOrthographicCamera)) {
    throw new TypeError('exportScene needs one PerspectiveCamera or OrthographicCamera');
  }
  if (source.picture !== undefined && !String(source.picture).startsWith('data:image/png')) {
    throw new TypeError('exportScene takes as its picture a data URI of a PNG');
  }
  /** @type {string[]} */
  const unsupported = [];
  addUnsupported(unsupported, {
    'post-processing (the scene is drawn into a render target)': !source.composer && drawsIntoTarget(renderer, scene),
    'what other passes draw (autoClear is off)': !source.composer && !(renderer.autoClear && renderer.autoClearColor),
  });
  const canDraw = unsupported.length === 0;
  addUnsupported(unsupported, { 'what other passes draw (autoClear is off)': source.isLayered });
  const library = newLibrary();
  /** @type {Job} */
  const job = {
    renderer, scene, revision: revisionOf(renderer), frame: undefined, library, order: new Map(), materials: new Map(),
  };
  const releaseVideos = source.picture ? holdVideos(renderer, scene) : undefined;
  try {
    if (canDraw) job.frame = drawFrame(renderer, scene, camera, source.composer);
    job.order = rankByCreation(scene);
    const object = saveTree(job, scene, null);
    saveBackground(job, object, unsupported);
    saveEnvironment(job, object, unsupported);
    const lookmeterExport = {
      version: FORMAT_VERSION,
      revision: job.revision,
      ...saveRenderer(job, source.composer, unsupported),
      camera: saveObject(job, camera, cameraMatrixOf(job, camera)),
      ...savePicture(job, source, unsupported),
      unsupported,
    };
    const metadata = { version: 4.7, type: 'Object', generator: 'lookmeter three-export' };
    return renumberUuids({ object, metadata, lookmeterExport, ...listLibrary(job) });
  } finally {
    releaseVideos?.();
    job.scratch?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}

/**
 * Exports the scene, has the browser download the file, and returns the data.
 * @param {Source} source
 * @param {string} [fileName]
 * @returns {Record<string, any>}
 * @preserve
 */
export function downloadScene(source, fileName = 'scene.json') {
  const data = exportScene(source);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: 'application/json' }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return data;
}
