/** Keeps videos at the frames that the app last drew. */

/** @import { Json, Object3D, Renderer, Texture } from './types.js' */

/**
 * A video's next frame may be waiting for its upload, and the app's picture is of the one before.
 * @param {Renderer} renderer
 * @param {Object3D} scene
 * @returns {() => void} lets them play on
 */
export function holdVideos(renderer, scene) {
  const values = new Set([scene.background]);
  scene.traverse((/** @type {Json} */ object) => {
    for (const material of [object.material ?? []].flat()) {
      const uniforms = Object.values(material.uniforms ?? {}).map((uniform) => uniform?.value);
      for (const value of [...Object.values(material), ...uniforms]) if (value?.isVideoTexture) values.add(value);
    }
  });
  /** @type {[Texture, number][]} */
  const held = [];
  for (const texture of values) {
    const uploaded = texture?.isVideoTexture && /** @type {Json} */ (renderer.properties?.get(texture))?.__version;
    if (!uploaded) continue;
    held.push([texture, texture.version - uploaded]);
    texture.version = uploaded;
  }
  return () => held.forEach(([texture, waiting]) => (texture.version += waiting));
}
