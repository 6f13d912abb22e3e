/** WebGL 1, and the extensions that WebGL 2 took in. */
import { GL, Kit, VERTEX_100, painting, randomBytes, randomFloats } from './kit.js';

export function textures() {
  const kit = new Kit('webgl'), { gl } = kit;
  const define = (format, type, data, side = 4, filter = GL.NEAREST) => {
    const texture = kit.texture(GL.TEXTURE_2D, filter);
    gl.texImage2D(GL.TEXTURE_2D, 0, format, side, side, 0, format, type, data);
    return texture;
  };
  kit.extension('OES_texture_float');
  const half = kit.extension('OES_texture_half_float').HALF_FLOAT_OES, srgb = kit.extension('EXT_sRGB');
  for (const format of [GL.RGBA, GL.RGB, GL.LUMINANCE, GL.ALPHA]) kit.show(define(format, GL.FLOAT, randomFloats(64)));
  kit.show(define(GL.RGBA, half, Uint16Array.from(randomBytes(64), (byte) => 0x3400 + 8 * byte)));
  kit.show(define(GL.RGBA, GL.FLOAT, randomFloats(64), 4, GL.LINEAR));
  kit.extension('OES_texture_float_linear');
  kit.show();
  for (const format of [srgb.SRGB_EXT, srgb.SRGB_ALPHA_EXT]) {
    kit.show(define(format, GL.UNSIGNED_BYTE, randomBytes(64)));
    gl.texImage2D(GL.TEXTURE_2D, 0, format, format, GL.UNSIGNED_BYTE, painting());
    kit.show();
  }
  kit.show(define(GL.RGB, GL.UNSIGNED_BYTE, randomBytes(27), 3));
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, GL.REPEAT); // black, since its side is no power of two
  kit.show();
  define(GL.LUMINANCE, GL.UNSIGNED_BYTE, randomBytes(4096), 64, GL.LINEAR_MIPMAP_LINEAR);
  gl.generateMipmap(GL.TEXTURE_2D);
  kit.show();
  kit.texture(GL.TEXTURE_CUBE_MAP, GL.LINEAR);
  for (let face = 0; face < 6; face++) {
    gl.texImage2D(GL.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL.RGB, 2, 2, 0, GL.RGB, GL.UNSIGNED_BYTE, randomBytes(12));
  }
  kit.paint('textureCube(map, vec3(uv * 4.0 - 2.0, 1))', 'uniform samplerCube map;');

  kit.extension('WEBGL_depth_texture');
  kit.extension('EXT_frag_depth');
  for (const type of [GL.UNSIGNED_BYTE, half, GL.FLOAT]) {
    const { texture } = kit.target(GL.RGBA, GL.RGBA, type);
    const depth = type === half
      ? kit.attach(GL.DEPTH_STENCIL_ATTACHMENT, GL.DEPTH_STENCIL, GL.DEPTH_STENCIL, GL.UNSIGNED_INT_24_8)
      : kit.attach(GL.DEPTH_ATTACHMENT, GL.DEPTH_COMPONENT, GL.DEPTH_COMPONENT, GL.UNSIGNED_SHORT);
    gl.enable(GL.DEPTH_TEST);
    kit.shade('color = uv.xyxy; gl_FragDepthEXT = uv.x;', '', '#extension GL_EXT_frag_depth : enable');
    kit.quad();
    gl.disable(GL.DEPTH_TEST);
    for (const shown of [texture, depth]) kit.show(gl.bindTexture(GL.TEXTURE_2D, shown));
  }
  return kit;
}

export function drawing() {
  const kit = new Kit('webgl', { antialias: true }), { gl } = kit;
  const draw = (...shader) => kit.tile() && kit.shade(...shader) && kit.quad();
  const derivatives = kit.extension('OES_standard_derivatives') && '#extension GL_OES_standard_derivatives : enable';
  draw('color = vec4(dFdx(uv.x * uv.y) * 16.0, fwidth(uv.x) * 8.0, 0, 1);', '', derivatives);
  draw('vec3 sum; for (int i = 0; i < 4; i++) sum += vec3(uv, 0.5) / 4.0; if (uv.x > 0.3) color = vec4(sum, 1);');

  kit.texture(GL.TEXTURE_2D, GL.LINEAR_MIPMAP_LINEAR);
  gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, 8, 8, 0, GL.RGBA, GL.UNSIGNED_BYTE, randomBytes(256));
  gl.generateMipmap(GL.TEXTURE_2D);
  // These names are free in GLSL ES 1.00, and taken in 3.00.
  draw('float layout = round(uv.x * 3.0); color = texture2D(texture, uv, layout) * float(__VERSION__) / 100.0;',
    'uniform sampler2D texture; float round(float x) { return floor(x + 0.5); }');
  kit.use(VERTEX_100.replace('uv = corner * 0.5 + 0.5', 'uv = texture2DLod(map, corner * 0.4 + 0.5, 1.0).xy')
    .replace('void', 'uniform sampler2D map; void'), `precision mediump float; varying vec2 uv, unused;
    void main() { gl_FragData[0] = vec4(uv, gl_FrontFacing, 1); }`);
  kit.tile();
  kit.quad();

  const buffers = kit.extension('WEBGL_draw_buffers');
  for (const body of ['for (int i = 0; i < 2; i++) gl_FragData[i] = vec4(uv, i, 1);', 'color = uv.yxyx;']) {
    kit.target();
    kit.attach(GL.COLOR_ATTACHMENT1);
    kit.renderbuffer(GL.DEPTH_STENCIL_ATTACHMENT, GL.DEPTH_STENCIL);
    buffers.drawBuffersWEBGL([GL.COLOR_ATTACHMENT0, GL.COLOR_ATTACHMENT1]);
    kit.shade(body, '', '#extension GL_EXT_draw_buffers : require');
    kit.quad();
    kit.show();
  }

  const arrays = kit.extension('OES_vertex_array_object'), instances = kit.extension('ANGLE_instanced_arrays');
  arrays.bindVertexArrayOES(arrays.createVertexArrayOES());
  kit.use(`attribute vec2 corner; attribute vec4 tint; varying vec4 shade;
    void main() { shade = tint; gl_Position = vec4(corner * 0.6 + tint.xy * 0.4, 0, 1); }`,
  'varying lowp vec4 shade; void main() { gl_FragColor = shade; }');
  const corners = new Float32Array(512);
  corners.set([-1, -1, 1, -1]);
  corners.set([0, 1], 510);
  kit.attribute(0, corners, 2);
  kit.attribute(1, randomFloats(12), 4);
  instances.vertexAttribDivisorANGLE(1, 1);
  kit.buffer(new Uint8Array([0, 1, 255]), GL.ELEMENT_ARRAY_BUFFER); // which does not restart a strip here
  kit.tile();
  instances.drawElementsInstancedANGLE(GL.TRIANGLE_STRIP, 3, GL.UNSIGNED_BYTE, 0, 3);
  return kit;
}
