/** All that the recorder knows of one WebGL context. */
import { DrawingBuffer } from './drawing-buffer.js';
import { GL } from './gl.js';
import { newState } from './state.js';
import { newVertexArray } from './vertex-arrays.js';

/** @import { BufferBinding, BufferCopy } from './buffers.js' */
/** @import { Framebuffer, Renderbuffer, Target } from './framebuffers.js' */
/** @import { Program } from './programs.js' */
/** @import { Sampler } from './samplers.js' */
/** @import { Texture } from './textures.js' */

export class Context {
  /** @type {WeakMap<object, any>} the record of each WebGL object that has not been deleted */
  records = new WeakMap();
  /** @type {Set<string>} the signatures of calls that WebGL accepted */
  accepted = new Set();
  /** @type {Set<number>} errors that the app has yet to ask for */
  errors = new Set();
  /** @type {Set<string>} */
  unsupported = new Set();
  /** @type {Map<string, any>} the unwrapped methods of each extension that is on */
  extensions = new Map();

  /** @type {Map<number, BufferCopy | undefined>} by target */
  buffers = new Map();
  /** @type {(BufferBinding | undefined)[]} */
  uniformBuffers = [];
  /** @type {(BufferCopy | undefined)[]} */
  defaultFeedback = [];
  feedback = this.defaultFeedback;
  hasUsedFeedback = false;
  isFeedbackActive = false;
  /** @type {Set<number>} the targets of the queries that are counting */
  queries = new Set();

  defaultVertexArray = newVertexArray();
  vertexArray = this.defaultVertexArray;
  /** @type {{type: number, value: number[]}[]} by location */
  constants = [];
  /** @type {Program | undefined} */
  program;

  unit = 0;
  /** @type {Map<number, Texture | undefined>[]} by unit and target */
  textures = [];
  /** @type {(Sampler | undefined)[]} by unit */
  samplers = [];
  /** @type {Map<number, number>} */
  pixelStore = new Map([[GL.UNPACK_ALIGNMENT, 4], [GL.PACK_ALIGNMENT, 4],
    [GL.UNPACK_COLORSPACE_CONVERSION_WEBGL, GL.BROWSER_DEFAULT_WEBGL]]);

  /** @type {Framebuffer | undefined} */
  drawFramebuffer;
  /** @type {Framebuffer | undefined} */
  readFramebuffer;
  /** @type {Renderbuffer | undefined} */
  renderbuffer;
  /** @type {Target | undefined} that of drawFramebuffer, until something changes it */
  target;
  /** @type {Map<string, boolean>} whether a draw covered its rectangle, by signature */
  coverage = new Map();

  /**
   * @param {WebGL2RenderingContext} given the app's context, which may be of WebGL 1
   * @param {any} gl its methods, unwrapped
   * @param {boolean} isPreserved whether the app asked for preserveDrawingBuffer
   */
  constructor(given, gl, isPreserved) {
    this.given = given;
    /** @type {WebGL2RenderingContext} */
    this.gl = gl;
    this.isWebGL2 = given instanceof WebGL2RenderingContext;
    this.state = newState(given.drawingBufferWidth, given.drawingBufferHeight);
    /** @type {DrawingBuffer} */
    this.drawingBuffer = new DrawingBuffer(this, isPreserved);
  }

  /**
   * Whether a call that binds this is refused, because it is deleted or is another context's.
   * @param {object | null | undefined} handle
   */
  isStale(handle) {
    return Boolean(handle) && !this.records.has(/** @type {object} */ (handle));
  }

  /**
   * Forgets an object that the app deletes.
   * @param {object} handle
   */
  remove(handle) {
    const record = this.records.get(handle);
    this.records.delete(handle);
    return record;
  }

  /**
   * @param {object | null} handle as a create method gave it
   * @param {object} record
   */
  add(handle, record) {
    if (handle) this.records.set(handle, record);
  }
}
