/**
 * Saves a running three.js scene as a file that lookmeter renders as the canvas does. Copy this module into your app:
 * it imports nothing. It draws one frame, to keep the browser's own picture, and changes no setting of the app's.
 *
 *     downloadScene({ renderer, scene, camera });        // three.js
 *     downloadScene(useThree((state) => state.get)());   // react-three-fiber
 *
 * The file is three.js's Object JSON, which ObjectLoader still reads, with more keys for what toJSON loses.
 */

/** @typedef {Record<string, any>} Json */
/* three.js tells its classes apart by flags such as `isMesh`, which the types of their bases do not declare. */
/** @typedef {import('three').Object3D & Json} Object3D */
/** @typedef {import('three').Material & Json} Material */
/** @typedef {import('three').Texture<any> & Json} Texture */
/** @typedef {import('three').BufferGeometry & Json} Geometry */
/** @typedef {import('three').WebGLRenderer & Json} Renderer */
/** @typedef {import('three').Matrix4} Matrix4 */

/**
 * @typedef {object} Source
 * @property {import('three').WebGLRenderer} [renderer]
 * @property {import('three').WebGLRenderer} [gl] react-three-fiber's name for the renderer
 * @property {import('three').Object3D} scene
 * @property {import('three').Camera} camera
 * @property {{passes: object[]}} [composer] the EffectComposer, if one draws the scene
 * @property {string} [picture] a PNG data URI of the app's own frame as the page shows it, to keep in place of ours
 * @property {string | CanvasImageSource} [behind] a CSS colour or a picture of what lies behind the canvas
 */

/**
 * What was seen while the browser drew the frame.
 * @typedef {object} Frame
 * @property {Json | null} target the render target that the scene went into
 * @property {Material | null} [override] the material that stood for all others
 * @property {number[]} [clear] what GL cleared that target to
 * @property {ImageData} [pixels] the canvas' bytes
 */

/**
 * One export in progress.
 * @typedef {object} Job
 * @property {Renderer} renderer
 * @property {Object3D} scene
 * @property {number | undefined} revision the release of three.js
 * @property {Frame | undefined} frame none if the app's frame cannot be drawn from what was given
 * @property {Record<string, Json>} library three.js's `meta`: for each kind of thing, its JSON by uuid
 * @property {Map<Object3D, number>} order each object's rank by creation
 * @property {Map<Material, string[]>} materials what each saved material loses
 * @property {WebGL2RenderingContext} [scratch] a context of our own, for reading images
 */

const FORMAT_VERSION = 1;
const UV_MAPPING = 300;
const LINEAR_ENCODING = 3000;
const SRGB_ENCODING = 3001;
const NEAREST_FILTER = 1003;
const LINEAR_FILTER = 1006;
const UNSIGNED_BYTE_TYPE = 1009;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const LISTS = ['geometries', 'materials', 'textures', 'images', 'skeletons'];

/* A subclass, such as GridHelper, is saved as the first of these that it extends. */
const OBJECT_TYPES = [
  'Scene', 'Group', 'Bone', 'LOD', 'InstancedMesh', 'SkinnedMesh', 'Mesh', 'Sprite', 'Points', 'LineSegments',
  'LineLoop', 'Line', 'PerspectiveCamera', 'OrthographicCamera', 'AmbientLight', 'HemisphereLight',
  'DirectionalLight', 'PointLight', 'SpotLight', 'RectAreaLight', 'LightProbe', 'Object3D',
];
const MATERIAL_TYPES = [
  'RawShaderMaterial', 'ShaderMaterial', 'MeshPhysicalMaterial', 'MeshStandardMaterial', 'MeshPhongMaterial',
  'MeshLambertMaterial', 'MeshToonMaterial', 'MeshMatcapMaterial', 'MeshNormalMaterial', 'MeshBasicMaterial',
  'ShadowMaterial', 'SpriteMaterial', 'PointsMaterial', 'LineDashedMaterial', 'LineBasicMaterial',
];
/* Some release's toJSON leaves out each of these, always or at a value that is not every material's default. */
const MATERIAL_KEYS = [
  'opacity', 'transparent', 'fog', 'forceSinglePass', 'ior', 'lights', 'emissiveIntensity', 'flatShading', 'size',
  'shadowSide', 'blendSrc', 'blendDst', 'blendEquation', 'blendSrcAlpha', 'blendDstAlpha', 'blendEquationAlpha',
  'alphaToCoverage', 'premultipliedAlpha', 'sizeAttenuation', 'lightMapIntensity', 'toneMapped', 'glslVersion',
];

/**
 * Draws a frame, and returns the scene as that frame drew it, as data for JSON.stringify.
 * @param {Source} source
 * @returns {Json}
 */
export function exportScene(source) {
  const renderer = /** @type {Renderer} */ (source?.renderer ?? source?.gl);
  const scene = /** @type {Object3D} */ (source?.scene);
  const camera = /** @type {Object3D} */ (source?.camera);
  if (!renderer?.domElement || !scene?.isObject3D || !camera?.isCamera) {
    throw new TypeError('exportScene takes { renderer, scene, camera }, or the state of react-three-fiber');
  }
  if (camera.isArrayCamera || !(camera.isPerspectiveCamera || camera.isOrthographicCamera)) {
    throw new TypeError('exportScene needs one PerspectiveCamera or OrthographicCamera');
  }
  if (source.picture !== undefined && !String(source.picture).startsWith('data:image/png')) {
    throw new TypeError('exportScene takes as its picture a data URI of a PNG');
  }
  /** @type {string[]} */
  const unsupported = [];
  note(unsupported, {
    'post-processing (the scene is drawn into a render target)': !source.composer && drawsIntoTarget(renderer, scene),
    'what other passes draw (autoClear is off)': !source.composer && !(renderer.autoClear && renderer.autoClearColor),
  });
  const frame = unsupported.length > 0 ? undefined : drawFrame(renderer, scene, camera, source.composer);
  const library = Object.fromEntries(LISTS.map((list) => [list, {}]));
  /** @type {Job} */
  const job = {
    renderer, scene, revision: revisionOf(renderer), frame, library, order: rankByCreation(scene), materials: new Map(),
  };
  try {
    const object = saveTree(job, scene, null);
    saveBackdrop(job, object, unsupported);
    const lookmeterExport = {
      version: FORMAT_VERSION,
      revision: job.revision,
      ...saveCanvas(job, source.composer, unsupported),
      camera: saveObject(job, camera, worldOfCamera(job, camera)),
      ...savePicture(job, source, unsupported),
      unsupported,
    };
    const metadata = { version: 4.7, type: 'Object', generator: 'lookmeter three-export' };
    return renumber({ object, metadata, lookmeterExport, ...listLibrary(job) });
  } finally {
    job.scratch?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}

/**
 * Exports the scene, has the browser download the file, and returns the data.
 * @param {Source} source
 * @param {string} [fileName]
 * @returns {Json}
 */
export function downloadScene(source, fileName = 'scene.json') {
  const data = exportScene(source);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: 'application/json' }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return data;
}

/**
 * Reads as `original` does, but for `changes`, so that three.js's own methods can run without touching the original.
 * @template {object} T
 * @param {T} original
 * @param {Json} changes
 * @returns {T & Json}
 */
function standIn(original, changes) {
  return Object.create(original, Object.getOwnPropertyDescriptors(changes));
}

/**
 * Whether the app, or a subclass, has replaced one of three.js's empty callbacks.
 * @param {object} thing
 * @param {string} callback
 */
function replaces(thing, callback) {
  let owners = 0;
  for (let at = thing; at; at = Object.getPrototypeOf(at)) owners += Number(Object.hasOwn(at, callback));
  return owners > 1;
}

/**
 * Adds the features whose condition holds.
 * @param {string[]} unsupported
 * @param {Record<string, unknown>} conditions
 */
function note(unsupported, conditions) {
  for (const [feature, holds] of Object.entries(conditions)) {
    if (holds && !unsupported.includes(feature)) unsupported.push(feature);
  }
}

/**
 * toJSON keeps eight bits of each colour. This keeps them whole, under `linear`.
 * @param {Json} live
 * @param {Json} saved
 */
function keepColors(live, saved) {
  for (const key of Object.keys(saved)) {
    if (live[key]?.isColor) (saved.linear ??= {})[key] = live[key].toArray();
  }
  return saved;
}

/**
 * A copy with the uuids counted in the order of the tree. They are random, and would make every export differ.
 * @param {Json} data
 * @returns {Json}
 */
function renumber(data) {
  /** @type {Map<string, string>} */
  const numbers = new Map();
  /** @type {(value: any, key?: string) => any} */
  const copy = (value, key) => {
    if (typeof value === 'string' && key !== 'name' && UUID.test(value)) {
      if (!numbers.has(value)) numbers.set(value, `00000000-0000-4000-8000-${String(numbers.size).padStart(12, '0')}`);
      return numbers.get(value);
    }
    if (Array.isArray(value)) return typeof value[0] === 'number' ? value : value.map((item) => copy(item));
    if (!value || typeof value !== 'object') return value;
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copy(member, name)]));
  };
  const { object, ...rest } = copy(data);
  return { ...rest, object };
}

/**
 * A control panel or a query string leaves numbers as text, which WebGL takes as numbers.
 * @param {Json} saved
 */
function parseNumbers(saved) {
  for (const [key, value] of Object.entries(saved)) {
    if (key !== 'name' && typeof value === 'string' && value.trim() && isFinite(+value)) saved[key] = +value;
  }
  return saved;
}

/** @param {Object3D} scene */
function rankByCreation(scene) {
  /** @type {Object3D[]} */
  const objects = [];
  scene.traverse((object) => objects.push(object));
  return new Map(objects.sort((a, b) => a.id - b.id).map((object, rank) => [object, rank]));
}

/**
 * Materials are listed as they were created, since three.js sorts opaque draws by that.
 * @param {Job} job
 */
function listLibrary({ library, materials }) {
  const lists = Object.fromEntries(LISTS.map((list) => [list, Object.values(library[list])]));
  lists.materials = [...materials.keys()].sort((a, b) => a.id - b.id).map(({ uuid }) => library.materials[uuid]);
  for (const item of Object.values(lists).flat()) delete item.metadata;
  return lists;
}

/* The browser's own frame */

/**
 * Runs `work` while each call of one method is first shown to `watch`.
 * @param {Json} owner
 * @param {string} method
 * @param {(...given: any[]) => void} watch
 * @param {() => void} work
 */
function watching(owner, method, watch, work) {
  const own = Object.getOwnPropertyDescriptor(owner, method);
  const original = owner[method];
  owner[method] = (/** @type {any[]} */ ...given) => {
    watch(...given);
    return original.apply(owner, given);
  };
  try {
    work();
  } finally {
    if (own) Object.defineProperty(owner, method, own);
    else delete owner[method];
  }
}

/**
 * The target and its clear colour are watched, not worked out: under a composer they depend on the order of its calls.
 * @param {Renderer} renderer
 * @param {Object3D} scene
 * @param {Object3D} camera
 * @param {Json | undefined} composer
 * @returns {Frame}
 */
function drawFrame(renderer, scene, camera, composer) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  const bound = /** @type {const} */ ([
    renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel(),
  ]);
  // The frame's number must move on: three.js skips uploads when it sees one twice.
  const counts = Object.entries(renderer.info.render).filter(([key]) => key !== 'frame');
  const { readBuffer, writeBuffer } = composer ?? {};
  /** @type {Frame} */
  const frame = { target: null };
  /** @type {Map<unknown, number[]>} */
  const clears = new Map();
  let isFound = false;
  let isOver = false;
  const onRender = (/** @type {Object3D} */ drawn, /** @type {Object3D} */ eye) => {
    isOver ||= isFound && !!composer && drawn !== scene;
    if (isFound || drawn !== scene || eye !== camera) return;
    Object.assign(frame, { target: renderer.getRenderTarget(), override: scene.overrideMaterial });
    isFound = true;
  };
  const onClear = (/** @type {number} */ mask) => {
    if (isOver || !(mask & gl.COLOR_BUFFER_BIT)) return;
    clears.set(renderer.getRenderTarget(), Array.from(gl.getParameter(gl.COLOR_CLEAR_VALUE)));
  };
  const draw = () => (composer ? composer.render(0) : renderer.render(scene, /** @type {any} */ (camera)));
  try {
    if (bound[0]) renderer.setRenderTarget(null);
    watching(renderer, 'render', onRender, () => ('clear' in gl ? watching(gl, 'clear', onClear, draw) : draw()));
    return { ...frame, clear: clears.get(frame.target), pixels: readCanvas(renderer) };
  } finally {
    if (renderer.getRenderTarget() !== bound[0]) renderer.setRenderTarget(...bound);
    if (composer && readBuffer) Object.assign(composer, { readBuffer, writeBuffer });
    Object.assign(renderer.info.render, Object.fromEntries(counts));
  }
}

/**
 * @param {number} width
 * @param {number} height
 */
function newPen(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
}

/**
 * The bytes as they are: a 2D canvas would lose light that is added where alpha is 0.
 * @param {Renderer} renderer
 * @returns {ImageData | undefined}
 */
function readCanvas(renderer) {
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  if (!gl.readPixels || gl.isContextLost() || !width || !height) return undefined;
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

/**
 * The canvas, the elements under its middle and those that hold it, from the back to the front.
 * @param {HTMLCanvasElement} canvas
 * @returns {{element: Element, holds: boolean}[]}
 */
function layersBehind(canvas) {
  /** @type {Element[]} */
  const holders = [];
  for (let at = /** @type {any} */ (canvas); at; at = at.parentElement ?? at.parentNode?.host) holders.push(at);
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const stack = canvas.ownerDocument.elementsFromPoint(x + width / 2, y + height / 2);
  const under = stack.includes(canvas) ? stack.slice(stack.indexOf(canvas)) : [];
  const layers = [...new Set([...under, ...holders])].reverse();
  return layers.map((element) => ({ element, holds: holders.includes(element) }));
}

/**
 * Paints the page's colour behind the canvas.
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean} whether that one colour is all there is
 */
function paintPage(pen, canvas) {
  const fill = (/** @type {string} */ color) => {
    pen.fillStyle = color;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  };
  const { colorScheme } = getComputedStyle(canvas.ownerDocument.documentElement);
  const isDark = colorScheme.includes('dark')
    && (!colorScheme.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  fill(isDark ? '#121212' : '#fff');
  const own = canvas.getBoundingClientRect();
  let isPlain = true;
  for (const { element, holds } of layersBehind(canvas)) {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const covers = holds || (left <= own.left && top <= own.top && right >= own.right && bottom >= own.bottom);
    pen.globalAlpha = holds ? 1 : Number(opacity);
    if (covers) fill(backgroundColor);
    if (covers && pen.globalAlpha === 1 && backgroundColor.startsWith('rgb(')) isPlain = true;
    const showsMore = !covers || element.matches('img, video, canvas, svg, iframe');
    if (backgroundImage !== 'none' || (!holds && showsMore)) isPlain = false;
  }
  return isPlain;
}

/**
 * What lies behind the canvas, and the frame over it. A canvas that is on no page is over black.
 * @param {Job} job
 * @param {Source} source
 * @param {string[]} unsupported
 */
function savePicture({ renderer, frame }, source, unsupported) {
  const canvas = renderer.domElement;
  const pixels = frame?.pixels;
  const { width, height } = pixels ?? canvas;
  if (!width || !height) return { picture: source.picture };
  const pen = newPen(width, height);
  pen.fillRect(0, 0, width, height);
  const isKnown = !canvas.isConnected || paintPage(pen, canvas) || source.behind;
  pen.globalAlpha = 1;
  if (typeof source.behind === 'string') {
    if (!CSS.supports('color', source.behind)) throw new TypeError(`behind is no CSS colour: ${source.behind}`);
    Object.assign(pen, { fillStyle: source.behind }).fillRect(0, 0, width, height);
  } else if (source.behind) {
    pen.drawImage(source.behind, 0, 0, width, height);
  }
  const shown = pen.getImageData(0, 0, width, height);
  const { data } = shown;
  const { alpha = true, premultipliedAlpha = true } = renderer.getContextAttributes?.() ?? {};
  const showsThrough = !pixels || pixels.data.some((byte, i) => i % 4 === 3 && byte < 255);
  const isOneColor = !showsThrough || data.every((byte, i) => byte === data[i % 4]);
  const behind = isOneColor ? (data[0] << 16) | (data[1] << 8) | data[2] : pen.canvas.toDataURL('image/png');
  note(unsupported, { 'the picture or gradient behind a transparent canvas': pixels && showsThrough && !isKnown });
  const page = alpha ? { behind, premultipliedAlpha } : {};
  if (source.picture || !pixels) return { ...page, picture: source.picture };
  for (let at = 0; at < data.length; at += 4) {
    const cover = pixels.data[at + 3] / 255;
    const weight = premultipliedAlpha ? 1 : cover;
    for (let i = at; i < at + 3; i++) data[i] = pixels.data[i] * weight + data[i] * (1 - cover);
  }
  pen.putImageData(shown, 0, 0);
  return { ...page, picture: pen.canvas.toDataURL('image/png') };
}

/* The renderer and the canvas */

/**
 * A renderer marks its canvas with its release. Older ones leave only a global.
 * @param {Renderer} renderer
 */
function revisionOf(renderer) {
  const mark = renderer.domElement.dataset?.engine?.match(/three\.js r(\d+)/)?.[1];
  return parseInt(mark ?? /** @type {Json} */ (globalThis).__THREE__, 10) || undefined;
}

/**
 * @param {Job} job
 * @param {Json | undefined} composer
 * @param {string[]} unsupported
 */
function saveCanvas(job, composer, unsupported) {
  const { renderer } = job;
  const size = fetchFrom((target) => renderer.getSize(target));
  const [x, y, width, height] = fetchFrom((target) => renderer.getViewport(target)).toArray();
  const attributes = renderer.getContextAttributes?.();
  /** @type {Json} */
  const settings = {
    toneMapping: renderer.toneMapping,
    toneMappingExposure: renderer.toneMappingExposure,
    shadows: renderer.shadowMap.enabled,
    shadowType: renderer.shadowMap.type,
    antialias: attributes?.antialias ?? renderer.samples > 1,
    sortObjects: renderer.sortObjects,
    clearColor: clearColorOf(renderer, attributes?.premultipliedAlpha ?? true),
    clear: job.frame?.clear,
    pipeline: 'direct',
    roundedViewport: !job.frame?.target && hasRoundedViewport(job, size),
    legacyLights: hasLegacyLights(job),
    linearOutput: outputOf(job) === 'srgb-linear',
    colorManagement: fetchFrom((target) => renderer.getClearColor(target)).setRGB(0.5, 0.5, 0.5).getHex() > 0x808080,
  };
  if (composer) Object.assign(settings, saveComposer(job, composer, unsupported));
  note(unsupported, {
    'the shading of WebGPURenderer': renderer.isWebGPURenderer,
    'an outputColorSpace other than sRGB': !['srgb', 'srgb-linear'].includes(outputOf(job)),
    'the renderer\'s clipping planes': renderer.clippingPlanes?.length,
    'a viewport or scissor on part of the canvas':
      x || y || width !== size[0] || height !== size[1] || renderer.getScissorTest(),
    'a logarithmic or reversed depth buffer':
      renderer.capabilities?.logarithmicDepthBuffer || renderer.capabilities?.reversedDepthBuffer,
  });
  const saved = keepColors(settings, { ...settings, clearColor: settings.clearColor.getHex() });
  return { size, pixelRatio: renderer.getPixelRatio(), renderer: parseNumbers(saved) };
}

/**
 * The switch has had three names, and an app may set one that its release ignores.
 * @param {Job} job
 */
function hasLegacyLights({ renderer, revision = Infinity }) {
  if (revision < 150) return !renderer.physicallyCorrectLights;
  return Boolean(revision < 155 ? renderer.useLegacyLights : renderer._useLegacyLights);
}

/**
 * @param {Job} job
 * @returns {string} the colour space of the canvas
 */
function outputOf({ renderer, revision = Infinity }) {
  if (revision >= 152) return renderer.outputColorSpace;
  return { [LINEAR_ENCODING]: 'srgb-linear', [SRGB_ENCODING]: 'srgb' }[+renderer.outputEncoding] ?? 'other';
}

/**
 * The renderer's getters fill in a vector or a colour of the caller's. Having none, we take what they offer to it.
 * @param {(target: any) => unknown} getter
 * @returns {any} the numbers given to `set`, or a copy of what is given to `copy`
 */
function fetchFrom(getter) {
  let offered;
  getter({
    set: (/** @type {number[]} */ ...numbers) => (offered = numbers),
    copy: (/** @type {Json} */ value) => (offered = value.clone()),
  });
  return offered;
}

/**
 * At a fractional pixel ratio, setSize rounds the viewport up, past the canvas, until a render target has been used.
 * @param {Job} job
 * @param {number[]} size
 */
function hasRoundedViewport({ renderer, order }, size) {
  const castsShadows = (/** @type {Object3D} */ object) => object.isLight && object.castShadow && object.visible;
  if (!renderer.getCurrentViewport || renderer.getRenderTarget()) return false;
  if (renderer.shadowMap.enabled && [...order.keys()].some(castsShadows)) return false;
  const drawn = fetchFrom((target) => renderer.getCurrentViewport(target)).toArray().slice(2);
  return size.some((side, i) => drawn[i] > side * renderer.getPixelRatio());
}

/**
 * As it shows over black.
 * @param {Renderer} renderer
 * @param {boolean} premultiplied
 * @returns {import('three').Color}
 */
function clearColorOf(renderer, premultiplied) {
  const color = fetchFrom((target) => renderer.getClearColor(target));
  const alpha = renderer.getClearAlpha();
  return premultiplied && alpha < 1 ? color.convertLinearToSRGB().multiplyScalar(alpha).convertSRGBToLinear() : color;
}

/**
 * Whether every material that has been drawn was last compiled for a render target, whose output is linear.
 * @param {Renderer} renderer
 * @param {Object3D} scene
 */
function drawsIntoTarget(renderer, scene) {
  /** @type {Material[]} */
  const materials = [];
  scene.traverse((/** @type {Json} */ object) => materials.push(...[object.material ?? []].flat()));
  const key = (revisionOf(renderer) ?? Infinity) < 152 ? 'outputEncoding' : 'outputColorSpace';
  const spaces = materials
    .filter((material) => renderer.properties?.has?.(material))
    .map((material) => /** @type {Json} */ (renderer.properties.get(material))[key])
    .filter(Boolean);
  return spaces.length > 0 && !spaces.includes(renderer[key]);
}

/**
 * A RenderPass and an OutputPass are lookmeter's `composer` pipeline. A RenderPass alone draws straight to the canvas.
 * @param {Job} job
 * @param {Json} composer
 * @param {string[]} unsupported
 */
function saveComposer({ frame, renderer, revision = Infinity }, composer, unsupported) {
  /** @type {Json[]} */
  const passes = composer.passes.filter((/** @type {Json} */ pass) => pass.enabled);
  // A minifier renames classes, and only later releases mark them.
  const expected = [
    passes.find((pass) => pass.isRenderPass || (pass.scene && pass.camera && 'overrideMaterial' in pass)),
    passes.find((pass) => pass.isOutputPass || pass.material?.name === 'OutputShader' || '_outputColorSpace' in pass),
  ];
  for (const pass of passes) {
    note(unsupported, { [`post-processing: ${pass.constructor.name}`]: !expected.includes(pass) });
  }
  const target = frame?.target;
  if (expected[0] && !target) return {};
  note(unsupported, {
    'post-processing without a RenderPass and an OutputPass': expected.includes(undefined),
    'a composer whose target holds bytes': expected[1] && target?.texture.type === UNSIGNED_BYTE_TYPE,
    'tone mapping under a composer before r155': revision < 155 && renderer.toneMapping,
  });
  return { pipeline: 'composer', antialias: (target?.samples ?? composer.multisampling) > 1 };
}

/**
 * @param {Job} job
 * @param {Json} saved the root object
 * @param {string[]} unsupported
 */
function saveBackdrop(job, saved, unsupported) {
  const { background, fog } = job.scene;
  if (fog) saved.fog = keepColors(fog, fog.toJSON());
  if (background?.isColor) {
    saved.background = background.getHex();
    keepColors(job.scene, saved);
  } else if (background?.isTexture && background.mapping !== UV_MAPPING) {
    note(unsupported, { 'a cube or equirectangular background': true });
  } else if (background?.isTexture && saveTexture(job, background, unsupported)) {
    saved.background = background.uuid;
  }
}

/* Objects */

/**
 * The local matrix that the next frame would compose.
 * @param {Object3D} object
 * @returns {Matrix4}
 */
function localOf(object) {
  const copy = standIn(object, { matrix: object.matrix.clone() });
  if (object.matrixAutoUpdate) copy.updateMatrix();
  return copy.matrix;
}

/**
 * Whether the renderer leaves the object's world matrix as the app set it.
 * @param {Job} job
 * @param {Object3D} object
 */
function isPinned(job, object) {
  const sceneKey = 'matrixWorldAutoUpdate' in job.scene ? 'matrixWorldAutoUpdate' : 'autoUpdate';
  return object.matrixWorldAutoUpdate === false || job.scene[sceneKey] === false;
}

/**
 * @param {Job} job
 * @param {Object3D} object one that is in the scene, or above it
 * @returns {Matrix4}
 */
function worldOf(job, object) {
  if (isPinned(job, object) || !job.order.has(object)) return object.matrixWorld.clone();
  return object.parent ? worldOf(job, object.parent).multiply(localOf(object)) : localOf(object);
}

/**
 * @param {Job} job
 * @param {Object3D} camera
 */
function worldOfCamera(job, camera) {
  return !camera.parent && camera.matrixWorldAutoUpdate !== false ? localOf(camera) : worldOf(job, camera);
}

/**
 * @param {Job} job
 * @param {Object3D} object
 * @param {Object3D | null} parent
 * @returns {Json}
 */
function saveTree(job, object, parent) {
  let matrix = parent ? localOf(object) : worldOf(job, object);
  if (parent && isPinned(job, object)) matrix = worldOf(job, parent).invert().multiply(object.matrixWorld);
  const saved = saveObject(job, object, matrix);
  saved.creationOrder = job.order.get(object);
  if (object.children.length > 0) saved.children = object.children.map((child) => saveTree(job, child, object));
  return saved;
}

/**
 * One object, without its children.
 * @param {Job} job
 * @param {Object3D} object
 * @param {Matrix4} matrix
 * @returns {Json}
 */
function saveObject(job, object, matrix) {
  /** @type {string[]} */
  const unsupported = [];
  const isDrawn = (object.isMesh || object.isLine || object.isPoints || object.isSprite) && !object.isBatchedMesh;
  /** @type {Json} */
  const changes = {
    matrix, matrixAutoUpdate: false, pivot: null, children: [], animations: [], userData: {},
    background: null, environment: null, map: null,
    material: isDrawn ? saveMaterials(job, object.material, unsupported) : undefined,
  };
  if (object.isBatchedMesh) Object.assign(changes, { isBatchedMesh: false, isMesh: false });
  else if (isDrawn && !object.isSprite) changes.geometry = saveGeometry(job, object.geometry);
  const copy = standIn(object, changes);
  const saved = parseNumbers(keepColors(object, copy.toJSON(/** @type {any} */ (job.library)).object));
  saved.type = OBJECT_TYPES.find((type) => copy[`is${type}`]);

  if (object.isSprite) saved.center = object.center.toArray();
  if (object.isInstancedMesh || object.isSkinnedMesh) saveCulling(object, saved);
  if (object.isCamera) Object.assign(saved, lensInUse(object, unsupported));
  if (object.isLight) saveAim(job, object, saved, unsupported);
  note(unsupported, {
    BatchedMesh: object.isBatchedMesh,
    onBeforeRender: (isDrawn || object.isScene) && replaces(object, 'onBeforeRender'),
    'a custom shadow material': object.castShadow && (object.customDepthMaterial || object.customDistanceMaterial),
    'the morph weights of instances': object.morphTexture,
    'a spot light\'s map': object.isSpotLight && object.map,
  });
  return unsupported.length > 0 ? { ...saved, unsupported } : saved;
}

/**
 * three.js culls by the sphere that it first worked out, or before r151 by the geometry's, whatever has moved since.
 * @param {Object3D} mesh
 * @param {Json} saved
 */
function saveCulling(mesh, saved) {
  const sphere = mesh.boundingSphere === undefined ? mesh.geometry.boundingSphere : mesh.boundingSphere;
  const isUsable = sphere && [...sphere.center.toArray(), sphere.radius].every(isFinite);
  if (isUsable) saved.cullingSphere = { center: sphere.center.toArray(), radius: sphere.radius };
  else if (sphere) saved.frustumCulled = false;
  // An instance whose matrix has NaN is not drawn, and nor is one of zeros.
  const numbers = saved.instanceMatrix?.array ?? [];
  for (let at = 0; at < numbers.length; at += 16) {
    if (!numbers.slice(at, at + 16).every(isFinite)) numbers.fill(0, at, at + 16);
  }
}

/**
 * @param {Job} job
 * @param {Object3D} light
 * @param {Json} saved
 * @param {string[]} unsupported
 */
function saveAim(job, light, saved, unsupported) {
  const { target, shadow } = light;
  if (target) {
    saved.target = target.uuid;
    const position = worldOf(job, target).elements.slice(12, 15);
    if (position.every(isFinite)) saved.targetPosition = position;
    else note(unsupported, { 'a light whose target is at NaN': true });
  }
  if (light.isSpotLight) saved.shadow.focus = shadow.focus;
  // The first shadow pass updates the projection; later changes wait for the app to do it.
  if (light.isDirectionalLight && shadow.map) Object.assign(saved.shadow.camera, lensInUse(shadow.camera, unsupported));
}

/**
 * three.js draws with a camera's projection matrix, which may be stale or the app's own. If it does not follow from
 * the camera's fields, this returns fields from which it does.
 * @param {Object3D} camera
 * @param {string[]} unsupported
 * @returns {Json}
 */
function lensInUse(camera, unsupported) {
  if (!camera.updateProjectionMatrix) return {};
  /** @type {Matrix4} */
  const inUse = camera.projectionMatrix;
  const fresh = standIn(camera, { projectionMatrix: inUse.clone(), projectionMatrixInverse: inUse.clone() });
  fresh.updateProjectionMatrix();
  if (fresh.projectionMatrix.equals(inUse)) return {};

  const e = inUse.elements;
  const zeros = camera.isPerspectiveCamera ? [1, 2, 3, 4, 6, 7, 12, 13, 15] : [1, 2, 3, 4, 6, 7, 8, 9, 11];
  const isOrdinary = camera.isPerspectiveCamera ? e[0] > 0 && e[5] > 0 && e[10] < -1 : e[10] < 0;
  if (!isOrdinary || zeros.some((i) => e[i] !== 0)) {
    note(unsupported, { 'a custom projection matrix': true });
    return {};
  }
  if (camera.isOrthographicCamera) {
    return {
      zoom: 1, view: undefined,
      left: (-1 - e[12]) / e[0], right: (1 - e[12]) / e[0], bottom: (-1 - e[13]) / e[5], top: (1 - e[13]) / e[5],
      near: (e[14] + 1) / e[10], far: (e[14] - 1) / e[10],
    };
  }
  const view = { enabled: true, fullWidth: 2, fullHeight: 2, offsetX: e[8], offsetY: -e[9], width: 2, height: 2 };
  return {
    zoom: 1, filmOffset: 0, view: e[8] || e[9] ? view : undefined,
    fov: (360 / Math.PI) * Math.atan(1 / e[5]), aspect: e[5] / e[0],
    near: e[14] / (e[10] - 1), far: e[14] / (e[10] + 1),
  };
}

/* Geometry */

/**
 * Every geometry is saved by its vertices, since the app may have edited those of a parametric one.
 * @param {Job} job
 * @param {Geometry} geometry
 * @returns {{uuid: string}} what stands for it in its object
 */
function saveGeometry(job, geometry) {
  const { uuid, index, drawRange } = geometry;
  job.library.geometries[uuid] ??= {
    uuid,
    type: geometry.isInstancedBufferGeometry ? 'InstancedBufferGeometry' : 'BufferGeometry',
    isInstancedBufferGeometry: geometry.isInstancedBufferGeometry,
    instanceCount: geometry.instanceCount,
    data: {
      attributes: mapValues(geometry.attributes, saveAttribute),
      index: index ? { type: index.array.constructor.name, array: Array.from(index.array) } : undefined,
      morphAttributes: mapValues(geometry.morphAttributes, (targets) => targets.map(saveAttribute)),
      morphTargetsRelative: geometry.morphTargetsRelative,
      groups: geometry.groups.map((group) => ({ ...group })),
      drawRange: { ...drawRange },
      boundingSphere: geometry.boundingSphere
        ? { center: geometry.boundingSphere.center.toArray(), radius: geometry.boundingSphere.radius }
        : undefined,
    },
  };
  return { uuid };
}

/**
 * @param {Json} record
 * @param {(value: any) => unknown} change
 */
function mapValues(record, change) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/**
 * As the floats that a shader receives, however they are packed.
 * @param {Json} attribute
 */
function saveAttribute(attribute) {
  if (attribute.isGLBufferAttribute) throw new TypeError('a GLBufferAttribute cannot be read back from the GPU');
  const { itemSize, count } = attribute;
  const getters = ['getX', 'getY', 'getZ', 'getW'];
  // Only later releases' getters normalize, so a stand-in that does not is read, and it is done here.
  const packing = attribute.array.constructor.name.match(/^(Ui|I)nt(\d+)/);
  const isPacked = attribute.normalized && packing && !attribute.isFloat16BufferAttribute;
  const largest = isPacked ? 2 ** (packing[2] - Number(packing[1] === 'I')) - 1 : 1;
  const raw = isPacked ? standIn(attribute, { normalized: false }) : attribute;
  const array = Array.from({ length: count * itemSize }, (_, at) => {
    const item = Math.floor(at / itemSize);
    const part = at % itemSize;
    // Only these four decode half floats. Nine digits tell every 32-bit float apart.
    const value = part < 4 ? raw[getters[part]](item) : raw.getComponent?.(item, part) ?? raw.array[at];
    return Number((isPacked ? Math.max(value / largest, -1) : value).toPrecision(9));
  });
  const { meshPerAttribute } = attribute.isInterleavedBufferAttribute ? attribute.data : attribute;
  const instancing = meshPerAttribute ? { isInstancedBufferAttribute: true, meshPerAttribute } : {};
  return { itemSize, type: 'Float32Array', normalized: false, ...instancing, array };
}

/* Materials */

/**
 * @param {Job} job
 * @param {Material | Material[]} materials
 * @param {string[]} unsupported
 * @returns {Material | Material[]} those that draw the object
 */
function saveMaterials(job, materials, unsupported) {
  if (Array.isArray(materials)) return materials.flatMap((material) => saveMaterials(job, material, unsupported));
  const override = materials.visible && materials.allowOverride !== false
    && (job.frame?.override ?? job.scene.overrideMaterial);
  const material = override || materials;
  const lost = job.materials.get(material) ?? saveMaterial(job, material);
  for (const feature of lost) note(unsupported, { [feature]: material.visible });
  return material;
}

/**
 * @param {Job} job
 * @param {Material} material
 * @returns {string[]} what it loses
 */
function saveMaterial(job, material) {
  /** @type {string[]} */
  const lost = [];
  /** @type {Json} */
  const changes = { userData: {}, uniforms: {}, envMap: null };
  for (const key of Object.getOwnPropertyNames(material)) {
    if (key === 'envMap' || !material[key]?.isTexture) continue;
    if (material.isShaderMaterial || !saveTexture(job, material[key], lost)) changes[key] = null;
  }
  const saved = keepColors(material, standIn(material, changes).toJSON(/** @type {any} */ (job.library)));
  saved.type = MATERIAL_TYPES.find((type) => material[`is${type}`]) ?? material.type;
  for (const key of MATERIAL_KEYS) {
    if ((material[key] ?? null) !== null) saved[key] = material[key];
  }
  saved.forceSinglePass ??= false;
  // Since r178 flat shading needs `wireframe` to be false, and a matcap has not always had that property.
  if ((job.revision ?? Infinity) >= 178 && material.wireframe === undefined) delete saved.flatShading;
  // three.js takes any other side for the front, and any other depth function for its default.
  if (![1, 2].includes(material.side)) saved.side = 0;
  if (![0, 1, 2, 4, 5, 6, 7].includes(material.depthFunc)) delete saved.depthFunc;
  parseNumbers(saved);
  if (material.isShaderMaterial) {
    saved.defines = { ...material.defines };
    for (const [name, { value }] of Object.entries(material.uniforms)) {
      // three.js hands its shadow maps to every shader with lights, and few read them.
      const isUnread = material.lights && name.endsWith('ShadowMap') && !material.fragmentShader.includes(name);
      if (!isUnread) saveUniform(job, saved.uniforms, name, value, lost);
    }
  }
  const takesEnvironment = /^Mesh(Physical|Standard|Lambert|Phong)Material$/.test(saved.type);
  note(lost, {
    onBeforeCompile: replaces(material, 'onBeforeCompile'),
    onBeforeRender: replaces(material, 'onBeforeRender'),
    'environment map':
      material.envMap || (takesEnvironment && job.scene.environment && job.scene.environmentIntensity !== 0),
    'clipping planes': job.renderer.localClippingEnabled && material.clippingPlanes?.length,
    'uniform groups': material.uniformsGroups?.length,
    'a node material': material.isNodeMaterial,
  });
  job.library.materials[material.uuid] = saved;
  job.materials.set(material, lost);
  return lost;
}

/**
 * @param {any} value a number, boolean, vector, colour or matrix, or a list of them
 * @returns {number[] | null} null for anything else
 */
function numbersIn(value) {
  if (typeof value === 'number' || typeof value === 'boolean') return [Number(value)];
  if (typeof value?.toArray === 'function') return value.toArray();
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return null;
  const parts = Array.from(/** @type {any[]} */ (value), numbersIn);
  return parts.includes(null) ? null : /** @type {number[]} */ (parts.flat());
}

/**
 * A struct's members are saved as uniforms of their own, under the names that GL gives them.
 * @param {Job} job
 * @param {Json} uniforms
 * @param {string} name
 * @param {any} value
 * @param {string[]} lost
 */
function saveUniform(job, uniforms, name, value, lost) {
  const numbers = numbersIn(value);
  if (typeof value === 'number' || typeof value === 'boolean') {
    uniforms[name] = { value };
  } else if (value?.isColor) {
    uniforms[name] = keepColors({ value }, { type: 'c', value: value.getHex() });
  } else if (numbers) {
    uniforms[name] = { value: numbers };
  } else if (value?.isTexture) {
    if (saveTexture(job, value, lost)) uniforms[name] = { type: 't', value: value.uuid };
  } else if (Array.isArray(value) && value.every((item) => item?.isTexture)) {
    const uuids = value.map(({ uuid }) => uuid);
    if (value.every((item) => saveTexture(job, item, lost))) uniforms[name] = { type: 'tv', value: uuids };
  } else if (Array.isArray(value)) {
    value.forEach((item, i) => saveUniform(job, uniforms, `${name}[${i}]`, item, lost));
  } else if (value && typeof value === 'object' && !value.uuid) {
    for (const [key, member] of Object.entries(value)) saveUniform(job, uniforms, `${name}.${key}`, member, lost);
  }
}

/* Textures */

/**
 * @param {Job} job
 * @param {Texture} texture
 * @param {string[]} lost
 * @returns {boolean} whether it could be saved
 */
function saveTexture(job, texture, lost) {
  const { image } = texture;
  const obstacles = {
    'a render target': texture.isRenderTargetTexture || texture.isDepthTexture || texture.isFramebufferTexture,
    'a cube texture': texture.isCubeTexture,
    'a compressed texture': texture.isCompressedTexture,
    'a 3D or array texture': texture.isData3DTexture || texture.isDataArrayTexture,
    'a texture that had not loaded':
      !image || image.complete === false || image.readyState < 2 || (texture.version === 0 && !texture.isVideoTexture),
  };
  // Before r138 an image has no source, and toJSON would write a uuid onto it.
  const uuid = texture.source?.uuid ?? texture.uuid.replace(/^./, (digit) => (digit === '0' ? '1' : '0'));
  const obstacle = Object.entries(obstacles).find(([, holds]) => holds)?.[0] ?? saveImage(job, image, uuid);
  if (obstacle) {
    note(lost, { [obstacle]: true });
    return false;
  }
  // WebGL neither flips nor premultiplies an ImageBitmap, which is how glTF's images arrive.
  const asStored = image instanceof ImageBitmap ? { flipY: false, premultiplyAlpha: false } : {};
  const named = texture.source ? {} : { image: { uuid } };
  const copy = standIn(texture, { userData: {}, matrix: texture.matrix.clone(), ...asStored, ...named });
  const saved = /** @type {Json} */ (copy.toJSON(/** @type {any} */ (job.library)));
  saved.generateMipmaps = texture.generateMipmaps;
  if (texture.magFilter !== NEAREST_FILTER) saved.magFilter = LINEAR_FILTER; // WebGL refuses the rest
  saved.wrap = [texture.wrapS, texture.wrapT].map((wrap) => Number(wrap) || 0);
  copy.updateMatrix();
  note(lost, {
    'a texture\'s own matrix': !texture.matrixAutoUpdate && !copy.matrix.equals(texture.matrix),
    'a texture\'s own mipmaps': texture.mipmaps?.length,
  });
  return true;
}

/**
 * @param {Job} job
 * @param {any} image
 * @param {string} uuid
 * @returns {string | undefined} what kept it from being saved
 */
function saveImage(job, image, uuid) {
  if (job.library.images[uuid]) return undefined;
  try {
    const { data, width, height } = image;
    const url = data && !(image instanceof ImageData)
      ? { data: Array.from(data), width, height, type: data.constructor.name }
      : encodeImage(job, image);
    job.library.images[uuid] = { uuid, url };
    return undefined;
  } catch (error) {
    return `an image that could not be read (${/** @type {Error} */ (error).name})`;
  }
}

/**
 * A PNG of the texels that WebGL receives. A 2D canvas would apply colour profiles and lose the colour of
 * translucent texels, so the image goes through WebGL here too.
 * @param {Job} job
 * @param {any} image a picture, canvas, video or bitmap
 */
function encodeImage(job, image) {
  /** @type {WebGLContextAttributes} */
  const options = { premultipliedAlpha: false, antialias: false, depth: false };
  const gl = (job.scratch ??= document.createElement('canvas').getContext('webgl2', options) ?? undefined);
  const width = image.videoWidth ?? image.naturalWidth ?? image.displayWidth ?? image.width;
  const height = image.videoHeight ?? image.naturalHeight ?? image.displayHeight ?? image.height;
  if (!gl) throw new ReferenceError('there is no WebGL context to spare');
  const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (gl.canvas), { width, height });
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
      throw new RangeError('WebGL could not copy the image');
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    return canvas.toDataURL('image/png');
  } finally {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
  }
}
