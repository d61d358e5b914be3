// Finds what a recording holds at a time.

import { distance, mix, pointsOf } from "./vector.js";

/** @typedef {import("./data.js").Recording} Recording */

export const CAST_COLOURS = [0xff7350, 0x5ea8ff, 0xb6f23d, 0xffd633, 0xff6ad5, 0xb879ff];

/** @param {Recording} recording */
export const durationOf = (recording) => recording.frames.at(-1)?.seconds ?? 0;

/** The index of the last frame that is not after a time. @param {Recording} recording @param {number} seconds */
export function frameAt({ frames }, seconds) {
  let [low, high] = [0, frames.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (frames[middle].seconds <= seconds) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Whether a body was teleported between two poses. @param {import("./data.js").Pose} a @param {import("./data.js").Pose} b @param {number} seconds */
const isTeleport = (a, b, seconds) => distance(a.origin, b.origin) > 48 + Math.max(a.speed, b.speed) * seconds;

/** A frame, with its bodies and movers carried on towards the next. @param {Recording} recording @param {number} seconds */
export function momentAt(recording, seconds) {
  const index = frameAt(recording, seconds);
  const [frame, next = frame] = recording.frames.slice(index, index + 2);
  const span = next.seconds - frame.seconds;
  const share = span > 0 ? (seconds - frame.seconds) / span : 0;
  const poses = frame.poses.map((pose) => {
    const later = next.poses.find((other) => other.member === pose.member) ?? pose;
    return isTeleport(pose, later, span) ? pose : { ...pose, origin: mix(pose.origin, later.origin, share) };
  });
  const laterMovers = pointsOf(next.movers);
  const movers = pointsOf(frame.movers).map((offset, mover) => mix(offset, laterMovers[mover], share));
  return { ...frame, poses, movers };
}

/** Each step that a member's feet took, with the kind of link that it was on. @param {Recording} recording @param {number} member */
export function trackOf({ frames, cast }, member) {
  const feet = (/** @type {number[]} */ [x, y, z]) => [x, y, z + cast[member].size[1]];
  return frames.slice(1).flatMap((frame, before) => {
    const [a, b] = [frames[before], frame].map(({ poses }) => poses.find((pose) => pose.member === member));
    if (!a || !b || isTeleport(a, b, frame.seconds - frames[before].seconds)) return [];
    return [{ line: [...feet(a.origin), ...feet(b.origin)], link: b.link }];
  });
}
