// The right panel: what is selected, the problems, and the route.

import { cssColour, originText, pointText, spoken } from "./data.js";
import { byId, element, facts, press, row, swatch, typed } from "./dom.js";
import { NO_ROUTE, RAMP, legsTo, longestTime, secondsTo } from "./routes.js";

/** @typedef {import("./state.js").State} State */

/** @param {number | null} seconds */
export const timeText = (seconds) => (seconds === null ? "no route" : `${seconds.toFixed(2)} s`);

/** What something is called. @param {import("./data.js").Data} data @param {import("./state.js").Picked} picked */
export function nameOf(data, { type, index }) {
  if (type === "marker") return data.markers[index].name;
  if (type === "problem") return spoken(data.problems?.[index].kind ?? "");
  return type === "area" ? `Area ${index}` : `Link ${index}: ${spoken(data.kinds[data.links[index].kind].name)}`;
}

/** @param {State} state @param {number} index */
function areaDetails(state, index) {
  const { data, goal } = state;
  const area = data.areas[index];
  const exits = state.exits[index].map((number) => {
    const { kind, to, seconds } = data.links[number];
    const { name, colour } = data.kinds[kind];
    const cost = element("span", "count", seconds > 0 ? timeText(seconds) : "");
    return row(
      () => state.set({ selection: { type: "link", index: number } }),
      swatch(colour, "Links"),
      `${spoken(name)} to ${to}`,
      cost,
    );
  });
  const known = facts({
    Kind: data.kinds[area.kind].name,
    Flags: area.flags || "none",
    Centre: originText(data, area.centre),
    "To the goal": goal && timeText(secondsTo(goal, index)),
    "Links out": String(exits.length),
  });
  return [element("dl", "", ...known), element("div", "rows", ...exits)];
}

/** @param {State} state @param {number} index */
function linkDetails(state, index) {
  const { data } = state;
  const { seconds, flags, ends, from, to } = data.links[index];
  const known = facts({
    Cost: timeText(seconds),
    Flags: flags || "none",
    Start: originText(data, ends.slice(0, 3)),
    End: originText(data, ends.slice(-3)),
  });
  const end = (/** @type {string} */ word, /** @type {number} */ area) =>
    row(() => state.visit({ type: "area", index: area }, data.areas[area].centre), `${word} area ${area}`);
  return [element("dl", "", ...known), element("div", "rows", end("From", from), end("To", to))];
}

/** @param {State} state @param {import("./state.js").Picked} picked */
function detailsOf(state, { type, index }) {
  const { data } = state;
  if (type === "area") return areaDetails(state, index);
  if (type === "link") return linkDetails(state, index);
  const problem = type === "problem" ? data.problems?.[index] : undefined;
  const position = pointText(data, (problem ?? data.markers[index]).position);
  return [element("dl", "", ...facts({ Reason: problem?.reason, Position: position }))];
}

/** @param {State} state */
function routeDetails(state) {
  const { data, goal, start } = state;
  if (!goal)
    return [element("p", "", "Pick a goal to colour the level by the time to it, then a start to see the route.")];
  const ramp = element("div", "ramp");
  ramp.style.background = `linear-gradient(to right, ${RAMP.map(cssColour).join(", ")})`;
  const ends = element(
    "div",
    "ramp-ends",
    element("span", "", "0 s"),
    element("span", "", `${longestTime(data, goal).toFixed(1)} s`),
  );
  const key = [ramp, ends, element("div", "layer", swatch(NO_ROUTE, "Areas"), "no route")];
  if (start === null) return [...key, element("p", "", "Now pick a start.")];
  const [seconds, from] = [secondsTo(goal, start), originText(data, data.areas[start].centre)];
  const known = element("dl", "", ...facts({ From: `area ${start}`, To: goal.name, Time: timeText(seconds) }));
  if (seconds === null) {
    const [a, b] = [from, originText(data, goal.position)].map((point) => point.replaceAll(" ", ""));
    return [
      ...key,
      known,
      element("p", "", "To learn why:"),
      element("code", "", `footwork route LEVEL --from ${a} --to ${b}`),
    ];
  }
  // A row of corners is one walk to the reader.
  const legs = legsTo(data, goal, start).filter((leg, index, all) => {
    const next = all.at(index + 1);
    return leg.link >= 0 || leg.opensDoor || next?.kind !== leg.kind || next.link >= 0;
  });
  const rows = legs.map(({ kind, link, opensDoor, to }) => {
    const { name, colour } = data.kinds[kind];
    const act = () =>
      link < 0 ? state.camera.glideTo({ target: to }) : state.visit({ type: "link", index: link }, to);
    const place = element("span", "count", link < 0 ? "" : `link ${link}`);
    return row(act, swatch(colour, "Links"), spoken(name) + (opensDoor ? ", and open a door" : ""), place);
  });
  return [...key, known, element("div", "rows", ...rows)];
}

/** Returns the function that brings the panel up to date. @param {State} state */
export function buildInspector(state) {
  const { data } = state;
  const problems = (data.problems ?? []).map(({ kind, reason, position }, index) => {
    const text = element("span", "", element("b", "", spoken(kind)), reason);
    const made = row(
      () => state.visit({ type: "problem", index }, position),
      element("span", "badge", String(index + 1)),
      text,
    );
    made.classList.add("problem");
    return made;
  });
  const list = problems.length > 0 ? element("div", "rows") : element("p", "", "None found.");
  problems.forEach((problem) => list.append(problem));
  byId("problems").append(element("h2", "", "Problems", element("span", "", String(problems.length))), list);
  byId("problems").hidden = !data.problems;

  const goals = typed("goals", HTMLSelectElement);
  const sorted = [...data.goals].sort(
    (a, b) => +/^area /.test(a.name) - +/^area /.test(b.name) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  goals.append(new Option("no goal"), ...sorted.map(({ name }) => new Option(name)));
  goals.addEventListener("change", () => {
    const goal = sorted[goals.selectedIndex - 1] ?? null;
    state.set({ goal, tool: goal ? "start" : "inspect" });
  });

  return () => {
    const { selection, goal } = state;
    const details = selection
      ? [element("h3", "", nameOf(data, selection)), ...detailsOf(state, selection)]
      : [element("p", "", "Click an area, a link or a marker.")];
    byId("selection").replaceChildren(element("h2", "", "Selection"), ...details);
    byId("route").replaceChildren(...routeDetails(state));
    goals.selectedIndex = goal ? sorted.indexOf(goal) + 1 : 0;
    problems.forEach((problem, index) => press(problem, selection?.type === "problem" && selection.index === index));
  };
}
