// Draws what keeps its size on the screen: markers, goals, problems and names.

import { cssColour } from "./data.js";
import { CAST_COLOURS, momentAt } from "./replay.js";
import { add, pointsOf } from "./vector.js";

const INK = "#0b0f19";
const LONGEST_LABEL = 80;

export class Overlay {
  /** @param {HTMLCanvasElement} canvas @param {import("./state.js").State} state */
  constructor(canvas, state) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.pen = pen;
    this.state = state;
  }

  /** @param {number[]} point */
  pixelOf(point) {
    return this.state.isInSlice(point) ? this.state.camera.project(point) : null;
  }

  /** @param {number[]} point @param {number} radius @param {string} colour @param {string} [text] */
  disc(point, radius, colour, text = "") {
    const [pen, pixel] = [this.pen, this.pixelOf(point)];
    if (!pixel) return;
    pen.beginPath();
    pen.arc(pixel[0], pixel[1], radius, 0, 2 * Math.PI);
    pen.stroke();
    pen.fillStyle = colour;
    pen.fill();
    pen.fillStyle = INK;
    pen.fillText(text, pixel[0], pixel[1] + 0.5);
  }

  /** A label on a short pole. @param {number[]} point @param {string} text @param {string} colour */
  flag(point, text, colour) {
    const [pen, pixel] = [this.pen, this.pixelOf(point)];
    if (!pixel) return;
    const [x, y] = pixel;
    const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text;
    const width = pen.measureText(short).width + 14;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 38, width, 19, 5);
    pen.rect(x - 0.75, y - 19, 1.5, 12);
    pen.stroke();
    pen.fillStyle = colour;
    pen.fill();
    pen.fillStyle = INK;
    pen.fillText(short, x, y - 28);
  }

  draw() {
    const { pen, state } = this;
    const { data, camera, goal, start, selection } = state;
    pen.resetTransform();
    pen.scale(pen.canvas.width / camera.width, pen.canvas.height / camera.height);
    pen.clearRect(0, 0, camera.width, camera.height);
    Object.assign(pen, {
      font: "600 11px system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
      strokeStyle: INK,
      lineWidth: 2.5,
    });
    const markers = data.markers.filter((marker) => data.layers[marker.layer].shown);
    for (const { layer, position, isSpawn } of markers) {
      this.disc(position, isSpawn ? 5 : 3.2, cssColour(data.layers[layer].colour));
      if (isSpawn) this.disc(position, 1.4, INK);
    }
    for (const { layer, position } of markers.filter((marker) => marker.isExit))
      this.pin(position, "exit", cssColour(data.layers[layer].colour));
    if (state.tool === "goal") data.goals.forEach(({ position }) => this.disc(position, 2.5, "#ff6ad5"));
    data.problems?.forEach(({ position }, index) => this.disc(position, 9, "#ff6b6b", String(index + 1)));
    if (data.replay) this.drawReplay(data.replay);
    if (goal) this.pin(goal.position, goal.name, "#fff3a3");
    if (goal && start !== null) this.pin(data.areas[start].centre, "start", "#ffffff");
    if (selection?.type === "marker")
      this.flag(data.markers[selection.index].position, data.markers[selection.index].name, "#ffffff");
    const problem = selection?.type === "problem" && data.problems?.[selection.index];
    if (problem) this.flag(problem.position, problem.reason, "#ff6b6b");
  }

  /** @param {number[]} point @param {string} text @param {string} colour */
  pin(point, text, colour) {
    this.disc(point, 5, colour);
    this.flag(point, text, colour);
  }

  /** @param {import("./data.js").Recording} recording */
  drawReplay(recording) {
    const { poses, projectiles } = momentAt(recording, this.state.seconds);
    pointsOf(projectiles).forEach((point) => this.disc(point, 3.5, "#ff3b30"));
    for (const { member, origin, figures, state, health } of poses) {
      const isChosen = member === this.state.member;
      for (const [style, shape, point] of isChosen ? figures : []) {
        if (shape === "point" && recording.styles[style].shown)
          this.disc(point, 4.5, cssColour(recording.styles[style].colour));
      }
      const { name, size } = recording.cast[member];
      const colour = cssColour(CAST_COLOURS[member % CAST_COLOURS.length]);
      const isNamed = isChosen || (poses.length <= 8 && health > 0);
      if (isNamed) this.flag(add(origin, [0, 0, size[2]]), state && isChosen ? `${name}: ${state}` : name, colour);
    }
  }
}
