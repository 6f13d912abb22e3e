/**
 * Saves a running three.js scene as a file that lookmeter renders as the canvas does. Copy this module into your app:
 * it imports nothing. It draws one frame, to keep the browser's own picture, and changes no setting of the app's.
 *
 *     downloadScene({ renderer, scene, camera });        // three.js
 *     downloadScene(useThree((state) => state.get)());   // react-three-fiber
 *
 * The file is three.js's Object JSON, which ObjectLoader still reads, with more keys for what toJSON loses.
 */
// @ts-nocheck: only the exported functions keep their types in this file.
// Generated from src/js/three-export by `make bundles`. Make changes there, where the comments are.

// src/js/three-export/gpu.js
var VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
var FRAGMENT = `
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
var hasFaces = (texture) => Boolean(texture.isCubeTexture || texture.isCompressedTexture && texture.image?.length === 6);
var hasLayers = (texture) => Boolean(texture.isData3DTexture || texture.isDataArrayTexture || texture.isCompressedArrayTexture);
function kindOf(gl, texture) {
  if (texture.isData3DTexture) return [gl.TEXTURE_3D, "LAYERS sampler3D"];
  if (hasLayers(texture)) return [gl.TEXTURE_2D_ARRAY, "LAYERS sampler2DArray"];
  return hasFaces(texture) ? [gl.TEXTURE_CUBE_MAP, "CUBE"] : [gl.TEXTURE_2D, "FLAT"];
}
function withPlainState(gl, work) {
  const switches = [
    gl.BLEND,
    gl.CULL_FACE,
    gl.DEPTH_TEST,
    gl.DITHER,
    gl.SCISSOR_TEST,
    gl.STENCIL_TEST,
    gl.SAMPLE_ALPHA_TO_COVERAGE
  ].filter((name) => gl.isEnabled(name));
  const unit = gl.getParameter(gl.ACTIVE_TEXTURE);
  gl.activeTexture(gl.TEXTURE0);
  const [program, vertices, read, drawn, renderbuffer, flat, cube, sampler, viewport, mask, volume, array] = [
    gl.CURRENT_PROGRAM,
    gl.VERTEX_ARRAY_BINDING,
    gl.READ_FRAMEBUFFER_BINDING,
    gl.DRAW_FRAMEBUFFER_BINDING,
    gl.RENDERBUFFER_BINDING,
    gl.TEXTURE_BINDING_2D,
    gl.TEXTURE_BINDING_CUBE_MAP,
    gl.SAMPLER_BINDING,
    gl.VIEWPORT,
    gl.COLOR_WRITEMASK,
    gl.TEXTURE_BINDING_3D,
    gl.TEXTURE_BINDING_2D_ARRAY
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
function useReader(gl, define) {
  const program = gl.createProgram();
  const fragment = `#version 300 es
#define ${define}${FRAGMENT}`;
  for (
    const [stage, text] of
    /** @type {const} */
    [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]]
  ) {
    const shader = (
      /** @type {WebGLShader} */
      gl.createShader(stage)
    );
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
function drawAndRead(gl, width, height) {
  const image = new ImageData(width, height);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height);
  if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) throw new RangeError("it is too large");
  gl.viewport(0, 0, width, height);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data);
  return image;
}
function withReader({ renderer }, texture, hasLevels, work) {
  const gl = (
    /** @type {WebGL2RenderingContext} */
    renderer.getContext()
  );
  const isCube = hasFaces(texture);
  if (!texture.isRenderTargetTexture && isCube === Boolean(texture.isCubeTexture)) renderer.initTexture(texture);
  const handle = (
    /** @type {any} */
    renderer.properties.get(texture).__webglTexture
  );
  if (!handle || !gl.createSampler) throw new ReferenceError("WebGL 2 does not hold the texture");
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
function describeUpload(job, texture) {
  return withReader(job, texture, false, (gl, uniform) => {
    gl.uniform4i(uniform("at"), 1, 1, 0, 0);
    gl.uniform1i(uniform("measures"), 1);
    const [a, b, c, d] = drawAndRead(gl, 1, 1).data;
    const handle = gl.getParameter(gl.TEXTURE_BINDING_2D);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
    const encoding = gl.getFramebufferAttachmentParameter(
      gl.FRAMEBUFFER,
      gl.COLOR_ATTACHMENT0,
      gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING
    );
    return { width: a + 256 * b, height: c + 256 * d, isSrgb: encoding === gl.SRGB };
  });
}
function readFloats(job, texture, width, height) {
  return withReader(job, texture, false, (gl, uniform) => {
    gl.uniform4i(uniform("at"), width, height, 0, 0);
    gl.uniform1i(uniform("asFloats"), 1);
    return new Float32Array(drawAndRead(gl, 4 * width, height).data.buffer);
  });
}
function readBack(job, texture, { width, height, levels, asHalves, isSrgb }) {
  return withReader(job, texture, levels > 1, (gl, uniform) => {
    gl.uniform1i(uniform("asHalves"), Number(asHalves));
    gl.uniform1i(uniform("encodes"), Number(isSrgb && !asHalves));
    const faces = hasFaces(texture) ? 6 : hasLayers(texture) ? texture.image.depth : 1;
    return Array.from({ length: levels }, (_, level) => Array.from({ length: faces }, (__, face) => {
      const [columns, rows] = [width, height].map((side) => Math.max(1, side >> level));
      gl.uniform4i(uniform("at"), columns, rows, level, face);
      return drawAndRead(gl, columns, asHalves ? 2 * rows : rows);
    }));
  });
}

// src/js/three-export/image.js
var UV_MAPPING = 300;
var UNSIGNED_BYTE_TYPE = 1009;
var FLOAT_TYPE = 1015;
var RGBA_FORMAT = 1023;
var INTEGER_FORMATS = [1029, 1031, 1032, 1033];
var SRGB_ENCODING = 3001;
var WIDE_FORMATS = [36284, 36286, 36494, 36495, 37488, 37489, 37490, 37491];
var MAX_DATA_SIDE = 512;
function isReadBack(texture) {
  const [first] = [texture.image].flat();
  const hasMany = texture.mapping !== UV_MAPPING && (first?.data ?? first?.image?.data) && !(first instanceof ImageData);
  return Boolean(texture.isRenderTargetTexture || texture.isFramebufferTexture || texture.isCompressedTexture || texture.isVideoTexture || texture.mipmaps?.length || hasMany);
}
function saveVideoFrame(job, texture) {
  const upload = describeUpload(job, texture);
  const [[frame]] = readBack(job, texture, { ...upload, levels: 1, asHalves: false });
  return { url: encodeImage(job, frame), decodedLate: !upload.isSrgb };
}
function saveFromGpu(job, texture) {
  if (texture.isVideoTexture) return saveVideoFrame(job, texture);
  const [first] = [texture.image].flat();
  const isCube = hasFaces(texture);
  const { width, height } = isCube || !texture.mipmaps?.length ? first.image ?? first : texture.mipmaps[0];
  if (texture.isRenderTargetTexture && texture.type === FLOAT_TYPE && texture.format === RGBA_FORMAT && texture.mapping === UV_MAPPING && !isCube && Math.max(width, height) <= MAX_DATA_SIDE) {
    const size = { width: Math.floor(width), height: Math.floor(height) };
    const data = Array.from(readFloats(job, texture, size.width, size.height), (value) => Number(value.toPrecision(9)));
    if (data.every(isFinite)) return { url: { data, ...size, type: "Float32Array" } };
  }
  const own = isCube ? first.mipmaps?.length || texture.mipmaps?.length + 1 : texture.mipmaps?.length;
  const asHalves = texture.type !== UNSIGNED_BYTE_TYPE || WIDE_FORMATS.includes(texture.format);
  const isSrgb = (job.revision ?? Infinity) < 152 ? texture.encoding === SRGB_ENCODING : texture.colorSpace === "srgb";
  const shape = { width, height, levels: hasLayers(texture) ? 1 : own || 1, asHalves, isSrgb };
  const [url, ...mipmaps] = readBack(job, texture, shape).map((faces) => {
    const urls = faces.map((face) => asHalves ? { halves: encodeImage(job, face) } : encodeImage(job, face));
    return isCube || hasLayers(texture) ? urls : urls[0];
  });
  return mipmaps.length > 0 ? { url, mipmaps } : { url };
}
function saveFace(job, image) {
  const { data, width, height } = image;
  return data && !(image instanceof ImageData) ? { data: Array.from(data), width, height, type: data.constructor.name } : encodeImage(job, image);
}
function saveLayers(job, texture) {
  const { data, width, height, depth } = texture.image;
  const sliceOf = (layer) => data.subarray(
    layer * data.length / depth,
    (layer + 1) * data.length / depth
  );
  const layers = data && (texture.type === FLOAT_TYPE || INTEGER_FORMATS.includes(texture.format)) ? Array.from({ length: depth }, (_, layer) => saveFace(job, { data: sliceOf(layer), width, height })) : saveFromGpu(job, texture).url;
  return { url: layers[0], layers, isVolume: texture.isData3DTexture };
}
function saveImage(job, texture, uuid) {
  if (job.library.images[uuid]) return void 0;
  try {
    const { image } = texture;
    const saveOwn = () => texture.isCubeTexture ? [...image].map((face) => saveFace(job, face)) : saveFace(job, image);
    const save = hasLayers(texture) ? saveLayers : isReadBack(texture) ? saveFromGpu : () => ({ url: saveOwn() });
    job.library.images[uuid] = { uuid, ...save(job, texture) };
    return void 0;
  } catch (error) {
    return `an image that could not be read (${/** @type {Error} */
    error.name})`;
  }
}
function encodeImage(job, image) {
  const options = { premultipliedAlpha: false, antialias: false, depth: false };
  const gl = job.scratch ??= document.createElement("canvas").getContext("webgl2", options) ?? void 0;
  const width = image.videoWidth ?? image.naturalWidth ?? image.displayWidth ?? image.width;
  const height = image.videoHeight ?? image.naturalHeight ?? image.displayHeight ?? image.height;
  if (!gl) throw new ReferenceError("there is no WebGL context to spare");
  const canvas = Object.assign(
    /** @type {HTMLCanvasElement} */
    gl.canvas,
    { width, height }
  );
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    if (gl.getError() !== gl.NO_ERROR || gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
      throw new RangeError("WebGL could not copy the image");
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    return canvas.toDataURL("image/png");
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}

// src/js/three-export/overrides.js
function withOverrides(original, changes) {
  return Object.create(original, Object.getOwnPropertyDescriptors(changes));
}

// src/js/three-export/unsupported.js
function replacesCallback(thing, callback) {
  let owners = 0;
  for (let at = thing; at; at = Object.getPrototypeOf(at)) owners += Number(Object.hasOwn(at, callback));
  return owners > 1;
}
function addUnsupported(unsupported, conditions) {
  for (const [feature, holds] of Object.entries(conditions)) {
    if (holds && !unsupported.includes(feature)) unsupported.push(feature);
  }
}

// src/js/three-export/texture.js
var NEAREST_FILTER = 1003;
var LINEAR_FILTER = 1006;
function saveTexture(job, texture, lost) {
  const faces = [texture.image].flat();
  const obstacles = {
    "a depth texture": texture.isDepthTexture,
    "a texture that had not loaded": faces.length !== (hasFaces(texture) ? 6 : 1) || faces.some((face) => !face || face.complete === false || face.readyState < 2) || texture.version === 0 && !texture.isRenderTargetTexture
  };
  const uuid = texture.source?.uuid ?? texture.uuid.replace(/^./, (digit) => digit === "0" ? "1" : "0");
  const obstacle = Object.entries(obstacles).find(([, holds]) => holds)?.[0] ?? saveImage(job, texture, uuid);
  if (obstacle) {
    addUnsupported(lost, { [obstacle]: true });
    return false;
  }
  const isAsStored = faces[0] instanceof ImageBitmap || isReadBack(texture);
  const asStored = isAsStored ? { flipY: false, premultiplyAlpha: false } : {};
  const named = texture.source ? {} : { image: { uuid } };
  const copy = withOverrides(texture, { userData: {}, matrix: texture.matrix.clone(), ...asStored, ...named });
  const saved = (
    /** @type {Json} */
    copy.toJSON(
      /** @type {any} */
      job.library
    )
  );
  saved.generateMipmaps = texture.generateMipmaps && !texture.isCompressedTexture;
  if (hasFaces(texture) && (texture.isRenderTargetTexture || !texture.isCubeTexture)) {
    saved.isRenderTargetTexture = true;
  }
  if (texture.magFilter !== NEAREST_FILTER) saved.magFilter = LINEAR_FILTER;
  saved.wrap = [texture.wrapS, texture.wrapT].map((wrap) => Number(wrap) || 0);
  if (hasLayers(texture)) saved.wrapR = texture.wrapR;
  copy.updateMatrix();
  if (!texture.matrixAutoUpdate && !copy.matrix.equals(texture.matrix)) saved.matrix = texture.matrix.toArray();
  return true;
}

// src/js/three-export/environment.js
var UV_MAPPING2 = 300;
var PREFILTERED_MAPPING = 306;
var FIRST_WITH_TODAYS_ATLAS = 139;
function findPrefiltered({ renderer, order }, texture) {
  for (const material of [...order.keys()].flatMap((object) => object.material ?? [])) {
    const { envMap, environment } = (
      /** @type {Json} */
      renderer.properties?.get(material) ?? {}
    );
    if (envMap?.mapping === PREFILTERED_MAPPING && (material.envMap ?? environment) === texture) return envMap;
  }
  return void 0;
}
function saveSurroundings(job, texture, isBlurred, lost) {
  const isAtlas = texture.mapping === PREFILTERED_MAPPING || isBlurred && texture.mapping !== UV_MAPPING2;
  if (isAtlas && (job.revision ?? Infinity) < FIRST_WITH_TODAYS_ATLAS) {
    addUnsupported(lost, { "a blurred environment map before r139": true });
    return null;
  }
  const used = isAtlas && findPrefiltered(job, texture) || texture;
  return saveTexture(job, used, lost) ? used : null;
}
function saveEnvironment(job, saved, unsupported) {
  const { scene } = job;
  const takesIt = (material) => !material.envMap && (material.isMeshStandardMaterial || material.isMeshLambertMaterial || material.isMeshPhongMaterial);
  if (scene.environment && [...job.materials.keys()].some(takesIt)) {
    saved.environment = saveSurroundings(job, scene.environment, true, unsupported)?.uuid;
  }
}

// src/js/three-export/values.js
function keepColors(live, saved) {
  for (const key of Object.keys(saved)) {
    if (live[key]?.isColor) (saved.linear ??= {})[key] = live[key].toArray();
  }
  return saved;
}
function parseNumbers(saved) {
  for (const [key, value] of Object.entries(saved)) {
    if (key !== "name" && typeof value === "string" && value.trim() && isFinite(+value)) saved[key] = +value;
  }
  return saved;
}
function savePlanes(planes) {
  return planes?.length ? planes.map(({ normal, constant }) => [...normal.toArray(), Number(constant)]) : void 0;
}

// src/js/three-export/background.js
function saveBackground(job, saved, unsupported) {
  const { background, fog } = job.scene;
  if (fog) saved.fog = keepColors(fog, fog.toJSON());
  if (background?.isColor) {
    saved.background = background.getHex();
    keepColors(job.scene, saved);
  } else if (background?.isTexture) {
    saved.background = saveSurroundings(job, background, job.scene.backgroundBlurriness > 0, unsupported)?.uuid;
  }
}

// src/js/three-export/spy.js
function withSpy(owner, method, watch, work) {
  const own = Object.getOwnPropertyDescriptor(owner, method);
  const original = owner[method];
  owner[method] = (...given) => watch(() => original.apply(owner, given), ...given);
  try {
    work();
  } finally {
    if (own) Object.defineProperty(owner, method, own);
    else delete owner[method];
  }
}

// src/js/three-export/after-render.js
var DOUBLE_SIDE = 2;
function findStencilClearers(renderer, scene, work) {
  const gl = (
    /** @type {WebGL2RenderingContext} */
    renderer.getContext()
  );
  const found = /* @__PURE__ */ new Set();
  const watched = [];
  scene.traverse((object) => {
    const { material, onAfterRender } = object;
    const isDrawnTwice = [material].flat().some((one) => one?.transparent && one.side === DOUBLE_SIDE && !one.forceSinglePass);
    if (!material || isDrawnTwice || !("clear" in gl) || !replacesCallback(object, "onAfterRender")) return;
    watched.push([object, Object.getOwnPropertyDescriptor(object, "onAfterRender")]);
    object.onAfterRender = (...given) => {
      const { calls } = renderer.info.render;
      let cleared = 0;
      withSpy(gl, "clear", (call, mask) => {
        cleared |= mask;
        return call();
      }, () => onAfterRender.apply(object, given));
      if (cleared === gl.STENCIL_BUFFER_BIT && renderer.info.render.calls === calls) found.add(object);
    };
  });
  try {
    work();
  } finally {
    for (const [object, own] of watched) {
      if (own) Object.defineProperty(object, "onAfterRender", own);
      else Reflect.deleteProperty(object, "onAfterRender");
    }
  }
  return found;
}

// src/js/three-export/missing-attributes.js
var OWN_ARRAYS = ["instanceMatrix", "instanceColor"];
function findMissingAttributes(renderer, work) {
  const gl = (
    /** @type {WebGL2RenderingContext} */
    renderer.getContext()
  );
  const found = /* @__PURE__ */ new Map();
  const onDraw = (call, _camera, _scene, geometry, material) => {
    call();
    const program = (
      /** @type {Json} */
      renderer.properties.get(material).currentProgram
    );
    for (const [name, attribute] of Object.entries(program?.getAttributes() ?? {})) {
      const location = attribute.location ?? attribute;
      if (location < 0 || geometry.attributes[name] || OWN_ARRAYS.includes(name) || name.startsWith("morph")) continue;
      const value = Array.from(gl.getVertexAttrib(location, gl.CURRENT_VERTEX_ATTRIB) ?? [], Number);
      const assumed = material.isShaderMaterial && name === "color" ? "1,1,1,1" : "0,0,0,1";
      if (value.length > 0 && String(value) !== assumed) found.set(material, { ...found.get(material), [name]: value });
    }
  };
  if (renderer.isWebGPURenderer) work();
  else withSpy(renderer, "renderBufferDirect", onDraw, work);
  return found;
}

// src/js/three-export/pass-watch.js
function copyOf(value) {
  if (!value || typeof value !== "object" || value.uuid) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  if (typeof value.clone === "function") return value.clone();
  if (ArrayBuffer.isView(value)) return (
    /** @type {Float32Array} */
    value.slice()
  );
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copyOf(member)]));
}
function coversTarget(mesh, camera) {
  const { position, uv } = mesh.geometry?.attributes ?? {};
  if (!mesh.isMesh || mesh.isInstancedMesh || !(position?.count <= 6) || !mesh.material.isMaterial) return false;
  const { elements } = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).multiply(mesh.matrixWorld);
  const isFlat = [0, 1, 3, 4, 5, 7, 12, 13, 15].every((at) => Math.abs(elements[at] - Number(at % 5 === 0)) < 1e-6);
  const corners = Array.from({ length: position.count }, (_, i) => [position.getX(i), position.getY(i)]);
  const spans = (axis) => corners.some((corner) => corner[axis] <= -1) && corners.some((corner) => corner[axis] >= 1);
  return isFlat && spans(0) && spans(1) && (!uv || corners.every(([x, y], i) => 2 * uv.getX(i) - 1 === x && 2 * uv.getY(i) - 1 === y));
}
function describeDraw(renderer, drawn, camera) {
  const meshes = [];
  drawn.traverseVisible((object) => object.material && meshes.push(object));
  if (meshes.length !== 1 || drawn.background || drawn.overrideMaterial || !coversTarget(meshes[0], camera)) {
    return { values: {} };
  }
  const { material, geometry: { attributes: { position } } } = meshes[0];
  const corners = position.count === 3 ? [0, 1, 2].flatMap((i) => [position.getX(i), position.getY(i)]) : void 0;
  const active = (
    /** @type {Json} */
    renderer.properties.get(material).currentProgram?.getUniforms().map
  );
  const uniforms = Object.entries(material.uniforms ?? { map: { value: material.map } });
  const values = uniforms.filter(([name]) => !active || name in active).map(([name, { value }]) => [name, copyOf(value)]);
  const settings = { ...material, defines: { ...material.defines } };
  return { material, settings, corners, values: Object.fromEntries(values) };
}
function watchPasses(renderer, composer, work) {
  const gl = (
    /** @type {WebGL2RenderingContext} */
    renderer.getContext()
  );
  const watched = [];
  const onClear = (call, mask) => {
    if (mask & gl.COLOR_BUFFER_BIT) {
      watched.at(-1)?.clears.set(renderer.getRenderTarget(), Array.from(gl.getParameter(gl.COLOR_CLEAR_VALUE)));
    }
    return call();
  };
  const onRender = (call, drawn, camera) => {
    call();
    const now = watched.at(-1), target = renderer.getRenderTarget();
    now?.draws.push({ ...describeDraw(renderer, drawn, camera), drawn, camera, target, clear: now.clears.get(target) });
    now?.clears.delete(target);
  };
  const withClears = () => "clear" in gl ? withSpy(gl, "clear", onClear, work) : work();
  let run = () => withSpy(renderer, "render", onRender, withClears);
  for (const pass of new Set(
    /** @type {Json[]} */
    composer.passes
  )) {
    const inner = run;
    run = () => withSpy(pass, "render", (call, _, first, second) => {
      const [picture, spare] = composer.inputBuffer ? [first, second] : [second, first];
      watched.push({ pass, picture, spare, draws: [], clears: /* @__PURE__ */ new Map() });
      return call();
    }, inner);
  }
  run();
  return watched;
}

// src/js/three-export/release.js
var LINEAR_ENCODING = 3e3;
var SRGB_ENCODING2 = 3001;
function revisionOf(renderer) {
  const mark = renderer.domElement.dataset?.engine?.match(/three\.js r(\d+)/)?.[1];
  return parseInt(mark ?? /** @type {Json} */
  globalThis.__THREE__, 10) || void 0;
}
function hasLegacyLights({ renderer, revision = Infinity }) {
  if (revision < 150) return !renderer.physicallyCorrectLights;
  return Boolean(revision < 155 ? renderer.useLegacyLights : renderer._useLegacyLights);
}
function outputColorSpaceOf({ renderer, revision = Infinity }) {
  if (revision >= 152) return renderer.outputColorSpace;
  return { [LINEAR_ENCODING]: "srgb-linear", [SRGB_ENCODING2]: "srgb" }[+renderer.outputEncoding] ?? "other";
}

// src/js/three-export/frame.js
function drawsIntoTarget(renderer, scene) {
  const materials = [];
  scene.traverse((object) => materials.push(...[object.material ?? []].flat()));
  const key = (revisionOf(renderer) ?? Infinity) < 152 ? "outputEncoding" : "outputColorSpace";
  const spaces = materials.filter((material) => renderer.properties?.has?.(material)).map((material) => (
    /** @type {Json} */
    renderer.properties.get(material)[key]
  )).filter(Boolean);
  return spaces.length > 0 && !spaces.includes(renderer[key]);
}
function drawFrame(renderer, scene, camera, composer) {
  const gl = (
    /** @type {WebGL2RenderingContext} */
    renderer.getContext()
  );
  const bound = (
    /** @type {const} */
    [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel()
    ]
  );
  const counts = Object.entries(renderer.info.render).filter(([key]) => key !== "frame");
  const { readBuffer, writeBuffer } = composer ?? {};
  const frame = { target: null, camera };
  const clears = /* @__PURE__ */ new Map();
  let isFound = false;
  let isOver = false;
  const onRender = (call, drawn, eye) => {
    const isScene = !isFound && drawn === scene && eye === camera;
    if (isScene) Object.assign(frame, { target: renderer.getRenderTarget(), override: scene.overrideMaterial });
    isFound ||= isScene;
    call();
    isOver ||= isScene && !!composer;
  };
  const onClear = (call, mask) => {
    if (!isOver && mask & gl.COLOR_BUFFER_BIT) {
      clears.set(renderer.getRenderTarget(), Array.from(gl.getParameter(gl.COLOR_CLEAR_VALUE)));
    }
    return call();
  };
  const draw = () => {
    if (composer) frame.passes = watchPasses(renderer, composer, () => composer.render(0));
    else renderer.render(
      scene,
      /** @type {any} */
      camera
    );
  };
  try {
    if (bound[0]) renderer.setRenderTarget(null);
    frame.missingAttributes = findMissingAttributes(renderer, () => {
      frame.stencilClearers = findStencilClearers(renderer, scene, () => withSpy(renderer, "render", onRender, () => "clear" in gl ? withSpy(gl, "clear", onClear, draw) : draw()));
    });
    const whiteBehindGlass = [...clears].some(([target, color]) => target !== frame.target && /** @type {Json} */
    target?.texture?.generateMipmaps && color.every((part) => part === 1));
    return { ...frame, clear: clears.get(frame.target), whiteBehindGlass, pixels: readCanvas(renderer) };
  } finally {
    if (renderer.getRenderTarget() !== bound[0]) renderer.setRenderTarget(...bound);
    if (composer && readBuffer) Object.assign(composer, { readBuffer, writeBuffer });
    Object.assign(renderer.info.render, Object.fromEntries(counts));
  }
}
function readCanvas(renderer) {
  const gl = (
    /** @type {WebGL2RenderingContext} */
    renderer.getContext()
  );
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  if (!gl.readPixels || gl.isContextLost() || !width || !height) return void 0;
  const upwards = new Uint8Array(4 * width * height);
  const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  if (framebuffer) gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upwards);
  if (framebuffer) gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    image.data.set(upwards.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  }
  return image;
}

// src/js/three-export/library.js
var UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
var LISTS = ["geometries", "materials", "textures", "images", "skeletons"];
function newLibrary() {
  return Object.fromEntries(LISTS.map((list) => [list, {}]));
}
function listLibrary({ library, materials }) {
  const lists = Object.fromEntries(LISTS.map((list) => [list, Object.values(library[list])]));
  lists.materials = [...materials.keys()].sort((a, b) => a.id - b.id).map(({ uuid }) => library.materials[uuid]);
  for (const item of Object.values(lists).flat()) delete item.metadata;
  return lists;
}
function renumberUuids(data) {
  const numbers = /* @__PURE__ */ new Map();
  const copy = (value, key) => {
    if (typeof value === "string" && key !== "name" && UUID.test(value)) {
      if (!numbers.has(value)) numbers.set(value, `00000000-0000-4000-8000-${String(numbers.size).padStart(12, "0")}`);
      return numbers.get(value);
    }
    if (Array.isArray(value)) return typeof value[0] === "number" ? value : value.map((item) => copy(item));
    if (!value || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copy(member, name)]));
  };
  const { object, ...rest } = copy(data);
  return { ...rest, object };
}

// src/js/three-export/matrices.js
function localMatrixOf(object) {
  const copy = withOverrides(object, { matrix: object.matrix.clone() });
  if (object.matrixAutoUpdate) copy.updateMatrix();
  return copy.matrix;
}
function isPlacedByCode(job, object) {
  const { parent } = object;
  const mayBe = (one) => !one.isCamera && !one.isSkinnedMesh && replacesCallback(one, "updateMatrixWorld");
  if (!parent || !(job.frame || mayBe(object) || mayBe(parent))) return false;
  const usual = parent.matrixWorld.clone().multiply(object.matrix).elements;
  return object.matrixWorld.elements.some((value, i) => Math.abs(value - usual[i]) > 1e-9 * (1 + Math.abs(value)));
}
function hasManualWorldMatrix(job, object) {
  const sceneKey = "matrixWorldAutoUpdate" in job.scene ? "matrixWorldAutoUpdate" : "autoUpdate";
  return object.matrixWorldAutoUpdate === false || job.scene[sceneKey] === false || isPlacedByCode(job, object);
}
function worldMatrixOf(job, object) {
  if (hasManualWorldMatrix(job, object) || !job.order.has(object)) return object.matrixWorld.clone();
  return object.parent ? worldMatrixOf(job, object.parent).multiply(localMatrixOf(object)) : localMatrixOf(object);
}
function cameraMatrixOf(job, camera) {
  if (!camera.parent && camera.matrixWorldAutoUpdate !== false) return localMatrixOf(camera);
  return worldMatrixOf(job, camera);
}

// src/js/three-export/geometry.js
function saveGeometry(job, geometry) {
  const { uuid, index, drawRange } = geometry;
  job.library.geometries[uuid] ??= {
    uuid,
    type: geometry.isInstancedBufferGeometry ? "InstancedBufferGeometry" : "BufferGeometry",
    isInstancedBufferGeometry: geometry.isInstancedBufferGeometry,
    instanceCount: geometry.instanceCount,
    data: {
      attributes: mapValues(geometry.attributes, saveAttribute),
      index: index ? { type: index.array.constructor.name, array: Array.from(index.array) } : void 0,
      morphAttributes: mapValues(geometry.morphAttributes, (targets) => targets.map(saveAttribute)),
      morphTargetsRelative: geometry.morphTargetsRelative,
      groups: geometry.groups.map((group) => ({ ...group })),
      drawRange: { ...drawRange },
      boundingSphere: geometry.boundingSphere ? { center: geometry.boundingSphere.center.toArray(), radius: geometry.boundingSphere.radius } : void 0
    }
  };
  return { uuid };
}
function saveRange(job, geometry, start, count) {
  const uuid = geometry.uuid.slice(0, -8) + start.toString(16).padStart(8, "0");
  if (job.library.geometries[uuid]) return uuid;
  const indices = geometry.index ? Array.from(geometry.index.array.subarray(start, start + count)) : [start, start + count - 1];
  const first = indices.reduce((a, b) => Math.min(a, b), Infinity);
  const used = count > 0 ? indices.reduce((a, b) => Math.max(a, b)) + 1 - first : 0;
  const attributes = mapValues(geometry.attributes, (attribute) => saveAttribute(withOverrides(attribute, {
    array: attribute.array.subarray(first * attribute.itemSize),
    count: used
  })));
  const index = geometry.index ? { type: "Uint32Array", array: indices.map((each) => each - first) } : void 0;
  job.library.geometries[uuid] = { uuid, type: "BufferGeometry", data: { attributes, index } };
  return uuid;
}
function mapValues(record, change) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
function saveAttribute(attribute) {
  if (attribute.isGLBufferAttribute) throw new TypeError("a GLBufferAttribute cannot be read back from the GPU");
  const { itemSize, count } = attribute;
  const getters = ["getX", "getY", "getZ", "getW"];
  const packing = attribute.array.constructor.name.match(/^(Ui|I)nt(\d+)/);
  const isPacked = attribute.normalized && packing && !attribute.isFloat16BufferAttribute;
  const largest = isPacked ? 2 ** (packing[2] - Number(packing[1] === "I")) - 1 : 1;
  const raw = isPacked ? withOverrides(attribute, { normalized: false }) : attribute;
  const array = Array.from({ length: count * itemSize }, (_, at) => {
    const item = Math.floor(at / itemSize);
    const part = at % itemSize;
    const value = part < 4 ? raw[getters[part]](item) : raw.getComponent?.(item, part) ?? raw.array[at];
    return Number((isPacked ? Math.max(value / largest, -1) : value).toPrecision(9));
  });
  const { meshPerAttribute } = attribute.isInterleavedBufferAttribute ? attribute.data : attribute;
  const instancing = meshPerAttribute ? { isInstancedBufferAttribute: true, meshPerAttribute } : {};
  return { itemSize, type: "Float32Array", normalized: false, ...instancing, array };
}

// src/js/three-export/uniform.js
function numbersIn(value) {
  if (typeof value === "number" || typeof value === "boolean") return [Number(value)];
  if (typeof value?.toArray === "function") return value.toArray();
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return null;
  const parts = Array.from(
    /** @type {any[]} */
    value,
    numbersIn
  );
  return parts.includes(null) ? null : (
    /** @type {number[]} */
    parts.flat()
  );
}
function saveUniform(job, uniforms, name, value, lost) {
  const numbers = numbersIn(value);
  if (typeof value === "number" || typeof value === "boolean") {
    uniforms[name] = { value };
  } else if (value?.isColor) {
    uniforms[name] = keepColors({ value }, { type: "c", value: value.getHex() });
  } else if (numbers) {
    uniforms[name] = { value: numbers };
  } else if (value?.isTexture) {
    if (saveTexture(job, value, lost)) uniforms[name] = { type: "t", value: value.uuid };
  } else if (Array.isArray(value) && value.every((item) => item?.isTexture)) {
    const uuids = value.map(({ uuid }) => uuid);
    if (value.every((item) => saveTexture(job, item, lost))) uniforms[name] = { type: "tv", value: uuids };
  } else if (Array.isArray(value)) {
    value.forEach((item, i) => saveUniform(job, uniforms, `${name}[${i}]`, item, lost));
  } else if (value && typeof value === "object" && !value.uuid) {
    for (const [key, member] of Object.entries(value)) saveUniform(job, uniforms, `${name}.${key}`, member, lost);
  }
}

// src/js/three-export/uniform-groups.js
var BLOCK = /(?:layout\s*\(\s*std140\s*\)\s*)?\buniform\s+(\w+)\s*\{([^}]*)\}\s*(\w*)\s*;/g;
var MEMBER = /^(?:\w+p\s+)?(float|vec([234])|mat([34]))\s+(\w+)\s*(\[\s*\w+\s*\])?$/;
function pairMembers(body, group) {
  const texts = body.replace(/\/\/.*|\/\*[^]*?\*\//g, "").split(";").map((text) => text.trim()).filter(Boolean);
  if (texts.length !== group?.uniforms.length) return void 0;
  const members = [];
  for (const [index, text] of texts.entries()) {
    const [, type, length, side, name, brackets] = MEMBER.exec(text) ?? [];
    const given = group.uniforms[index], size = side ? Number(side) ** 2 : Number(length ?? 1);
    const values = [given].flat().map((uniform) => uniform.value);
    const fits = values.every((value) => numbersIn(value)?.length === size);
    if (!type || !fits || Array.isArray(given) !== Boolean(brackets)) return void 0;
    members.push({ text, name, value: brackets ? values : values[0] });
  }
  return members;
}
function saveUniformGroups(job, material, saved, lost) {
  let isWhole = true;
  const rewrite = (block, blockName, body, instance) => {
    const group = material.uniformsGroups.find(({ name }) => name === blockName);
    const members = pairMembers(body, group);
    isWhole &&= Boolean(members);
    if (!members) return block;
    for (const { name, value } of members) {
      saveUniform(job, saved.uniforms, instance ? `${instance}.${name}` : name, value, lost);
    }
    const declared = members.map(({ text }) => `${instance ? "" : "uniform "}${text};`).join(" ");
    const breaks = block.replace(/[^\n]/g, "");
    return (instance ? `struct ${blockName} { ${declared} }; uniform ${blockName} ${instance};` : declared) + breaks;
  };
  for (const stage of ["vertexShader", "fragmentShader"]) saved[stage] = saved[stage].replace(BLOCK, rewrite);
  return isWhole;
}

// src/js/three-export/material.js
var BASIC_PACKING = 3200;
var FIRST_LENDING_MAPS = 150;
var FIRST_WITH_DEPTH_SHADOWS = 182;
var MATERIAL_TYPES = [
  "RawShaderMaterial",
  "ShaderMaterial",
  "MeshPhysicalMaterial",
  "MeshStandardMaterial",
  "MeshPhongMaterial",
  "MeshLambertMaterial",
  "MeshToonMaterial",
  "MeshMatcapMaterial",
  "MeshNormalMaterial",
  "MeshBasicMaterial",
  "MeshDepthMaterial",
  "ShadowMaterial",
  "SpriteMaterial",
  "PointsMaterial",
  "LineDashedMaterial",
  "LineBasicMaterial"
];
var MATERIAL_KEYS = [
  "opacity",
  "transparent",
  "fog",
  "forceSinglePass",
  "ior",
  "lights",
  "emissiveIntensity",
  "flatShading",
  "size",
  "shadowSide",
  "blendSrc",
  "blendDst",
  "blendEquation",
  "blendSrcAlpha",
  "blendDstAlpha",
  "blendEquationAlpha",
  "alphaToCoverage",
  "premultipliedAlpha",
  "sizeAttenuation",
  "lightMapIntensity",
  "toneMapped",
  "glslVersion",
  "alphaHash",
  "clipping",
  "clipIntersection",
  "clipShadows",
  "combine",
  "envMapIntensity",
  "refractionRatio",
  "depthPacking"
];
function saveMaterials(job, materials, unsupported) {
  if (Array.isArray(materials)) return materials.flatMap((material2) => saveMaterials(job, material2, unsupported));
  const override = materials.visible && materials.allowOverride !== false && (job.frame?.override ?? job.scene.overrideMaterial);
  const material = override || materials;
  const lost = job.materials.get(material) ?? saveMaterial(job, material);
  for (const feature of lost) addUnsupported(unsupported, { [feature]: material.visible });
  return material;
}
function saveShadowMaterial(job, material, unsupported) {
  if (!material) return void 0;
  if (!material.isShaderMaterial) {
    const isPlain = (material.isMeshDepthMaterial || material.isMeshDistanceMaterial) && !material.alphaHash && !replacesCallback(material, "onBeforeCompile") && (job.revision ?? Infinity) >= FIRST_LENDING_MAPS && (material.depthPacking !== BASIC_PACKING || (job.revision ?? Infinity) >= FIRST_WITH_DEPTH_SHADOWS);
    addUnsupported(unsupported, { "a custom shadow material": !isPlain });
    return void 0;
  }
  const lost = job.materials.get(material) ?? saveMaterial(job, material);
  for (const feature of lost) addUnsupported(unsupported, { [feature]: true });
  return material.uuid;
}
function saveMaterial(job, material) {
  const lost = [];
  const changes = { userData: {}, uniforms: {}, envMap: null };
  for (const key of Object.getOwnPropertyNames(material)) {
    if (key === "envMap" || !material[key]?.isTexture) continue;
    if (material.isShaderMaterial || !saveTexture(job, material[key], lost)) changes[key] = null;
  }
  if (material.envMap?.isTexture && !material.isShaderMaterial) {
    changes.envMap = saveSurroundings(job, material.envMap, material.isMeshStandardMaterial, lost);
  }
  const saved = keepColors(material, withOverrides(material, changes).toJSON(
    /** @type {any} */
    job.library
  ));
  saved.type = MATERIAL_TYPES.find((type) => material[`is${type}`]) ?? material.type;
  for (const key of MATERIAL_KEYS) {
    if ((material[key] ?? null) !== null) saved[key] = material[key];
  }
  for (const key of Object.getOwnPropertyNames(material).filter((name) => name.endsWith("Map") && !(name in changes))) {
    if (material[key]?.isTexture) saved[key] = material[key].uuid;
  }
  if (job.renderer.localClippingEnabled) saved.clippingPlanes = savePlanes(material.clippingPlanes);
  saved.forceSinglePass ??= false;
  saved.missingAttributes = job.frame?.missingAttributes?.get(material);
  if ((job.revision ?? Infinity) >= 178 && material.wireframe === void 0) delete saved.flatShading;
  if (![1, 2].includes(material.side)) saved.side = 0;
  if (![0, 1, 2, 4, 5, 6, 7].includes(material.depthFunc)) delete saved.depthFunc;
  parseNumbers(saved);
  if (material.isShaderMaterial) {
    saved.defines = { ...material.defines };
    for (const [name, { value }] of Object.entries(material.uniforms)) {
      const isUnread = material.lights && name.endsWith("ShadowMap") && !material.fragmentShader.includes(name);
      if (!isUnread) saveUniform(job, saved.uniforms, name, value, lost);
    }
  }
  addUnsupported(lost, {
    onBeforeCompile: replacesCallback(material, "onBeforeCompile"),
    onBeforeRender: replacesCallback(material, "onBeforeRender"),
    "uniform groups": material.uniformsGroups?.length && !saveUniformGroups(job, material, saved, lost),
    "a node material": material.isNodeMaterial
  });
  job.library.materials[material.uuid] = saved;
  job.materials.set(material, lost);
  return lost;
}

// src/js/three-export/batched.js
var NORMAL_BLENDING = 1;
var [FRONT_SIDE, BACK_SIDE, DOUBLE_SIDE2] = [0, 1, 2];
var LESS_EQUAL_DEPTH = 3;
function listInstances(batch) {
  const ranges = batch._geometryInfo ?? batch._drawRanges;
  const all = batch._instanceInfo ?? batch._drawInfo ?? batch._visibility.map(
    (visible, id) => ({ visible, active: batch._active[id], geometryIndex: id })
  );
  return all.flatMap(({ visible, active, geometryIndex }, id) => {
    const { start, count } = ranges[geometryIndex] ?? {};
    const alpha = batch._colorsTexture?.image.data[4 * id + 3] ?? 1;
    return visible && active ? [{ id, start, count, alpha }] : [];
  });
}
function groupInstances(batch) {
  const drawn = Array.from(batch._indirectTexture?.image.data.subarray(0, batch._multiDrawCount) ?? []);
  const places = new Map(drawn.map((id, place) => [id, place]));
  const { transparent, blending, stencilWrite, depthTest, depthWrite, depthFunc } = batch.material;
  const isNearestKept = depthTest && depthWrite && depthFunc === LESS_EQUAL_DEPTH;
  const isOrdered = transparent || blending > NORMAL_BLENDING || stencilWrite || !isNearestKept;
  const keyOf = ({ id, start }) => isOrdered ? places.get(id) ?? drawn.length : start;
  const runs = [];
  for (const instance of listInstances(batch).sort((a, b) => keyOf(a) - keyOf(b))) {
    const last = runs.at(-1)?.[0];
    if (last?.start === instance.start && last.alpha === instance.alpha) runs.at(-1)?.push(instance);
    else runs.push([instance]);
  }
  return runs;
}
function splitSides({ transparent, side, forceSinglePass, shadowSide }) {
  if (!transparent || side !== DOUBLE_SIDE2 || forceSinglePass) return [{}];
  return [BACK_SIDE, FRONT_SIDE].map((each) => ({ side: each, shadowSide: shadowSide ?? DOUBLE_SIDE2 }));
}
function saveVariant(job, material, changes) {
  const uuid = `00000000-0000-4000-a000-${String(job.materials.size).padStart(12, "0")}`;
  job.library.materials[uuid] = { ...job.library.materials[material.uuid], ...changes, uuid };
  job.materials.set(withOverrides(material, { uuid }), []);
  return uuid;
}
function asInstanced({ vertexShader }) {
  const renamed = vertexShader?.replace(/\bbatchingMatrix\b/g, "instanceMatrix");
  return renamed ? { vertexShader: renamed.replace(/\bUSE_BATCHING(_COLOR)?\b/g, "USE_INSTANCING$1") } : {};
}
function saveBatches(job, batch, unsupported) {
  const [material] = [saveMaterials(job, batch.material, unsupported)].flat();
  const matrices = batch._matricesTexture.image.data;
  const colors = batch._colorsTexture?.image.data;
  const sphere = batch.boundingSphere;
  const drawIndex = /\bgl_DrawID\b|\bgetIndirectIndex\b|\bgetBatching/;
  addUnsupported(unsupported, { "a shader that reads a batch's own textures": drawIndex.test(material.vertexShader) });
  const groups = groupInstances(batch);
  const runs = groups.map((run) => {
    const gather = (data, stride, itemSize) => ({
      itemSize,
      type: "Float32Array",
      array: run.flatMap(({ id }) => [...data.subarray(stride * id, stride * id + itemSize)])
    });
    return {
      type: "InstancedMesh",
      geometry: saveRange(job, batch.geometry, run[0].start, run[0].count),
      count: run.length,
      instanceMatrix: gather(matrices, 16, 16),
      instanceColor: colors && gather(colors, 4, 3),
      castShadow: batch.castShadow,
      receiveShadow: batch.receiveShadow,
      renderOrder: batch.renderOrder,
      frustumCulled: batch.frustumCulled,
      layers: batch.layers.mask,
      creationOrder: job.order.get(batch),
      cullingSphere: sphere ? { center: sphere.center.toArray(), radius: sphere.radius } : void 0
    };
  });
  return splitSides(material).flatMap((side) => {
    const changes = { ...side, ...asInstanced(material) };
    let uuid = Object.keys(changes).length > 0 ? saveVariant(job, material, changes) : material.uuid;
    let alpha = 1;
    return runs.map((run, index) => {
      if (groups[index][0].alpha !== alpha) {
        alpha = groups[index][0].alpha;
        uuid = saveVariant(job, material, { ...changes, opacity: material.opacity * alpha });
      }
      return { ...run, material: uuid };
    });
  });
}

// src/js/three-export/morphed-instances.js
var OF_THE_WHOLE = ["uuid", "name", "matrix", "matrixAutoUpdate", "visible", "layers"];
function saveMorphedInstances(job, mesh, saved) {
  const { unsupported = [], ...rest } = saved;
  const { data, width } = mesh.morphTexture.image;
  const shared = Object.entries(rest).filter(([key]) => key === "layers" || !OF_THE_WHOLE.includes(key));
  const itemOf = (attribute, index) => attribute && {
    ...attribute,
    array: attribute.array.slice(attribute.itemSize * index, attribute.itemSize * (index + 1))
  };
  const children = Array.from({ length: mesh.count ?? 0 }, (_, index) => ({
    ...Object.fromEntries(shared),
    count: 1,
    creationOrder: job.order.get(mesh),
    instanceMatrix: itemOf(saved.instanceMatrix, index),
    instanceColor: itemOf(saved.instanceColor, index),
    // Each row starts with the weight of the plain shape.
    morphTargetInfluences: Array.from(data.subarray(width * index + 1, width * (index + 1)), Number)
  }));
  addUnsupported(unsupported, {
    "instanced attributes beside the morph weights of instances": Object.values(mesh.geometry.attributes).some((attribute) => attribute.meshPerAttribute)
  });
  const whole = Object.fromEntries(OF_THE_WHOLE.map((key) => [key, saved[key]]));
  return { ...whole, type: "Object3D", children, unsupported: unsupported.length > 0 ? unsupported : void 0 };
}

// src/js/three-export/projection.js
function projectionInUse(camera) {
  if (!camera.updateProjectionMatrix) return {};
  const inUse = camera.projectionMatrix;
  const fresh = withOverrides(camera, { projectionMatrix: inUse.clone(), projectionMatrixInverse: inUse.clone() });
  fresh.updateProjectionMatrix();
  if (fresh.projectionMatrix.equals(inUse)) return {};
  const e = inUse.elements;
  const zeros = camera.isPerspectiveCamera ? [1, 2, 3, 4, 6, 7, 12, 13, 15] : [1, 2, 3, 4, 6, 7, 8, 9, 11];
  const isOrdinary = camera.isPerspectiveCamera ? e[0] > 0 && e[5] > 0 && e[10] < -1 : e[10] < 0;
  if (!isOrdinary || zeros.some((i) => e[i] !== 0)) {
    return { skew: fresh.projectionMatrix.invert().multiply(inUse).toArray() };
  }
  if (camera.isOrthographicCamera) {
    return {
      zoom: 1,
      view: void 0,
      left: (-1 - e[12]) / e[0],
      right: (1 - e[12]) / e[0],
      bottom: (-1 - e[13]) / e[5],
      top: (1 - e[13]) / e[5],
      near: (e[14] + 1) / e[10],
      far: (e[14] - 1) / e[10]
    };
  }
  const view = { enabled: true, fullWidth: 2, fullHeight: 2, offsetX: e[8], offsetY: -e[9], width: 2, height: 2 };
  return {
    zoom: 1,
    filmOffset: 0,
    view: e[8] || e[9] ? view : void 0,
    fov: 360 / Math.PI * Math.atan(1 / e[5]),
    aspect: e[5] / e[0],
    near: e[14] / (e[10] - 1),
    far: e[14] / (e[10] + 1)
  };
}

// src/js/three-export/object.js
var OBJECT_TYPES = [
  "Scene",
  "Group",
  "Bone",
  "LOD",
  "InstancedMesh",
  "SkinnedMesh",
  "Mesh",
  "Sprite",
  "Points",
  "LineSegments",
  "LineLoop",
  "Line",
  "PerspectiveCamera",
  "OrthographicCamera",
  "AmbientLight",
  "HemisphereLight",
  "DirectionalLight",
  "PointLight",
  "SpotLight",
  "RectAreaLight",
  "LightProbe",
  "Object3D"
];
function rankByCreation(scene) {
  const objects = [];
  scene.traverse((object) => objects.push(object));
  return new Map(objects.sort((a, b) => a.id - b.id).map((object, rank) => [object, rank]));
}
function saveTree(job, object, parent) {
  let matrix = parent ? localMatrixOf(object) : worldMatrixOf(job, object);
  if (parent && hasManualWorldMatrix(job, object)) {
    matrix = worldMatrixOf(job, parent).invert().multiply(object.matrixWorld);
  }
  const saved = saveObject(job, object, matrix);
  saved.creationOrder = job.order.get(object);
  const children = [...saved.children ?? [], ...object.children.map((child) => saveTree(job, child, object))];
  if (children.length > 0) saved.children = children;
  return saved;
}
function saveObject(job, object, matrix) {
  const unsupported = [];
  const isDrawn = (object.isMesh || object.isLine || object.isPoints || object.isSprite) && !object.isBatchedMesh;
  const changes = {
    matrix,
    matrixAutoUpdate: false,
    pivot: null,
    children: [],
    animations: [],
    userData: {},
    background: null,
    environment: null,
    map: null,
    material: isDrawn ? saveMaterials(job, object.material, unsupported) : void 0
  };
  if (object.isBatchedMesh) Object.assign(changes, { isBatchedMesh: false, isMesh: false });
  else if (isDrawn && !object.isSprite) changes.geometry = saveGeometry(job, object.geometry);
  const copy = withOverrides(object, changes);
  const saved = parseNumbers(keepColors(object, copy.toJSON(
    /** @type {any} */
    job.library
  ).object));
  saved.type = OBJECT_TYPES.find((type) => copy[`is${type}`]);
  if (object.isBatchedMesh) saved.children = saveBatches(job, object, unsupported);
  if (object.morphTargetInfluences) saved.morphTargetInfluences = Array.from(object.morphTargetInfluences, Number);
  if (job.frame?.stencilClearers?.has(object)) saved.clearsStencil = true;
  if (object.isSprite) saved.center = object.center.toArray();
  if (object.isInstancedMesh || object.isSkinnedMesh) saveCulling(object, saved);
  if (object.isCamera) Object.assign(saved, projectionInUse(object));
  for (const key of object.castShadow ? ["customDepthMaterial", "customDistanceMaterial"] : []) {
    const uuid = saveShadowMaterial(job, object[key], unsupported);
    for (const caster of uuid ? saved.children ?? [saved] : []) caster[key] = uuid;
  }
  if (object.isLight) saveLight(job, object, saved, unsupported);
  addUnsupported(unsupported, {
    onBeforeRender: (isDrawn || object.isScene) && replacesCallback(object, "onBeforeRender"),
    onAfterRender: (isDrawn || object.isScene) && replacesCallback(object, "onAfterRender") && !saved.clearsStencil
  });
  if (unsupported.length > 0) saved.unsupported = unsupported;
  return object.isInstancedMesh && object.morphTexture ? saveMorphedInstances(job, object, saved) : saved;
}
function saveCulling(mesh, saved) {
  const sphere = mesh.boundingSphere === void 0 ? mesh.geometry.boundingSphere : mesh.boundingSphere;
  const isUsable = sphere && [...sphere.center.toArray(), sphere.radius].every(isFinite);
  if (isUsable) saved.cullingSphere = { center: sphere.center.toArray(), radius: sphere.radius };
  else if (sphere) saved.frustumCulled = false;
  const numbers = saved.instanceMatrix?.array ?? [];
  for (let at = 0; at < numbers.length; at += 16) {
    if (!numbers.slice(at, at + 16).every(isFinite)) numbers.fill(0, at, at + 16);
  }
}
function saveLight(job, light, saved, unsupported) {
  const { target, shadow } = light;
  if (target) {
    saved.target = target.uuid;
    const position = worldMatrixOf(job, target).elements.slice(12, 15);
    if (position.every(isFinite)) saved.targetPosition = position;
    else addUnsupported(unsupported, { "a light whose target is at NaN": true });
  }
  if (light.isSpotLight) saved.shadow.focus = shadow.focus;
  if (light.isSpotLight && light.map && saveTexture(job, light.map, unsupported)) saved.map = light.map.uuid;
  if (light.isLightProbe) saved.sh = light.sh.toArray();
  if (shadow?.blurSamples && shadow.blurSamples !== 8) saved.shadow.blurSamples = Math.ceil(shadow.blurSamples);
  if (light.isDirectionalLight && shadow.map) {
    const { skew, ...fields } = projectionInUse(shadow.camera);
    Object.assign(saved.shadow.camera, fields);
    addUnsupported(unsupported, { "a shadow camera with a custom projection matrix": skew });
  }
}

// src/js/three-export/page-color.js
function layersBehind(canvas) {
  const holders = [];
  for (let at = (
    /** @type {any} */
    canvas
  ); at; at = at.parentElement ?? at.parentNode?.host) holders.push(at);
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const stack = canvas.ownerDocument.elementsFromPoint(x + width / 2, y + height / 2);
  const under = stack.includes(canvas) ? stack.slice(stack.indexOf(canvas)) : [];
  const layers = [.../* @__PURE__ */ new Set([...under, ...holders])].reverse();
  return layers.map((element) => ({ element, holds: holders.includes(element) }));
}
function paintPage(context, canvas) {
  const fill = (color) => {
    context.fillStyle = color;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  };
  const { colorScheme } = getComputedStyle(canvas.ownerDocument.documentElement);
  const isDark = colorScheme.includes("dark") && (!colorScheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  fill(isDark ? "#121212" : "#fff");
  const own = canvas.getBoundingClientRect();
  let isPlain = true;
  for (const { element, holds } of layersBehind(canvas)) {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const covers = holds || left <= own.left && top <= own.top && right >= own.right && bottom >= own.bottom;
    context.globalAlpha = holds ? 1 : Number(opacity);
    if (covers) fill(backgroundColor);
    if (covers && context.globalAlpha === 1 && backgroundColor.startsWith("rgb(")) isPlain = true;
    const showsMore = !covers || element.matches("img, video, canvas, svg, iframe");
    if (backgroundImage !== "none" || !holds && showsMore) isPlain = false;
  }
  return isPlain;
}

// src/js/three-export/picture.js
function newContext2D(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return (
    /** @type {CanvasRenderingContext2D} */
    canvas.getContext("2d", { willReadFrequently: true })
  );
}
function savePicture({ renderer, frame }, source, unsupported) {
  const canvas = renderer.domElement;
  const pixels = frame?.pixels;
  const { width, height } = pixels ?? canvas;
  if (!width || !height) return { picture: source.picture };
  const context = newContext2D(width, height);
  context.fillRect(0, 0, width, height);
  const isKnown = !canvas.isConnected || paintPage(context, canvas) || source.behind;
  context.globalAlpha = 1;
  if (typeof source.behind === "string") {
    if (!CSS.supports("color", source.behind)) throw new TypeError(`behind is no CSS colour: ${source.behind}`);
    Object.assign(context, { fillStyle: source.behind }).fillRect(0, 0, width, height);
  } else if (source.behind) {
    context.drawImage(source.behind, 0, 0, width, height);
  }
  const shown = context.getImageData(0, 0, width, height);
  const { data } = shown;
  const { alpha = true, premultipliedAlpha = true } = renderer.getContextAttributes?.() ?? {};
  const showsThrough = !pixels || pixels.data.some((byte, i) => i % 4 === 3 && byte < 255);
  const isOneColor = !showsThrough || data.every((byte, i) => byte === data[i % 4]);
  const behind = isOneColor ? data[0] << 16 | data[1] << 8 | data[2] : context.canvas.toDataURL("image/png");
  addUnsupported(unsupported, {
    "the picture or gradient behind a transparent canvas": pixels && showsThrough && !isKnown
  });
  const page = alpha ? { behind, premultipliedAlpha } : {};
  if (source.picture || !pixels) return { ...page, picture: source.picture };
  for (let at = 0; at < data.length; at += 4) {
    const cover = pixels.data[at + 3] / 255;
    const weight = premultipliedAlpha ? 1 : cover;
    for (let i = at; i < at + 3; i++) data[i] = pixels.data[i] * weight + data[i] * (1 - cover);
  }
  context.putImageData(shown, 0, 0);
  return { ...page, picture: context.canvas.toDataURL("image/png") };
}

// src/js/three-export/pass-buffers.js
var RGBA_FORMAT2 = 1023;
var NEAREST_FILTER2 = 1003;
var LINEAR_FILTER2 = 1006;
var SRGB_ENCODING3 = 3001;
var FORMATS = { 1009: "byte", 1015: "float", 1016: "half" };
var sizeOf = ({ width, height }) => [width, height].map((side) => Math.max(1, Math.floor(side)));
function describeBuffer(target) {
  const { texture, viewport } = target;
  const filters = [NEAREST_FILTER2, LINEAR_FILTER2];
  const isWhole = !target.scissorTest && !viewport.x && !viewport.y && viewport.z === target.width && viewport.w === target.height;
  if (!FORMATS[texture.type] || texture.format !== RGBA_FORMAT2 || !filters.includes(texture.minFilter) || !isWhole || texture.isCubeTexture || target.depth > 1 || target.textures?.length > 1) return void 0;
  const isSrgb = "colorSpace" in texture ? texture.colorSpace === "srgb" : texture.encoding === SRGB_ENCODING3;
  return {
    size: sizeOf(target),
    format: isSrgb && FORMATS[texture.type] === "byte" ? "srgb" : FORMATS[texture.type],
    nearestMin: texture.minFilter === NEAREST_FILTER2,
    nearestMag: texture.magFilter === NEAREST_FILTER2,
    wrapS: texture.wrapS,
    wrapT: texture.wrapT
  };
}
function relationToSize(name, value, [width, height]) {
  if (typeof value === "number") {
    return /aspect/i.test(name) && Math.abs(value * height - width) < 2 ? "aspect" : void 0;
  }
  const isPair = value?.isVector2 || value?.isVector4 && Math.abs(value.z / value.x - value.w / value.y) < 1e-6;
  if (!isPair || Math.min(width, height) < 16 && !/size|resolution|texel|pixel/i.test(name)) return void 0;
  const fits = (x, y) => Math.abs(x - width) < 1 && Math.abs(y - height) < 1;
  if (fits(value.x, value.y)) return "pixels";
  return fits(1 / value.x, 1 / value.y) ? "texels" : void 0;
}

// src/js/three-export/pass-names.js
var wordsOf = (name) => name.replace(/^unspecified$|(Shader|Material|Pass|Effect)$/, "").replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\W_]+/g, " ").trim().toLowerCase();
function nameOfPass({ pass, draws }) {
  const effects = (
    /** @type {Json[]} */
    (pass.effects ?? []).map((effect) => wordsOf(effect.name ?? ""))
  );
  if (effects.includes("bloom") || draws.some(({ values }) => "bloomStrength" in values)) return "bloom";
  if (effects.length > 0) return effects.length === 1 && effects[0] || "effects";
  if (draws.some(({ values }) => "tSearch" in values)) return "smaa";
  return wordsOf(draws.at(-1)?.material?.name ?? "") || "shader";
}
function renamerOf(pass, material) {
  const names = /* @__PURE__ */ new Map();
  for (const [name, uniform] of Object.entries(material.uniforms ?? {})) {
    const effect = (
      /** @type {Json[]} */
      (pass.effects ?? []).find(({ uniforms, blendMode }) => blendMode?.opacity === uniform || [...uniforms?.values() ?? []].includes(uniform))
    );
    const prefix = wordsOf(effect?.name ?? "").replace(/ (.)/g, (_, letter) => letter.toUpperCase());
    const better = name.replace(/^e\d+/, prefix);
    const isTaken = `${material.vertexShader}${material.fragmentShader}`.includes(better) || [...names.values()].includes(better);
    if (/^[a-z]/.test(prefix) && !isTaken) names.set(name, better);
  }
  return (glsl) => glsl.replace(/\be\d+\w+/g, (word) => names.get(word) ?? word);
}

// src/js/three-export/pass.js
var NO_BLENDING = 0;
var NORMAL_BLENDING2 = 1;
var SETTINGS = [
  "blending",
  "blendSrc",
  "blendDst",
  "blendEquation",
  "blendSrcAlpha",
  "blendDstAlpha",
  "blendEquationAlpha",
  "transparent",
  "premultipliedAlpha",
  "toneMapped",
  "dithering",
  "colorWrite",
  "glslVersion"
];
var CAMERA_UNIFORMS = ["viewMatrix", "modelViewMatrix", "cameraPosition"];
var CAMERA_MATRICES = ["projectionMatrix", "projectionMatrixInverse", "matrixWorld", "matrixWorldInverse"];
var NOISE = /\brand\s*\(|\bfract\s*\(\s*sin\b/;
var PLAIN_MAP = `uniform sampler2D map;
varying vec2 vUv;
void main() {
  gl_FragColor = vec4(texture2D(map, vUv).rgb, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;
function bufferOf({ picture, spare }, targets, target) {
  return !target ? "canvas" : target === picture ? "picture" : target === spare ? "spare" : targets.indexOf(target);
}
function isRendered(value) {
  if (value?.isTexture) return value.isRenderTargetTexture || value.isDepthTexture || value.isFramebufferTexture;
  return typeof value === "object" && !!value && !value.uuid && !ArrayBuffer.isView(value) && Object.values(value).some(isRendered);
}
function propertyOfCamera(camera, name, value) {
  const plane = /^camera(Near|Far)$/.exec(name)?.[1].toLowerCase();
  if (plane) return value === camera[plane] ? plane : void 0;
  return value?.isMatrix4 && /camera|proj|view|world/i.test(name) ? CAMERA_MATRICES.find((key) => camera[key].equals(value)) : void 0;
}
var isPlainMap = (material) => material.isMeshBasicMaterial && material.map && material.color.getHex() === 16777215 && !material.transparent;
function findObstacle(chain, { picture, draws, clears }) {
  const drawn = [picture, ...chain.targets];
  for (const { material, settings, values, target, clear } of draws) {
    if (!material || !settings) return "it draws objects";
    if (!(material.isShaderMaterial || isPlainMap(material)) || replacesCallback(material, "onBeforeCompile")) {
      return "its material is not a plain ShaderMaterial";
    }
    const projectsOtherwise = values.projectionMatrix && !chain.camera.projectionMatrix.equals(values.projectionMatrix);
    if (projectsOtherwise || CAMERA_UNIFORMS.some((name) => name in values)) return "it has a camera of its own";
    if (target && !describeBuffer(target)) return "its render target has mipmaps, a viewport or a rare format";
    const known = [...chain.depths, ...drawn.filter((one) => one !== target).map(({ texture }) => texture)];
    const blends = settings.blending !== NO_BLENDING && (settings.blending !== NORMAL_BLENDING2 || settings.transparent);
    if (Object.values(values).some((value) => isRendered(value) && !known.includes(value)) || blends && !clear && target && !drawn.includes(target)) {
      return "it reads a picture that was drawn elsewhere, or in an earlier frame";
    }
    if (target) drawn.push(target);
  }
  return clears.size > 0 ? "it only clears a buffer" : void 0;
}
function findLinks({ renderer }, { targets, depths, camera }, watched, { values, target }) {
  const all = [watched.picture, watched.spare, ...targets];
  const read = all.filter(({ texture }) => Object.values(values).includes(texture));
  const sizes = [target ?? watched.picture, ...read, watched.picture].map((one) => ({ one, size: sizeOf(one) }));
  sizes.push({ one: watched.picture, size: sizeOf(watched.picture).map((side) => side / renderer.getPixelRatio()) });
  const nameOf = (one) => bufferOf(watched, targets, one);
  const links = {};
  for (const [name, value] of Object.entries(values)) {
    const source = read.find(({ texture }) => texture === value);
    const sized = sizes.find(({ size }) => relationToSize(name, value, size));
    const property = propertyOfCamera(camera, name, value);
    if (source) links[name] = { as: "texture", of: nameOf(source) };
    else if (depths.includes(value)) links[name] = { as: "texture", of: "depth" };
    else if (property) links[name] = { as: property, of: "picture" };
    else if (sized) links[name] = { as: relationToSize(name, value, sized.size), of: nameOf(sized.one) };
  }
  return links;
}
function saveStep(job, chain, watched, draw, lost) {
  const { material, settings, values } = (
    /** @type {Required<PassDraw>} */
    draw
  );
  if (bufferOf(watched, chain.targets, draw.target) === -1) chain.targets.push(
    /** @type {Json} */
    draw.target
  );
  const links = findLinks(job, chain, watched, draw);
  const rename = renamerOf(watched.pass, material);
  const hasSamples = draw.target ? draw.target.samples > 1 : job.renderer.getContextAttributes()?.antialias;
  const order = job.materials.size;
  const uuid = `00000000-0000-4000-9000-${String(order).padStart(12, "0")}`;
  const saved = {
    uuid,
    type: material.isRawShaderMaterial ? "RawShaderMaterial" : "ShaderMaterial",
    ...Object.fromEntries(SETTINGS.map((key) => [key, settings[key] ?? void 0])),
    vertexShader: settings.vertexShader && rename(settings.vertexShader),
    fragmentShader: rename(settings.fragmentShader ?? PLAIN_MAP),
    defines: Object.fromEntries(Object.entries(settings.defines).map(([name, value]) => [name, typeof value === "string" ? rename(value) : value])),
    uniforms: {}
  };
  for (const [name, value] of Object.entries(values)) {
    if (links[name]?.as !== "texture") saveUniform(job, saved.uniforms, rename(name), value, lost);
  }
  job.library.materials[uuid] = saved;
  job.materials.set(
    /** @type {Material} */
    /** @type {unknown} */
    { uuid, id: 2 ** 32 + order },
    []
  );
  return {
    material: uuid,
    target: bufferOf(watched, chain.targets, draw.target),
    clear: draw.clear,
    multisampled: Boolean(hasSamples && NOISE.test(saved.fragmentShader)),
    links: Object.fromEntries(Object.entries(links).map(([name, link]) => [rename(name), link])),
    swaps: watched.pass.needsSwap && draw === watched.draws.at(-1)
  };
}
function savePass(job, chain, watched, lost) {
  const steps = watched.draws.map((draw) => saveStep(job, chain, watched, draw, lost));
  return { name: nameOfPass(watched), corners: watched.draws.at(-1)?.corners, steps };
}

// src/js/three-export/composer.js
var OUTPUT = { name: "output", isOutput: true };
var isRenderPass = (pass) => pass.isRenderPass || pass.scene && pass.camera && "overrideMaterial" in pass;
var isOutputPass = (pass) => pass.isOutputPass || pass.material?.name === "OutputShader" || "_outputColorSpace" in pass;
var labelOf = (pass) => `post-processing: ${pass.name || pass.constructor.name}`;
function savePasses(job, composer, later, unsupported) {
  const { target, camera } = (
    /** @type {Json} */
    job.frame
  );
  const depths = [target.depthTexture, composer.depthTexture, composer.depthRenderTarget?.depthTexture].filter(Boolean);
  const chain = { targets: [], depths, camera };
  const passes = [];
  let reachesCanvas = false;
  for (const watched of later) {
    const obstacle = findObstacle(chain, watched);
    if (isOutputPass(watched.pass)) passes.push(OUTPUT);
    else if (obstacle) addUnsupported(unsupported, { [`${labelOf(watched.pass)} (${obstacle})`]: true });
    else if (watched.draws.length > 0) passes.push(savePass(job, chain, watched, unsupported));
    reachesCanvas ||= !obstacle && watched.draws.some((draw) => !draw.target);
  }
  if (!reachesCanvas && !passes.includes(OUTPUT)) passes.push(OUTPUT);
  return { buffers: chain.targets.map(describeBuffer), passes };
}
function saveComposer(job, composer, unsupported) {
  const { frame, renderer, scene, revision = Infinity } = job;
  const watched = frame?.passes ?? [], target = frame?.target;
  const own = watched.findIndex(({ draws }) => draws.some(({ drawn, camera }) => drawn === scene && camera === frame?.camera));
  const later = own >= 0 && target ? watched.slice(own + 1) : [];
  for (const [index, one] of watched.entries()) {
    const isKnown = later.includes(one) || index === own && isRenderPass(one.pass);
    addUnsupported(unsupported, { [labelOf(one.pass)]: !isKnown });
  }
  addUnsupported(unsupported, { "post-processing that does not draw the scene with its camera": own < 0 });
  if (!target) return {};
  const picture = describeBuffer(target), canvas = renderer.domElement;
  const post = { picture, ...savePasses(job, composer, later, unsupported) };
  addUnsupported(unsupported, {
    "a composer that does not draw to the canvas": !later.some(({ draws }) => draws.some((draw) => !draw.target)),
    "a composer whose target has mipmaps, a viewport or a rare format": !picture,
    "a composer that is not as large as the canvas": String(sizeOf(target)) !== String([canvas.width, canvas.height]),
    "tone mapping with an OutputPass before r155": revision < 155 && renderer.toneMapping && post.passes.includes(OUTPUT)
  });
  const isPlain = post.passes.length === 1 && post.passes[0] === OUTPUT && ["half", "float"].includes(picture?.format);
  return {
    pipeline: "composer",
    antialias: (target.samples ?? composer.multisampling) > 1,
    post: isPlain || !picture ? void 0 : post
  };
}

// src/js/three-export/renderer.js
function saveRenderer(job, composer, unsupported) {
  const { renderer } = job;
  const size = readGetter((target) => renderer.getSize(target));
  const [x, y, width, height] = readGetter((target) => renderer.getViewport(target)).toArray();
  const attributes = renderer.getContextAttributes?.();
  const settings = {
    toneMapping: renderer.toneMapping,
    toneMappingExposure: renderer.toneMappingExposure,
    shadows: renderer.shadowMap.enabled,
    shadowType: renderer.shadowMap.type,
    antialias: attributes?.antialias ?? renderer.samples > 1,
    stencil: job.frame?.target ? job.frame.target.stencilBuffer : attributes?.stencil,
    canvasStencil: job.frame?.target ? attributes?.stencil : void 0,
    clippingPlanes: savePlanes(renderer.clippingPlanes),
    sortObjects: renderer.sortObjects,
    clearColor: clearColorOf(renderer, attributes?.premultipliedAlpha ?? true),
    clear: job.frame?.clear,
    whiteBehindGlass: job.frame?.whiteBehindGlass && !job.scene.background?.isColor || void 0,
    pipeline: "direct",
    roundedViewport: !job.frame?.target && hasRoundedViewport(job, size),
    legacyLights: hasLegacyLights(job),
    linearOutput: outputColorSpaceOf(job) === "srgb-linear",
    colorManagement: readGetter((target) => renderer.getClearColor(target)).setRGB(0.5, 0.5, 0.5).getHex() > 8421504
  };
  if (composer) Object.assign(settings, saveComposer(job, composer, unsupported));
  addUnsupported(unsupported, {
    "the shading of WebGPURenderer": renderer.isWebGPURenderer,
    "an outputColorSpace other than sRGB": !["srgb", "srgb-linear"].includes(outputColorSpaceOf(job)),
    "a viewport or scissor on part of the canvas": x || y || width !== size[0] || height !== size[1] || renderer.getScissorTest(),
    "a logarithmic or reversed depth buffer": renderer.capabilities?.logarithmicDepthBuffer || renderer.capabilities?.reversedDepthBuffer
  });
  const saved = keepColors(settings, { ...settings, clearColor: settings.clearColor.getHex() });
  return { size, pixelRatio: renderer.getPixelRatio(), renderer: parseNumbers(saved) };
}
function readGetter(getter) {
  let offered;
  getter({
    set: (...numbers) => offered = numbers,
    copy: (value) => offered = value.clone()
  });
  return offered;
}
function hasRoundedViewport({ renderer, order }, size) {
  const castsShadows = (object) => object.isLight && object.castShadow && object.visible;
  if (!renderer.getCurrentViewport || renderer.getRenderTarget()) return false;
  if (renderer.shadowMap.enabled && [...order.keys()].some(castsShadows)) return false;
  const drawn = readGetter((target) => renderer.getCurrentViewport(target)).toArray().slice(2);
  return size.some((side, i) => drawn[i] > side * renderer.getPixelRatio());
}
function clearColorOf(renderer, premultiplied) {
  const color = readGetter((target) => renderer.getClearColor(target));
  const alpha = renderer.getClearAlpha();
  return premultiplied && alpha < 1 ? color.convertLinearToSRGB().multiplyScalar(alpha).convertSRGBToLinear() : color;
}

// src/js/three-export/video.js
function holdVideos(renderer, scene) {
  const values = /* @__PURE__ */ new Set([scene.background]);
  scene.traverse((object) => {
    for (const material of [object.material ?? []].flat()) {
      const uniforms = Object.values(material.uniforms ?? {}).map((uniform) => uniform?.value);
      for (const value of [...Object.values(material), ...uniforms]) if (value?.isVideoTexture) values.add(value);
    }
  });
  const held = [];
  for (const texture of values) {
    const uploaded = texture?.isVideoTexture && /** @type {Json} */
    renderer.properties?.get(texture)?.__version;
    if (!uploaded) continue;
    held.push([texture, texture.version - uploaded]);
    texture.version = uploaded;
  }
  return () => held.forEach(([texture, waiting]) => texture.version += waiting);
}

// src/js/three-export/main.js
/** The two functions that an app calls. `@preserve` keeps their JSDoc in the bundle. */
var FORMAT_VERSION = 1;
/**
 * What to export. react-three-fiber's state has this shape.
 * @typedef {object} Source
 * @property {import('three').WebGLRenderer} [renderer]
 * @property {import('three').WebGLRenderer} [gl] react-three-fiber's name for the renderer
 * @property {import('three').Object3D} scene
 * @property {import('three').Camera} camera
 * @property {{passes: object[]}} [composer] the EffectComposer, if one draws the scene
 * @property {string} [picture] a PNG data URI of the app's own frame as the page shows it, to keep in place of ours
 * @property {string | CanvasImageSource} [behind] a CSS colour or a picture of what lies behind the canvas
 * @property {boolean} [isLayered] whether the app's frame is several renders, one over another
 * @preserve
 */
/**
 * Draws a frame, and returns the scene as that frame drew it, as data for JSON.stringify.
 * @param {Source} source
 * @returns {Record<string, any>}
 * @preserve
 */
function exportScene(source) {
  const renderer = (
    /** @type {Renderer} */
    source?.renderer ?? source?.gl
  );
  const scene = (
    /** @type {Object3D} */
    source?.scene
  );
  const camera = (
    /** @type {Object3D} */
    source?.camera
  );
  if (!renderer?.domElement || !scene?.isObject3D || !camera?.isCamera) {
    throw new TypeError("exportScene takes { renderer, scene, camera }, or the state of react-three-fiber");
  }
  if (camera.isArrayCamera || !(camera.isPerspectiveCamera || camera.isOrthographicCamera)) {
    throw new TypeError("exportScene needs one PerspectiveCamera or OrthographicCamera");
  }
  if (source.picture !== void 0 && !String(source.picture).startsWith("data:image/png")) {
    throw new TypeError("exportScene takes as its picture a data URI of a PNG");
  }
  const unsupported = [];
  addUnsupported(unsupported, {
    "post-processing (the scene is drawn into a render target)": !source.composer && drawsIntoTarget(renderer, scene),
    "what other passes draw (autoClear is off)": !source.composer && !(renderer.autoClear && renderer.autoClearColor)
  });
  const canDraw = unsupported.length === 0;
  addUnsupported(unsupported, { "what other passes draw (autoClear is off)": source.isLayered });
  const library = newLibrary();
  const job = {
    renderer,
    scene,
    revision: revisionOf(renderer),
    frame: void 0,
    library,
    order: /* @__PURE__ */ new Map(),
    materials: /* @__PURE__ */ new Map()
  };
  const releaseVideos = source.picture ? holdVideos(renderer, scene) : void 0;
  try {
    if (canDraw) job.frame = drawFrame(renderer, scene, camera, source.composer);
    job.order = rankByCreation(scene);
    const object = saveTree(job, scene, null);
    saveBackground(job, object, unsupported);
    saveEnvironment(job, object, unsupported);
    const lookmeterExport = {
      version: FORMAT_VERSION,
      revision: job.revision,
      ...saveRenderer(job, source.composer, unsupported),
      camera: saveObject(job, camera, cameraMatrixOf(job, camera)),
      ...savePicture(job, source, unsupported),
      unsupported
    };
    const metadata = { version: 4.7, type: "Object", generator: "lookmeter three-export" };
    return renumberUuids({ object, metadata, lookmeterExport, ...listLibrary(job) });
  } finally {
    releaseVideos?.();
    job.scratch?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
/**
 * Exports the scene, has the browser download the file, and returns the data.
 * @param {Source} source
 * @param {string} [fileName]
 * @returns {Record<string, any>}
 * @preserve
 */
function downloadScene(source, fileName = "scene.json") {
  const data = exportScene(source);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: "application/json" }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 6e4);
  return data;
}
export {
  downloadScene,
  exportScene
};
