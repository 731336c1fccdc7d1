// A stage in an element: `load` its GLB, then `feed` it binary COL. The page must also link viewer.css.
// Each event of COL bubbles from the element as a CustomEvent such as "ecakit:emit", with `detail.data` as text.
import { ColReader, numbers } from "./col.js";
import { Follower } from "./follow.js";
import { Model } from "./model.js";
import { Playback } from "./playback.js";
import { Screen } from "./screen.js";
import { floorShadows } from "./shadows.js";
import { Speaker } from "./speaker.js";

// Milliseconds that a browser gets to start the sound by itself, before the user is asked to.
const AUTOPLAY_WAIT = 400;

export class Viewer {
  speaker = new Speaker();
  model = null;
  #reader = new ColReader();
  #shadows = null;
  #follower = null;
  #header = "";
  #cast = [];
  // The last frame of each character and pose of each object, for a model that loads later.
  #frames = new Map();
  #objects = new Map();

  /** A `transparent` one has no backdrop or floor. One that is `unseen` draws nothing and does not pace the frames. */
  constructor(element, { transparent = false, unseen = false } = {}) {
    Object.assign(this, { element, transparent });
    element.classList.add("viewer", transparent ? "viewer-clear" : "viewer-backdrop");
    this.playback = new Playback(this.speaker, (frame) => this.#show(frame), !unseen);
    this.#offerSound();
    if (unseen) return;
    this.screen = new Screen(element);
    this.screen.renderer.setAnimationLoop(() => this.screen.ready && this.draw());
  }

  async load(glb) {
    const model = await Model.load(glb);
    this.model?.dispose();
    this.model = model;
    if (this.screen) Object.assign(this.screen, { crowded: model.figures.length + model.objects.size > 1 }).fit();
    this.#shadows = this.transparent ? null : floorShadows(model.figures, model.objects);
    this.#follower = new Follower(model.figures, model.objects, model.scene.userData.follows);
    if (this.#shadows) model.scene.add(this.#shadows.group);
    for (const { node } of model.figures) node.visible = false; // Until its first frame, it would stand in a T.
    for (const frame of this.#frames.values()) this.#show({ ...frame, objects: [...this.#objects.values()], events: [] });
  }

  /** Forget the stream so far, as when its connection is lost. The last pose stays. */
  reset() {
    this.#reader = new ColReader();
    this.playback.reset();
    this.#objects.clear();
  }

  /** Take the stream's next bytes. `onRecord` is given each record once it has taken effect. */
  feed(bytes, onRecord) {
    for (const record of this.#reader.feed(bytes)) {
      if (record.kind === "frame") this.playback.push(record);
      else if (record.kind === "sound") this.speaker.learn(record);
      else if (record.kind === "header") this.#begin(record.xml);
      onRecord?.(record);
    }
  }

  draw() {
    this.playback.advance();
    if (!this.model) return;
    this.#shadows?.update();
    this.screen?.draw(this.model.scene);
  }

  readBack() {
    return { ...this.model.readBack(), sound: this.speaker.positions };
  }

  #show(frame) {
    this.#frames.set(frame.character, frame);
    for (const pose of frame.objects) this.#objects.set(pose.id, { looks: this.#objects.get(pose.id)?.looks, ...pose });
    this.model?.show(frame);
    const figure = this.model?.figures[frame.character];
    if (figure) figure.node.visible = true;
    if (figure && figure === this.model.figures.at(-1)) this.screen?.follow(this.#follower, frame.time);
    for (const { name, data } of frame.events) {
      const detail = { data, time: frame.time, character: this.#cast[frame.character] };
      this.element.dispatchEvent(new CustomEvent(`ecakit:${name}`, { detail, bubbles: true }));
    }
  }

  /** The same stage again keeps the view that the user has chosen. */
  #begin(xml) {
    if (xml === this.#header) return;
    this.#header = xml;
    this.#frames.clear();
    const header = new DOMParser().parseFromString(xml, "text/xml");
    this.#cast = [...header.querySelectorAll("character")].map((character) => character.getAttribute("id"));
    const camera = header.querySelector("camera");
    if (!camera) return;
    const [position, lookAt, [fov]] = ["position", "lookAt", "fov"].map((name) => numbers(camera.getAttribute(name)));
    this.screen?.goHome({ position, lookAt, fov });
  }

  #offerSound() {
    const button = document.createElement("button");
    Object.assign(button, { className: "viewer-sound", textContent: "Click to enable sound", hidden: true });
    this.element.append(button);
    const update = () => (button.hidden = !this.speaker.blocked || this.speaker.muted);
    this.speaker.context.addEventListener("statechange", update);
    setTimeout(update, AUTOPLAY_WAIT);
    for (const kind of ["click", "keydown"]) addEventListener(kind, () => this.speaker.context.resume(), true);
  }
}
