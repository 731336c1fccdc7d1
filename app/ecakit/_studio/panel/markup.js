// The parts that all of the panel's buttons share.

import { make } from "../dom.js";

/** A button that a click leaves without the focus, so that the next key is a hotkey and presses nothing twice. */
export function control(properties, ...children) {
  const button = make("button", { type: "button", ...properties }, ...children);
  button.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement?.blur();
  });
  return button;
}

const PAD_NAMES = "A B X Y LB RB LT RT Back Start LS RS ↑ ↓ ← →".split(" ");

/** The badges of a button's key and gamepad button. */
export function badges({ hotkey, gamepad }) {
  const pad = gamepad !== undefined && (PAD_NAMES[gamepad] ?? String(gamepad));
  return make(
    "span",
    { className: "woz-keys" },
    pad ? make("kbd", { className: "woz-pad", title: `Gamepad ${pad}` }, pad) : "",
    hotkey ? make("kbd", { title: `Key ${hotkey}` }, hotkey) : "",
  );
}
