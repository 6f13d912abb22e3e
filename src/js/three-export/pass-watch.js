/** Records what each pass of a composer clears and draws, in whichever library it was written. */
import { withSpy } from './spy.js';

/** @import { Json, PassDraw, Renderer, WatchedPass } from './types.js' */

/**
 * A pass changes its uniforms from one draw to the next.
 * @param {any} value
 * @returns {any}
 */
function copyOf(value) {
  if (!value || typeof value !== 'object' || value.uuid) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  if (typeof value.clone === 'function') return value.clone();
  if (ArrayBuffer.isView(value)) return /** @type {Float32Array} */ (value).slice();
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copyOf(member)]));
}

/**
 * Whether it covers the target, with its `uv` from 0 to 1 across that, as lookmeter's own triangle does.
 * @param {Json} mesh
 * @param {Json} camera
 */
function coversTarget(mesh, camera) {
  const { position, uv } = mesh.geometry?.attributes ?? {};
  if (!mesh.isMesh || mesh.isInstancedMesh || !(position?.count <= 6) || !mesh.material.isMaterial) return false;
  const { elements } = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).multiply(mesh.matrixWorld);
  const isFlat = [0, 1, 3, 4, 5, 7, 12, 13, 15].every((at) => Math.abs(elements[at] - Number(at % 5 === 0)) < 1e-6);
  const corners = Array.from({ length: position.count }, (_, i) => [position.getX(i), position.getY(i)]);
  const spans = (/** @type {number} */ axis) =>
    corners.some((corner) => corner[axis] <= -1) && corners.some((corner) => corner[axis] >= 1);
  return isFlat && spans(0) && spans(1)
    && (!uv || corners.every(([x, y], i) => 2 * uv.getX(i) - 1 === x && 2 * uv.getY(i) - 1 === y));
}

/**
 * Call it just after the draw.
 * @param {Renderer} renderer
 * @param {Json} drawn
 * @param {Json} camera
 * @returns {Pick<PassDraw, 'material' | 'settings' | 'corners' | 'values'>}
 */
function describeDraw(renderer, drawn, camera) {
  /** @type {Json[]} */
  const meshes = [];
  drawn.traverseVisible((/** @type {Json} */ object) => object.material && meshes.push(object));
  if (meshes.length !== 1 || drawn.background || drawn.overrideMaterial || !coversTarget(meshes[0], camera)) {
    return { values: {} };
  }
  const { material, geometry: { attributes: { position } } } = meshes[0];
  const corners = position.count === 3 ? [0, 1, 2].flatMap((i) => [position.getX(i), position.getY(i)]) : undefined;
  const active = /** @type {Json} */ (renderer.properties.get(material)).currentProgram?.getUniforms().map;
  const uniforms = Object.entries(material.uniforms ?? { map: { value: material.map } });
  const values = uniforms.filter(([name]) => !active || name in active)
    .map(([name, { value }]) => [name, copyOf(value)]);
  const settings = { ...material, defines: { ...material.defines } };
  return { material, settings, corners, values: Object.fromEntries(values) };
}

/**
 * Runs `work`, which draws the composer's frame.
 * @param {Renderer} renderer
 * @param {Json} composer
 * @param {() => void} work
 * @returns {WatchedPass[]} those that ran, in order
 */
export function watchPasses(renderer, composer, work) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  /** @type {WatchedPass[]} */
  const watched = [];
  /** @type {Parameters<typeof withSpy>[2]} */
  const onClear = (call, mask) => {
    if (mask & gl.COLOR_BUFFER_BIT) {
      watched.at(-1)?.clears.set(renderer.getRenderTarget(), Array.from(gl.getParameter(gl.COLOR_CLEAR_VALUE)));
    }
    return call();
  };
  /** @type {Parameters<typeof withSpy>[2]} */
  const onRender = (call, drawn, camera) => {
    call();
    const now = watched.at(-1), target = renderer.getRenderTarget();
    now?.draws.push({ ...describeDraw(renderer, drawn, camera), drawn, camera, target, clear: now.clears.get(target) });
    now?.clears.delete(target);
  };
  const withClears = () => ('clear' in gl ? withSpy(gl, 'clear', onClear, work) : work());
  let run = () => withSpy(renderer, 'render', onRender, withClears);
  for (const pass of new Set(/** @type {Json[]} */ (composer.passes))) {
    const inner = run;
    run = () => withSpy(pass, 'render', (call, _, first, second) => {
      // The postprocessing package gives a pass its input first, and three.js its output.
      const [picture, spare] = composer.inputBuffer ? [first, second] : [second, first];
      watched.push({ pass, picture, spare, draws: [], clears: new Map() });
      return call();
    }, inner);
  }
  run();
  return watched;
}
