// The fields for free text and for notes.

import { make } from "../dom.js";
import { badges, control } from "./markup.js";

const HISTORY = "ecakit.panel.history";
const KEPT = 200;

/** `send(button)` resolves with whether it was taken. What was not taken goes back in its field. */
export function speechField(fixed, send) {
  const input = field("Type something to say", "Free text");
  const history = stored();
  let [place, draft] = [history.length, ""];

  function say(mode) {
    submit(input, (text) => {
      if (history.at(-1) !== text) store(history, text);
      [place, draft] = [history.length, ""];
      return send({ label: "Free text", text, mode, typed: true });
    });
  }
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") return event.repeat ? undefined : say(event.shiftKey ? "cut" : "queue");
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (place === history.length) draft = input.value;
    place = Math.max(0, Math.min(history.length, place + step));
    input.value = history[place] ?? draft;
  };
  const element = make(
    "div",
    { className: "woz-row" },
    make("span", { className: "woz-field" }, input, badges(fixed)),
    control({ className: "primary", title: "Say it after what is playing (Enter)", onclick: () => say("queue") }, "Say"),
    control({ title: "Stop what is playing and say it now (Shift+Enter)", onclick: () => say("cut") }, "Cut in"),
  );
  return { element, input };
}

export function noteField(send, ...more) {
  const input = field("Note for the log", "Note");
  const add = () => submit(input, (note) => send({ label: "Note", command: "note", note }));
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    add();
    input.blur();
  };
  return make("div", { className: "woz-row" }, make("span", { className: "woz-field" }, input), control({ onclick: add }, "Add note"), ...more);
}

function field(placeholder, name) {
  return make("input", { type: "text", placeholder, autocomplete: "off", dir: "auto", ariaLabel: name });
}

/** Enter in an empty field leaves it, which gives the hotkeys back. */
async function submit(input, send) {
  const text = input.value.trim();
  input.value = "";
  if (!text) input.blur();
  else if (!(await send(text))) input.value = `${text} ${input.value}`.trim();
}

// The history outlives a reload but not the tab, so the next wizard does not read what was said to this participant.
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(HISTORY)) ?? [];
  } catch {
    return [];
  }
}

function store(history, text) {
  history.push(text);
  try {
    sessionStorage.setItem(HISTORY, JSON.stringify(history.slice(-KEPT)));
  } catch {
    // A browser that stores nothing still has the history of this page.
  }
}
