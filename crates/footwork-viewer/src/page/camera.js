// A perspective camera that looks at a target, and can glide to another.

import { add, clamp, cross, dot, mix, subtract } from "./vector.js";

/** @typedef {{target: number[], range: number, yaw: number, pitch: number}} Viewpoint */

/** Half the height of the view at a depth of one. */
const LENS = 0.27;
const NEAREST = 4;
const GLIDE_SECONDS = 0.5;

export class Camera {
  target = [0, 0, 0];
  range = 1000;
  yaw = 1.2;
  /** Radians below the horizon. */
  pitch = 0.85;
  width = 1;
  height = 1;
  /** @type {{from: Viewpoint, to: Viewpoint, share: number} | null} */
  glide = null;
  forward = [1, 0, 0];
  right = [0, -1, 0];
  up = [0, 0, 1];
  eye = [0, 0, 0];

  /** Works out the axes and the eye, after a change. */
  settle() {
    this.pitch = clamp(this.pitch, -Math.PI / 2, Math.PI / 2);
    const level = Math.cos(this.pitch);
    this.forward = [Math.cos(this.yaw) * level, Math.sin(this.yaw) * level, -Math.sin(this.pitch)];
    this.right = [Math.sin(this.yaw), -Math.cos(this.yaw), 0];
    this.up = cross(this.right, this.forward);
    this.eye = add(this.target, this.forward, -this.range);
  }

  /** @param {number} yaw @param {number} pitch @param {boolean} aboutEye */
  turn(yaw, pitch, aboutEye) {
    const eye = this.eye;
    this.yaw += yaw;
    this.pitch += pitch;
    this.settle();
    if (aboutEye) this.target = add(eye, this.forward, this.range);
  }

  /** @param {Partial<Viewpoint>} change */
  glideTo(change) {
    const from = { target: this.target, range: this.range, yaw: this.yaw, pitch: this.pitch };
    const to = { ...from, ...change };
    to.yaw -= Math.round((to.yaw - from.yaw) / (2 * Math.PI)) * 2 * Math.PI;
    this.glide = { from, to, share: matchMedia("(prefers-reduced-motion)").matches ? 1 : 0 };
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (this.glide) {
      const { from, to } = this.glide;
      const share = (this.glide.share = Math.min(this.glide.share + seconds / GLIDE_SECONDS, 1));
      const eased = share * share * (3 - 2 * share);
      this.target = mix(from.target, to.target, eased);
      [this.range, this.yaw, this.pitch] = mix([from.range, from.yaw, from.pitch], [to.range, to.yaw, to.pitch], eased);
      if (share === 1) this.glide = null;
    }
    this.settle();
  }

  /** The viewpoint at these angles that just shows all the points. @param {number[][]} points @param {number} yaw @param {number} pitch */
  framing(points, yaw, pitch) {
    const trial = Object.assign(new Camera(), { yaw, pitch });
    trial.settle();

    /** The middle and the range at which the points fill the view along one of its axes. @type {(axis: number[], lens: number) => number[]} */
    const fit = (axis, lens) => {
      const reach = (/** @type {number} */ side) =>
        points.reduce((most, at) => Math.max(most, side * dot(at, axis) - lens * dot(at, trial.forward)), -Infinity);
      return [(reach(1) - reach(-1)) / 2, (reach(1) + reach(-1)) / (2 * lens)];
    };
    const [across, along] = [fit(trial.right, (LENS * 0.9 * this.width) / this.height), fit(trial.up, LENS * 0.86)];
    const depth = points.reduce((sum, at) => sum + dot(at, trial.forward), 0) / points.length;
    const target = add(add(add([0, 0, 0], trial.right, across[0]), trial.up, along[0]), trial.forward, depth);
    const range = Math.max(depth + Math.max(across[1], along[1]), 300);
    return { target, range, yaw, pitch };
  }

  /** The factors from sideways offset over depth to the edges of the view. */
  get zoom() {
    return [this.height / this.width / LENS, 1 / LENS];
  }

  /** A point's pixel and depth, or null if it is behind the camera. @param {number[]} point */
  project(point) {
    const offset = subtract(point, this.eye);
    const depth = dot(offset, this.forward);
    const pixels = this.height / 2 / LENS / depth;
    if (depth < NEAREST) return null;
    return [this.width / 2 + dot(offset, this.right) * pixels, this.height / 2 - dot(offset, this.up) * pixels, depth];
  }

  /** The direction through a pixel, with a depth of one. @param {number} x @param {number} y */
  ray(x, y) {
    const unit = (2 * LENS) / this.height;
    return add(add(this.forward, this.right, (x - this.width / 2) * unit), this.up, (this.height / 2 - y) * unit);
  }
}
