// Hotkeys, by the names that ecakit._panel.controls gives them.

const RENAMED = { " ": "Space", Escape: "Esc" };
const NOT_FOR_TYPING = ["checkbox", "radio", "range", "button"];

/** The names that a key may have on a panel, the likeliest first. */
function namesOf(event) {
  const { key = "", code = "" } = event;
  const chord = (name, shift = event.shiftKey) =>
    [event.ctrlKey && "Ctrl", event.altKey && "Alt", shift && "Shift", event.metaKey && "Meta", name].filter(Boolean).join("+");
  const isSign = key.length === 1 && key !== " " && key.toUpperCase() === key.toLowerCase();
  const upper = key.length === 1 && key.toUpperCase().length === 1 ? key.toUpperCase() : key;
  const name = RENAMED[key] ?? upper.replace(/^Arrow/, "");
  const names = [chord(name)];
  if (/^Numpad\d$/.test(code)) names.unshift(chord(`Num${code.at(-1)}`));
  // Shift+1 types "!", a French keyboard's 1 types "&", and a Russian one's Q types "й".
  if (/^Digit\d$/.test(code) || (/^Key.$/.test(code) && !/^[ -~]$/.test(key))) names.push(chord(code.at(-1)));
  // "?" is "?", whatever it takes to type it.
  if (isSign) names.push(event.getModifierState?.("AltGraph") ? name : chord(name, false));
  return names;
}

function isTyping(target) {
  if (target instanceof HTMLInputElement) return !NOT_FOR_TYPING.includes(target.type);
  return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement || target.isContentEditable;
}

/** Calls `press(button)` and `release(button)` while `isShown()`. Only Esc works in a text field. */
export function watchKeyboard(buttons, { press, release, isShown }) {
  const byKey = new Map(buttons.filter((button) => button.hotkey).map((button) => [button.hotkey, button]));
  const held = new Map();

  addEventListener("keydown", (event) => {
    if (event.isComposing || !isShown()) return;
    const isStop = event.key === "Escape";
    if (!isStop && isTyping(event.target)) return;
    if (event.key === "Enter" && event.target.matches?.("button, a")) return;
    const button = isStop ? byKey.get("Esc") : namesOf(event).map((name) => byKey.get(name)).find(Boolean);
    if (!button) return;
    event.preventDefault();
    // The page has keys of its own, and one press must be one entry in the log.
    event.stopPropagation();
    if (event.repeat) return;
    held.set(event.code, button);
    press(button);
  }, { capture: true });

  addEventListener("keyup", (event) => {
    if (!held.has(event.code)) return;
    event.preventDefault();
    release(held.get(event.code));
    held.delete(event.code);
  }, { capture: true });

  // A window that has lost the focus never hears the key come up.
  addEventListener("blur", () => {
    held.forEach((button) => release(button));
    held.clear();
  });
}
