// Turns presses into commands, and follows each to its end.

import { queued, withFreshIds } from "./blocks.js";
import { STATES } from "./defaults.js";

// Milliseconds without an answer after which the wizard is told. An answer normally takes a few.
const PATIENCE = 2000;
// The longest name that a command may carry.
const LABEL_LENGTH = 200;
// Presses that stay in the list. The log has them all.
const KEPT = 100;
const OPEN = ["sending", "queued", "playing"];

export const isOpen = (press) => OPEN.includes(press.status);
export const labelOf = (button) => [...button.label].slice(0, LABEL_LENGTH).join("");

/**
 * A press is `{button, time, character, status, problem}`. Its status goes from sending through queued and playing
 * to done or stopped, or else to failed, unsent or unknown. Events: "change", and "problem" with a `detail`.
 */
export class Presses extends EventTarget {
  list = [];
  connected = true;
  #connection;
  #uses = new Map();
  // Feedback may overtake the reply that names its block.
  #early = [];

  constructor(connection) {
    super();
    this.#connection = connection;
    connection.on("open", () => this.#connect(true));
    connection.on("close", () => this.#connect(false));
    for (const kind of ["blockProgress", "warningFeedback"]) {
      connection.on(kind, (message) => {
        if (this.list.some((press) => press.status === "sending")) this.#early.push(message);
        this.list.filter(isOpen).forEach((press) => this.#follow(press, message));
        this.#changed();
      });
    }
  }

  /** Resolves with whether the server took it. Nothing is kept for later: speech that comes late spoils a study. */
  async send(button, character) {
    const press = { button, character, time: new Date(), status: "sending", blocks: new Map() };
    this.list = [...this.list.filter((each, index) => isOpen(each) || index > this.list.length - KEPT), press];
    if (!this.connected) return this.#fail(press, "unsent", "was not sent, as there is no connection. Press it again when there is.");
    this.#changed();
    const slow = setTimeout(() => this.#tell(`“${button.label}” has no answer yet. It may still play; Stop prevents that.`), PATIENCE);
    const answers = await Promise.all(
      this.#commands(button, character).map((command) => this.#connection.send({ ...command, label: labelOf(button) })),
    );
    clearTimeout(slow);
    const error = answers.find((answer) => answer.kind === "error");
    if (error && !this.connected) return this.#fail(press, "unknown", "may not have arrived: the connection broke.");
    if (error) return this.#fail(press, "failed", `failed: ${error.message}`);
    press.blocks = new Map((answers.at(-1).blocks ?? []).map((id) => [id, "queued"]));
    press.status = press.blocks.size ? "queued" : "done";
    this.#early.forEach((message) => this.#follow(press, message));
    this.#changed();
    return true;
  }

  /** Takes one press out of the queue, or ends it. */
  async cancel(press) {
    const label = labelOf({ label: `Cancel ${press.button.label}` });
    for (const block of [...press.blocks.keys()].reverse()) {
      const answer = await this.#connection.send({ do: "interrupt", block, label });
      if (answer.kind === "error") this.#tell(`“${press.button.label}” could not be canceled: ${answer.message}`);
    }
  }

  #commands({ label, text, script, command, mode, note, character: own }, character) {
    if (command === "stop") return [{ do: "interrupt", character: own }];
    if (command === "note") return [{ do: "note", text: note ?? label }];
    if (STATES.includes(command)) return [{ do: "state", state: command, character }];
    if (command) return [{ do: command }];
    const submit = { do: "submit", character };
    // What a wizard types is to be said, even if it looks like a tag.
    if (text) Object.assign(submit, { script: text, interpreter: text.includes("<") ? "text" : undefined });
    else submit.script = withFreshIds(mode === "queue" ? queued(script) : script, this.#uses);
    return mode === "cut" ? [{ do: "interrupt", character }, submit] : [submit];
  }

  #follow(press, message) {
    const [block, sync] = message.id.split(":");
    if (!press.blocks.has(block)) return;
    if (message.kind === "warningFeedback") {
      press.problem = message.message;
      return this.#tell(`“${press.button.label}”: ${message.message}`);
    }
    if (sync === "start") press.blocks.set(block, "playing");
    if (sync === "end") press.blocks.set(block, (message.status ?? "DONE") === "DONE" ? "done" : "stopped");
    const statuses = [...press.blocks.values()];
    press.status = ["playing", "queued", "stopped", "done"].find((status) => statuses.includes(status));
  }

  #connect(connected) {
    this.connected = connected;
    // Their ends will pass unheard.
    if (!connected) this.list.filter(isOpen).forEach((press) => (press.status = "unknown"));
    this.#changed();
  }

  #fail(press, status, cause) {
    Object.assign(press, { status, problem: `It ${cause}` });
    this.#tell(`“${press.button.label}” ${cause}`);
    this.#changed();
    return false;
  }

  #tell(detail) {
    this.dispatchEvent(new CustomEvent("problem", { detail }));
  }

  #changed() {
    if (!this.list.some((press) => press.status === "sending")) this.#early = [];
    this.dispatchEvent(new Event("change"));
  }
}
