// Vectors are lists of three numbers, and shapes are flat lists of them. Z is up.

/** @typedef {number[]} Vector */

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => Math.hypot(...subtract(a, b));
/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const mix = (a, b, share) => add(a, subtract(b, a), share);
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number[]} shape @returns {Vector[]} */
export function pointsOf(shape) {
  const points = [];
  for (let i = 0; i < shape.length; i += 3) points.push(shape.slice(i, i + 3));
  return points;
}

/** The unit normal of a convex face. @param {Vector[]} corners */
export function normalOf(corners) {
  let sum = [0, 0, 0];
  for (let i = 2; i < corners.length; i++) {
    sum = add(sum, cross(subtract(corners[i - 1], corners[0]), subtract(corners[i], corners[0])));
  }
  return add([0, 0, 0], sum, 1 / (Math.hypot(...sum) || 1));
}

/** The six faces of a box. @param {Vector} low @param {Vector} high */
export function boxFaces(low, high) {
  const corner = (/** @type {number} */ bits) => [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? high : low)[axis]);
  const faces = [
    [4, 5, 7, 6],
    [0, 2, 3, 1],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  return faces.map((face) => face.flatMap(corner));
}
