// Finds what is under the pointer, among what is shown.

import { add, clamp, cross, dot, normalOf, pointsOf, subtract } from "./vector.js";

/** @typedef {import("./state.js").State} State */

/** Areas and links show through this much of the level, as they lie within half a step of stairs. */
export const SEE_THROUGH = 14;
const MARKER_PIXELS = 9;
const LINK_PIXELS = 4;

/** The depth at which a ray meets the front of a face. @param {State} state @param {number[]} ray @param {number[]} face */
function depthOf(state, ray, face) {
  // Most faces lie wholly to one side of the upright plane through the ray, which is quick to see.
  const eye = state.camera.eye;
  let sides = 0;
  for (let i = 0; i < face.length; i += 3)
    sides |= (face[i] - eye[0]) * ray[1] > (face[i + 1] - eye[1]) * ray[0] ? 1 : 2;
  if (sides !== 3 && Math.hypot(ray[0], ray[1]) > 1e-9) return Infinity;
  const corners = pointsOf(face);
  const normal = normalOf(corners);
  const depth = dot(subtract(corners[0], eye), normal) / dot(ray, normal);
  const point = add(eye, ray, depth);
  const isInside = corners.every(
    (a, i) => dot(cross(subtract(corners[(i + 1) % corners.length], a), subtract(point, a)), normal) >= 0,
  );
  return dot(ray, normal) < 0 && depth > 0 && isInside && state.isInSlice(point) ? depth : Infinity;
}

/** The nearest area that shows at a pixel, and the point there, which may be on the level alone. @param {State} state @param {number} x @param {number} y */
export function pickFloor(state, x, y) {
  const { data, camera } = state;
  const ray = camera.ray(x, y);
  /** @param {number[][]} faces */
  const nearest = (faces) => faces.reduce((least, face) => Math.min(least, depthOf(state, ray, face)), Infinity);
  const solid = Math.min(
    ...data.layers.filter((layer) => layer.shown && layer.opacity === 1).map((layer) => nearest(layer.faces)),
  );
  /** @type {number | null} */
  let area = null;
  let depth = solid + SEE_THROUGH;
  for (const [index, { layer, faces }] of data.areas.entries()) {
    const own = data.layers[layer].shown ? nearest(faces) : Infinity;
    if (own < depth) [area, depth] = [index, own];
  }
  return { area, solid, point: depth < Infinity ? add(camera.eye, ray, area === null ? solid : depth) : null };
}

/** The index of the point that is nearest to a pixel, if any is near. @param {State} state @param {(number[] | null)[]} points @param {number} x @param {number} y */
export function pickPoint(state, points, x, y) {
  const gaps = points.map((point) => {
    const pixel = point && state.isInSlice(point) ? state.camera.project(point) : null;
    return pixel ? Math.hypot(pixel[0] - x, pixel[1] - y) : Infinity;
  });
  const least = gaps.reduce((a, b) => Math.min(a, b), MARKER_PIXELS);
  return least < MARKER_PIXELS ? gaps.indexOf(least) : null;
}

/** @param {State} state @param {number} x @param {number} y @param {number} solid The depth of the level there. */
function pickLink(state, x, y, solid) {
  const { data, camera, selection } = state;
  /** @type {number | null} */
  let best = null;
  let least = LINK_PIXELS;
  for (const [index, link] of data.links.entries()) {
    const isExit = selection?.type === "area" && selection.index === link.from && link.seconds > 0;
    for (const run of data.layers[link.layer].shown || isExit ? link.runs : []) {
      const pixels = pointsOf(run).map((point) => (state.isInSlice(point) ? camera.project(point) : null));
      for (const [i, b] of pixels.entries()) {
        const a = pixels[i - 1];
        if (!a || !b) continue;
        const along = subtract(b, a);
        const share = ((x - a[0]) * along[0] + (y - a[1]) * along[1]) / (along[0] ** 2 + along[1] ** 2 || 1);
        const near = add(a, along, clamp(share, 0, 1));
        const gap = Math.hypot(near[0] - x, near[1] - y);
        if (gap < least && near[2] < solid + 2 * SEE_THROUGH) [best, least] = [index, gap];
      }
    }
  }
  return best;
}

/** @param {State} state @param {number} x @param {number} y @returns {import("./state.js").Picked | null} */
export function pick(state, x, y) {
  const { problems, markers, layers } = state.data;
  const problem = pickPoint(
    state,
    (problems ?? []).map(({ position }) => position),
    x,
    y,
  );
  if (problem !== null) return { type: "problem", index: problem };
  const marker = pickPoint(
    state,
    markers.map(({ layer, position }) => (layers[layer].shown ? position : null)),
    x,
    y,
  );
  if (marker !== null) return { type: "marker", index: marker };
  const { area, solid } = pickFloor(state, x, y);
  const link = pickLink(state, x, y, solid);
  if (link !== null) return { type: "link", index: link };
  return area === null ? null : { type: "area", index: area };
}
