// Starts the viewer: joins the parts, acts on clicks and keys, and draws a frame when something has changed.

import { Controls, isShortcut } from "./controls.js";
import { unpack } from "./data.js";
import { byId, press, typed } from "./dom.js";
import { buildInspector, nameOf, timeText } from "./inspector.js";
import { buildLegend, buildSlice } from "./legend.js";
import { Overlay } from "./overlay.js";
import { pick, pickFloor, pickPoint } from "./picking.js";
import { Renderer } from "./renderer.js";
import { momentAt } from "./replay.js";
import { goalNear, secondsTo } from "./routes.js";
import { Scene } from "./scene.js";
import { State } from "./state.js";
import { Timeline } from "./timeline.js";
import { pointsOf } from "./vector.js";

const HINTS = {
  inspect: "Drag to turn · right-drag to pan · wheel to zoom · WASD to move · double-click to centre",
  goal: "Click to pick the nearest goal. The pink dots are those that this page has routes to.",
  start: "Click an area for the route from its centre. Esc clears the goal.",
};

/** @param {State} state @param {number} x @param {number} y */
function click(state, x, y) {
  const { data, tool } = state;
  if (tool === "inspect") {
    const poses = data.replay ? momentAt(data.replay, state.seconds).poses : [];
    const body = pickPoint(
      state,
      poses.map(({ origin }) => origin),
      x,
      y,
    );
    return state.set(body === null ? { selection: pick(state, x, y) } : { member: poses[body].member });
  }
  const { area, point } = pickFloor(state, x, y);
  if (tool === "start") return state.set({ start: area });
  const exact = pickPoint(
    state,
    data.goals.map(({ position }) => position),
    x,
    y,
  );
  const goal = exact === null ? point && goalNear(data, point, area) : data.goals[exact];
  if (goal) state.set({ goal, tool: "start" });
}

/** @param {State} state @param {number} x @param {number} y */
function showTip(state, x, y) {
  const { data, goal, tool } = state;
  const area = tool === "inspect" ? null : pickFloor(state, x, y).area;
  const picked =
    tool === "inspect"
      ? pick(state, x, y)
      : area === null
        ? null
        : { type: /** @type {const} */ ("area"), index: area };
  const tip = byId("tip");
  tip.hidden = !picked;
  if (!picked) return;
  tip.textContent =
    nameOf(data, picked) + (goal && picked.type === "area" ? ` · ${timeText(secondsTo(goal, picked.index))}` : "");
  Object.assign(tip.style, { left: `${x + 14}px`, top: `${y + 14}px` });
}

/** The viewpoint that shows all that is in play. @param {State} state @param {boolean} isFromAbove */
function overview({ data, camera }, isFromAbove) {
  const [low, high] = pointsOf(data.bounds);
  const floors = data.areas
    .filter((area) => data.layers[area.layer].shown)
    .flatMap((area) => area.faces.flatMap(pointsOf));
  const points = floors.length > 0 ? floors.concat(data.markers.map(({ position }) => position)) : [low, high];
  // The level's longer side goes across the view.
  const yaw = high[1] - low[1] > (high[0] - low[0]) * 1.2 ? Math.PI : Math.PI / 2;
  return isFromAbove ? camera.framing(points, yaw, Math.PI / 2) : camera.framing(points, yaw - 0.42, 0.9);
}

/** Gives each button and key its action. @param {State} state @param {Timeline | null} timeline */
function bindActions(state, timeline) {
  const frame = (/** @type {boolean} */ isFromAbove) => {
    state.set({ follows: false });
    state.camera.glideTo(overview(state, isFromAbove));
  };
  /** @type {[button: string | null, key: string, act: () => void][]} */
  const actions = [
    ["tool-inspect", "i", () => state.set({ tool: "inspect" })],
    ["tool-goal", "g", () => state.set({ tool: "goal" })],
    ["tool-start", "r", () => state.set({ tool: state.goal ? "start" : "goal" })],
    ["camera-orbit", "o", () => state.set({ flies: false })],
    ["camera-fly", "f", () => state.set({ flies: true, follows: false })],
    ["view-top", "t", () => frame(true)],
    ["view-all", "home", () => frame(false)],
    [null, "escape", () => state.set({ tool: "inspect", selection: null, goal: null, start: null })],
    [null, " ", () => timeline?.togglePlay()],
    [null, "c", () => timeline?.toggleFollow()],
    [null, ",", () => timeline?.stepFrames(-1)],
    [null, ".", () => timeline?.stepFrames(1)],
  ];
  for (const [button, , act] of actions) if (button) byId(button).addEventListener("click", act);
  addEventListener("keydown", (event) => {
    const action = actions.find(([, key]) => key === event.key.toLowerCase());
    const pressesControl =
      event.key === " " && event.target instanceof Element && event.target.matches("button, [type=checkbox]");
    if (!action || pressesControl || !isShortcut(event)) return;
    event.preventDefault();
    action[2]();
  });
}

/** @param {State} state */
function showHeader({ tool, flies }) {
  for (const name of Object.keys(HINTS)) press(byId(`tool-${name}`), name === tool);
  press(byId("camera-orbit"), !flies);
  press(byId("camera-fly"), flies);
  byId("hint").textContent = HINTS[tool];
  byId("overlay").style.cursor = tool === "inspect" ? "" : "crosshair";
}

/** @param {State} state @param {HTMLCanvasElement[]} canvases */
function fitCanvases(state, canvases) {
  const { width, height } = byId("stage").getBoundingClientRect();
  Object.assign(state.camera, { width: Math.max(width, 1), height: Math.max(height, 1) });
  for (const canvas of canvases)
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  state.redraw();
}

async function startViewer() {
  const data = await unpack(byId("data").textContent ?? "");
  const state = new State(data);
  document.title = `${data.title} · footwork`;
  byId("title").textContent = data.title;
  const counts = `${data.areas.length.toLocaleString("en")} areas · ${data.links.length.toLocaleString("en")} links`;
  byId("summary").textContent = [data.summary.replace(/\.$/, ""), counts].filter(Boolean).join(" · ");

  const canvases = [typed("view", HTMLCanvasElement), typed("overlay", HTMLCanvasElement)];
  const [scene, overlay] = [new Scene(new Renderer(canvases[0]), state), new Overlay(canvases[1], state)];
  const timeline = data.replay?.frames.length ? new Timeline(state, data.replay) : null;
  const panels = [buildSlice(state), buildInspector(state), () => showHeader(state)];
  buildLegend(state);
  bindActions(state, timeline);
  /** @type {number[] | null} */
  let hovered = null;
  const controls = new Controls(canvases[1], state, {
    click: (x, y) => click(state, x, y),
    hover: (x, y) => (hovered = [x, y]),
    focus: (x, y) =>
      state.camera.glideTo({
        target: pickFloor(state, x, y).point ?? state.camera.target,
        range: Math.min(state.camera.range, 900),
      }),
  });
  for (const type of ["pointerleave", "pointerdown", "wheel"]) {
    canvases[1].addEventListener(type, () => ([hovered, byId("tip").hidden] = [null, true]), { passive: true });
  }
  fitCanvases(state, canvases);
  new ResizeObserver(() => fitCanvases(state, canvases)).observe(byId("stage"));
  Object.assign(state.camera, overview(state, false));
  state.plays = Boolean(timeline) && !matchMedia("(prefers-reduced-motion)").matches;

  let before = performance.now();
  const tick = () => {
    const seconds = Math.min((performance.now() - before) / 1000, 0.25);
    before = performance.now();
    if (state.camera.glide) state.redraw();
    controls.advance(seconds);
    timeline?.advance(seconds);
    state.camera.advance(seconds);
    if (state.arePanelsStale) panels.forEach((show) => show());
    if (state.isViewStale) {
      scene.draw();
      overlay.draw();
      timeline?.show();
    }
    if (hovered) showTip(state, hovered[0], hovered[1]);
    [state.arePanelsStale, state.isViewStale, hovered] = [false, false, null];
    requestAnimationFrame(tick);
  };
  tick();
  byId("notice").hidden = true;
  // For the browser's console, and for tests to find where things are on the screen.
  Object.assign(window, { footwork: state });
}

startViewer().catch((error) => {
  byId("notice").textContent = `The level cannot be shown: ${error.message}`;
  throw error;
});
