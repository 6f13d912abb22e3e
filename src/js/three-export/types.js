/** The types that the exporter's modules share. */

/** @typedef {Record<string, any>} Json */
/* three.js tells its classes apart by flags such as `isMesh`, which the types of their bases do not declare. */
/** @typedef {import('three').Object3D & Json} Object3D */
/** @typedef {import('three').Material & Json} Material */
/** @typedef {import('three').Texture<any> & Json} Texture */
/** @typedef {import('three').BufferGeometry & Json} Geometry */
/** @typedef {import('three').WebGLRenderer & Json} Renderer */

/**
 * One call of `render` by a pass.
 * @typedef {object} PassDraw
 * @property {Json} drawn
 * @property {Json} camera
 * @property {Json | null} target
 * @property {number[] | undefined} clear what GL cleared the target to, just before
 * @property {Json} [material] none unless it drew one mesh that covers the target
 * @property {Json} [settings] the material's properties at the time
 * @property {number[]} [corners] the mesh's, if it is one triangle
 * @property {Json} values those of the uniforms that its shaders read
 */

/**
 * @typedef {object} WatchedPass
 * @property {Json} pass
 * @property {Json} picture the render target that it was given to read
 * @property {Json} spare the one that it was given to write
 * @property {PassDraw[]} draws
 * @property {Map<Json | null, number[]>} clears by target, those that no draw has followed
 */

/**
 * What was seen while the browser drew the frame.
 * @typedef {object} Frame
 * @property {Json | null} target the render target that the scene went into
 * @property {Object3D} camera
 * @property {WatchedPass[]} [passes] a composer's
 * @property {Material | null} [override] the material that stood for all others
 * @property {number[]} [clear] what GL cleared that target to
 * @property {boolean} [whiteBehindGlass] whether it cleared the target of transmission to white
 * @property {Set<Object3D>} [stencilClearers] the objects whose `onAfterRender` clears the stencil
 * @property {Map<Material, Record<string, number[]>>} [missingAttributes] what was read where a geometry had none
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

export {};
