// Moves the camera by pointer and keys.

import { add, clamp, mix, subtract } from "./vector.js";

/** A pointer that moves less than this many pixels has clicked. */
const CLICK_SLACK = 4;
/** @type {Record<string, number[]>} Forward, right and up. */
const MOVES = {
  KeyW: [1, 0, 0],
  KeyS: [-1, 0, 0],
  KeyD: [0, 1, 0],
  KeyA: [0, -1, 0],
  KeyE: [0, 0, 1],
  KeyQ: [0, 0, -1],
};

export class Controls {
  /** @type {Set<string>} */
  held = new Set();
  isHurrying = false;

  /**
   * @param {HTMLElement} surface
   * @param {import("./state.js").State} state
   * @param {Record<"click" | "hover" | "focus", (x: number, y: number) => void>} pointer
   */
  constructor(surface, state, pointer) {
    this.state = state;
    /** @type {number | null} */
    let dragged = null;
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("pointerdown", (event) => {
      dragged = 0;
      surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => {
      if (dragged === null) return pointer.hover(event.offsetX, event.offsetY);
      dragged += Math.hypot(event.movementX, event.movementY);
      if (dragged > CLICK_SLACK) this.drag(event);
    });
    surface.addEventListener("pointerup", (event) => {
      if (event.button === 0 && dragged !== null && dragged <= CLICK_SLACK) pointer.click(event.offsetX, event.offsetY);
      dragged = null;
    });
    surface.addEventListener("pointercancel", () => (dragged = null));
    surface.addEventListener("dblclick", (event) => pointer.focus(event.offsetX, event.offsetY));
    surface.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
    addEventListener("keydown", (event) => {
      this.isHurrying = event.shiftKey;
      if (event.code in MOVES && isShortcut(event)) this.held.add(event.code);
    });
    addEventListener("keyup", (event) => {
      this.isHurrying = event.shiftKey;
      this.held.delete(event.code);
    });
    addEventListener("blur", () => this.held.clear());
  }

  /** @param {PointerEvent} event */
  drag({ movementX, movementY, buttons, shiftKey }) {
    const { camera, flies } = this.state;
    camera.glide = null;
    if (buttons === 1 && !shiftKey) {
      camera.turn(-movementX * 0.005, movementY * 0.005, flies);
    } else {
      this.state.follows = false;
      camera.target = add(camera.target, subtract(camera.ray(0, 0), camera.ray(movementX, movementY)), camera.range);
    }
    this.state.redraw();
  }

  /** Moves towards what is under the pointer. @param {WheelEvent} event */
  zoom(event) {
    event.preventDefault();
    const { camera, flies, follows } = this.state;
    const pixels = clamp(event.deltaY * (event.deltaMode ? 32 : 1), -300, 300);
    const ray = camera.ray(event.offsetX, event.offsetY);
    camera.glide = null;
    if (flies && !follows) {
      camera.target = add(camera.target, ray, -pixels);
    } else {
      const range = clamp(camera.range * Math.exp(pixels * 0.0015), 48, 1e6);
      if (!follows) camera.target = mix(add(camera.eye, ray, camera.range), camera.target, range / camera.range);
      camera.range = range;
    }
    camera.settle();
    this.state.redraw();
  }

  /** @param {number} seconds */
  advance(seconds) {
    const { camera, flies } = this.state;
    const stride = seconds * (flies ? 600 : camera.range * 0.7) * (this.isHurrying ? 3 : 1);
    const forward = flies ? camera.forward : [Math.cos(camera.yaw), Math.sin(camera.yaw), 0];
    for (const key of this.held) {
      const [ahead, aside, up] = MOVES[key].map((part) => part * stride);
      camera.target = add(add(add(camera.target, forward, ahead), camera.right, aside), [0, 0, up]);
      this.state.follows = false;
      this.state.redraw();
    }
  }
}

/** Whether a key is meant for the viewer, and not for the browser or a list. @param {KeyboardEvent} event */
export function isShortcut(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement);
}
