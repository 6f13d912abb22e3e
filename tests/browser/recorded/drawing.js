/** Draws in WebGL 2: their vertices, uniforms, state and targets. */
import { GL, Kit, VERTEX_300, randomBytes, randomFloats } from './kit.js';

const TINTED = `#version 300 es
precision highp float; in vec4 shade; out vec4 color; void main() { color = shade; }`;
const RING = Float32Array.from({ length: 16 }, (_, i) => 0.85 * (i % 2 ? Math.sin : Math.cos)(0.8 * (i >> 1) + 0.1));

/** Uses a program whose vertices are at `place`, with the colour `shade`. */
const useVertices = (kit, shade = 'tint', place = 'vec3(corner, 0)', declarations = 'in vec4 tint;', directives = '') =>
  kit.use(`#version 300 es\n${directives}\nin vec2 corner; out vec4 shade; ${declarations}
    void main() { shade = ${shade}; gl_Position = vec4(${place}, 1); gl_PointSize = 3.0; }`, TINTED);

function bindRing(kit) {
  kit.attribute(0, RING, 2);
  kit.attribute(1, randomFloats(32), 4);
}

export function vertices() {
  const kit = new Kit(), { gl } = kit;
  const fan = () => kit.tile() && gl.drawArrays(GL.TRIANGLE_FAN, 0, 8);
  useVertices(kit);
  bindRing(kit);
  for (let mode = GL.POINTS; mode <= GL.TRIANGLE_FAN; mode++) kit.tile() && gl.drawArrays(mode, 1, 7);
  for (const [List, type] of [[Uint8Array, GL.UNSIGNED_BYTE], [Uint16Array, GL.UNSIGNED_SHORT],
    [Uint32Array, GL.UNSIGNED_INT]]) {
    kit.buffer(new List([7, 0, 1, 3, -1, 4, 5, 6, 7]), GL.ELEMENT_ARRAY_BUFFER);
    kit.tile();
    gl.drawRangeElements(GL.TRIANGLE_STRIP, 0, 7, 8, type, List.BYTES_PER_ELEMENT);
  }
  const bytes = randomBytes(256), halves = new Uint16Array(bytes.buffer).map((bits) => 0x3400 + bits % 0x800);
  for (const layout of [[bytes, 3, GL.UNSIGNED_BYTE, true, 7, 1], [bytes, 4, GL.SHORT, true, 12, 2],
    [bytes, 4, GL.INT_2_10_10_10_REV, true], [halves, 2, GL.HALF_FLOAT]]) {
    kit.attribute(1, ...layout);
    fan();
  }
  gl.disableVertexAttribArray(1);
  gl.vertexAttrib3f(1, 0.2, 0.9, 0.4);
  fan();
  useVertices(kit, 'vec4(tint) / 255.0', undefined, 'in uvec4 tint;');
  gl.vertexAttribI4ui(1, 200, 100, 50, 255);
  fan();
  kit.attribute(1, bytes, 4);
  gl.vertexAttribIPointer(1, 4, GL.UNSIGNED_BYTE, 0, 0);
  fan();

  useVertices(kit, 'tint', 'vec3(0.4 * corner + turn * vec2(gl_InstanceID, 1) * 0.3 - 0.4, 0)',
    'in vec4 tint; layout(location = 2) in mat2 turn;');
  bindRing(kit);
  for (const location of [2, 3]) kit.attribute(location, randomFloats(8), 2);
  for (const [location, divisor] of [[1, 2], [2, 1], [3, 1]]) gl.vertexAttribDivisor(location, divisor);
  kit.tile();
  gl.drawArraysInstanced(GL.TRIANGLE_FAN, 0, 8, 4);

  gl.bindVertexArray(gl.createVertexArray());
  useVertices(kit, 'vec4(gl_VertexID % 2, gl_VertexID / 2, 1, 1)', 'vec3(gl_VertexID % 2, gl_VertexID / 2 - 1, 0)', '');
  kit.tile();
  gl.drawArrays(GL.TRIANGLES, 1, 3);

  const multi = kit.extension('WEBGL_multi_draw');
  useVertices(kit, 'vec4(gl_DrawID, tint.yzw)', undefined, undefined, '#extension GL_ANGLE_multi_draw : require');
  bindRing(kit);
  kit.tile();
  multi.multiDrawArraysWEBGL(GL.TRIANGLE_FAN, [9, 0, 4], 1, new Int32Array([4, 4]), 0, 2);
  kit.buffer(new Uint16Array([0, 2, 4, 4, 6, 7]), GL.ELEMENT_ARRAY_BUFFER);
  kit.tile();
  multi.multiDrawElementsWEBGL(GL.TRIANGLES, [0, 3, 3], 0, GL.UNSIGNED_SHORT, [0, 0, 6], 0, 3);

  useVertices(kit);
  const streamed = kit.buffer(256), spare = kit.buffer(randomFloats(64), GL.COPY_READ_BUFFER);
  for (let i = 0; i < 3; i++) {
    kit.attribute(1, streamed, 4, GL.FLOAT, false, 0, 32 * i);
    if (i < 2) gl.bufferSubData(GL.ARRAY_BUFFER, 32 * i, randomFloats(40), 4, 32);
    else gl.copyBufferSubData(GL.COPY_READ_BUFFER, GL.ARRAY_BUFFER, 16, 64, 128);
    fan();
  }
  gl.deleteBuffer(spare);
  return kit;
}

/** WebGL may refuse these or draw them, and the recording must do as the browser did. */
export function pastTheEnd() {
  const kit = new Kit(), { gl } = kit;
  kit.paint('vec4(uv, 0, 1)');
  useVertices(kit);
  bindRing(kit);
  kit.attribute(1, randomFloats(22), 4);
  kit.tile();
  gl.drawArrays(GL.TRIANGLE_FAN, 0, 8);
  gl.getError();
  kit.buffer(new Uint16Array([0, 1, 3, 3, 4, 60000]), GL.ELEMENT_ARRAY_BUFFER);
  for (const count of [6, 9]) {
    kit.tile();
    gl.drawElements(GL.TRIANGLES, count, GL.UNSIGNED_SHORT, 0);
    gl.getError();
  }
  gl.vertexAttribDivisor(1, 1);
  kit.tile();
  gl.drawArraysInstanced(GL.TRIANGLE_FAN, 0, 8, 7);
  gl.getError();
  return kit;
}

export function pointsAndLines() {
  const kit = new Kit('webgl2', { antialias: true }), { gl } = kit;
  const scattered = randomFloats(120).map((value) => 2.4 * value - 1.2);
  const at = kit.use(`#version 300 es
    in vec3 corner; uniform float size;
    void main() { gl_Position = vec4(corner, 1); gl_PointSize = size * (corner.x + 1.0); }`, `#version 300 es
    precision highp float; out vec4 color; void main() { color = vec4(gl_PointCoord, gl_FragCoord.x / 128.0, 1); }`);
  kit.attribute(0, scattered, 3);
  for (const [x, size] of [[4, 7], [46, 0.3]]) {
    gl.viewport(x, 6, 36, 52);
    gl.uniform1f(at('size'), size);
    gl.drawArrays(GL.POINTS, 0, 40);
  }
  useVertices(kit);
  bindRing(kit);
  gl.viewport(88, 6, 36, 52);
  gl.lineWidth(3);
  gl.drawArrays(GL.LINE_LOOP, 0, 8);
  return kit;
}

export function uniforms() {
  const kit = new Kit(), { gl } = kit;
  const draw = () => kit.tile() && kit.quad();
  let at = kit.shade('color = vec4(list[int(uv.x * 3.0)], 1) * float(on) + lamps[1].tint * lamps[0].power[1] * uv.y;',
    'uniform vec3 list[3]; uniform bool on; struct Lamp { vec4 tint; float power[2]; }; uniform Lamp lamps[2];');
  gl.uniform3fv(at('list'), randomFloats(20), 2, 9);
  gl.uniform1f(at('on'), 0.5);
  draw();
  gl.uniform3fv(at('list[1]'), randomFloats(12));
  gl.uniform4f(at('lamps[1].tint'), 0, 1, 0, 0);
  gl.uniform1f(at('lamps[0].power[1]'), 0.7);
  draw();
  at = kit.shade('color = vec4(turn * uv + vec3(whole >> 24u, signed) / 512.0, 1);',
    'uniform mat2x3 turn; uniform highp uvec2 whole; uniform int signed;');
  gl.uniform2ui(at('whole'), 0xF0000001, 0x70000000);
  gl.uniform1i(at('signed'), -90);
  for (const isTransposed of [false, true]) {
    gl.uniformMatrix2x3fv(at('turn'), isTransposed, [0.1, 0.2, 0.9, 0.4, 0, 0.6]);
    draw();
  }
  at = kit.shade('color = vec4(isinf(v.x), isnan(v.y), v.z * 1e30, 1);', 'uniform vec3 v;');
  gl.uniform3f(at('v'), -Infinity, NaN, 5e-31);
  draw();

  kit.shade('color += vec4(turn * vec3(uv, gains[1]) * 0.5, 1) * parts[0].tint + parts[1].tint * 0.3;',
    'uniform Plain { float gains[2]; mat3 turn; }; layout(std140) uniform Part { vec4 tint; } parts[2];');
  const buffer = kit.buffer(randomFloats(256), GL.UNIFORM_BUFFER);
  for (const [i, name] of ['Plain', 'Part[0]', 'Part[1]'].entries()) {
    gl.uniformBlockBinding(kit.program, gl.getUniformBlockIndex(kit.program, name), i + 3);
    gl.bindBufferRange(GL.UNIFORM_BUFFER, i + 3, buffer, 256 * i, 128);
  }
  draw();
  gl.bufferSubData(GL.UNIFORM_BUFFER, 256, randomFloats(4));
  draw();

  at = kit.shade('color = mix(texture(maps[0], uv), texture(maps[1], uv), uv.x);', 'uniform sampler2D maps[2];');
  const units = [gl.getParameter(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1, 5];
  for (const unit of units) {
    gl.activeTexture(GL.TEXTURE0 + unit);
    kit.texture();
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, 2, 2, 0, GL.RGBA, GL.UNSIGNED_BYTE, randomBytes(16));
  }
  gl.uniform1iv(at('maps'), units);
  draw();
  return kit;
}

/** What WebGL promises of a shader, and GLSL alone does not. */
export function shaders() {
  const kit = new Kit(), { gl } = kit;
  const draw = (...shader) => kit.tile() && kit.shade(...shader) && kit.quad();
  draw('vec3 sum; for (float i; i < 4.0; i++) sum += vec3(uv, 0.5) / 4.0; color = vec4(sum, 1);');
  draw('float a, b = uv.x, c; if (uv.y > 0.5) a = 0.9; c += b; total += a; color = vec4(total, c, 0.2, 1);',
    'float total;');
  draw('Hit hit; float list[2]; if (uv.x > 0.5) { hit.at = uv; list[1] = 0.8; } color = vec4(hit.at, list[1], 1);',
    'struct Hit { vec2 at; int id; };');
  draw('vec2 found = uv; find(found); color = vec4(found, 0.3, 1);',
    'void find(out vec2 at) { if (uv.x > 0.5) at = vec2(0.9); }');
  draw('if (uv.x > 0.5) color = vec4(uv, 1, 1);');
  draw('color.rg += uv;');
  draw('float list[3] = float[](0.2, 0.5, 0.9);' +
    'color = vec4(list[int(uv.x * 9.0) - 3], uv[int(uv.y * 5.0) - 1], 0, 1);');
  draw('mediump float big = 2048.0 + floor(uv.x * 8.0); lowp vec2 small = uv;' +
    'color = vec4(fract(big / 4.0), small, 1);');
  draw('color = vec4(initGlobals(), _uv, buffer + uv.y, 1);',
    'float buffer, _uv = 0.5; float initGlobals() { return uv.x; }');
  draw('color = vec4(uv, HALF, 1);', `/* é
    #extension GL_none : require */
    #define HALF /* a
    b */ 0.5 // \\
    still a comment`);
  draw('color = vec4(uv.x, KNOWN, float(__VERSION__) / 400.0, 1);', `
    #if defined(GL_OES_standard_derivatives) || defined(GL_EXT_shader_framebuffer_fetch) || defined(GL_EXT_gpu_shader5)
    #define KNOWN 1
    #else
    #define KNOWN 0
    #endif`);
  kit.use(VERTEX_300.replace('out vec2 uv;', 'out vec2 uv; flat out int id; out float unset; invariant gl_Position;')
    .replace('uv = ', 'id = gl_VertexID; if (id > 1) unset = 0.9; uv = '), `#version 300 es
    precision mediump float; in vec2 uv; flat in int id; in float unset; out vec3 color;
    void main() { color = vec3(float(id) / 3.0, unset, dFdy(uv.y) * 9.0); }`);
  kit.target(GL.RGB8, GL.RGB);
  kit.quad();
  kit.show();
  gl.bindTexture(GL.TEXTURE_2D, null);
  return kit;
}

export function state() {
  const kit = new Kit('webgl2', { antialias: true, stencil: true, alpha: true }), { gl } = kit;
  const fan = () => gl.drawArrays(GL.TRIANGLE_FAN, 0, 8);
  const tryWith = (feature, work) => {
    const box = kit.tile();
    gl.enable(feature);
    work(box);
    gl.disable(feature);
  };
  gl.clearColor(0.2, 0.3, 0.4, 0.6);
  gl.clear(GL.COLOR_BUFFER_BIT);
  useVertices(kit, 'tint * vec4(tint.aaa, 1)', 'vec3(corner, tint.x - 0.5)');
  bindRing(kit);
  gl.blendColor(0.9, 0.1, 0.5, 0.4);
  for (const [equation, ...factors] of [[GL.FUNC_ADD, GL.CONSTANT_COLOR, GL.DST_ALPHA], [GL.MAX, GL.ONE, GL.ONE],
    [GL.FUNC_REVERSE_SUBTRACT, GL.SRC_ALPHA_SATURATE, GL.ONE]]) {
    gl.blendEquationSeparate(equation, GL.FUNC_ADD);
    gl.blendFuncSeparate(...factors, GL.ONE, GL.ONE);
    tryWith(GL.BLEND, fan);
  }
  tryWith(GL.SAMPLE_ALPHA_TO_COVERAGE, fan);
  gl.sampleCoverage(0.3, true);
  tryWith(GL.SAMPLE_COVERAGE, fan);
  gl.frontFace(GL.CW);
  for (const face of [GL.FRONT, GL.BACK]) tryWith(GL.CULL_FACE, () => gl.cullFace(face) ?? fan());
  tryWith(GL.RASTERIZER_DISCARD, () => gl.clear(GL.COLOR_BUFFER_BIT) ?? fan());
  tryWith(GL.SCISSOR_TEST, ([x, y]) => {
    gl.scissor(x + 3, y + 2, 9, 7);
    gl.colorMask(false, true, false, true);
    gl.clearBufferfv(GL.COLOR, 0, [1, 1, 1, 1]);
    gl.colorMask(true, false, true, false);
    fan();
    gl.colorMask(true, true, true, true);
  });
  tryWith(GL.STENCIL_TEST, () => {
    gl.stencilOpSeparate(GL.BACK, GL.KEEP, GL.KEEP, GL.DECR_WRAP);
    gl.stencilMask(0x0F);
    gl.drawArrays(GL.TRIANGLES, 0, 6);
    gl.stencilFunc(GL.NOTEQUAL, 15, 0xFF);
    bindRing(kit);
    fan();
  });
  const twice = (change) => tryWith(GL.DEPTH_TEST, () => {
    fan();
    change();
    bindRing(kit);
    fan();
  });
  twice(() => gl.depthRange(0.1, 0.8));
  twice(() => gl.enable(GL.POLYGON_OFFSET_FILL) ?? gl.polygonOffset(-3, 40));
  const clip = kit.extension('EXT_clip_control');
  twice(() => clip.clipControlEXT(clip.LOWER_LEFT_EXT, clip.ZERO_TO_ONE_EXT));
  twice(() => gl.enable(kit.extension('EXT_depth_clamp').DEPTH_CLAMP_EXT));
  return kit;
}

export function targets() {
  const kit = new Kit('webgl2', { antialias: true }), { gl } = kit;
  const triangle = () => {
    useVertices(kit, 'tint', 'vec3(corner, tint.x)');
    bindRing(kit);
    gl.drawArrays(GL.TRIANGLE_FAN, 0, 5);
    gl.disableVertexAttribArray(1);
  };
  const show = (texture) => gl.bindTexture(GL.TEXTURE_2D, texture) ?? kit.show();
  const blit = (from, mask, to = [0, 0, 16, 16], filter = GL.NEAREST) => {
    gl.bindFramebuffer(GL.READ_FRAMEBUFFER, from);
    gl.blitFramebuffer(0, 0, 16, 16, ...to, mask, filter);
  };
  kit.extension('EXT_color_buffer_float');
  const DEPTH = [GL.DEPTH_ATTACHMENT, GL.DEPTH_COMPONENT24, GL.DEPTH_COMPONENT, GL.UNSIGNED_INT];
  gl.enable(GL.DEPTH_TEST);
  for (const kind of [[GL.SRGB8_ALPHA8], [GL.RGBA16F, GL.RGBA, GL.FLOAT], [GL.RGB565, GL.RGB], [GL.RGB8, GL.RGB]]) {
    const sampled = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, sampled);
    kit.renderbuffer(GL.COLOR_ATTACHMENT0, kind[0], 2);
    kit.renderbuffer(GL.DEPTH_ATTACHMENT, GL.DEPTH_COMPONENT24, 2);
    gl.viewport(0, 0, 16, 16);
    gl.clearBufferfv(GL.COLOR, 0, [0.1, 0.2, 0.5, 0.5]);
    triangle();
    const { texture } = kit.target(...kind), depth = kit.attach(...DEPTH);
    blit(sampled, GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT);
    show(texture);
    show(depth);
  }
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_COMPARE_MODE, GL.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, GL.LINEAR);
  kit.paint('vec4(texture(map, vec3(0.8 * uv, 0.8)))', 'uniform highp sampler2DShadow map;');
  gl.disable(GL.DEPTH_TEST);

  const several = kit.target(), whole = kit.attach(GL.COLOR_ATTACHMENT2, GL.RGBA8UI, GL.RGBA_INTEGER);
  gl.drawBuffers([GL.COLOR_ATTACHMENT0, GL.NONE, GL.COLOR_ATTACHMENT2]);
  gl.clearBufferuiv(GL.COLOR, 2, [200, 10, 90, 255]);
  gl.viewport(2, 2, 12, 11);
  kit.shade('color = vec4(uv, 0.5, 1); whole = uvec4(uv.yxyx * 255.0);', 'layout(location = 2) out uvec4 whole;');
  kit.quad();
  show(several.texture);
  gl.bindTexture(GL.TEXTURE_2D, whole);
  kit.paint('vec4(texture(map, uv)) / 255.0', 'uniform highp usampler2D map;');
  for (const format of [GL.RGBA8, GL.SRGB8_ALPHA8]) {
    const { texture } = kit.target(format);
    blit(several.framebuffer, GL.COLOR_BUFFER_BIT, [20, 13, -3, 2], GL.LINEAR);
    show(texture);
  }
  for (const format of [GL.RGBA, GL.RGB, GL.R8, GL.LUMINANCE, GL.ALPHA, GL.LUMINANCE_ALPHA]) {
    gl.bindFramebuffer(GL.FRAMEBUFFER, several.framebuffer);
    kit.texture();
    gl.copyTexImage2D(GL.TEXTURE_2D, 0, format, -2, 3, 16, 16, 0);
    kit.show();
  }
  kit.texture();
  gl.texStorage2D(GL.TEXTURE_2D, 1, GL.RGB8, 16, 16);
  gl.copyTexSubImage2D(GL.TEXTURE_2D, 0, 2, 1, 8, 4, 12, 14); // from the canvas, which has samples
  kit.show();
  const copy = kit.target(GL.RGB8, GL.RGB);
  blit(null, GL.COLOR_BUFFER_BIT);
  show(copy.texture);

  const both = kit.target(), second = kit.attach(GL.COLOR_ATTACHMENT1);
  const indexed = kit.extension('OES_draw_buffers_indexed');
  gl.drawBuffers([GL.COLOR_ATTACHMENT0, GL.COLOR_ATTACHMENT1]);
  gl.clearColor(0.3, 0.3, 0.6, 1);
  indexed.colorMaskiOES(1, true, false, true, true);
  gl.clear(GL.COLOR_BUFFER_BIT);
  indexed.enableiOES(GL.BLEND, 0);
  indexed.blendFunciOES(0, GL.DST_COLOR, GL.ONE);
  kit.shade('color = vec4(uv, 0.5, 1); second = uv.yxyx;', 'layout(location = 1) out vec4 second;');
  kit.quad();
  gl.disable(GL.BLEND);
  show(both.texture);
  show(second);
  return kit;
}

/** Calls that WebGL refuses change nothing, and the app is still told of them. */
export function refusedCalls() {
  const kit = new Kit(), { gl } = kit;
  const refuse = (code, work) => {
    for (let i = 0; i < 2; i++) {
      work();
      gl.bindBuffer(GL.ARRAY_BUFFER, kit.corners);
      if (gl.getError() !== code || gl.getError()) throw new Error(`the wrong error for ${work}`);
    }
  };
  const { framebuffer } = kit.target();
  const at = kit.shade('color = tint * vec4(uv, 1, 1) + texture(map, uv);',
    'uniform vec4 tint; uniform sampler2D map;');
  gl.uniform4f(at('tint'), 1, 0.8, 0.3, 1);
  refuse(GL.INVALID_OPERATION, () => kit.quad()); // it would read its own target
  refuse(GL.INVALID_OPERATION, () => gl.uniform3f(at('tint'), 0, 0, 0));
  refuse(GL.INVALID_ENUM, () => gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, GL.REPEAT));
  refuse(GL.INVALID_VALUE, () => gl.bufferSubData(GL.ARRAY_BUFFER, 16, randomFloats(8)));
  refuse(GL.INVALID_OPERATION, () =>
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, 8, 8, 0, GL.RGBA, GL.UNSIGNED_BYTE, randomBytes(9)));
  refuse(GL.INVALID_ENUM, () => gl.cullFace(GL.BLEND));
  gl.deleteFramebuffer(framebuffer);
  refuse(GL.INVALID_OPERATION, () => gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer));
  kit.tile();
  refuse(GL.INVALID_VALUE, () => gl.viewport(0, 0, -1, 9));
  kit.quad();
  return kit;
}

export function extensions() {
  const kit = new Kit('webgl2', { antialias: true }), { gl } = kit;
  const need = (name, inShader = name) => kit.extension(name) && `#extension GL_${inShader} : require`;
  const draw = (...shader) => kit.tile() && kit.shade(...shader) && kit.quad();
  draw('color = vec4(uv, gl_SamplePosition.x * float(gl_SampleID), 1);', '', need('OES_sample_variables'));
  draw('color = vec4(fract(interpolateAtOffset(uv, vec2(0.3)) * 5.0), 0, 1);', '',
    need('OES_shader_multisample_interpolation'));
  const flat = `#version 300 es\n${need('NV_shader_noperspective_interpolation')}\nprecision highp float;`;
  kit.use(`${flat} in vec2 corner; noperspective out vec2 uv;
    void main() { uv = corner; gl_Position = vec4(corner, 0, 1) * (corner.x + 1.5); }`,
  `${flat} noperspective in vec2 uv; out vec4 color; void main() { color = vec4(uv, 1, 1); }`);
  kit.tile();
  kit.quad();
  gl.enable(GL.BLEND);
  gl.blendFunc(kit.extension('WEBGL_blend_func_extended').SRC1_COLOR_WEBGL, GL.ONE);
  draw('color = vec4(1); weight = uv.xyxy;', 'layout(location = 0, index = 1) out vec4 weight;',
    need('WEBGL_blend_func_extended', 'EXT_blend_func_extended'));
  return kit;
}

/** As a deferred renderer does, before it draws what is transparent. */
export function depthToCanvas() {
  const kit = new Kit(), { gl } = kit, { framebuffer } = kit.target();
  kit.renderbuffer(GL.DEPTH_STENCIL_ATTACHMENT, GL.DEPTH24_STENCIL8);
  gl.enable(GL.DEPTH_TEST);
  kit.shade('color = vec4(uv, 1, 1); gl_FragDepth = uv.x;');
  kit.quad();
  gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, null);
  gl.blitFramebuffer(0, 0, 16, 16, 0, 0, 16, 16, GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT, GL.NEAREST);
  kit.paint('vec4(1, uv, 1)');
  gl.deleteFramebuffer(framebuffer);
  return kit;
}

export function unreplayable() {
  const kit = new Kit(), { gl } = kit, clip = kit.extension('EXT_clip_control');
  gl.enable(GL.POLYGON_OFFSET_FILL);
  kit.extension('EXT_polygon_offset_clamp').polygonOffsetClampEXT(1, 1, 0.5);
  clip.clipControlEXT(clip.UPPER_LEFT_EXT, clip.NEGATIVE_ONE_TO_ONE_EXT);
  kit.paint('vec4(uv, 0, 1)');
  return kit;
}
