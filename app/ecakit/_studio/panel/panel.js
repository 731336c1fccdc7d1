// The Wizard-of-Oz panel: a researcher speaks and moves for the character while a participant waits.

import { address } from "../connection.js";
import { make } from "../dom.js";
import { activity, board } from "./board.js";
import { STARTERS, STATES, fixedControls } from "./defaults.js";
import { watchGamepads } from "./gamepad.js";
import { watchKeyboard } from "./keyboard.js";
import { logLink } from "./log.js";
import { badges, control } from "./markup.js";
import { Presses } from "./presses.js";
import { noteField, speechField } from "./typing.js";
import { voiceControls } from "./voice.js";

export async function mountPanel(element, connection) {
  if (!document.querySelector('link[href*="panel.css"]')) {
    document.head.append(make("link", { rel: "stylesheet", href: address(new URL("panel.css", import.meta.url)) }));
  }
  const presses = new Presses(connection);
  const [panel, stage] = await load(element, connection);
  const root = build(panel, stage.characters.map(({ id }) => id), connection, presses);
  element.replaceChildren(root);

  // A server that was started again may have other buttons. They never change under the wizard's fingers.
  connection.on("open", async () => {
    const now = await connection.get("/api/panel").catch(() => panel);
    if (JSON.stringify(now) !== JSON.stringify(panel)) {
      presses.dispatchEvent(new CustomEvent("problem", { detail: "The server has another panel now. Reload this page to get it." }));
    }
  });
}

async function load(element, connection) {
  for (;;) {
    try {
      return await Promise.all([connection.get("/api/panel"), connection.get("/api/stage")]);
    } catch (error) {
      await new Promise((again) => {
        const retry = control({ onclick: again }, "Try again");
        element.replaceChildren(make("p", { className: "woz-hint", role: "alert" }, `The panel could not be loaded (${error.message}). `, retry));
        connection.on("open", again);
      });
    }
  }
}

function build(panel, characters, connection, presses) {
  const buttons = panel.buttons.length ? panel.buttons : STARTERS;
  const fixed = fixedControls(buttons);
  const root = make("div", { className: "woz" });
  const problem = problemLine();
  const states = new Map();
  let chosen = characters[0];

  const characterOf = (button) => button.character ?? chosen;
  const voice = voiceControls(connection, fixed.microphone, { characterOf, isConnected: () => presses.connected, tell: problem.tell });
  const speech = speechField(fixed.typing, press);

  async function press(button) {
    problem.clear();
    if (button.command === "type") return speech.input.focus();
    if (button.command === "microphone") return voice.hold(button);
    // An open microphone would start the character again at once.
    if (button.command === "stop") voice.stop();
    const character = characterOf(button);
    const taken = await presses.send(button, character);
    if (taken && STATES.includes(button.command)) {
      states.set(character, button.command);
      stateChoice.show(states.get(chosen));
    }
    return taken;
  }
  const release = (button) => button.command === "microphone" && voice.release();

  const stateChoice = choice("State", STATES, (command) => press({ label: capitalized(command), command }), capitalized);
  const characterChoice = choice("Character", characters, (id) => {
    if (id !== chosen) voice.stop();
    chosen = id;
    characterChoice.show(id);
    stateChoice.show(states.get(id));
  });
  characterChoice.show(chosen);
  characterChoice.element.hidden = characters.length < 2;

  const offline = make("p", { className: "woz-offline", role: "alert" }, "No connection. Presses are not sent, now or later.");
  const showConnection = () => (offline.hidden = presses.connected);
  showConnection();
  presses.addEventListener("change", showConnection);
  presses.addEventListener("problem", ({ detail }) => problem.tell(detail));

  const stop = control({ className: "woz-stop", title: "Stop everything and empty the queue" }, "Stop", badges(fixed.stop));
  stop.onclick = () => press(fixed.stop);
  const reuse = (text) => Object.assign(speech.input, { value: text }).focus();
  root.append(
    make("div", { className: "woz-bar" }, stop, make("div", { className: "woz-choices" }, characterChoice.element, stateChoice.element)),
    make("div", { className: "woz-board" }, buttons === STARTERS ? startersHint() : "", ...board(buttons, presses, { press, release })),
    make(
      "div",
      { className: "woz-desk" },
      // Over the list of presses, so that no button moves when one appears.
      make("div", { className: "woz-past" }, activity(presses, reuse), make("div", { className: "woz-messages" }, offline, problem.element)),
      make("div", { className: "woz-inputs" }, speech.element, voice.element, noteField(press, logLink(connection, problem.tell))),
    ),
  );

  const all = [...Object.values(fixed), ...buttons];
  watchKeyboard(all, { press, release, isShown: () => root.offsetParent !== null });
  watchGamepads(all, { press, release, counted: (count) => root.classList.toggle("woz-has-pad", count > 0) });
  return root;
}

const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/** Buttons of which one is on. A `select` would keep the focus, and take hotkeys for its own. */
function choice(name, values, pick, caption = String) {
  const buttons = values.map((value) => control({ onclick: () => pick(value), ariaPressed: "false" }, caption(value)));
  return {
    element: make("div", { className: "woz-choice", role: "group", ariaLabel: name, title: name }, ...buttons),
    show: (chosen) => buttons.forEach((button, index) => button.setAttribute("aria-pressed", values[index] === chosen)),
  };
}

function problemLine() {
  const text = make("span");
  const clear = () => (element.hidden = true);
  const dismiss = control({ className: "woz-quiet", ariaLabel: "Dismiss", onclick: clear }, "✕");
  const element = make("p", { className: "woz-problem", role: "alert", hidden: true }, text, dismiss);
  function tell(message) {
    text.textContent = message;
    element.hidden = false;
  }
  return { element, tell, clear };
}

function startersHint() {
  const code = (text) => make("code", {}, text);
  return make(
    "p",
    { className: "woz-hint" },
    "For buttons of your own, save a spreadsheet with the columns ", code("label"), ", ", code("text"), " and ", code("hotkey"),
    " as CSV, and start with ", code("ecakit serve --panel panel.csv"), ".",
  );
}
