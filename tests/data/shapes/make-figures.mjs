// Prints figures.json: geometries as three.js saves them, each with figures of the vertices that three.js makes.
//   node make-figures.mjs PATH/TO/three/build/three.module.js >figures.json
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const THREE = await import(pathToFileURL(process.argv[2]).href);

/** @type {(...xy: number[]) => any[]} */
const flat = (...xy) => xy.flatMap((x, i) => (i % 2 ? [] : [new THREE.Vector2(x, xy[i + 1])]));
/** @type {(...xyz: number[]) => any[]} */
const spatial = (...xyz) => xyz.flatMap((x, i) => (i % 3 ? [] : [new THREE.Vector3(x, xyz[i + 1], xyz[i + 2])]));

const knots = spatial(0, 0, 0, 1, 2, 0.5, 3, 1, -1, 3.5, -2, 2, 1, -1, 3);
const chain = new THREE.CurvePath();
chain.add(new THREE.LineCurve3(knots[0], knots[1]));
chain.add(new THREE.CubicBezierCurve3(...knots.slice(1)));
const coarse = new THREE.CatmullRomCurve3(knots);
coarse.arcLengthDivisions = 7;

const notched = new THREE.Shape(flat(0, 0, 4, 0, 4.2, 3, 2, 0.7, 0.3, 3.1, -0.5, 1));
const curvy = new THREE.Shape().moveTo(0, 0).lineTo(3, 0).quadraticCurveTo(4, 1, 3, 2).bezierCurveTo(2, 1, 2, 4, 1, 3)
  .splineThru(flat(0, 3.4, -1, 2.5, -0.5, 2)).absellipse(-0.5, 1, 0.7, 0.5, 1.5, 4.5, false, 0.3).closePath();
const bitten = new THREE.Shape().moveTo(0, 0).lineTo(0.2, 3).lineTo(3, 3.3).absarc(3, 1.5, 1, -4.5, -1.9, false);
const disc = new THREE.Shape().absarc(0, 0, 2, 0, 2 * Math.PI, true);
const pierced = new THREE.Shape(flat(-3, -2, 3, -2, 3.5, 2, -3, 2.5));
pierced.holes.push(new THREE.Path().absarc(-1.5, 0, 0.8, 0, 2 * Math.PI, false));
pierced.holes.push(new THREE.Path(flat(1, -1, 1.2, 1, 2, 0)));

/** @type {[string, ...unknown[]][]} */
const cases = [
  ...['Box', 'Plane', 'Circle', 'Ring', 'Sphere', 'Cylinder', 'Cone', 'Capsule', 'Torus', 'TorusKnot', 'Tetrahedron',
    'Octahedron', 'Icosahedron', 'Dodecahedron', 'Lathe', 'Tube', 'Shape', 'Extrude']
    .map(type => /** @type {[string]} */ ([type])),
  ['Box', 2, 3, 4, 2, 3.7, 4], ['Box', -2, 0, 1], ['Plane', 3, 2, 4, 5], ['Circle', 2, 7, 0.4, 4], ['Circle', 1, 1],
  ['Ring', 0.2, 3, 5, 3, 1, 2], ['Sphere', 2, 5, 4, 0.3, 4, 0.5, 2], ['Sphere', 2, 1, 1],
  ['Sphere', 1, 6, 5, 0, 6, 1, 3],
  ['Cylinder', 0.5, 2, 3, 5, 3, false, 0.2, 5], ['Cylinder', 1, 0, 2, 4, 2], ['Cylinder', 1, 2, 1, 6, 1, true],
  ['Cone', 2, 3, 5, 3, false, 1, 4], ['Capsule', 0.5, 2, 3, 5, 4], ['Capsule', 2, 0],
  ['Torus', 2, 0.3, 5, 7, 4, 0.5, 3],
  ['TorusKnot', 2, 0.2, 30, 5, 3, 5], ['Tetrahedron', 2, 1], ['Octahedron', 2, 3], ['Icosahedron', 2, 2],
  ['Icosahedron', 1, 5], ['Dodecahedron', 2, 1],
  ['Polyhedron', [1, 0, 0, 0, 2, 0, 0, 0, 3, -1, -1, 0], [0, 1, 2, 1, 3, 2], 2, 2],
  ['Lathe', flat(0, 0, 2, 0.5, 1, 2, 1.5, 4), 5, 0.5, 4],
  ['Tube', new THREE.LineCurve3(knots[0], knots[2]), 3, 0.2, 5],
  ['Tube', new THREE.LineCurve3(...spatial(1, 1, 1, 1, 4, 1)), 2, 0.2, 5],
  ['Tube', new THREE.QuadraticBezierCurve3(...knots), 9, 0.2, 5],
  ['Tube', new THREE.CubicBezierCurve3(...knots), 9, 0.2, 5],
  ['Tube', new THREE.CatmullRomCurve3(knots), 20, 0.2, 5],
  ['Tube', new THREE.CatmullRomCurve3([knots[0], ...knots]), 20, 0.2, 5],
  ['Tube', new THREE.CatmullRomCurve3(knots, true, 'chordal'), 20, 0.2, 5, true],
  ['Tube', new THREE.CatmullRomCurve3(knots, true, 'catmullrom', 0.8), 20, 0.2, 5],
  ['Tube', coarse, 20, 0.2, 5], ['Tube', chain, 20, 0.2, 5],
  ['Shape', [notched, curvy], 5], ['Shape', [bitten], 4], ['Shape', [disc], 6], ['Shape', [pierced], 4],
  ['Extrude', [notched, curvy], { curveSegments: 4, depth: 2, steps: 3, bevelEnabled: false }],
  ['Extrude', curvy, { curveSegments: 3, bevelThickness: 0.3, bevelSize: 0.1, bevelOffset: -0.05, bevelSegments: 2 }],
  ['Extrude', bitten, { curveSegments: 3, bevelSegments: 0, steps: 2 }], ['Extrude', pierced, { curveSegments: 3 }],
  ['Extrude', notched, { steps: 12, extrudePath: new THREE.CatmullRomCurve3(knots, true) }],
  ['Extrude', notched, { steps: 12, extrudePath: chain }],
  ['Edges', new THREE.BoxGeometry(1, 2, 3, 2, 2, 2)], ['Edges', new THREE.CylinderGeometry(1, 2, 1, 12, 2, true), 40],
  ['Edges', new THREE.SphereGeometry(1, 8, 6)], ['Wireframe', new THREE.BoxGeometry()],
  ['Wireframe', new THREE.IcosahedronGeometry()],
];

/**
 * Every value has a weight of its own, so one that is wrong or out of place changes the sum.
 * @param {{ array: number[] } | null | undefined} attribute
 */
function digest(attribute) {
  if (!attribute) return null;
  return Number(Array.from(attribute.array).reduce((sum, x, i) => sum + x * (2 + Math.sin(i)), 0).toFixed(6));
}

/**
 * These do not depend on how a flat face is cut into triangles.
 * @param {any} geometry
 */
function areaAndVolume(geometry) {
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  let area = 0, volume = 0;
  for (let i = 0; i < position.count; i += 3) {
    const triangle = new THREE.Triangle().setFromAttributeAndIndices(position, i, i + 1, i + 2);
    area += triangle.getArea();
    volume += triangle.a.dot(triangle.b.cross(triangle.c)) / 6;
  }
  return { area, volume };
}

const shapes = new Map();
const rows = cases.map(([type, ...parameters]) => {
  const geometry = new THREE[`${type}Geometry`](...parameters);
  const { position, normal, uv } = geometry.attributes;
  const outlines = [geometry.parameters.shapes ?? []].flat();
  for (const outline of outlines) {
    if (!shapes.has(outline)) shapes.set(outline, outline.uuid = `shape-${shapes.size}`);
  }
  const figures = outlines.some(outline => outline.holes.length > 0) ? areaAndVolume(geometry)
    : { position: digest(position), normal: digest(normal), uv: digest(uv), index: digest(geometry.index) };
  return {
    geometry: parameters.length > 0 ? geometry : { type: geometry.type },
    vertices: position.count,
    groups: geometry.groups.flatMap(Object.values),
    ...figures,
  };
});

/** @type {(key: string, value: any) => unknown} */
const trim = (key, value) => key === 'metadata' || (key === 'uuid' && !value.startsWith('shape-')) ? undefined : value;
/** @type {(items: unknown[]) => string} */
const lines = items => `[\n${items.map(item => JSON.stringify(item, trim)).join(',\n')}\n]`;
console.log(`{"revision": ${THREE.REVISION},\n"shapes": ${lines([...shapes.keys()])},\n"cases": ${lines(rows)}}`);
