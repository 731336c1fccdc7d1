// The predicted behaviors in lanes, with the words as they are spoken and a playhead.
import { make } from "./dom.js";

// Pixels a second: at least enough to read the words, and no more than suits a single gesture.
const [LEAST_SCALE, MOST_SCALE] = [120, 260];
// Pixels: the lanes' names, and the space after the end.
const [NAMES, MARGIN] = [76, 24];
// Seconds. Blocks that ended longer ago are dropped from a long conversation.
const HISTORY = 60;
const MOST_TICKS = 600;
// The first pattern that fits a behavior's type gives its lane.
const LANES = [["speech", /speech/], ["gesture", /gesture|pointing|coverbal/], ["head", /head/], ["face", /face/i], ["gaze", /gaze/], ["body", /^/]];

export class Timeline {
  /** Gives the time on the server's clock. Until there is a viewer to ask, it is that of the last sync point. */
  now = () => this.#heard;
  #heard = 0;
  #blocks = new Map();
  #span = null;
  #stale = true;
  #playhead = make("div.playhead");

  constructor(element, clock, connection) {
    Object.assign(this, { element, clock });
    const on = (kind, change) =>
      connection.on(kind, (message) => {
        change(message, ...(message?.id?.split(":") ?? []));
        this.#stale = true;
      });
    on("predictionFeedback", (message) => this.#predict(message));
    on("wordProgress", ({ text, globalTime }, block, behavior) => this.#blocks.get(block)?.words.push({ behavior, text, time: globalTime }));
    on("blockProgress", ({ globalTime }, block, sync) => {
      if (sync === "end" && this.#blocks.has(block)) this.#blocks.get(block).ended = globalTime;
    });
    on("blockStatus", ({ globalTime, status }, block) => {
      if (this.#blocks.has(block)) this.#blocks.get(block).paused = status === "PAUSED" ? globalTime : undefined;
    });
    connection.on("syncPointProgress", ({ globalTime }) => (this.#heard = globalTime));
    on("close", () => this.#blocks.clear());
    new ResizeObserver(() => (this.#stale = true)).observe(element);
    const tick = () => {
      if (this.#stale) this.#draw();
      if (this.#span) this.#move(this.now());
      requestAnimationFrame(tick);
    };
    tick();
  }

  #predict({ id, globalStart, globalEnd, behaviors }) {
    const blocks = [...this.#blocks.values()];
    const over = blocks.every(({ ended }) => ended !== undefined);
    for (const block of blocks) if (over || block.ended < globalStart - HISTORY) this.#blocks.delete(block.id);
    const known = this.#blocks.get(id);
    const { words = [], paused } = known?.ended === undefined ? { ...known } : {};
    this.#blocks.set(id, { id, start: globalStart, end: globalEnd, behaviors, words, paused });
  }

  #draw() {
    this.#stale = false;
    const blocks = [...this.#blocks.values()];
    if (!blocks.length) {
      [this.#span, this.clock.textContent] = [null, ""];
      return this.element.replaceChildren(make("p.empty", {}, "Press Play to see how speech, gesture and face line up in time."));
    }
    const [start, end] = [Math.min(...blocks.map((block) => block.start)), Math.max(...blocks.map((block) => block.end))];
    const scale = Math.min(Math.max((this.element.clientWidth - NAMES - MARGIN) / (end - start || 1), LEAST_SCALE), MOST_SCALE);
    const stop = Math.max(...blocks.map((block) => block.ended ?? block.paused ?? Infinity));
    this.#span = { start, end, scale, stop };
    const ticks = Array.from({ length: Math.min(Math.floor(end - start) + 1, MOST_TICKS) }, (_, second) =>
      this.#placed(make("span.tick", {}, `${second} s`), start, start + second),
    );
    const sheet = make("div.lanes", {}, make("div.lane.ruler", {}, make("b"), make("div", {}, ...ticks)), ...this.#lanes(blocks), this.#playhead);
    sheet.style.width = `${NAMES + (end - start) * scale + MARGIN}px`;
    this.element.replaceChildren(sheet);
  }

  /** Behaviors that overlap get rows of their own. */
  #lanes(blocks) {
    const bars = blocks.flatMap((block) => block.behaviors.map((behavior) => this.#bar(block, behavior)));
    bars.sort((one, other) => one.from - other.from);
    return LANES.flatMap((lane) => {
      const rows = [];
      for (const bar of bars.filter(({ type }) => LANES.find(([, pattern]) => pattern.test(type)) === lane)) {
        const free = rows.find((row) => row.at(-1).to <= bar.from + 1e-3);
        free ? free.push(bar) : rows.push([bar]);
      }
      return rows.map((row, index) =>
        make(`div.lane.${lane[0]}`, {}, make("b", {}, index ? "" : lane[0]), make("div", {}, ...row.map(({ element }) => element))),
      );
    });
  }

  #bar(block, { id, type, syncs }) {
    const points = Object.entries(syncs).map(([name, time]) => [name, block.start + time]);
    const at = Object.fromEntries(points);
    const [from, to] = [at.start ?? block.start, at.end ?? block.end];
    const title = [`${block.id}:${id} (${type})`, ...points.map(([name, time]) => `${name} ${(time - this.#span.start).toFixed(2)} s`)].join("\n");
    const element = this.#placed(make("div.behavior", { title }), this.#span.start, from, to);
    const [peak, relax] = [at.strokeStart ?? at.attackPeak ?? at.ready, at.strokeEnd ?? at.relax];
    if (type !== "speech" && peak < relax) element.append(this.#placed(make("i.phase"), from, peak, relax));
    const marks = points.filter(([name]) => (type === "speech" ? !["start", "end"].includes(name) : name === "stroke"));
    for (const [, time] of marks) element.append(this.#placed(make("i.mark"), from, time));
    const words = block.words.filter(({ behavior }) => behavior === id);
    words.forEach(({ text, time }, index) => element.append(this.#placed(make("span.word", { title: text }, text), from, time, words[index + 1]?.time ?? to)));
    if (!words.length) element.append(make("span", {}, id));
    if (block.ended < to - 0.05) element.append(this.#placed(make("i.cut"), from, Math.max(block.ended, from), to));
    return { element, type, from, to };
  }

  #placed(element, origin, from, to) {
    element.style.left = `${(from - origin) * this.#span.scale}px`;
    if (to !== undefined) element.style.width = `${(to - from) * this.#span.scale}px`;
    return element;
  }

  #move(now) {
    const { start, end, scale, stop } = this.#span;
    const time = Math.max(Math.min(now, end, stop) - start, 0);
    const reading = `${time.toFixed(1)} / ${(end - start).toFixed(1)} s`;
    if (this.clock.textContent !== reading) this.clock.textContent = reading;
    const x = NAMES + time * scale;
    this.#playhead.style.translate = `${x}px`;
    const { scrollLeft, clientWidth } = this.element;
    const unseen = x < scrollLeft + NAMES || x > scrollLeft + clientWidth - MARGIN;
    if (unseen && now < Math.min(end, stop)) this.element.scrollLeft = x - NAMES - MARGIN;
  }
}
