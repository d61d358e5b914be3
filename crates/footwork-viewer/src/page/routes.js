// Reads the router's answers out of the page's data. Nothing is searched for here.

import { distance, mix } from "./vector.js";

/**
 * @typedef {import("./data.js").Data} Data
 * @typedef {import("./data.js").Goal} Goal
 * @typedef {{kind: number, link: number, opensDoor: boolean, from: number[], to: number[]}} Leg
 */

/** From near to far. Its lightness falls all the way, so it reads without colour vision. */
export const RAMP = [0xfff3a3, 0xfdae4b, 0xee6159, 0xb0398f, 0x5f35a8];
export const NO_ROUTE = 0x2c3345;

/** The seconds from an area's centre, or null if there is no route. @param {Goal} goal @param {number} area */
export const secondsTo = (goal, area) => (goal.hundredths[area] < 0 ? null : goal.hundredths[area] / 100);

/** The longest time from any area that is in play. @param {Data} data @param {Goal} goal */
export function longestTime(data, goal) {
  return (
    goal.hundredths.reduce((most, time, area) => (data.areas[area].isInPlay ? Math.max(most, time) : most), 1) / 100
  );
}

/** @param {number | null} seconds @param {number} longest */
export function timeColour(seconds, longest) {
  if (seconds === null) return NO_ROUTE;
  const place = Math.min(seconds / longest, 0.9999) * (RAMP.length - 1);
  const [near, far] = RAMP.slice(Math.floor(place)).map((colour) => [colour >> 16, (colour >> 8) & 255, colour & 255]);
  return mix(near, far, place % 1).reduce((colour, part) => colour * 256 + Math.round(part), 0);
}

/** @param {Data} data @param {Goal} goal @param {number} area */
export function legsTo(data, goal, area) {
  /** @type {Leg[]} */
  const legs = [];
  for (let leg = goal.firsts[area]; leg >= 0; leg = goal.nexts[leg]) {
    const [from, to] = [legs.at(-1)?.to ?? data.areas[area].centre, goal.ends.slice(leg * 3, leg * 3 + 3)];
    legs.push({ kind: goal.kinds[leg], link: goal.links[leg], opensDoor: goal.switches[leg] === 1, from, to });
  }
  return legs;
}

/** A leg's line, along its link's trajectory if it has one. @param {Data} data @param {Leg} leg */
export const lineOf = (data, leg) => [
  ...leg.from,
  ...(leg.link < 0 ? [] : data.links[leg.link].runs.flat()),
  ...leg.to,
];

/** The goal at the centre of an area if the page has it, or else the nearest. @param {Data} data @param {number[]} point @param {number | null} area */
export function goalNear(data, point, area) {
  // Height counts for more, so that the goal is on the same storey.
  const gap = (/** @type {Goal} */ goal) => distance(goal.position, point) + 2 * Math.abs(goal.position[2] - point[2]);
  const exact = data.goals.find((goal) => area !== null && distance(goal.position, data.areas[area].centre) === 0);
  return exact ?? [...data.goals].sort((a, b) => gap(a) - gap(b)).at(0) ?? null;
}
