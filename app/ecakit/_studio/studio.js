// Puts the studio's parts together.
import { showCaptions } from "./caption.js";
import { address, connect } from "./connection.js";
import { byId, make } from "./dom.js";
import { Editor } from "./editor.js";
import { showFeedback } from "./feedback.js";
import { Gallery } from "./gallery.js";
import { Sliders } from "./sliders.js";
import { shoot, showStage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { mountTransport } from "./transport.js";

const connection = connect();
const character = () => byId("character").value || undefined;
const complain = (message) => Object.assign(byId("trouble"), { textContent: message, title: message });

/** Send a command, and show the error if there is one. */
async function command(message) {
  const answer = await connection.send(message);
  complain(answer.kind === "error" ? (answer.line ? `Line ${answer.line}: ` : "") + answer.message : "");
  return answer;
}

const tabs = [...document.querySelectorAll("[role=tab]")];
function openTab(name) {
  for (const tab of tabs) {
    const chosen = tab.getAttribute("aria-controls") === name;
    Object.assign(tab, { ariaSelected: String(chosen), tabIndex: chosen ? 0 : -1 });
    byId(tab.getAttribute("aria-controls")).hidden = !chosen;
  }
  history.replaceState(null, "", `#${name}`);
}
tabs.forEach((tab, index) => {
  tab.onclick = () => openTab(tab.getAttribute("aria-controls"));
  tab.onkeydown = ({ key }) => {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    if (next !== undefined) ["click", "focus"].forEach((act) => tabs.at(next % tabs.length)[act]());
  };
});
const openNamedTab = () => (tabs.find((tab) => `#${tab.getAttribute("aria-controls")}` === location.hash) ?? tabs[0]).click();
addEventListener("hashchange", openNamedTab);
openNamedTab();

const editor = new Editor(connection);
const timeline = new Timeline(byId("timeline"), byId("clock"), connection);
const perform = mountTransport(connection, command, character, () => editor.text);
const sliders = new Sliders(command, character);
const gallery = new Gallery(perform, (behavior) => {
  openTab("script");
  editor.addBehavior(behavior);
});
showCaptions(byId("caption"), connection);
showFeedback(connection);
byId("bare").href = address("/view");
byId("character").onchange = () => sliders.refresh();

function showStatus(connected) {
  Object.assign(byId("status"), { textContent: connected ? "Live" : "Reconnecting…", className: connected ? "live" : "away" });
}
connection.on("close", () => showStatus(false));
connection.on("open", async () => {
  showStatus(true);
  complain("");
  try {
    const [stage, gestures] = await Promise.all(["/api/stage", "/api/gestures"].map((path) => connection.get(path)));
    const chosen = character();
    byId("character").replaceChildren(...stage.characters.map(({ id }) => new Option(id, id, false, id === chosen)));
    byId("character").hidden = stage.characters.length < 2;
    sliders.show(stage);
    await gallery.show(gestures);
  } catch (error) {
    complain(error.message);
  }
});

import("./panel/panel.js")
  .then(({ mountPanel }) => mountPanel(byId("wizard"), connection))
  .catch((error) => byId("wizard").append(make("p.foot", {}, `The panel cannot be loaded: ${error.message}`)));

const notice = byId("stage").querySelector(".viewer-notice");
const onFault = (error) => (notice.textContent = `The stage cannot be shown: ${error.message}`);
showStage(byId("stage"), { onShown: () => (notice.textContent = ""), onFault }).then((viewer) => {
  globalThis.viewer = viewer;
  sliders.figure = () => viewer.model?.figures.find(({ id }) => id === character());
  byId("stop").addEventListener("click", () => viewer.speaker.stopAll()); // Without waiting for the server's cue.
  timeline.now = () => viewer.playback.time;
  byId("mute").onclick = ({ target }) => {
    viewer.speaker.muted = !viewer.speaker.muted;
    target.ariaPressed = String(viewer.speaker.muted);
  };
  for (const button of byId("shots").children) button.onclick = () => shoot(viewer, button.dataset.shot, character());
}, onFault);
