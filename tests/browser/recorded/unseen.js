// Each phase makes the last picture depend on earlier frames in another way. Most begin late, after capture has seen
// frames that depend on nothing, and has begun to leave them out.
const LATE = 6;

function addCanvas(options) {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 32, height: 16 }));
  canvas.style.display = 'block';
  const gl = canvas.getContext('webgl2', options), program = gl.createProgram();
  for (const [type, text] of [
    [gl.VERTEX_SHADER, `uniform vec2 at; uniform sampler2D map; out vec4 texel;
      void main() { gl_Position = vec4(at, 0, 1); gl_PointSize = 4.0; texel = texture(map, vec2(0.5)); }`],
    [gl.FRAGMENT_SHADER, `precision highp float; uniform vec4 tint; in vec4 texel; out vec4 color;
      void main() { color = vec4(tint.rgb + tint.a * texel.rgb, 1); }`]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#version 300 es\n${text}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, ['texel'], gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  gl.useProgram(program);
  const bind = (target) => gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
  return {
    canvas, gl, bind,
    target() {
      const texture = gl.createTexture(), framebuffer = gl.createFramebuffer();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 4, 4);
      bind({ framebuffer });
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      return { texture, framebuffer };
    },
    clear(target, red = 0) {
      bind(target);
      gl.clearColor(red, 0, 0.2, 1);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    },
    dot(target, x, tint, from) {
      bind(target);
      gl.viewport(0, 0, target ? 4 : 32, target ? 4 : 16);
      gl.bindTexture(gl.TEXTURE_2D, from?.texture ?? null);
      gl.uniform2f(gl.getUniformLocation(program, 'at'), x, 0);
      gl.uniform4fv(gl.getUniformLocation(program, 'tint'), tint);
      gl.drawArrays(gl.POINTS, 0, 1);
    },
  };
}

const COPY = [0, 0, 0, 1], WHITE = [1, 1, 1, 0];

/** `extra` runs in each frame, after a target has been given that frame's red, and before the canvas is drawn. */
const play = (extra, { options, clears = () => true, last = Infinity } = {}) => () => {
  const view = addCanvas(options), fresh = view.target(), kept = view.target(), state = { red: 0, x: 0 };
  let frame = 0;
  requestAnimationFrame(function draw() {
    if (++frame < last) requestAnimationFrame(draw);
    view.clear(fresh, frame / 20);
    extra({ ...view, fresh, kept, frame, state, isNow: frame === LATE });
    if (clears(frame)) view.clear();
    view.dot(null, frame / 8 - 0.9, [state.red, 0.5, 0, 1], fresh);
    view.dot(null, -0.5, COPY, kept);
  });
};

function redOf(source) {
  const pen = new OffscreenCanvas(32, 16).getContext('2d');
  pen.drawImage(source, 0, 0);
  return pen.getImageData(0, 8, 32, 1).data.reduce((sum, byte, i) => sum + i * byte) % 97 / 400;
}

window.lookmeter = {
  phases: {
    plain: play(() => {}),
    drawnOnce: play(({ isNow, dot, kept }) => isNow && dot(kept, 0, WHITE)),
    feedback: play(({ dot, kept, fresh }) => {
      dot(fresh, 0, [0.05, 0, 0, 1], kept);
      dot(kept, 0, COPY, fresh);
    }),
    preserved: play(() => {}, { options: { preserveDrawingBuffer: true }, clears: (frame) => frame < LATE }),
    copiedOnce: play(({ isNow, dot, kept, fresh }) => isNow && dot(kept, 0, COPY, fresh)),
    stopped: play(() => {}, { last: LATE }),
    otherCanvas() {
      play(() => {})();
      play(() => {}, { last: LATE })();
    },
    readPixels: play(({ isNow, gl, state }) => {
      const pixel = new Uint8Array(4);
      if (isNow) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      state.red += pixel[0] / 1000;
    }),
    drawImage: play(({ isNow, canvas, state }) => isNow && (state.red = redOf(canvas))),
    transformFeedback: play(({ isNow, gl, dot, kept, fresh, state }) => {
      if (!isNow) return;
      const texel = new Float32Array(4);
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
      gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, texel, gl.STREAM_READ);
      gl.enable(gl.RASTERIZER_DISCARD);
      gl.beginTransformFeedback(gl.POINTS);
      dot(kept, 0, COPY, fresh);
      gl.endTransformFeedback();
      gl.disable(gl.RASTERIZER_DISCARD);
      gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, texel);
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
      state.red = texel[0] / 2;
    }),
    query: play(({ isNow, frame, gl, dot, fresh, state }) => {
      if (isNow) gl.beginQuery(gl.ANY_SAMPLES_PASSED, state.query = gl.createQuery());
      dot(fresh, 0.9, WHITE);
      if (isNow) gl.endQuery(gl.ANY_SAMPLES_PASSED);
      // Its result comes in real time, so it stays out of the picture unless it is wrong.
      const isThere = frame > LATE && gl.getQueryParameter(state.query, gl.QUERY_RESULT_AVAILABLE);
      if (isThere && !gl.getQueryParameter(state.query, gl.QUERY_RESULT)) throw new Error('the query counted nothing');
    }),
  },
};
