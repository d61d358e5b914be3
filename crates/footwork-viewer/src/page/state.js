// All that the user has chosen. Whatever changes it says so, and the next frame catches up.

import { Camera } from "./camera.js";

/** @typedef {{type: "area" | "link" | "problem" | "marker", index: number}} Picked */

/** The slice's limits when it cuts nothing. */
export const UNSLICED = [-1e9, 1e9];

export class State {
  camera = new Camera();
  /** @type {"inspect" | "goal" | "start"} */
  tool = "inspect";
  flies = false;
  slice = UNSLICED;
  /** @type {Picked | null} */
  selection = null;
  /** @type {import("./data.js").Goal | null} */
  goal = null;
  /** The area that the route starts in. @type {number | null} */
  start = null;
  seconds = 0;
  speed = 1;
  plays = false;
  follows = false;
  /** The member of the cast whose mind is shown. */
  member = 0;
  isViewStale = true;
  arePanelsStale = true;

  /** @param {import("./data.js").Data} data */
  constructor(data) {
    this.data = data;
    /** The links that leave each area. @type {number[][]} */
    this.exits = data.areas.map(() => []);
    data.links.forEach((link, index) => this.exits[link.from].push(index));
  }

  redraw() {
    this.isViewStale = true;
  }

  /** @param {Partial<State>} change */
  set(change) {
    Object.assign(this, change);
    this.isViewStale = this.arePanelsStale = true;
  }

  /** @param {number[]} point */
  isInSlice(point) {
    return point[2] >= this.slice[0] && point[2] <= this.slice[1];
  }

  /** Selects something, and flies to it. @param {Picked} selection @param {number[]} target */
  visit(selection, target) {
    this.set({ selection, follows: false, slice: this.isInSlice(target) ? this.slice : UNSLICED });
    this.camera.glideTo({ target, range: 1100 });
  }
}
