// The left panel: the height slice, and the layers, which are the legend too.

import { spoken } from "./data.js";
import { byId, element, swatch, typed } from "./dom.js";
import { UNSLICED } from "./state.js";

const GROUPS = ["Replay", "Level", "Areas", "Links", "Markers"];
/** The slice reaches this far past the lowest and highest areas. */
const SLICE_MARGIN = 128;

/** @param {import("./state.js").State} state */
export function buildLegend(state) {
  const { layers, replay, kinds } = state.data;
  const styles = [...layers, ...(replay?.styles ?? []).map((style) => Object.assign(style, { members: 0 }))];
  const rank = (/** @type {{name: string}} */ style) => kinds.findIndex(({ name }) => spoken(name) === style.name);
  const place = (/** @type {{name: string}} */ style) => (style.name === "cut off" ? kinds.length : rank(style));
  styles.sort((a, b) => place(a) - place(b));
  for (const group of GROUPS) {
    const rows = styles
      .filter((style) => style.group === group)
      .map((style) => {
        const box = Object.assign(element("input", ""), {
          type: "checkbox",
          checked: style.shown,
          name: `${group}: ${style.name}`,
        });
        box.addEventListener("change", () => {
          style.shown = box.checked;
          state.redraw();
        });
        const count = element("span", "count", style.members ? style.members.toLocaleString("en") : "");
        return element("label", "layer", box, swatch(style.colour, group), style.name, count);
      });
    if (rows.length > 0) byId("legend").append(element("section", "", element("h2", "", group), ...rows));
  }
}

/** Returns the function that brings the sliders up to date. @param {import("./state.js").State} state */
export function buildSlice(state) {
  const { bounds, space } = state.data;
  const limits = [Math.floor(bounds[2] - SLICE_MARGIN), Math.ceil(bounds[5] + SLICE_MARGIN)];
  const sliders = [typed("slice-bottom", HTMLInputElement), typed("slice-top", HTMLInputElement)];
  for (const slider of sliders) {
    [slider.min, slider.max] = limits.map(String);
    slider.addEventListener("input", () => {
      state.set({
        slice: sliders.map(({ valueAsNumber }, end) => (valueAsNumber === limits[end] ? UNSLICED[end] : valueAsNumber)),
      });
    });
  }
  return () => {
    sliders.forEach((slider, end) => (slider.valueAsNumber = state.slice[end]));
    const isWhole = state.slice.every((height, end) => height === UNSLICED[end]);
    const heights = sliders.map((slider) => +(slider.valueAsNumber / space.scale).toFixed(2));
    byId("slice-text").textContent = isWhole ? "all" : heights.join(" to ");
  };
}
