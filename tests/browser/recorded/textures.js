/** Textures in WebGL 2: their formats, their sources and their levels. */
import { GL, Kit, everyFrame, painting, randomBytes, randomFloats } from './kit.js';

const randomShorts = (count) => new Uint16Array(randomBytes(2 * count).buffer);
const randomWords = (count) => new Uint32Array(randomBytes(4 * count).buffer);
const upload = (gl, level, side, format = GL.RGBA8, target = GL.TEXTURE_2D) =>
  gl.texImage2D(target, level, format, side, side, 0, GL.RGBA, GL.UNSIGNED_BYTE, randomBytes(4 * side * side));

export function formats() {
  const kit = new Kit(), { gl } = kit, norm16 = kit.extension('EXT_texture_norm16');
  const bytes = randomBytes(64), floats = randomFloats(64), shorts = randomShorts(64), words = randomWords(16);
  const halves = shorts.map((bits) => 0x3400 + bits % 0x800);
  const define = (sized, format, type, data) => {
    kit.texture();
    gl.texImage2D(GL.TEXTURE_2D, 0, sized, 3, 4, 0, format, type, data);
  };
  for (const row of [
    ...['LUMINANCE', 'ALPHA', 'LUMINANCE_ALPHA', 'RGB'].map((name) => [GL[name], GL[name], GL.UNSIGNED_BYTE, bytes]),
    [GL.R8, GL.RED, GL.UNSIGNED_BYTE, bytes], [GL.SRGB8, GL.RGB, GL.UNSIGNED_BYTE, bytes],
    [GL.SRGB8_ALPHA8, GL.RGBA, GL.UNSIGNED_BYTE, bytes], [GL.RG8_SNORM, GL.RG, GL.BYTE, new Int8Array(bytes)],
    [GL.RGB565, GL.RGB, GL.UNSIGNED_SHORT_5_6_5, shorts], [GL.RGB565, GL.RGB, GL.UNSIGNED_BYTE, bytes],
    [GL.RGBA4, GL.RGBA, GL.UNSIGNED_BYTE, bytes], [GL.RGBA, GL.RGBA, GL.UNSIGNED_SHORT_4_4_4_4, shorts],
    [GL.RGBA, GL.RGBA, GL.UNSIGNED_SHORT_5_5_5_1, shorts], [GL.RGB5_A1, GL.RGBA, GL.UNSIGNED_BYTE, bytes],
    [GL.RGB10_A2, GL.RGBA, GL.UNSIGNED_INT_2_10_10_10_REV, words], [GL.RGB9_E5, GL.RGB, GL.FLOAT, floats],
    [GL.R11F_G11F_B10F, GL.RGB, GL.FLOAT, floats], [GL.RGB16F, GL.RGB, GL.HALF_FLOAT, halves],
    [GL.RGBA16F, GL.RGBA, GL.FLOAT, floats], [GL.RGB32F, GL.RGB, GL.FLOAT, floats],
    [norm16.RGBA16_EXT, GL.RGBA, GL.UNSIGNED_SHORT, shorts],
    [GL.DEPTH_COMPONENT32F, GL.DEPTH_COMPONENT, GL.FLOAT, floats],
    [GL.DEPTH_COMPONENT16, GL.DEPTH_COMPONENT, GL.UNSIGNED_SHORT, shorts],
    [GL.DEPTH24_STENCIL8, GL.DEPTH_STENCIL, GL.UNSIGNED_INT_24_8, words],
  ]) {
    define(...row);
    kit.show();
  }
  define(GL.RGBA8UI, GL.RGBA_INTEGER, GL.UNSIGNED_BYTE, bytes);
  kit.paint('vec4(texture(map, uv)) / 255.0', 'uniform highp usampler2D map;');
  define(GL.RG32I, GL.RG_INTEGER, GL.INT, new Int32Array(randomWords(24)));
  kit.paint('vec4(texture(map, uv) >> 23 & 255) / 255.0', 'uniform highp isampler2D map;');
  return kit;
}

export function unpacking() {
  const kit = new Kit(), { gl } = kit, bytes = randomBytes(1024);
  const tryWith = (settings, work) => {
    kit.texture();
    for (const [name, value] of Object.entries(settings)) gl.pixelStorei(GL[name], value);
    work();
    for (const name of Object.keys(settings)) gl.pixelStorei(GL[name], name === 'UNPACK_ALIGNMENT' ? 1 : 0);
    kit.show();
  };
  const define = (format, ...data) =>
    gl.texImage2D(GL.TEXTURE_2D, 0, format, 5, 4, 0, format, GL.UNSIGNED_BYTE, ...data);
  tryWith({ UNPACK_ALIGNMENT: 8 }, () => define(GL.RGB, bytes));
  tryWith({ UNPACK_FLIP_Y_WEBGL: 1 }, () => define(GL.RGBA, bytes, 12));
  tryWith({ UNPACK_PREMULTIPLY_ALPHA_WEBGL: 1, UNPACK_FLIP_Y_WEBGL: 1 }, () => define(GL.RGBA, bytes));
  tryWith({ UNPACK_PREMULTIPLY_ALPHA_WEBGL: 1 }, () => define(GL.LUMINANCE_ALPHA, bytes));
  const part = { UNPACK_ROW_LENGTH: 9, UNPACK_SKIP_PIXELS: 2, UNPACK_SKIP_ROWS: 3 };
  tryWith(part, () => define(GL.RGBA, bytes));
  tryWith({ ...part, UNPACK_FLIP_Y_WEBGL: 1 }, () => define(GL.RGBA, bytes));
  tryWith({ UNPACK_PREMULTIPLY_ALPHA_WEBGL: 1 }, () =>
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, 4, 4, 0, GL.RGBA, GL.FLOAT, randomFloats(64)));
  tryWith({}, () => {
    define(GL.RGBA, bytes);
    define(GL.RGBA, null);
    gl.texSubImage2D(GL.TEXTURE_2D, 0, 1, 1, 3, 2, GL.RGBA, GL.UNSIGNED_BYTE, bytes);
  });
  tryWith({}, () => define(GL.LUMINANCE, null));
  kit.buffer(bytes, GL.PIXEL_UNPACK_BUFFER);
  tryWith(part, () => define(GL.RGBA, 40));
  return kit;
}

export function levels() {
  const kit = new Kit(), { gl } = kit, anisotropy = kit.extension('EXT_texture_filter_anisotropic');
  const start = () => kit.texture(GL.TEXTURE_2D, GL.LINEAR_MIPMAP_LINEAR);
  const show = () => kit.paint('textureLod(map, uv, 3.0 * uv.x)', 'uniform sampler2D map;');
  for (const order of [[0, 1, 2, 3], [3, 2, 1, 0], [0, 1, 3]]) {
    start();
    for (const level of order) upload(gl, level, 8 >> level);
    show();
  }
  start(); // a side that is no power of two cannot be told from its smaller levels
  for (const level of [3, 2, 1, 0]) upload(gl, level, 13 >> level);
  show();
  gl.generateMipmap(GL.TEXTURE_2D);
  upload(gl, 0, 12); // the other levels still fit
  show();
  for (const format of [GL.RGBA8, GL.SRGB8_ALPHA8]) {
    start();
    upload(gl, 0, 32, format);
    upload(gl, 0, 11, format);
    gl.generateMipmap(GL.TEXTURE_2D);
    show();
  }
  upload(gl, 0, 11, GL.SRGB8_ALPHA8); // the other levels stay
  show();
  start();
  upload(gl, 0, 3);
  upload(gl, 1, 8);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_BASE_LEVEL, 1);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAX_LEVEL, 3);
  gl.generateMipmap(GL.TEXTURE_2D);
  show();
  start();
  upload(gl, 0, 64);
  gl.generateMipmap(GL.TEXTURE_2D);
  gl.texParameterf(GL.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 4);
  kit.paint('texture(map, uv * vec2(1, 0.2))', 'uniform sampler2D map;');
  const sampler = gl.createSampler();
  gl.samplerParameteri(sampler, GL.TEXTURE_WRAP_S, GL.MIRRORED_REPEAT);
  gl.samplerParameterf(sampler, GL.TEXTURE_MIN_LOD, 2.5);
  gl.bindSampler(0, sampler);
  kit.paint('texture(map, uv * vec2(2, 0.2))', 'uniform sampler2D map;');
  gl.deleteSampler(sampler);
  kit.texture(GL.TEXTURE_2D, GL.LINEAR); // floats that cannot be filtered read as black
  gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, 4, 4, 0, GL.RGBA, GL.FLOAT, randomFloats(64));
  kit.show();
  gl.bindTexture(GL.TEXTURE_2D, null);
  kit.show();
  return kit;
}

export function volumes() {
  const kit = new Kit(), { gl } = kit;
  const drawInto = (attach) => {
    gl.bindFramebuffer(GL.FRAMEBUFFER, gl.createFramebuffer());
    attach();
    gl.viewport(1, 1, 5, 5);
    kit.shade('color = vec4(uv, 1, 1);');
    kit.quad();
  };
  for (const [target, type, place] of [[GL.TEXTURE_3D, '3D', 'uv.x'], [GL.TEXTURE_2D_ARRAY, '2DArray', '3.0 * uv.x']]) {
    const texture = kit.texture(target, GL.LINEAR_MIPMAP_LINEAR);
    const show = () => kit.paint(`textureLod(map, vec3(uv, ${place}), uv.y)`, `uniform highp sampler${type} map;`);
    gl.texImage3D(target, 0, GL.RGBA8, 8, 8, 4, 0, GL.RGBA, GL.UNSIGNED_BYTE, randomBytes(1024));
    gl.generateMipmap(target);
    show();
    gl.pixelStorei(GL.UNPACK_IMAGE_HEIGHT, 6);
    gl.pixelStorei(GL.UNPACK_SKIP_IMAGES, 1);
    gl.texSubImage3D(target, 0, 2, 1, 1, 4, 5, 2, GL.RGBA, GL.UNSIGNED_BYTE, randomBytes(1024));
    gl.pixelStorei(GL.UNPACK_IMAGE_HEIGHT, 0);
    gl.pixelStorei(GL.UNPACK_SKIP_IMAGES, 0);
    show();
    drawInto(() => gl.framebufferTextureLayer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, texture, 0, 1));
    show();
    kit.target();
    kit.shade('color = uv.yxxy;');
    kit.quad();
    gl.copyTexSubImage3D(target, 0, 0, 0, 2, 4, 4, 8, 8);
    show();
    gl.texImage3D(target, 0, GL.RGBA8, 8, 8, 4, 0, GL.RGBA, GL.UNSIGNED_BYTE, painting(8, 32));
    show();
  }
  const cube = kit.texture(GL.TEXTURE_CUBE_MAP, GL.LINEAR_MIPMAP_LINEAR), first = GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  const show = () => kit.paint('textureLod(map, vec3(uv * 4.0 - 2.0, 1), uv.x)', 'uniform samplerCube map;');
  for (let face = 0; face < 5; face++) upload(gl, 0, 8, GL.RGBA8, first + face);
  show();
  gl.texImage2D(first + 5, 0, GL.RGBA8, GL.RGBA, GL.UNSIGNED_BYTE, painting(8, 8));
  drawInto(() => gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, first + 4, cube, 0));
  gl.generateMipmap(GL.TEXTURE_CUBE_MAP);
  show();
  return kit;
}

/** Any bytes are blocks of these formats, so every way of decoding one is likely to be met. */
export function compressed() {
  const kit = new Kit(), { gl } = kit;
  const FAMILIES = {
    WEBGL_compressed_texture_s3tc: { RGB_S3TC_DXT1_EXT: 8, RGBA_S3TC_DXT1_EXT: 8, RGBA_S3TC_DXT5_EXT: 16 },
    WEBGL_compressed_texture_s3tc_srgb: { SRGB_S3TC_DXT1_EXT: 8, SRGB_ALPHA_S3TC_DXT3_EXT: 16 },
    EXT_texture_compression_rgtc: { RED_RGTC1_EXT: 8, SIGNED_RED_GREEN_RGTC2_EXT: 16 },
    EXT_texture_compression_bptc: { RGBA_BPTC_UNORM_EXT: 16, SRGB_ALPHA_BPTC_UNORM_EXT: 16 },
    WEBGL_compressed_texture_etc: { RGB8_ETC2: 8, SRGB8_ALPHA8_ETC2_EAC: 16, RG11_EAC: 16 },
    WEBGL_compressed_texture_etc1: { RGB_ETC1_WEBGL: 8 },
    WEBGL_compressed_texture_astc: { RGBA_ASTC_4x4_KHR: 16, SRGB8_ALPHA8_ASTC_4x4_KHR: 16 },
  };
  for (const [family, sizes] of Object.entries(FAMILIES)) {
    for (const [name, bytes] of Object.entries(sizes)) {
      const format = kit.extension(family)[`COMPRESSED_${name}`];
      kit.texture(GL.TEXTURE_2D, GL.LINEAR_MIPMAP_NEAREST);
      for (const [level, side] of [16, 8, 4, 2, 1].entries()) {
        const blocks = randomBytes(bytes * Math.ceil(side / 4) ** 2);
        gl.compressedTexImage2D(GL.TEXTURE_2D, level, format, side, side, 0, blocks);
      }
      if (!name.includes('ETC1')) gl.compressedTexSubImage2D(GL.TEXTURE_2D, 0, 4, 8, 4, 4, format, randomBytes(bytes));
      kit.paint('textureLod(map, uv, floor(uv.x * uv.x * 4.0))', 'uniform sampler2D map;');
    }
  }
  const format = kit.extension('WEBGL_compressed_texture_s3tc').COMPRESSED_RGBA_S3TC_DXT5_EXT;
  kit.texture(GL.TEXTURE_2D_ARRAY);
  gl.texStorage3D(GL.TEXTURE_2D_ARRAY, 1, format, 8, 8, 3);
  gl.compressedTexSubImage3D(GL.TEXTURE_2D_ARRAY, 0, 0, 0, 1, 8, 8, 2, format, randomBytes(200), 8, 128);
  kit.paint('texture(map, vec3(uv, 2.0 * uv.x))', 'uniform highp sampler2DArray map;');
  kit.texture();
  kit.buffer(randomBytes(128), GL.PIXEL_UNPACK_BUFFER);
  gl.compressedTexImage2D(GL.TEXTURE_2D, 0, format, 8, 8, 0, 64, 16);
  kit.show();
  return kit;
}

async function imageOf(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}

export async function pageSources() {
  const kit = new Kit(), { gl } = kit, canvas = painting(12, 9);
  const other = new Kit('webgl2', { alpha: true }, new OffscreenCanvas(16, 16));
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="8" fill="#0af8"/></svg>';
  const image = await imageOf(canvas.toDataURL());
  const svg = await imageOf(URL.createObjectURL(new Blob([drawing], { type: 'image/svg+xml' })));
  const dense = Object.assign(new Image(), { srcset: `${canvas.toDataURL()} 3x` });
  await dense.decode();
  const sources = [canvas, image, await createImageBitmap(canvas), canvas.getContext('2d').getImageData(0, 0, 12, 9),
    Object.assign(svg, { width: 20, height: 14 }), new VideoFrame(canvas, { timestamp: 0 }), other.gl.canvas,
    dense];
  other.paint('vec4(uv, 0, 1) * uv.x');
  for (const source of sources) {
    for (const isChanged of [0, 1]) {
      gl.pixelStorei(GL.UNPACK_FLIP_Y_WEBGL, isChanged);
      gl.pixelStorei(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, isChanged);
      kit.texture();
      gl.texImage2D(GL.TEXTURE_2D, 0, isChanged ? GL.RGBA16F : GL.RGBA, GL.RGBA,
        isChanged ? GL.HALF_FLOAT : GL.UNSIGNED_BYTE, source);
      kit.show();
    }
  }
  for (const kind of [[GL.LUMINANCE_ALPHA, GL.LUMINANCE_ALPHA, GL.UNSIGNED_BYTE], [GL.R8, GL.RED, GL.UNSIGNED_BYTE],
    [GL.SRGB8_ALPHA8, GL.RGBA, GL.UNSIGNED_BYTE], [GL.SRGB8, GL.RGB, GL.UNSIGNED_BYTE], [GL.RGB32F, GL.RGB, GL.FLOAT],
    [GL.RGB, GL.RGB, GL.UNSIGNED_SHORT_5_6_5], [GL.RGBA, GL.RGBA, GL.UNSIGNED_SHORT_4_4_4_4]]) {
    for (const source of [canvas, image]) {
      kit.texture();
      gl.texImage2D(GL.TEXTURE_2D, 0, ...kind, source);
      kit.show();
    }
  }
  kit.texture();
  gl.texStorage2D(GL.TEXTURE_2D, 1, GL.RGBA8, 16, 16);
  gl.texSubImage2D(GL.TEXTURE_2D, 0, 3, 6, GL.RGBA, GL.UNSIGNED_BYTE, image);
  gl.pixelStorei(GL.UNPACK_SKIP_PIXELS, 3);
  gl.texSubImage2D(GL.TEXTURE_2D, 0, 0, 0, 6, 5, GL.RGBA, GL.UNSIGNED_BYTE, canvas);
  kit.show();
  return kit;
}

/** A video that plays, and a canvas that is painted again in every frame. */
export async function video() {
  const kit = new Kit(), { gl } = kit, film = painting(32, 32);
  const element = Object.assign(document.createElement('video'), { muted: true, srcObject: film.captureStream() });
  film.getContext('2d').fillRect(20, 20, 5, 5);
  await element.play();
  const textures = [kit.texture(), kit.texture(), kit.texture()];
  everyFrame((frame) => {
    for (const [i, [format, source]] of [[GL.RGBA8, element], [GL.SRGB8_ALPHA8, element],
      [GL.RGBA8, painting(16, 16, 40 * frame)]].entries()) {
      gl.bindTexture(GL.TEXTURE_2D, textures[i]);
      gl.texImage2D(GL.TEXTURE_2D, 0, format, GL.RGBA, GL.UNSIGNED_BYTE, source);
      gl.viewport(40 * i, 0, 40, 64);
      kit.shade('color = texture(map, uv);', 'uniform sampler2D map;');
      kit.quad();
    }
  });
  return kit;
}

/** Frames of 32x32 pixels that are shown wider and narrower than that. */
export function stretchedVideo() {
  const kit = new Kit(), { gl } = kit;
  const planes = Uint8Array.from({ length: 32 * 48 }, (_, i) => 40 + 5 * (i % 32) + (i >> 5));
  for (const [row, displayWidth] of [48, 24].entries()) {
    const frame = new VideoFrame(planes,
      { format: 'I420', codedWidth: 32, codedHeight: 32, displayWidth, displayHeight: 32, timestamp: 0 });
    for (const [i, [format, type]] of [[GL.RGBA8, GL.UNSIGNED_BYTE], [GL.SRGB8_ALPHA8, GL.UNSIGNED_BYTE],
      [GL.RGBA16F, GL.FLOAT]].entries()) {
      gl.bindTexture(GL.TEXTURE_2D, kit.texture());
      gl.texImage2D(GL.TEXTURE_2D, 0, format, GL.RGBA, type, frame);
      gl.viewport(40 * i, 40 * row, 40, 40);
      kit.shade('color = texture(map, uv);', 'uniform sampler2D map;');
      kit.quad();
    }
    frame.close();
  }
  return kit;
}
