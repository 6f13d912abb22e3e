/** Watches what shaders read for attributes that their geometry lacks: whatever an earlier draw left in GL. */
import { withSpy } from './spy.js';

/** @import { Json, Material, Renderer } from './types.js' */

const OWN_ARRAYS = ['instanceMatrix', 'instanceColor'];

/**
 * Runs `work`, which draws a frame.
 * @param {Renderer} renderer
 * @param {() => void} work
 * @returns {Map<Material, Record<string, number[]>>} the values that are not the ones lookmeter assumes
 */
export function findMissingAttributes(renderer, work) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  /** @type {Map<Material, Record<string, number[]>>} */
  const found = new Map();
  /** @type {Parameters<typeof withSpy>[2]} */
  const onDraw = (call, _camera, _scene, geometry, material) => {
    call();
    const program = /** @type {Json} */ (renderer.properties.get(material)).currentProgram;
    for (const [name, attribute] of Object.entries(program?.getAttributes() ?? {})) {
      const location = attribute.location ?? attribute; // older releases keep the number alone
      if (location < 0 || geometry.attributes[name] || OWN_ARRAYS.includes(name) || name.startsWith('morph')) continue;
      const value = Array.from(gl.getVertexAttrib(location, gl.CURRENT_VERTEX_ATTRIB) ?? [], Number);
      const assumed = material.isShaderMaterial && name === 'color' ? '1,1,1,1' : '0,0,0,1';
      if (value.length > 0 && String(value) !== assumed) found.set(material, { ...found.get(material), [name]: value });
    }
  };
  if (renderer.isWebGPURenderer) work();
  else withSpy(renderer, 'renderBufferDirect', onDraw, work);
  return found;
}
