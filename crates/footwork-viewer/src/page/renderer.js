// Draws batches of faces and of wide lines with WebGL 2.

import { normalOf, pointsOf } from "./vector.js";

/**
 * @typedef {{array: WebGLVertexArrayObject, buffer: WebGLBuffer, count: number, isLines: boolean}} Batch
 * @typedef {object} Look
 * @property {number} [opacity]
 * @property {number} [pull] How far it is brought towards the eye, to show through what it lies on.
 * @property {number} [width] Of lines, in pixels.
 * @property {number[]} [offset]
 * @property {boolean} [isFlat] It is not shaded.
 * @property {boolean} [isXRay] Nothing hides it.
 * @property {boolean} [isPaved] Floors get a grid.
 */

const SHARED = `#version 300 es
precision highp float;
uniform vec3 eye, right, up, forward, offset;
uniform vec2 zoom, pixels, slice, storeys;
uniform float opacity, pull, width, shading, paving;
`;

const PLACE = `
const float NEAREST = 4.0;
vec4 place(vec3 point) {
  vec3 away = point - eye;
  away *= max(1.0 - pull / length(away), 0.5);
  float depth = dot(away, forward);
  return vec4(zoom * vec2(dot(away, right), dot(away, up)), depth - 2.0 * NEAREST, depth);
}
layout(location = 2) in vec3 colour;
out vec3 at, tint;
`;

const FACE_VERTEX = `${SHARED}${PLACE}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 normal;
out float flatness;
void main() {
  at = corner + offset;
  flatness = normal.z;
  tint = colour * mix(1.0, 0.56 + 0.34 * normal.z + 0.16 * dot(normal.xy, vec2(0.6, -0.8)), shading);
  gl_Position = place(at);
}`;

// Higher storeys are paler, which tells them apart where they overlap.
const FACE_FRAGMENT = `${SHARED}
in vec3 at, tint;
in float flatness;
out vec4 result;
void main() {
  vec2 toLine = abs(fract(at.xy / 64.0 + 0.5) - 0.5) * 64.0 / max(fwidth(at.xy), 1e-4);
  float grid = (1.0 - min(min(toLine.x, toLine.y), 1.0)) * step(0.7, flatness) * paving;
  if (at.z < slice.x || at.z > slice.y) discard;
  float storey = 0.68 + 0.55 * clamp((at.z - storeys.x) / storeys.y, 0.0, 1.0);
  result = vec4(tint * mix(1.0, storey, shading) * (1.0 - 0.1 * grid), 1.0) * opacity;
}`;

// Each segment is one instance of a strip of two triangles.
const LINE_VERTEX = `${SHARED}${PLACE}
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
void main() {
  vec4 a = place(start + offset), b = place(end + offset);
  vec4 cut = mix(a, b, (NEAREST - a.w) / (b.w - a.w));
  bool isBehind = max(a.w, b.w) < NEAREST;
  if (a.w < NEAREST) a = cut;
  if (b.w < NEAREST) b = cut;
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * pixels + 1e-6);
  bool isEnd = gl_VertexID > 1;
  vec2 side = vec2(-along.y, along.x) * (gl_VertexID % 2 == 0 ? 1.0 : -1.0) + along * (isEnd ? 0.3 : -0.3);
  at = (isEnd ? end : start) + offset;
  tint = colour;
  gl_Position = isEnd ? b : a;
  gl_Position.xy += side * width / pixels * gl_Position.w;
  if (isBehind) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}`;

const LINE_FRAGMENT = `${SHARED}
in vec3 at, tint;
out vec4 result;
void main() {
  if (at.z < slice.x || at.z > slice.y) discard;
  result = vec4(tint, 1.0) * opacity;
}`;

/** @param {number} colour */
const channels = (colour) => [16, 8, 0].map((shift) => ((colour >> shift) & 255) / 255);

/** Gathers a batch's numbers: nine for each corner of a triangle, or for each segment of a line. */
export class Shapes {
  /** @type {number[]} */
  faces = [];
  /** @type {number[]} */
  lines = [];

  /** @param {number[]} shape @param {number} colour */
  face(shape, colour) {
    const corners = pointsOf(shape);
    const rest = [...normalOf(corners), ...channels(colour)];
    for (let i = 2; i < corners.length; i++) {
      this.faces.push(...corners[0], ...rest, ...corners[i - 1], ...rest, ...corners[i], ...rest);
    }
  }

  /** @param {number[]} shape @param {number} colour */
  line(shape, colour) {
    const tint = channels(colour);
    for (let i = 0; i + 3 < shape.length; i += 3) this.lines.push(...shape.slice(i, i + 6), ...tint);
  }

  /** @param {number[]} shape @param {number} colour */
  outline(shape, colour) {
    this.line([...shape, ...shape.slice(0, 3)], colour);
  }
}

export class Renderer {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
    if (!gl) throw new Error("this browser has WebGL 2 switched off");
    this.gl = gl;
    this.programs = [this.link(FACE_VERTEX, FACE_FRAGMENT), this.link(LINE_VERTEX, LINE_FRAGMENT)];
  }

  /** @param {string} vertex @param {string} fragment */
  link(vertex, fragment) {
    const gl = this.gl;
    const program = gl.createProgram();
    for (const source of [vertex, fragment]) {
      const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!shader) throw new Error("WebGL has stopped");
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
    /** @type {Map<string, WebGLUniformLocation | null>} */
    const locations = new Map();
    /** @param {Record<string, number | number[]>} uniforms */
    return (uniforms) => {
      gl.useProgram(program);
      for (const [name, value] of Object.entries(uniforms)) {
        if (!locations.has(name)) locations.set(name, gl.getUniformLocation(program, name));
        const location = locations.get(name) ?? null;
        if (typeof value === "number") gl.uniform1f(location, value);
        else if (value.length === 2) gl.uniform2fv(location, value);
        else gl.uniform3fv(location, value);
      }
    };
  }

  /** @param {Shapes} shapes @returns {Batch[]} The faces, and the lines. */
  upload(shapes) {
    const gl = this.gl;
    return [shapes.faces, shapes.lines].map((numbers, divisor) => {
      const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
      gl.bindVertexArray(array);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STATIC_DRAW);
      for (const slot of [0, 1, 2]) {
        gl.enableVertexAttribArray(slot);
        gl.vertexAttribPointer(slot, 3, gl.FLOAT, false, 36, slot * 12);
        gl.vertexAttribDivisor(slot, divisor);
      }
      return { array, buffer, count: numbers.length / 9, isLines: divisor === 1 };
    });
  }

  /** @param {Batch[]} batches */
  release(batches) {
    for (const { array, buffer } of batches) {
      this.gl.deleteVertexArray(array);
      this.gl.deleteBuffer(buffer);
    }
  }

  /** Starts a frame. @param {import("./state.js").State} state */
  begin({ camera, slice, data }) {
    const gl = this.gl;
    const { eye, right, up, forward, zoom, width, height } = camera;
    const storeys = [data.bounds[2], Math.max(data.bounds[5] - data.bounds[2], 256)];
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    for (const use of this.programs) use({ eye, right, up, forward, zoom, pixels: [width, height], slice, storeys });
  }

  /** @param {Batch} batch @param {Look} look */
  draw(batch, { opacity = 1, pull = 0, width = 1, offset = [0, 0, 0], isFlat, isXRay, isPaved }) {
    const gl = this.gl;
    if (batch.count === 0) return;
    this.programs[Number(batch.isLines)]({
      opacity,
      pull,
      width,
      offset,
      shading: isFlat ? 0 : 1,
      paving: isPaved ? 1 : 0,
    });
    gl.depthFunc(isXRay ? gl.ALWAYS : gl.LEQUAL);
    gl.depthMask(opacity === 1 && !isXRay && !batch.isLines);
    gl.bindVertexArray(batch.array);
    if (batch.isLines) {
      gl.disable(gl.CULL_FACE);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, batch.count);
    } else {
      // Without their backs, the near walls of a room do not hide it.
      gl.enable(gl.CULL_FACE);
      gl.drawArrays(gl.TRIANGLES, 0, batch.count);
    }
  }
}
