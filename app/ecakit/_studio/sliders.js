// Sliders that hold joints and face shapes.
import { byId, make, matches } from "./dom.js";

// The first pattern that fits a name gives its group.
const JOINT_GROUPS = [
  ["Head and trunk", /^(?![lr]_)|eyeball/],
  ["Left arm", /^l_(sterno|shoulder|elbow|wrist)/],
  ["Right arm", /^r_(sterno|shoulder|elbow|wrist)/],
  ["Legs", /hip|knee|ankle|midtarsal/],
  ["Left hand", /^l_/],
  ["Right hand", /^r_/],
];
const FACE_GROUPS = [
  ["Brows and eyes", /^(brow|eye)/],
  ["Mouth and jaw", /^(mouth|jaw|tongue)/],
  ["Visemes", /^viseme/],
  ["Cheeks, nose and skin", /^/],
];
// What H-Anim's less plain names are called.
const PLAIN = { HumanoidRoot: "pelvis", vl5: "lower back", vt10: "middle back", vt6: "chest", vc4: "neck", skullbase: "head" };

// Milliseconds between readings of the pose.
const READING = 200;

export class Sliders {
  /** Gives the viewer's figure. Free sliders follow it, so that taking hold of one axis moves no other. */
  figure = () => undefined;
  #holds = new Map();
  #rows = [];
  #unsent = new Set();

  constructor(command, character) {
    Object.assign(this, { command, character });
    byId("filter").oninput = () => this.#filter();
    setInterval(() => byId("pose").hidden || this.refresh(), READING);
    byId("release").onclick = () => {
      this.#holds.delete(character());
      this.#changed();
    };
  }

  /** A server that has been restarted has forgotten the holds, so they are sent again. */
  show({ characters, joints, face }) {
    if (!this.#rows.length) {
      byId("sliders").append(...this.#groups("joints", joints, JOINT_GROUPS), ...this.#groups("face", face, FACE_GROUPS));
      byId("sliders").firstChild.open = true;
    }
    for (const { id } of characters) if (this.#holds.has(id)) this.#send(id);
    this.refresh();
  }

  refresh() {
    for (const { element, refresh } of this.#rows) if (element.parentElement.open || element.matches(".held")) refresh();
  }

  get #hold() {
    return this.#holds.get(this.character()) ?? { joints: {}, face: {} };
  }

  #groups(part, names, groups) {
    return groups.map((group) => {
      const own = names.filter((name) => groups.find(([, pattern]) => pattern.test(name)) === group);
      return make("details", {}, make("summary", {}, group[0]), ...own.map((name) => this.#row(part, name, group[0])));
    });
  }

  #row(part, name, group) {
    const joint = part === "joints";
    const range = joint ? { min: -180, max: 180, step: 1 } : { min: 0, max: 1, step: 0.01 };
    const set = (value) => {
      const hold = this.#hold;
      if (value === undefined) delete hold[part][name];
      else hold[part][name] = value;
      this.#holds.set(this.character(), hold);
      this.#changed();
    };
    const oninput = () => set(joint ? inputs.map((input) => input.valueAsNumber) : inputs[0].valueAsNumber);
    const axes = joint ? ["x", "y", "z"] : [""];
    const inputs = axes.map((axis) => make("input", { type: "range", ...range, ariaLabel: `${name} ${axis}`.trim(), oninput }));
    const numbers = axes.map(() => make("span.number"));
    const release = make("button", { ariaLabel: `Release ${name}`, title: "Release", onclick: () => set(undefined) }, "×");
    const title = make("span.title", {}, name, make("small", {}, PLAIN[name] ?? ""));
    const element = make(`div.slider.${part}`, {}, title, ...axes.map((axis, at) => make("label", {}, axis, inputs[at], numbers[at])), release);
    const refresh = () => {
      const held = this.#hold[part][name];
      element.classList.toggle("held", held !== undefined);
      const values = [held ?? (joint ? this.figure()?.anglesOf(name) : this.figure()?.weightOf(name))].flat();
      inputs.forEach((input, at) => {
        input.value = values[at] ?? 0;
        numbers[at].textContent = joint ? `${input.value}°` : input.valueAsNumber.toFixed(2);
      });
    };
    this.#rows.push({ element, refresh, words: [name, group, PLAIN[name] ?? ""] });
    return element;
  }

  #changed() {
    this.refresh();
    this.#send(this.character());
  }

  /** One command at a time, with the latest values, however fast a slider moves. */
  async #send(character) {
    this.#unsent.add(character);
    if (this.sending) return;
    this.sending = true;
    for (const each of this.#unsent) {
      this.#unsent.delete(each);
      await this.command({ do: "hold", character: each, ...this.#holds.get(each) });
    }
    this.sending = false;
  }

  #filter() {
    const search = byId("filter").value.trim();
    for (const { element, words } of this.#rows) element.hidden = !matches(search, words);
    for (const group of byId("sliders").children) {
      group.hidden = !group.querySelector(".slider:not([hidden])");
      group.open = Boolean(search || group.querySelector(".held"));
    }
  }
}
