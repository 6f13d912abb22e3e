/** Finds what three.js culled by a bounding sphere that no longer fits it. It made no call, so its shape is noted. */

/** @import { View } from './views.js' */

const SAMPLES = 256;

/**
 * The six planes of a view, facing inwards.
 * @param {any} matrix one of the app's, to have its class
 * @param {View} view
 */
function planesOf(matrix, { world, projection }) {
  const inverse = matrix.clone().fromArray(world);
  const toView = inverse.invert ? inverse.invert() : inverse.getInverse(inverse);
  const { elements } = matrix.clone().fromArray(projection).multiply(toView);
  return [0, 1, 2, 3, 4, 5].map((i) => {
    const plane = [0, 4, 8, 12].map((column) => elements[column + 3] + (i % 2 ? -1 : 1) * elements[column + (i >> 1)]);
    return plane.map((number) => number / Math.hypot(plane[0], plane[1], plane[2]));
  });
}

/** @type {(planes: number[][], point: any, radius: number) => boolean} */
const touches = (planes, { x, y, z }, radius) => planes.every(([a, b, c, d]) => a * x + b * y + c * z + d >= -radius);

/**
 * Points spread over its triangles and instances, in the world, as bones and morph targets have moved them.
 * @param {any} node
 */
function* pointsOf(node) {
  const { index, attributes: { position }, drawRange } = node.geometry, corners = node.isMesh ? 3 : 1;
  const count = Math.floor(Math.min((index ?? position).count - drawRange.start, drawRange.count) / corners);
  const [point, corner, instance] = [node.position.clone(), node.position.clone(), node.matrix.clone()];
  for (let i = 0; i < SAMPLES && count > 0; i++) {
    // Steps of irrational size spread the samples evenly, with no random number.
    const [which, u, v] = [0.8191725, 0.6710436, 0.5497005].map((step) => (0.5 + step * i) % 1);
    const weights = corners === 1 ? [1] : [Math.min(u, v), Math.abs(u - v), 1 - Math.max(u, v)];
    point.set(0, 0, 0);
    weights.forEach((weight, k) => {
      const at = drawRange.start + corners * Math.floor(which * count) + k, vertex = index ? index.getX(at) : at;
      corner.fromBufferAttribute(position, vertex);
      if (node.getVertexPosition && !node.isInstancedMesh) node.getVertexPosition(vertex, corner);
      else node.boneTransform?.(vertex, corner);
      point.addScaledVector(corner, weight);
    });
    if (node.isInstancedMesh) {
      point.applyMatrix4(instance.fromArray(node.instanceMatrix.array, 16 * Math.floor(i * node.count / SAMPLES)));
    }
    yield point.applyMatrix4(node.matrixWorld);
  }
}

/**
 * @param {any} node
 * @param {number[][]} planes
 * @returns {number[]} three numbers for each of its points that is in view, if its sphere is not
 */
function pointsInView(node, planes) {
  const sphere = node.boundingSphere === undefined ? node.geometry.boundingSphere : node.boundingSphere;
  const placed = sphere?.clone().applyMatrix4(node.matrixWorld);
  if (!placed || touches(planes, placed.center, placed.radius)) return [];
  const numbers = [];
  for (const point of pointsOf(node)) {
    if (touches(planes, point, 0)) numbers.push(...point.toArray().map(Math.fround));
  }
  return numbers;
}

/**
 * @param {any} scene
 * @param {View} view
 * @param {Set<unknown>} drawn the nodes that were drawn with it
 */
export function findCulled(scene, view, drawn) {
  /** @type {Map<object, number[]>} */
  const culled = new Map();
  const planes = planesOf(scene.matrix, view), { layers } = /** @type {any} */ (view.camera);
  scene.traverseVisible((/** @type {any} */ node) => {
    const isPlain = (node.isMesh || node.isPoints || node.isLine) && !node.isBatchedMesh && node.count !== 0;
    if (!isPlain || !node.frustumCulled || drawn.has(node) || !node.layers.test(layers)) return;
    const shows = [node.material].flat().some((one) => one?.visible && one.colorWrite && one.opacity > 0);
    const points = shows && node.geometry.attributes?.position?.array ? pointsInView(node, planes) : [];
    if (points.length > 0) culled.set(node, points);
  });
  return culled;
}
