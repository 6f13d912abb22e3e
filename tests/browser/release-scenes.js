// Live scenes for what differs between releases of three.js, or between a canvas and its page.
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { addFloor, basic, box, card, put, quarters, ready } from './stage.js';

/** @typedef {import('./stage.js').Stage} Stage */

const SRGB_ENCODING = 3001;

/** @param {THREE.Material} material */
const ball = (material) => new THREE.Mesh(new THREE.SphereGeometry(0.9, 24, 16), material);

/** @param {Stage} stage */
function lamps({ scene }) {
  scene.background = new THREE.Color('#304050');
  scene.fog = new THREE.Fog('#806040', 4, 12);
  put(scene, ball(new THREE.MeshPhongMaterial({ color: '#c06030' })), -1.1, 0.4);
  put(scene, ball(new THREE.MeshStandardMaterial({ color: '#60a0c0', roughness: 0.4 })), 1.1, 0.4);
  put(scene, new THREE.PointLight('#ffe0c0', 1, 30), 3, 3, 5);
  put(scene, new THREE.SpotLight('#8080ff', 0.8, 12, 0.6, 0.5, 1), -2, 4, 2);
  scene.add(new THREE.AmbientLight('#ffffff', 0.1), new THREE.HemisphereLight('#80a0ff', '#402000', 0.2));
}

/** @param {Stage} stage */
function shadows({ renderer, scene }) {
  renderer.shadowMap.enabled = true;
  addFloor(scene);
  put(scene, box(new THREE.MeshPhongMaterial({ color: '#c06030' })), 0, 0.4).castShadow = true;
  const lights = [put(scene, new THREE.DirectionalLight('#fff', 0.6), 3, 2, -1),
    put(scene, new THREE.PointLight('#f80', 0.5, 0, 0), -2, 2, -1)];
  for (const light of lights) Object.assign(light, { castShadow: true }).shadow.mapSize.set(64, 64);
}

/**
 * @param {Stage} stage
 * @param {...any} passes
 */
function compose(stage, ...passes) {
  put(stage.scene, box(basic({ color: '#e08020', transparent: true, opacity: 0.6 })));
  stage.renderer.toneMapping = THREE.ACESFilmicToneMapping;
  stage.composer = new EffectComposer(stage.renderer);
  for (const pass of passes) stage.composer.addPass(pass);
}

/** @param {Stage} stage */
function glass({ scene }) {
  put(scene, box(basic({ color: '#e08020' })), -1);
  put(scene, card(basic({ color: '#2060c0', transparent: true, opacity: 0.5 }), 2), 0.5);
}

/**
 * @param {Stage} stage
 * @param {string} body
 * @param {Record<string, {value: unknown}>} uniforms
 */
function shaded({ scene }, body, uniforms = {}) {
  const vertexShader = 'varying vec2 v; void main() { v = uv; '
    + 'gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }';
  put(scene, card(new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader: `varying vec2 v;${body}` }), 4));
}

/** @type {import('./stage.js').Scenes} */
export const cases = {
  lamps,
  shadows,
  glass,
  transparentOverWhite: glass,

  knot({ renderer, scene, camera }) {
    Object.assign(renderer, { outputEncoding: SRGB_ENCODING });
    scene.background = new THREE.Color('#101418');
    camera.position.set(0, 0, 5);
    camera.lookAt(0, 0, 0);
    const material = new THREE.MeshPhongMaterial({ color: '#c06030' });
    scene.add(new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.35, 128, 24), material));
    put(scene, new THREE.PointLight('#ffffff', 1, 30), 3, 3, 5);
    scene.add(new THREE.AmbientLight('#ffffff', 0.1));
  },

  encodedLamps(stage) {
    Object.assign(stage.renderer, { outputEncoding: SRGB_ENCODING });
    lamps(stage);
    const map = ready(new THREE.Texture(quarters()), /** @type {any} */ ({ encoding: SRGB_ENCODING }));
    put(stage.scene, card(new THREE.MeshLambertMaterial({ map })), 0, 1.7);
  },

  physicalLamps(stage) {
    Object.assign(stage.renderer, { physicallyCorrectLights: true });
    lamps(stage);
  },

  legacyLampsByChoice(stage) {
    Object.assign(stage.renderer, { useLegacyLights: true });
    lamps(stage);
  },

  linearOutput(stage) {
    stage.renderer.outputColorSpace = 'srgb-linear';
    lamps(stage);
  },

  unmanagedColors(stage) {
    THREE.ColorManagement.enabled = false;
    lamps(stage);
  },

  morphed({ scene }) {
    const geometry = new THREE.BoxGeometry();
    geometry.morphAttributes.position = [geometry.clone().scale(4, 1, 2).attributes.position];
    put(scene, new THREE.Mesh(geometry, basic({ color: '#e08020' }))).morphTargetInfluences = [0.6];
  },

  roughMetal({ scene }) {
    put(scene, ball(new THREE.MeshStandardMaterial({ metalness: 1, roughness: 1 }))).scale.setScalar(2.5);
    put(scene, new THREE.DirectionalLight('#fff', 3), 1, 2, 3);
  },

  scaledCamera(stage) {
    lamps(stage);
    put(stage.scene, new THREE.Group()).add(stage.camera).scale.setScalar(3);
    stage.camera.position.divideScalar(3);
    stage.scene.fog = new THREE.Fog('#806040', 1, 5);
  },

  softShadows(stage) {
    shadows(stage);
    stage.renderer.shadowMap.type = THREE.PCFSoftShadowMap;
  },

  varianceShadows(stage) {
    shadows(stage);
    stage.renderer.shadowMap.type = THREE.VSMShadowMap;
    stage.scene.children.at(-1)?.removeFromParent();
  },

  multiply({ scene }) {
    scene.background = new THREE.Color('#c0d0e0');
    put(scene, card(basic({ color: '#e08020', blending: THREE.MultiplyBlending, opacity: 0.5 }), 2), -1);
    put(scene, card(basic({ color: '#e08020', blending: THREE.SubtractiveBlending }), 2), 1.2);
  },

  composerClearColor(stage) {
    stage.renderer.setClearColor('#5070a0');
    compose(stage, new RenderPass(stage.scene, stage.camera), new OutputPass());
  },

  passClearColor(stage) {
    compose(stage, new RenderPass(stage.scene, stage.camera, null, new THREE.Color('#a07050'), 1), new OutputPass());
  },

  loneRenderPass(stage) {
    stage.scene.background = new THREE.Color('#5070a0');
    compose(stage, new RenderPass(stage.scene, stage.camera));
  },

  transparentComposer(stage) {
    compose(stage, new RenderPass(stage.scene, stage.camera), new OutputPass());
    stage.scene.children[0].scale.setScalar(2);
    document.body.style.background = '#103020';
  },

  transparentOverLayers(stage) {
    glass(stage);
    stage.renderer.setClearColor('#ff0000', 0.25);
    document.body.style.background = '#204060';
    stage.renderer.domElement.style.background = 'rgb(255 255 0 / 0.4)';
  },

  transparentOverGradient(stage) {
    glass(stage);
    document.body.style.background = 'linear-gradient(red, blue)';
  },

  staleSphere(stage) {
    glass(stage);
    const crowd = put(stage.scene, new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), basic({}), 1));
    crowd.setMatrixAt(0, new THREE.Matrix4().makeTranslation(50, 0, 0));
    stage.renderer.render(stage.scene, stage.camera);
    crowd.setMatrixAt(0, new THREE.Matrix4());
    crowd.instanceMatrix.needsUpdate = true;
  },

  environment({ renderer, scene }) {
    const room = Object.assign(new THREE.Scene(), { background: new THREE.Color('#fff') });
    scene.environment = new THREE.PMREMGenerator(renderer).fromScene(room).texture;
    put(scene, ball(new THREE.MeshStandardMaterial()));
  },

  unknownConstants({ scene }) {
    const map = ready(new THREE.Texture(quarters()), /** @type {any} */ ({ wrapS: 16, magFilter: 7 }));
    map.repeat.set(3, 2);
    put(scene, card(basic({ map }), 4));
  },

  numbersAsText(stage) {
    lamps(stage);
    Object.assign(/** @type {THREE.Mesh} */ (stage.scene.children[1]).material, { roughness: '0.8', side: '1' });
    Object.assign(stage.scene.children[2], { intensity: '30' });
  },

  matrixOfNaN(stage) {
    glass(stage);
    put(stage.scene, box(basic({})), NaN).add(box(basic({})));
  },

  instanceOfNaN({ scene }) {
    const crowd = put(scene, new THREE.InstancedMesh(new THREE.BoxGeometry(), basic({}), 2));
    [NaN, 2].forEach((x, i) => crowd.setMatrixAt(i, new THREE.Matrix4().makeTranslation(x, 0, 0)));
  },

  oldInclude(stage) {
    Object.assign(stage.renderer, { outputEncoding: SRGB_ENCODING });
    shaded(stage, 'void main() { gl_FragColor = vec4(v, 0.2, 1.0);\n#include <encodings_fragment>\n}');
  },

  colorLists(stage) {
    const colors = (/** @type {string[]} */ ...names) => ({ value: names.map((name) => new THREE.Color(name)) });
    shaded(stage, `struct Tint { vec3 color; }; uniform Tint tint; uniform vec3 two[2], three[3], steps[2];
      void main() {
        gl_FragColor = vec4(mix(two[0], two[1], v.x) * steps[1] + three[int(v.y * 2.99)] + tint.color, 1.0);
      }`, {
      two: colors('#c04000', '#0040c0'), three: colors('#000040', '#004000', '#000080'),
      tint: { value: { color: new THREE.Color('#402060') } }, steps: { value: [0, 0, 0, 1, 2, 1] },
    });
  },
};
