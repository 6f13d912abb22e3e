/** What the pages of raw WebGL share. A page draws each thing that it tries into a tile of its own. */

export const GL = WebGL2RenderingContext;
const TILE = 16;

export const VERTEX_300 = `#version 300 es
out vec2 uv;
layout(location = 0) in vec2 corner;
void main() { uv = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }`;
export const VERTEX_100 = `attribute vec2 corner; varying vec2 uv;
void main() { uv = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }`;

export const randomBytes = (count) => Uint8Array.from({ length: count }, () => 256 * Math.random());
export const randomFloats = (count) => Float32Array.from({ length: count }, Math.random);

/** Calls `draw` in every animation frame, with its number from 0. */
export function everyFrame(draw) {
  let count = 0;
  requestAnimationFrame(function next() {
    draw(count++);
    requestAnimationFrame(next);
  });
}

export function newCanvas() {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  return Object.assign(canvas, { width: innerWidth, height: innerHeight });
}

/** A 2D canvas with soft colours and soft alpha. */
export function painting(width = 16, height = 16, shift = 0) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height }), pen = canvas.getContext('2d');
  const ramp = pen.createLinearGradient(0, 0, width, height);
  ramp.addColorStop(0, `hsl(${shift} 90% 50% / 0.3)`);
  ramp.addColorStop(1, `hsl(${shift + 200} 90% 50%)`);
  Object.assign(pen, { fillStyle: ramp }).fillRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: '#fe8' }).fillRect(2, 1, 7, 4);
  return canvas;
}

export class Kit {
  #tiles = 0;
  #programs = new Map();

  constructor(kind = 'webgl2', options = {}, canvas = newCanvas()) {
    const gl = this.gl = canvas.getContext(kind, { antialias: false, alpha: false, ...options });
    this.isWebGL2 = kind === 'webgl2';
    this.corners = this.buffer(new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]));
    gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
  }

  /** A test must not pass because the browser lacks what it is about. */
  extension(name) {
    const extension = this.gl.getExtension(name);
    if (!extension) throw new Error(`the browser has no ${name}`);
    return extension;
  }

  /** Nor because WebGL refused its calls. */
  check() {
    const error = this.gl.getError();
    if (error) throw new Error(`WebGL error 0x${error.toString(16)} by tile ${this.#tiles - 1}`);
  }

  buffer(data, target = GL.ARRAY_BUFFER) {
    const { gl } = this, buffer = gl.createBuffer();
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, GL.DYNAMIC_DRAW);
    return buffer;
  }

  attribute(location, data, size, type = GL.FLOAT, isNormalized = false, stride = 0, offset = 0) {
    this.gl.bindBuffer(GL.ARRAY_BUFFER, data instanceof WebGLBuffer ? data : this.buffer(data));
    this.gl.vertexAttribPointer(location, size, type, isNormalized, stride, offset);
    this.gl.enableVertexAttribArray(location);
  }

  texture(target = GL.TEXTURE_2D, filter = GL.NEAREST) {
    const { gl } = this, texture = gl.createTexture();
    gl.bindTexture(target, texture);
    gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, filter === GL.NEAREST ? filter : GL.LINEAR);
    for (const wrap of [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T]) gl.texParameteri(target, wrap, GL.CLAMP_TO_EDGE);
    return texture;
  }

  /** Binds a new framebuffer with one new texture. */
  target(sized = GL.RGBA, format = GL.RGBA, type = GL.UNSIGNED_BYTE, side = TILE) {
    const { gl } = this, framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, side, side);
    return { framebuffer, texture: this.attach(GL.COLOR_ATTACHMENT0, sized, format, type, side) };
  }

  attach(point, sized = GL.RGBA, format = GL.RGBA, type = GL.UNSIGNED_BYTE, side = TILE) {
    const texture = this.texture();
    this.gl.texImage2D(GL.TEXTURE_2D, 0, sized, side, side, 0, format, type, null);
    this.gl.framebufferTexture2D(GL.FRAMEBUFFER, point, GL.TEXTURE_2D, texture, 0);
    return texture;
  }

  renderbuffer(point, format, samples = 0) {
    const { gl } = this, renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(GL.RENDERBUFFER, renderbuffer);
    if (samples) gl.renderbufferStorageMultisample(GL.RENDERBUFFER, samples, format, TILE, TILE);
    else gl.renderbufferStorage(GL.RENDERBUFFER, format, TILE, TILE);
    gl.framebufferRenderbuffer(GL.FRAMEBUFFER, point, GL.RENDERBUFFER, renderbuffer);
  }

  /** Uses the program, and gives a function that finds its uniforms. */
  use(vertex, fragment, beforeLinking = () => {}) {
    const { gl } = this, key = vertex + fragment;
    if (!this.#programs.has(key)) {
      const program = gl.createProgram();
      for (const [type, source] of [[GL.VERTEX_SHADER, vertex], [GL.FRAGMENT_SHADER, fragment]]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, GL.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader) + source);
        gl.attachShader(program, shader);
      }
      gl.bindAttribLocation(program, 0, 'corner');
      gl.bindAttribLocation(program, 1, 'tint');
      beforeLinking(program);
      gl.linkProgram(program);
      if (!gl.getProgramParameter(program, GL.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
      this.#programs.set(key, program);
    }
    const program = this.program = this.#programs.get(key);
    gl.useProgram(program);
    return (name) => gl.getUniformLocation(program, name);
  }

  /** Uses a program for a quad, whose `main` has this body and sets `color` from `uv`. */
  shade(body, declarations = '', directives = '') {
    const common = `${directives}\nprecision highp float;\n`, end = `${declarations}\nvoid main() { ${body} }`;
    return this.isWebGL2
      ? this.use(VERTEX_300, `#version 300 es\n${common}in vec2 uv; layout(location = 0) out vec4 color;\n${end}`)
      : this.use(VERTEX_100, `${common}varying vec2 uv;\n#define color gl_FragColor\n${end}`);
  }

  quad() {
    this.attribute(0, this.corners, 2);
    this.gl.drawArrays(GL.TRIANGLE_STRIP, 0, 4);
  }

  /** Binds the canvas, with the viewport on its next tile. */
  tile() {
    const { gl } = this, columns = gl.drawingBufferWidth / TILE;
    const box = [this.#tiles % columns * TILE, Math.floor(this.#tiles / columns) * TILE, TILE, TILE];
    this.check();
    if (box[1] >= gl.drawingBufferHeight) throw new Error('there are more tiles than the canvas holds');
    this.#tiles++;
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.viewport(...box);
    return box;
  }

  /** Draws a colour that is worked out from `uv` into the next tile. */
  paint(expression, declarations = '') {
    this.tile();
    this.shade(`color = ${expression};`, declarations);
    this.quad();
  }

  /** Draws the bound 2D texture into the next tile, with its alpha as a part of the colour. */
  show() {
    const read = `${this.isWebGL2 ? 'texture' : 'texture2D'}(map, uv)`;
    this.paint(`vec4(0.7 * ${read}.rgb + 0.3 * ${read}.a, 1)`, 'uniform highp sampler2D map;');
  }
}
