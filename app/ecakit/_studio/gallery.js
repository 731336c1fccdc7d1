// The gestures as cards, to search, play and add to the script.
import { byId, make, matches } from "./dom.js";
import { gestureElement } from "./editor.js";

export class Gallery {
  #cards = [];

  constructor(perform, insert) {
    Object.assign(this, { perform, insert });
    byId("search").oninput = byId("category").onchange = () => this.#filter();
  }

  async show(gestures) {
    // The built-in gestures' pictures are cells of one image. A user's own have none.
    const sheet = await (await fetch("/studio/gestures.json")).json();
    this.#cards = gestures.map((gesture) => [gesture, this.#card(gesture, sheet)]);
    byId("cards").replaceChildren(...this.#cards.map(([, card]) => card));
    const categories = [...new Set(gestures.map(({ category }) => category))].filter(Boolean);
    byId("category").replaceChildren(new Option("All kinds", ""), ...categories.map((name) => new Option(name)));
    this.#filter();
  }

  #card({ name, meaning }, { columns, names }) {
    const picture = make("span.picture");
    const [cell, rows] = [names.indexOf(name), Math.ceil(names.length / columns)];
    if (cell >= 0) {
      picture.classList.add("drawn");
      picture.style.backgroundSize = `${100 * columns}% ${100 * rows}%`;
      picture.style.backgroundPosition = `${(100 * (cell % columns)) / (columns - 1)}% ${(100 * Math.floor(cell / columns)) / (rows - 1)}%`;
    }
    const onclick = () => this.perform(`<bml>${gestureElement(name, name.replace(/\W/g, "_"))}</bml>`);
    const play = make("button.try", { ariaLabel: `Play ${name}`, title: meaning, onclick }, picture, make("span.label", {}, name));
    const add = make("button.add", { ariaLabel: `Add ${name} to the script`, title: "Add to the script", onclick: () => this.insert(name) }, "+");
    play.onpointerenter = play.onfocus = () => byId("meaning").replaceChildren(make("b", {}, name), ` ${meaning}`);
    return make("li", {}, play, add);
  }

  #filter() {
    const [search, kind] = [byId("search").value, byId("category").value];
    for (const [{ name, meaning, category, aliases, left, right }, card] of this.#cards) {
      card.hidden = Boolean(kind && kind !== category) || !matches(search, [name, meaning, ...aliases, ...left, ...right]);
    }
    const count = this.#cards.filter(([, card]) => !card.hidden).length;
    const found = `${count} gesture${count === 1 ? "" : "s"}. Click one to play it, or + to add it to the script.`;
    byId("meaning").textContent = count ? found : "No gesture matches. Try another word.";
  }
}
