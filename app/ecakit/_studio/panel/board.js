// The grouped buttons, and the list of what has been pressed.

import { make } from "../dom.js";
import { badges, control } from "./markup.js";
import { isOpen } from "./presses.js";
import { holdable } from "./voice.js";

const MODES = { cut: "cuts in", merge: "at once" };
const STATUSES = {
  sending: "Sending", queued: "Queued", playing: "Playing", done: "Done",
  stopped: "Stopped", failed: "Failed", unsent: "Not sent", unknown: "Unknown",
};

/** What a button says under its label. */
function gist({ text, script, command }) {
  if (command) return { note: "Marks the log", microphone: "Hold to talk" }[command] ?? `Command: ${command}`;
  const words = text ?? script.replace(/<!--[^]*?-->|<description[^]*?<\/description>|<[^>]*>/g, "").replace(/\s+/g, " ").trim();
  return words || [...script.matchAll(/lexeme\s*=\s*["']([^"']+)/gi)].map((found) => found[1].toLowerCase()).join(", ");
}

export function board(buttons, presses, { press, release }) {
  const tiles = new Map(buttons.map((button) => [button, tile(button, press, release)]));
  const groups = new Map(buttons.map((button) => [button.group, make("div", { className: "woz-grid" })]));
  tiles.forEach(({ element }, button) => groups.get(button.group).append(element));

  presses.addEventListener("change", () => {
    const waiting = presses.list.filter((each) => each.status === "queued");
    for (const [button, { element, state }] of tiles) {
      const own = presses.list.filter((each) => each.button === button);
      const status = ["playing", "queued"].find((name) => own.some((each) => each.status === name)) ?? own.at(-1)?.status;
      const place = waiting.findIndex((each) => each.button === button) + 1;
      element.dataset.status = status ?? "";
      state.textContent = status === "queued" ? `Queued ${place}` : (STATUSES[status] ?? "");
    }
  });
  return [...groups].map(([name, grid]) => make("section", { className: "woz-group" }, name ? make("h3", {}, name) : "", grid));
}

function tile(button, press, release) {
  const state = make("span", { className: "woz-state" });
  const about = gist(button);
  const tags = [button.character, !button.command && MODES[button.mode]].filter(Boolean).join(" · ");
  const element = control(
    { className: "woz-button", title: [button.label, about].filter(Boolean).join("\n") },
    make("span", { className: "woz-head" }, make("strong", { dir: "auto" }, button.label), badges({ hotkey: button.hotkey })),
    make("span", { className: "woz-gist", dir: "auto" }, about),
    make("span", { className: "woz-foot" }, state, make("span", {}, tags), badges({ gamepad: button.gamepad })),
  );
  if (button.color) element.style.setProperty("--tint", button.color);
  if (button.command === "microphone") holdable(element, () => press(button), () => release(button));
  else element.onclick = () => press(button);
  return { element, state };
}

/** Newest first. `reuse(text)` puts free text back in its field. */
export function activity(presses, reuse) {
  const element = make("ol", { className: "woz-activity", ariaLabel: "Presses" });
  const rows = new Map();
  presses.addEventListener("change", () => {
    for (const [press, row] of rows) {
      if (!presses.list.includes(press) && rows.delete(press)) row.element.remove();
    }
    for (const press of presses.list) {
      if (!rows.has(press)) {
        rows.set(press, entry(press, presses, reuse));
        element.prepend(rows.get(press).element);
        element.scrollTop = 0;
      }
      rows.get(press).update();
    }
  });
  return element;
}

function entry(press, presses, reuse) {
  const { button } = press;
  const what = button.typed
    ? control({ className: "woz-what woz-quiet", title: "Edit and say again", onclick: () => reuse(button.text) }, `“${button.text}”`)
    : make("span", { className: "woz-what" }, button.note ? `Note: ${button.note}` : button.label);
  const state = make("span", { className: "woz-state" });
  const cancel = control({ className: "woz-quiet woz-cancel", title: "Cancel this one", ariaLabel: `Cancel ${button.label}` }, "✕");
  cancel.onclick = () => presses.cancel(press);
  const element = make("li", {}, make("time", {}, press.time.toTimeString().slice(0, 8)), what, state, cancel);
  function update() {
    element.dataset.status = press.status;
    element.title = press.problem ?? "";
    state.textContent = STATUSES[press.status] + (press.problem && press.blocks.size ? " ⚠" : "");
    cancel.disabled = !isOpen(press) || !press.blocks.size;
  }
  return { element, update };
}
