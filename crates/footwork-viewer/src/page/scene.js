// Turns the layers, the selection, the route and the replay into batches, and draws them in order.

import { SEE_THROUGH } from "./picking.js";
import { Shapes } from "./renderer.js";
import { CAST_COLOURS, momentAt, trackOf } from "./replay.js";
import { legsTo, lineOf, longestTime, secondsTo, timeColour } from "./routes.js";
import { add, boxFaces, distance, mix, pointsOf } from "./vector.js";

/** @typedef {import("./renderer.js").Batch} Batch */

const WHITE = 0xffffff;
const SHADOW = 0x0b0f19;
const DASH = 14;
const NEARBY = 256;

/** Adds a link's trajectory, dashed through teleporters. @param {Shapes} shapes @param {import("./data.js").Link} link @param {number} colour */
function addTrajectory(shapes, link, colour) {
  link.runs.forEach((run, index) => {
    if (index % 2 === 0) return shapes.line(run, colour);
    const [a, b] = pointsOf(run);
    const parts = Math.ceil(distance(a, b) / DASH);
    for (let part = 0; part < parts; part += 2)
      shapes.line([...mix(a, b, part / parts), ...mix(a, b, (part + 1) / parts)], colour);
  });
}

export class Scene {
  /** @type {Map<string, {key: unknown[], batches: Batch[]}>} */
  kept = new Map();

  /** @param {import("./renderer.js").Renderer} renderer @param {import("./state.js").State} state */
  constructor(renderer, state) {
    this.renderer = renderer;
    this.state = state;
  }

  /** The faces and lines of a name, which are built again only when their key changes. @param {string} name @param {unknown[]} key @param {(shapes: Shapes) => void} build */
  batches(name, key, build) {
    const old = this.kept.get(name);
    if (old?.key.every((part, index) => part === key[index])) return old.batches;
    const shapes = new Shapes();
    build(shapes);
    this.renderer.release(old?.batches ?? []);
    const batches = this.renderer.upload(shapes);
    this.kept.set(name, { key, batches });
    return batches;
  }

  /** @param {import("./data.js").Layer} layer */
  batchesOf(layer) {
    const { data, goal } = this.state;
    const index = data.layers.indexOf(layer);
    return this.batches(`layer ${index}`, [layer.group === "Areas" && goal], (shapes) => {
      layer.faces.forEach((face) => shapes.face(face, layer.colour));
      layer.lines.forEach((line) => shapes.line(line, layer.colour));
      for (const link of data.links) if (link.layer === index) addTrajectory(shapes, link, layer.colour);
      const longest = goal ? longestTime(data, goal) : 0;
      data.areas.forEach((area, number) => {
        if (area.layer !== index) return;
        const colour = goal ? timeColour(secondsTo(goal, number), longest) : area.colour;
        for (const face of area.faces) {
          shapes.face(face, colour);
          shapes.outline(face, area.faces.length > 1 ? colour : goal ? SHADOW : WHITE);
        }
      });
    });
  }

  draw() {
    const { renderer, state } = this;
    const { data, goal } = state;
    const moment = data.replay && momentAt(data.replay, state.seconds);
    /** @type {(group: string) => [import("./data.js").Layer, Batch[]][]} */
    const shown = (group) =>
      data.layers
        .filter((layer) => layer.shown && layer.group === group)
        .map((layer) => [layer, this.batchesOf(layer)]);
    renderer.begin(state);
    for (const [layer, [faces]] of shown("Level")) if (layer.opacity === 1) renderer.draw(faces, { isPaved: true });
    for (const { layer, index, faces } of data.movers.filter((mover) => data.layers[mover.layer].shown)) {
      const [batch] = this.batches(`mover ${index}`, [], (shapes) =>
        faces.forEach((face) => shapes.face(face, data.layers[layer].colour)),
      );
      renderer.draw(batch, { offset: moment?.movers[index], pull: 0.5 });
    }
    for (const [{ opacity, members }, [faces, lines]] of shown("Areas")) {
      const isFloor = opacity > 0.5;
      renderer.draw(faces, { opacity: goal && isFloor ? 0.96 : opacity, pull: SEE_THROUGH, isFlat: true });
      renderer.draw(
        lines,
        members ? { opacity: goal && !isFloor ? 0.7 : 0.16, pull: SEE_THROUGH } : { width: 1.6, pull: SEE_THROUGH + 2 },
      );
    }
    for (const [{ opacity }, [faces, lines]] of shown("Level")) {
      if (opacity < 1) renderer.draw(faces, { opacity, pull: 1, isFlat: true });
      renderer.draw(lines, { opacity: 0.6, width: 1.5, isXRay: true });
    }
    // Links step back when there is something more particular to see.
    const emphasis = goal || state.selection?.type === "area" ? 0.3 : moment ? 0.35 : 1;
    for (const [{ opacity, members }, [, lines]] of shown("Links")) {
      const isCrowded = members > 40;
      renderer.draw(lines, {
        opacity: opacity * emphasis * (isCrowded ? Math.max(40 / members, 0.3) : 1),
        width: isCrowded ? 1.1 : 2,
        pull: SEE_THROUGH,
      });
    }
    this.drawSelection();
    this.drawRoute();
    if (data.replay && moment) this.drawReplay(data.replay, moment);
  }

  /** Bold where it can be seen, and faint behind walls. @param {Batch} lines @param {number} width */
  drawBold(lines, width) {
    this.renderer.draw(lines, { width, opacity: 0.35, isXRay: true });
    this.renderer.draw(lines, { width, pull: SEE_THROUGH + 4 });
  }

  drawSelection() {
    const { data, selection, exits } = this.state;
    const [faces, lines] = this.batches("selection", [selection], (shapes) => {
      const link = selection?.type === "link" ? data.links[selection.index] : null;
      const areas = link ? [link.from, link.to] : selection?.type === "area" ? [selection.index] : [];
      const links = link ? [link] : areas.flatMap((area) => exits[area]).map((exit) => data.links[exit]);
      for (const face of areas.flatMap((area) => data.areas[area].faces)) {
        shapes.face(face, WHITE);
        shapes.outline(face, WHITE);
      }
      // What a problem is about is often cut off, and so is hidden.
      const place = selection?.type === "problem" && data.problems?.[selection.index].position;
      const near = data.areas.filter((area) => place && !area.isInPlay && distance(area.centre, place) < NEARBY);
      near.forEach(({ faces, colour }) => faces.forEach((face) => shapes.outline(face, colour)));
      links.forEach((each) => addTrajectory(shapes, each, data.kinds[each.kind].colour));
    });
    this.renderer.draw(faces, { opacity: 0.3, isFlat: true, isXRay: true });
    this.drawBold(lines, selection?.type === "link" ? 3.5 : 2);
  }

  drawRoute() {
    const { data, goal, start } = this.state;
    const legs = goal && start !== null ? legsTo(data, goal, start) : [];
    const [, casing] = this.batches("casing", [goal, start], (shapes) =>
      legs.forEach((leg) => shapes.line(lineOf(data, leg), SHADOW)),
    );
    const [, lines] = this.batches("route", [goal, start], (shapes) => {
      legs.forEach((leg) => shapes.line(lineOf(data, leg), data.kinds[leg.kind].colour));
    });
    this.drawBold(casing, 7);
    this.drawBold(lines, 3.5);
  }

  /** @param {import("./data.js").Recording} recording @param {ReturnType<typeof momentAt>} moment */
  drawReplay(recording, moment) {
    const { data, member, seconds } = this.state;
    const [, track] = this.batches("track", [member], (shapes) => {
      const colourOf = (/** @type {string | null} */ link) =>
        data.kinds.find(({ name }) => name === link)?.colour ?? 0xc9d2e6;
      trackOf(recording, member).forEach(({ line, link }) => shapes.line(line, colourOf(link)));
    });
    this.drawBold(track, 2);
    const figures = [...moment.figures, ...(moment.poses.find((pose) => pose.member === member)?.figures ?? [])];
    const [bodies, outlines] = this.batches("bodies", [seconds], (shapes) => {
      moment.poses.forEach((pose) => addBody(shapes, pose, recording.cast[pose.member]));
    });
    this.renderer.draw(outlines, { opacity: 0.5, isXRay: true });
    this.renderer.draw(bodies, { pull: SEE_THROUGH + 6 });
    for (const [index, { colour, opacity, shown }] of recording.styles.entries()) {
      const [faces, lines] = this.batches(`style ${index}`, [seconds, member], (shapes) => {
        for (const [style, shape, points] of figures)
          if (style === index && shape !== "point") shapes[shape](points, colour);
      });
      if (shown) this.renderer.draw(faces, { opacity, pull: SEE_THROUGH + 2 });
      if (shown) this.renderer.draw(lines, { opacity, width: opacity < 0.7 ? 1.5 : 3, isXRay: true });
    }
  }
}

/** A body's true box, with an arrow on top for where it looks. @param {Shapes} shapes @param {import("./data.js").Pose} pose @param {import("./data.js").Member} member */
function addBody(shapes, pose, { size: [half, bottom, standing, crouching] }) {
  const isAlive = pose.health > 0;
  const top = !isAlive ? bottom + 6 : pose.crouched ? crouching : standing;
  const colour = isAlive ? CAST_COLOURS[pose.member % CAST_COLOURS.length] : 0x596175;
  for (const face of boxFaces(add(pose.origin, [-half, -half, bottom]), add(pose.origin, [half, half, top]))) {
    shapes.face(face, colour);
    shapes.outline(face, colour);
  }
  const around = (/** @type {number} */ degrees, /** @type {number} */ reach) => {
    const angle = ((pose.yaw + degrees) * Math.PI) / 180;
    return add(pose.origin, [Math.cos(angle) * half * reach, Math.sin(angle) * half * reach, top + 0.5]);
  };
  if (isAlive) shapes.face([...around(0, 1.5), ...around(130, 0.85), ...around(230, 0.85)], WHITE);
}
