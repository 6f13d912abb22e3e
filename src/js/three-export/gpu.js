/** Reads back textures that live only on the GPU: render targets, prefiltered environments and compressed textures. */

/** @import { Job, Texture } from './types.js' */

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

/* Half floats take twice the rows: their high bytes, and then their low ones. Whole floats take a pixel each. */
const FRAGMENT = `
precision highp float;
precision highp int;
uniform ivec4 at; // the width, the height, the level, and the face or layer
uniform bool asHalves, asFloats, encodes, measures;
out vec4 bytes;
#ifdef CUBE
uniform highp samplerCube source;
vec4 texelAt(ivec2 texel) {
  vec2 p = (2.0 * vec2(texel) + 1.0) / vec2(at.xy) - 1.0;
  float side = at.w % 2 == 0 ? 1.0 : -1.0;
  vec3 towards = at.w < 2 ? vec3(side, -p.y, -side * p.x)
               : at.w < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
  return textureLod(source, towards, float(at.z));
}
#elif defined(LAYERS)
uniform highp LAYERS source;
vec4 texelAt(ivec2 texel) { return texelFetch(source, ivec3(texel, at.w), at.z); }
#else
uniform highp sampler2D source;
vec4 texelAt(ivec2 texel) { return texelFetch(source, texel, at.z); }
#endif
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  bytes = texelAt(ivec2(pixel.x, pixel.y % at.y));
  if (encodes) {
    vec3 curved = 1.055 * pow(bytes.rgb, vec3(1.0 / 2.4)) - 0.055;
    bytes.rgb = mix(curved, 12.92 * bytes.rgb, lessThanEqual(bytes.rgb, vec3(0.0031308)));
  }
  uvec2 pairs = uvec2(packHalf2x16(bytes.rg), packHalf2x16(bytes.ba));
  if (asHalves) bytes = vec4(pairs.xxyy >> uvec4(0, 16, 0, 16) + (pixel.y < at.y ? 8u : 0u) & 255u) / 255.0;
  if (asFloats) {
    uint bits = floatBitsToUint(texelAt(ivec2(pixel.x / 4, pixel.y))[pixel.x % 4]);
    bytes = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
  }
  if (measures) bytes = vec4(textureSize(source, 0).xxyy >> ivec4(0, 8, 0, 8) & 255) / 255.0;
}`;

/**
 * A compressed cube from a DDS or KTX file has six images, but is no CubeTexture.
 * @param {Texture} texture
 */
export const hasFaces = (texture) =>
  Boolean(texture.isCubeTexture || (texture.isCompressedTexture && texture.image?.length === 6));

/** @param {Texture} texture */
export const hasLayers = (texture) =>
  Boolean(texture.isData3DTexture || texture.isDataArrayTexture || texture.isCompressedArrayTexture);

/**
 * Where GL binds it, and what the reading shader must define.
 * @param {WebGL2RenderingContext} gl
 * @param {Texture} texture
 * @returns {[target: number, define: string]}
 */
function kindOf(gl, texture) {
  if (texture.isData3DTexture) return [gl.TEXTURE_3D, 'LAYERS sampler3D'];
  if (hasLayers(texture)) return [gl.TEXTURE_2D_ARRAY, 'LAYERS sampler2DArray'];
  return hasFaces(texture) ? [gl.TEXTURE_CUBE_MAP, 'CUBE'] : [gl.TEXTURE_2D, 'FLAT'];
}

/**
 * Runs `work` with GL's plain state, and then puts back all that it may change, since three.js remembers that.
 * @template T
 * @param {WebGL2RenderingContext} gl
 * @param {() => T} work
 */
function withPlainState(gl, work) {
  const switches = [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.DITHER, gl.SCISSOR_TEST, gl.STENCIL_TEST,
    gl.SAMPLE_ALPHA_TO_COVERAGE].filter((name) => gl.isEnabled(name));
  const unit = gl.getParameter(gl.ACTIVE_TEXTURE);
  gl.activeTexture(gl.TEXTURE0);
  const [program, vertices, read, drawn, renderbuffer, flat, cube, sampler, viewport, mask, volume, array] = [
    gl.CURRENT_PROGRAM, gl.VERTEX_ARRAY_BINDING, gl.READ_FRAMEBUFFER_BINDING, gl.DRAW_FRAMEBUFFER_BINDING,
    gl.RENDERBUFFER_BINDING, gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_CUBE_MAP, gl.SAMPLER_BINDING, gl.VIEWPORT,
    gl.COLOR_WRITEMASK, gl.TEXTURE_BINDING_3D, gl.TEXTURE_BINDING_2D_ARRAY,
  ].map((name) => gl.getParameter(name));
  for (const name of switches) gl.disable(name);
  gl.colorMask(true, true, true, true);
  gl.bindVertexArray(null);
  try {
    return work();
  } finally {
    for (const name of switches) gl.enable(name);
    gl.useProgram(program && gl.isProgram(program) ? program : null);
    gl.bindVertexArray(vertices);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.bindTexture(gl.TEXTURE_2D, flat);
    gl.bindTexture(gl.TEXTURE_CUBE_MAP, cube);
    gl.bindTexture(gl.TEXTURE_3D, volume);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, array);
    gl.bindSampler(0, sampler);
    gl.activeTexture(unit);
    gl.viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    gl.colorMask(mask[0], mask[1], mask[2], mask[3]);
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} define
 */
function useReader(gl, define) {
  const program = gl.createProgram();
  const fragment = `#version 300 es\n#define ${define}${FRAGMENT}`;
  for (const [stage, text] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new EvalError(String(gl.getProgramInfoLog(program)));
  gl.useProgram(program);
  return program;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} width
 * @param {number} height
 */
function drawAndRead(gl, width, height) {
  const image = new ImageData(width, height);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height);
  if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) throw new RangeError('it is too large');
  gl.viewport(0, 0, width, height);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data);
  return image;
}

/**
 * Runs `work` with the reading program in use, the texture bound, and a renderbuffer to draw into.
 * @template T
 * @param {Job} job
 * @param {Texture} texture
 * @param {boolean} hasLevels
 * @param {(gl: WebGL2RenderingContext, uniform: (name: string) => WebGLUniformLocation | null) => T} work
 */
function withReader({ renderer }, texture, hasLevels, work) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  const isCube = hasFaces(texture);
  // initTexture would take such a cube for a flat texture.
  if (!texture.isRenderTargetTexture && isCube === Boolean(texture.isCubeTexture)) renderer.initTexture(texture);
  const handle = /** @type {any} */ (renderer.properties.get(texture)).__webglTexture;
  if (!handle || !gl.createSampler) throw new ReferenceError('WebGL 2 does not hold the texture');
  return withPlainState(gl, () => {
    const [target, define] = kindOf(gl, texture);
    const program = useReader(gl, define);
    const [framebuffer, renderbuffer, sampler] = [gl.createFramebuffer(), gl.createRenderbuffer(), gl.createSampler()];
    try {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, hasLevels ? gl.NEAREST_MIPMAP_NEAREST : gl.NEAREST);
      gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.bindSampler(0, sampler);
      gl.bindTexture(target, handle);
      return work(gl, (name) => gl.getUniformLocation(program, name));
    } finally {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteRenderbuffer(renderbuffer);
      gl.deleteSampler(sampler);
      gl.deleteProgram(program);
    }
  });
}

/**
 * The size of a flat texture as it was uploaded, and whether GL decodes it from sRGB.
 * @param {Job} job
 * @param {Texture} texture
 */
export function describeUpload(job, texture) {
  return withReader(job, texture, false, (gl, uniform) => {
    gl.uniform4i(uniform('at'), 1, 1, 0, 0);
    gl.uniform1i(uniform('measures'), 1);
    const [a, b, c, d] = drawAndRead(gl, 1, 1).data;
    const handle = gl.getParameter(gl.TEXTURE_BINDING_2D);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
    const encoding = gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0,
      gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING);
    return { width: a + 256 * b, height: c + 256 * d, isSrgb: encoding === gl.SRGB };
  });
}

/**
 * The red, green, blue and alpha of each texel of a flat texture, unrounded.
 * @param {Job} job
 * @param {Texture} texture
 * @param {number} width
 * @param {number} height
 */
export function readFloats(job, texture, width, height) {
  return withReader(job, texture, false, (gl, uniform) => {
    gl.uniform4i(uniform('at'), width, height, 0, 0);
    gl.uniform1i(uniform('asFloats'), 1);
    return new Float32Array(drawAndRead(gl, 4 * width, height).data.buffer);
  });
}

/**
 * Each image has GL's first row first.
 * @param {Job} job
 * @param {Texture} texture
 * @param {{width: number, height: number, levels: number, asHalves: boolean, isSrgb: boolean}} shape
 * @returns {ImageData[][]} by level, and then by face or layer
 */
export function readBack(job, texture, { width, height, levels, asHalves, isSrgb }) {
  return withReader(job, texture, levels > 1, (gl, uniform) => {
    gl.uniform1i(uniform('asHalves'), Number(asHalves));
    gl.uniform1i(uniform('encodes'), Number(isSrgb && !asHalves));
    const faces = hasFaces(texture) ? 6 : hasLayers(texture) ? texture.image.depth : 1;
    return Array.from({ length: levels }, (_, level) => Array.from({ length: faces }, (__, face) => {
      const [columns, rows] = [width, height].map((side) => Math.max(1, side >> level));
      gl.uniform4i(uniform('at'), columns, rows, level, face);
      return drawAndRead(gl, columns, asHalves ? 2 * rows : rows);
    }));
  });
}
