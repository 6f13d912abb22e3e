import { portableShader } from './portable-shader.js';

/**
 * Shows the app one WebGL on every driver, so that it makes the same calls on each: the extensions and limits that
 * Mesa, SwiftShader and desktop graphics cards share, and one name. Call it after the recorder, which then sees what
 * the browser is given.
 */
export function maskDriver() {
  const GL = WebGL2RenderingContext;
  const shared = new RegExp(`^(${[
    'ANGLE_instanced_arrays', 'NV_shader_noperspective_interpolation',
    'EXT_(blend_minmax|clip_control|color_buffer_(half_)?float|depth_clamp|disjoint_timer_query(_webgl2)?|float_blend)',
    'EXT_(frag_depth|polygon_offset_clamp|sRGB|texture_compression_(bptc|rgtc)|texture_filter_anisotropic)',
    'OES_(draw_buffers_indexed|element_index_uint|fbo_render_mipmap|sample_variables|shader_multisample_interpolation)',
    'OES_(standard_derivatives|texture_(half_)?float(_linear)?|vertex_array_object)',
    'WEBGL_(color_buffer_float|compressed_texture_(astc|etc1?|s3tc(_srgb)?)|debug_(renderer_info|shaders))',
    'WEBGL_(depth_texture|draw_buffers|lose_context|multi_draw|stencil_texturing)',
  ].join('|')})$`, 'i');
  const most = new Map(Object.entries({
    MAX_TEXTURE_SIZE: 8192, MAX_RENDERBUFFER_SIZE: 8192, MAX_VIEWPORT_DIMS: 8192, MAX_CUBE_MAP_TEXTURE_SIZE: 8192,
    MAX_3D_TEXTURE_SIZE: 2048, MAX_ARRAY_TEXTURE_LAYERS: 2048, MAX_TEXTURE_LOD_BIAS: 2, MAX_PROGRAM_TEXEL_OFFSET: 7,
    MAX_TEXTURE_IMAGE_UNITS: 16, MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16, MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
    MAX_VERTEX_UNIFORM_VECTORS: 1024, MAX_FRAGMENT_UNIFORM_VECTORS: 1024, MAX_VERTEX_UNIFORM_COMPONENTS: 4096,
    MAX_FRAGMENT_UNIFORM_COMPONENTS: 4096, MAX_VARYING_VECTORS: 30, MAX_VARYING_COMPONENTS: 120,
    MAX_VERTEX_OUTPUT_COMPONENTS: 120, MAX_FRAGMENT_INPUT_COMPONENTS: 120, MAX_VERTEX_ATTRIBS: 16,
    MAX_VERTEX_UNIFORM_BLOCKS: 12, MAX_FRAGMENT_UNIFORM_BLOCKS: 12, MAX_COMBINED_UNIFORM_BLOCKS: 24,
    MAX_UNIFORM_BUFFER_BINDINGS: 24, MAX_UNIFORM_BLOCK_SIZE: 65536, MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS: 200704,
    MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS: 200704, MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS: 64,
    MAX_ELEMENTS_VERTICES: 3000, MAX_ELEMENTS_INDICES: 3000, MAX_ELEMENT_INDEX: 2 ** 30 - 1, MAX_SERVER_WAIT_TIMEOUT: 0,
    MAX_DRAW_BUFFERS: 8, MAX_COLOR_ATTACHMENTS: 8, MAX_SAMPLES: 4, SUBPIXEL_BITS: 4,
    ALIASED_POINT_SIZE_RANGE: 255, ALIASED_LINE_WIDTH_RANGE: 1,
  }).map(([name, value]) => [/** @type {any} */ (GL)[name], value]));
  const [vendorName, rendererName] = [0x9245, 0x9246]; // of WEBGL_debug_renderer_info
  const fixed = new Map(/** @type {[number, unknown][]} */ ([
    [GL.MIN_PROGRAM_TEXEL_OFFSET, -8], [GL.UNIFORM_BUFFER_OFFSET_ALIGNMENT, 256],
    [vendorName, 'Google Inc. (Mesa)'], [rendererName, 'ANGLE (Mesa, llvmpipe, OpenGL ES 3.2)'],
  ]));
  /** @type {WeakMap<object, string>} */
  const sources = new WeakMap();

  /** @type {WeakMap<object, number>} what the app asked for, by texture */
  const anisotropies = new WeakMap();

  /**
   * Where there are no mipmaps, graphics cards pass over anisotropy, and Mesa draws stripes.
   * @this {WebGL2RenderingContext}
   * @param {Function} real
   * @param {number[]} given
   */
  function texParameter(real, ...given) {
    const [target, name, value] = given, anisotropy = 0x84FE;
    real(...given);
    if (target !== GL.TEXTURE_2D || (name !== anisotropy && name !== GL.TEXTURE_MIN_FILTER)) return;
    const texture = this.getParameter(GL.TEXTURE_BINDING_2D);
    if (texture && name === anisotropy && value >= 1) anisotropies.set(texture, value);
    if (!(Number(anisotropies.get(texture)) > 1)) return;
    const filter = name === anisotropy ? this.getTexParameter(target, GL.TEXTURE_MIN_FILTER) : value;
    real(target, anisotropy, filter === GL.NEAREST || filter === GL.LINEAR ? 1 : anisotropies.get(texture));
  }

  /** @type {Record<string, (real: (...given: any[]) => any, ...given: any[]) => unknown>} */
  const masks = {
    getSupportedExtensions: (real) => real()?.filter((/** @type {string} */ name) => shared.test(name)) ?? null,
    getExtension: (real, name) => (shared.test(name) ? real(name) : null),
    getParameter(real, name) {
      const value = real(name), limit = most.get(name);
      if (value === null || limit === undefined) return value === null ? null : fixed.get(name) ?? value;
      return typeof value === 'number' ? Math.min(value, limit)
        : value.map((/** @type {number} */ one) => Math.min(one, limit));
    },
    getInternalformatParameter: (real, ...given) =>
      real(...given)?.filter((/** @type {number} */ samples) => samples === 4) ?? null,
    getShaderPrecisionFormat: (real, stage, type) => real(stage, {
      [GL.LOW_FLOAT]: GL.HIGH_FLOAT, [GL.MEDIUM_FLOAT]: GL.HIGH_FLOAT, [GL.LOW_INT]: GL.HIGH_INT,
      [GL.MEDIUM_INT]: GL.HIGH_INT,
    }[/** @type {number} */ (type)] ?? type),
    renderbufferStorageMultisample: (real, target, samples, ...rest) =>
      real(target, samples > 0 ? 4 : samples, ...rest),
    texParameterf: texParameter,
    texParameteri: texParameter,
    lineWidth: (real, width) => real(Math.min(width, 1)),
    shaderSource(real, shader, source) {
      real(shader, portableShader(String(source)));
      sources.set(shader, String(source));
    },
    getShaderSource: (real, shader) => real(shader) && sources.get(shader),
  };
  for (const methods of /** @type {any[]} */ ([WebGLRenderingContext.prototype, GL.prototype])) {
    for (const [name, mask] of Object.entries(masks).filter(([key]) => key in methods)) {
      const method = methods[name];
      methods[name] = function (/** @type {unknown[]} */ ...given) {
        return mask.call(this, method.bind(this), ...given);
      };
    }
  }

  // Only SwiftShader admits to being slow, and would give such an app no context.
  for (const methods of /** @type {any[]} */ ([self.HTMLCanvasElement?.prototype, OffscreenCanvas.prototype])) {
    const getContext = methods?.getContext;
    if (!getContext) continue;
    methods.getContext = function (/** @type {any[]} */ ...given) {
      const [kind, options] = given, caveat = 'failIfMajorPerformanceCaveat';
      if (!options?.[caveat]) return getContext.apply(this, given);
      return getContext.call(this, kind, new Proxy({}, { get: (_, key) => key !== caveat && options[key] }));
    };
  }
}

/** An app that can fall back to WebGL then does so, and can be recorded. Linux has no adapter to begin with. */
export function hideWebgpu() {
  const gpu = /** @type {any} */ (self).GPU?.prototype;
  if (gpu) gpu.requestAdapter = async () => null;
}
