// The replay's controls, and the panel about the chosen agent.

import { cssColour, originText, pointText, spoken } from "./data.js";
import { byId, facts, press, typed } from "./dom.js";
import { durationOf, frameAt, momentAt } from "./replay.js";
import { clamp, mix } from "./vector.js";

export class Timeline {
  scrub = typed("scrub", HTMLInputElement);
  cast = typed("cast", HTMLSelectElement);
  /** The member whose links are painted along the bar. */
  painted = -1;

  /** @param {import("./state.js").State} state @param {import("./data.js").Recording} recording */
  constructor(state, recording) {
    this.state = state;
    this.recording = recording;
    this.duration = durationOf(recording);
    this.scrub.max = String(this.duration);
    byId("timeline").hidden = byId("agent").hidden = false;
    const speed = typed("speed", HTMLSelectElement);
    this.cast.append(...recording.cast.map(({ name }) => new Option(name)));
    this.cast.addEventListener("change", () => state.set({ member: this.cast.selectedIndex }));
    speed.addEventListener("change", () => state.set({ speed: Number(speed.value) }));
    this.scrub.addEventListener("input", () => state.set({ seconds: this.scrub.valueAsNumber, plays: false }));
    byId("play").addEventListener("click", () => this.togglePlay());
    byId("follow").addEventListener("click", () => this.toggleFollow());
  }

  togglePlay() {
    const { plays, seconds } = this.state;
    this.state.set({ plays: !plays, seconds: !plays && seconds >= this.duration ? 0 : seconds });
  }

  toggleFollow() {
    const { state } = this;
    state.set({ follows: !state.follows });
    if (state.follows) state.camera.glideTo({ target: this.pose()?.origin ?? state.camera.target, range: 1000 });
  }

  /** @param {number} count */
  stepFrames(count) {
    const { frames } = this.recording;
    const index = clamp(frameAt(this.recording, this.state.seconds) + count, 0, frames.length - 1);
    this.state.set({ seconds: frames[index].seconds, plays: false });
  }

  pose() {
    return momentAt(this.recording, this.state.seconds).poses.find(({ member }) => member === this.state.member);
  }

  /** @param {number} seconds */
  advance(seconds) {
    const { state } = this;
    if (state.plays) {
      state.seconds = Math.min(state.seconds + seconds * state.speed, this.duration);
      state.plays = state.seconds < this.duration;
      state.redraw();
    }
    const origin = state.follows && !state.camera.glide && this.pose()?.origin;
    if (origin && origin.some((axis, index) => Math.abs(axis - state.camera.target[index]) > 0.5)) {
      state.camera.target = mix(state.camera.target, origin, 1 - Math.exp(-seconds * 8 * Math.max(state.speed, 1)));
      state.redraw();
    }
  }

  show() {
    const { seconds, plays, follows, member } = this.state;
    this.scrub.valueAsNumber = seconds;
    this.cast.selectedIndex = member;
    byId("clock").textContent = `${seconds.toFixed(2)} / ${this.duration.toFixed(2)} s`;
    const [play, word] = [byId("play"), plays ? "Pause" : "Play"];
    if (play.textContent !== word) play.textContent = word;
    press(byId("follow"), follows);
    const pose = this.pose();
    byId("agent-facts").replaceChildren(...facts(pose ? this.factsOf(pose) : { Status: "not in the level" }));
    if (this.painted !== member) this.paintSpells();
  }

  /** @param {import("./data.js").Pose} pose */
  factsOf(pose) {
    const { data } = this.state;
    const { styles } = this.recording;
    const named = (/** @type {string} */ name) =>
      pose.figures.filter(([style]) => styles[style].name === name).map((figure) => figure[2]);
    const heading = (/** @type {string} */ name) =>
      named(name)
        .map(([x, y, , toX, toY]) => `${Math.round((Math.atan2(toY - y, toX - x) * 180) / Math.PI)}°`)
        .at(0) ?? "none";
    const [chosen, refused] = [named("chosen shot").length, named("tested shots").length];
    const isArmed = styles.some(({ name }) => name.includes("shot"));
    return {
      Command: pose.command,
      Status: pose.health > 0 ? spoken(pose.status) : "dead",
      "Script state": pose.state,
      Link: pose.command && spoken(pose.link ?? "none"),
      "Move goal":
        pose.command &&
        (named("move goal")
          .map((point) => originText(data, point))
          .at(0) ??
          "none"),
      Detour: pose.command && (named("detour").length > 0 ? "yes" : "no"),
      "Wished heading": heading("wished heading"),
      "Actual heading": heading("actual heading"),
      Shots: isArmed ? `${chosen + refused} tested, ${chosen} chosen` : null,
      Position: pointText(data, pose.origin),
      Speed: String(+(pose.speed / data.space.scale).toFixed(2)),
      Health: String(pose.health),
    };
  }

  /** Colours the bar by the kind of link that the agent is on at each time. */
  paintSpells() {
    const { data, member } = this.state;
    const canvas = typed("spells", HTMLCanvasElement);
    const pen = canvas.getContext("2d");
    this.painted = member;
    for (let x = 0; pen && x < canvas.width; x++) {
      const { poses } = this.recording.frames[frameAt(this.recording, (x / canvas.width) * this.duration)];
      const link = poses.find((pose) => pose.member === member)?.link;
      pen.fillStyle = cssColour(data.kinds.find(({ name }) => name === link)?.colour ?? 0x28324a);
      pen.fillRect(x, 0, 1, 1);
    }
  }
}
