// The data that footwork packs into the page, and its conversion back to the level's own coordinates.

/**
 * @typedef {import("./vector.js").Vector} Vector
 * @typedef {{group: string, name: string, colour: number, opacity: number, shown: boolean}} Style
 * @typedef {Style & {faces: number[][], lines: number[][], members: number}} Layer
 *
 * @typedef {object} Area
 * @property {number} layer
 * @property {number} kind
 * @property {number} colour
 * @property {boolean} isInPlay Some chain of links leads to it from a spawn.
 * @property {Vector} centre
 * @property {number[][]} faces
 * @property {string} flags
 *
 * @typedef {object} Link
 * @property {number} layer
 * @property {number} kind
 * @property {number} from
 * @property {number} to
 * @property {number[]} ends One point if its areas touch.
 * @property {number} seconds
 * @property {number[][]} runs Its trajectory. Every other run is a step through a teleporter.
 * @property {string} flags
 *
 * @typedef {object} Goal The router's routes to one place, as a tree of legs. Whatever is absent is -1.
 * @property {string} name
 * @property {Vector} position
 * @property {number[]} hundredths The time from each area's centre.
 * @property {number[]} firsts The first leg from each area's centre.
 * @property {number[]} ends Where each leg ends.
 * @property {number[]} kinds
 * @property {number[]} switches 1 for a leg that ends by opening a door.
 * @property {number[]} links
 * @property {number[]} nexts
 *
 * @typedef {[style: number, shape: "point" | "line" | "face", points: number[]]} Figure
 *
 * @typedef {object} Pose
 * @property {number} member
 * @property {Vector} origin
 * @property {number} yaw
 * @property {number} speed
 * @property {boolean} crouched
 * @property {number} health
 * @property {string | null} command
 * @property {string} status
 * @property {string | null} state
 * @property {string | null} link
 * @property {Figure[]} figures
 *
 * @typedef {{seconds: number, movers: number[], poses: Pose[], figures: Figure[], projectiles: number[]}} Frame
 * @typedef {{name: string, size: [halfWidth: number, bottom: number, top: number, crouchedTop: number]}} Member
 * @typedef {{cast: Member[], styles: Style[], frames: Frame[]}} Recording
 *
 * @typedef {object} Data
 * @property {string} title
 * @property {string} summary
 * @property {{isYUp: boolean, scale: number, feet: number}} space
 * @property {number[]} bounds
 * @property {{name: string, colour: number}[]} kinds
 * @property {Layer[]} layers
 * @property {Area[]} areas
 * @property {Link[]} links
 * @property {{layer: number, index: number, faces: number[][]}[]} movers
 * @property {{layer: number, isSpawn: boolean, isExit: boolean, name: string, position: Vector}[]} markers
 * @property {{kind: string, position: Vector, reason: string}[] | null} problems
 * @property {Goal[]} goals
 * @property {Recording | null} replay
 */

/** @param {string} base64 @returns {Promise<Data>} */
export async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A point as the command line takes it. @param {Data} data @param {Vector} point */
export function pointText({ space }, [x, y, z]) {
  const decimals = space.scale > 1 ? 3 : 1;
  return (space.isYUp ? [x, z, -y] : [x, y, z]).map((axis) => +(axis / space.scale).toFixed(decimals)).join(", ");
}

/** The same for the origin of a body whose feet are at a point. @param {Data} data @param {Vector} feet */
export function originText(data, [x, y, z]) {
  return pointText(data, [x, y, z - data.space.feet]);
}

/** @param {string} name Such as `jump_pad`. */
export const spoken = (name) => name.replaceAll("_", " ");
/** @param {number} colour */
export const cssColour = (colour) => `#${colour.toString(16).padStart(6, "0")}`;
