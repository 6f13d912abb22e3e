/** Pages whose frames depend on earlier ones, or must not be thought to. */
import { GL, Kit, VERTEX_300, everyFrame, newCanvas, painting, randomFloats } from './kit.js';

/** Draws a spot that moves with the frames. */
function spot(kit, frame) {
  const { gl } = kit;
  gl.viewport(frame * 7 % 110, frame * 5 % 46, 18, 18);
  kit.shade('if (length(uv - 0.5) > 0.5) discard; color = vec4(uv, 1, 1);');
  kit.quad();
}

function showAllOver(kit, texture, expression = 'texture(map, uv)') {
  const { gl } = kit;
  gl.bindTexture(GL.TEXTURE_2D, texture);
  kit.shade(`color = ${expression};`, 'uniform sampler2D map;');
  kit.quad();
}

function toCanvas({ gl }) {
  gl.bindFramebuffer(GL.FRAMEBUFFER, null);
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
}

export function preserved() {
  const kit = new Kit('webgl2', { preserveDrawingBuffer: true, antialias: true });
  everyFrame((frame) => spot(kit, frame));
  return kit;
}

export function neverCleared() {
  const kit = new Kit();
  everyFrame((frame) => spot(kit, frame));
  return kit;
}

export function afterimage() {
  const kit = new Kit(), { gl } = kit, pair = [0, 1].map(() => kit.target(GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, 128));
  everyFrame((frame) => {
    const [from, to] = pair.reverse();
    gl.bindFramebuffer(GL.FRAMEBUFFER, to.framebuffer);
    gl.viewport(0, 0, 128, 128);
    showAllOver(kit, from.texture, '0.9 * texture(map, uv)');
    spot(kit, frame);
    toCanvas(kit);
    showAllOver(kit, to.texture);
  });
  return kit;
}

/** Nothing is cleared, and yet each frame replaces the last: its passes and uploads cover what they write. */
export function coveringPasses() {
  const kit = new Kit('webgl2', { preserveDrawingBuffer: true }), { gl } = kit;
  const { framebuffer, texture } = kit.target(), label = kit.texture(), start = painting(32, 27);
  gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, start);
  everyFrame((frame) => {
    gl.bindTexture(GL.TEXTURE_2D, label);
    gl.texSubImage2D(GL.TEXTURE_2D, 0, 8, 8, GL.RGBA, GL.UNSIGNED_BYTE, painting(8, 8, frame));
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, 16, 16);
    showAllOver(kit, label);
    toCanvas(kit);
    showAllOver(kit, texture);
  });
  return kit;
}

/** A quad all over the canvas that leaves holes, as a texture tells it to, does not replace earlier frames. */
export function passWithHoles() {
  const kit = new Kit('webgl2', { preserveDrawingBuffer: true }), { gl } = kit;
  kit.texture();
  everyFrame((frame) => {
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.R32F, 8, 8, 0, GL.RED, GL.FLOAT, randomFloats(64).map((v) => (frame > 2) * v));
    const at = kit.shade('if (texture(map, uv).r > 0.5) discard; color = vec4(uv, time, 1);',
      'uniform sampler2D map; uniform float time;');
    gl.uniform1f(at('time'), frame / 8);
    kit.quad();
  });
  return kit;
}

export function transformFeedback() {
  const kit = new Kit(), { gl } = kit;
  const pair = [kit.buffer(randomFloats(400).map((value) => value - 0.5)), kit.buffer(1600)];
  gl.bindTransformFeedback(GL.TRANSFORM_FEEDBACK, gl.createTransformFeedback());
  everyFrame((frame) => {
    const [to, from] = pair.reverse();
    const program = () => kit.use(`#version 300 es
      in vec2 corner; out vec2 moved;
      void main() { moved = 0.8 * corner + 0.6 * vec2(-corner.y, corner.x); gl_Position = vec4(moved, 0, 1);
        gl_PointSize = 3.0; }`, `#version 300 es
      precision highp float; in vec2 moved; out vec4 color; void main() { color = vec4(moved + 0.5, 1, 1); }`,
    (made) => gl.transformFeedbackVaryings(made, ['moved'], GL.SEPARATE_ATTRIBS));
    program();
    kit.attribute(0, from, 2);
    gl.bindBuffer(GL.ARRAY_BUFFER, null);
    gl.bindBufferBase(GL.TRANSFORM_FEEDBACK_BUFFER, 0, to);
    gl[frame % 2 ? 'disable' : 'enable'](GL.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(GL.POINTS);
    gl.drawArrays(GL.POINTS, 0, 200);
    gl.endTransformFeedback();
    gl.disable(GL.RASTERIZER_DISCARD);
    gl.bindBufferBase(GL.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    kit.attribute(0, to, 2);
    gl.drawArrays(GL.POINTS, 0, 100);
  });
  return kit;
}

/** What is read comes back as a uniform, as a texture and as vertices. */
export function readPixels() {
  const kit = new Kit(), { gl } = kit, pixel = new Uint8Array(4);
  kit.target();
  kit.shade('color = vec4(uv, uv.x * uv.y, 1);');
  kit.quad();
  gl.readPixels(12, 5, 1, 1, GL.RGBA, GL.UNSIGNED_BYTE, pixel);
  if (pixel[0] !== Math.round(255 * 12.5 / 16)) throw new Error(`readPixels gave ${pixel}`);
  const buffer = kit.buffer(1024, GL.PIXEL_PACK_BUFFER);
  gl.readPixels(0, 0, 16, 16, GL.RGBA, GL.UNSIGNED_BYTE, 0);
  gl.bindBuffer(GL.PIXEL_PACK_BUFFER, null);
  gl.uniform4fv(kit.shade('color = tint / 255.0;', 'uniform vec4 tint;')('tint'), [...pixel]);
  kit.tile();
  kit.quad();
  kit.texture();
  gl.bindBuffer(GL.PIXEL_UNPACK_BUFFER, buffer);
  gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, 8, 32, 0, GL.RGBA, GL.UNSIGNED_BYTE, 0);
  kit.show();
  kit.use(VERTEX_300, '#version 300 es\nin highp vec2 uv; out lowp vec4 color; void main() { color = uv.xyyx; }');
  kit.attribute(0, buffer, 2, GL.UNSIGNED_BYTE, true, 60);
  toCanvas(kit);
  gl.drawArrays(GL.LINE_STRIP, 0, 16);
  return kit;
}

export function resized() {
  const kit = new Kit('webgl2', { preserveDrawingBuffer: true }), { canvas } = kit.gl;
  everyFrame((frame) => {
    if (frame === 2) canvas.width = 50;
    if (frame === 3) canvas.width = innerWidth;
    if (frame === 5) canvas.width = innerWidth;
    spot(kit, frame);
  });
  return kit;
}

export async function restored() {
  const { gl } = new Kit('webgl2', { preserveDrawingBuffer: true }), losing = gl.getExtension('WEBGL_lose_context');
  const next = (type) => new Promise((resolve) =>
    gl.canvas.addEventListener(type, (event) => event.preventDefault() ?? setTimeout(resolve)));
  gl.clearColor(1, 0, 0, 1);
  gl.clear(GL.COLOR_BUFFER_BIT);
  gl.enable(GL.BLEND);
  losing.loseContext();
  await next('webglcontextlost');
  losing.restoreContext();
  await next('webglcontextrestored');
  const kit = new Kit('webgl2', {}, gl.canvas);
  everyFrame((frame) => spot(kit, frame));
  return kit;
}

export function straightAlpha() {
  const kit = new Kit('webgl2', { alpha: true, premultipliedAlpha: false });
  kit.paint('vec4(1, uv, uv.x)');
  return kit;
}

export function floatCanvas() {
  const kit = new Kit('webgl2', { alpha: true, antialias: true });
  kit.extension('EXT_color_buffer_float');
  kit.gl.drawingBufferStorage(GL.RGBA16F, innerWidth, innerHeight);
  kit.paint('vec4(uv, 0.3, 1)');
  return kit;
}

export function srgbCanvas() {
  const kit = new Kit('webgl2', { alpha: true, antialias: true });
  kit.gl.drawingBufferStorage(GL.SRGB8_ALPHA8, innerWidth, innerHeight);
  kit.paint('vec4(uv, 0.3, 1)');
  return kit;
}

export function offscreen() {
  const kit = new Kit('webgl2', {}, newCanvas().transferControlToOffscreen());
  everyFrame((frame) => spot(kit, frame));
  return kit;
}
