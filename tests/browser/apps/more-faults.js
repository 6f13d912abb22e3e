// The faults of faults.js in other scenes, with no names, and NaN. ?fault=CODE shows one, and &mended its healthy twin.
// &post adds bloom. &r160 chooses an older three.js.
const query = new URLSearchParams(location.search), bad = !query.has('mended');
const THREE = await (query.has('r160') ? import('three-r160') : import('three'));

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
scene.background = new THREE.Color('#7fa6c4');
const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 1, 900);
camera.position.set(-38, 30, 52);
camera.lookAt(0, 8, 0);

function add(object, position = [0, 0, 0]) {
  object.position.set(...position);
  scene.add(object);
  return object;
}

const mesh = (geometry, material, position) => add(new THREE.Mesh(geometry, material), position);
const matte = (color, more) => new THREE.MeshLambertMaterial({ color, ...more });
const ground = () => Object.assign(mesh(new THREE.BoxGeometry(160, 2, 160), matte('#6f9457'), [0, -1, 0]),
  { receiveShadow: true });

function daylight(side = 0) {
  add(new THREE.AmbientLight('#ffffff', 0.6));
  const sun = add(new THREE.DirectionalLight('#ffffff', 2.2), [-50, 70, 20]);
  sun.castShadow = side > 0;
  sun.shadow.mapSize.set(1024, 1024);
  Object.assign(sun.shadow.camera, { left: -side, right: side, top: side, bottom: -side, far: 300 });
  return sun;
}

function texture(side, texel, colorSpace = THREE.SRGBColorSpace) {
  const bytes = new Uint8Array(4 * side * side);
  for (let i = 0; i < side * side; i++) {
    bytes.set(texel((i % side + 0.5) / side, (Math.floor(i / side) + 0.5) / side), 4 * i);
  }
  return Object.assign(new THREE.DataTexture(bytes, side, side), {
    colorSpace, magFilter: THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter, generateMipmaps: true,
    needsUpdate: true,
  });
}

// Each adds the object at fault first.
const FAULTS = {
  'unlit-metal'() {
    mesh(new THREE.TorusKnotGeometry(9, 3, 80, 12),
      new THREE.MeshStandardMaterial({ color: '#c8ccd4', metalness: bad ? 1 : 0.3, roughness: 0.15 }), [0, 16, 0]);
    ground();
    daylight();
  },
  'no-lights'() {
    mesh(new THREE.ConeGeometry(9, 24, 7), new THREE.MeshPhongMaterial({ color: '#3070c0' }), [8, 12, 0]);
    mesh(new THREE.BoxGeometry(8, 8, 8), new THREE.MeshBasicMaterial({ color: '#000000' }), [-20, 4, 0]);
    if (!bad) add(new THREE.HemisphereLight('#ffffff', '#404040', 2));
  },
  'texture-color-space'() {
    const map = texture(64, (u, v) => [90 + 80 * u, 60 + 30 * Math.sin(30 * v), 40, 255],
      bad ? THREE.NoColorSpace : THREE.SRGBColorSpace);
    const roughnessMap = texture(16, (u) => [0, 100 + 100 * u, 0, 255], THREE.NoColorSpace);
    mesh(new THREE.CylinderGeometry(8, 8, 20, 20), new THREE.MeshStandardMaterial({ map, roughnessMap }), [5, 10, 0]);
    ground();
    daylight();
  },
  'light-too-weak'() {
    add(new THREE.SpotLight('#ffe8c8', bad ? 2 : 12000, 0, 0.7, 0.3), [-20, 60, 25]);
    add(new THREE.AmbientLight('#ffffff', 0.15));
    ground();
    mesh(new THREE.IcosahedronGeometry(10), matte('#d0d0d0'), [0, 10, 0]);
  },
  'z-fighting'() {
    const offset = bad ? {} : { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -2 };
    mesh(new THREE.CircleGeometry(20, 24), matte('#c04890', offset), [3, 0, 5]).rotateX(-Math.PI / 2);
    ground();
    daylight();
  },
  'transparent-occludes'() {
    const map = texture(32, (u, v) => [240, 240, 255, Math.max(0, 255 - 800 * Math.hypot(u - 0.5, v - 0.5))]);
    mesh(new THREE.PlaneGeometry(26, 26),
      new THREE.MeshBasicMaterial({ map, transparent: true, depthWrite: bad }), [-12, 14, 18]);
    // The water's middle is nearer than the smoke's, so it is drawn later.
    mesh(new THREE.PlaneGeometry(200, 200).rotateX(-Math.PI / 2),
      matte('#1040a0', { transparent: true, opacity: 0.8 }), [-25, 1, 35]);
    ground();
    daylight();
  },
  'shadow-acne'() {
    const hills = new THREE.PlaneGeometry(90, 90, 24, 24).rotateX(-Math.PI / 2), { position } = hills.attributes;
    for (let i = 0; i < position.count; i++) {
      position.setY(i, 3 * Math.sin(position.getX(i) / 9) * Math.cos(position.getZ(i) / 11));
    }
    hills.computeVertexNormals();
    Object.assign(mesh(hills, matte('#c2a878', { side: THREE.DoubleSide })), { castShadow: true, receiveShadow: true });
    mesh(new THREE.SphereGeometry(6), matte('#a04040'), [0, 12, 0]).castShadow = true;
    daylight(70).shadow.bias = bad ? 0 : -0.003;
  },
  'shadow-clipped'() {
    mesh(new THREE.CylinderGeometry(4, 5, 50, 12), matte('#d8d0c0'), [-8, 25, 6]).castShadow = true;
    ground();
    daylight(bad ? 14 : 60);
  },
  'wrongly-culled'() {
    const rocks = add(new THREE.InstancedMesh(new THREE.DodecahedronGeometry(4), matte('#b05020'), 5));
    const place = (height) => {
      for (let i = 0; i < 5; i++) rocks.setMatrixAt(i, new THREE.Matrix4().makeTranslation(10 * i - 20, height, 0));
    };
    place(400);
    rocks.computeBoundingSphere();
    place(4);
    if (!bad) rocks.computeBoundingSphere();
    mesh(new THREE.BoxGeometry(9, 9, 9), matte('#ffffff'), [-200, 5, 300]);
    ground();
    daylight();
  },
  'alpha-fringe'() {
    scene.background.set('#101820');
    const isLeaf = (u, v) => Math.hypot(u - 0.5, v - 0.5) < 0.3 + 0.12 * Math.cos(5 * Math.atan2(v - 0.5, u - 0.5));
    const map = texture(32, (u, v) => (isLeaf(u, v) ? [20, 90, 40, 255] : bad ? [255, 255, 255, 0] : [20, 90, 40, 0]));
    add(new THREE.Sprite(new THREE.SpriteMaterial({ map })), [0, 10, 0]).scale.setScalar(50);
  },
  'nan-pixels'() {
    mesh(new THREE.SphereGeometry(12), new THREE.ShaderMaterial({
      vertexShader: `varying vec3 n;
        void main() { n = normal; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
      fragmentShader: `varying vec3 n;
        void main() { gl_FragColor = vec4(vec3(0.9, 0.5, 0.2) * sqrt(${bad ? 'n.y' : 'max(n.y, 0.0)'}), 1.0); }`,
    }), [0, 14, 0]);
    ground();
    daylight();
  },
};
FAULTS[query.get('fault')]();

let composer;
if (query.has('post')) {
  const { EffectComposer } = await import('three/addons/postprocessing/EffectComposer.js');
  const { OutputPass } = await import('three/addons/postprocessing/OutputPass.js');
  const { RenderPass } = await import('three/addons/postprocessing/RenderPass.js');
  const { UnrealBloomPass } = await import('three/addons/postprocessing/UnrealBloomPass.js');
  composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new UnrealBloomPass(new THREE.Vector2(64, 64), 0.3, 0.2, 0.8));
  composer.addPass(new OutputPass());
}
renderer.setAnimationLoop(() => (composer ? composer.render() : renderer.render(scene, camera)));
if (query.has('export')) window.lookmeter = { source: () => ({ renderer, scene, camera, composer }) };
