// The microphone's controls: hold to talk, latch, and the level.

import { make } from "../dom.js";
import { badges, control } from "./markup.js";
import { Microphone } from "./microphone.js";
import { labelOf } from "./presses.js";

// Decibels below full scale at which the meter starts: about a quiet room.
const METER_RANGE = 60;
// Seconds for which the character is still saying what the wizard has said.
const ECHO = 0.7;
const CAPTIONS = { off: "Hold to talk", asking: "Allow the mic…", ready: "Hold to talk", live: "You are live" };

/** `fixed` is the built-in button. `characterOf(button)` says whose lips move, and `tell(text)` shows a problem. */
export function voiceControls(connection, fixed, { characterOf, isConnected, tell }) {
  const microphone = new Microphone(connection);
  const caption = make("span", {}, CAPTIONS.off);
  const talk = control({ className: "woz-talk" }, caption, badges(fixed));
  const latch = control({ title: "Keep the microphone open", ariaPressed: "false" }, "Latch");
  const meter = make("meter", { className: "woz-meter", ariaLabel: "Microphone level", value: 0 });
  const lipsOnly = make("input", { type: "checkbox" });
  const off = control({ className: "woz-quiet", title: "Give the microphone back to the system", hidden: true }, "Mic off");
  const hint = "The character moves its lips and makes no sound, for when the participant hears you another way";
  const element = make("div", { className: "woz-row woz-voice" }, talk, latch, meter, make("label", { title: hint }, lipsOnly, "Lips only"), off);
  let latched = false;

  function setLatch(on) {
    latched = on;
    latch.setAttribute("aria-pressed", on);
  }
  function hold(button) {
    if (isConnected()) return microphone.start({ character: characterOf(button), audible: !lipsOnly.checked, label: labelOf(button) });
    setLatch(false);
    tell("The microphone is not live, as there is no connection.");
  }
  function release() {
    if (!latched) microphone.stop();
  }
  function stop() {
    setLatch(false);
    microphone.stop();
  }

  holdable(talk, () => hold(fixed), release);
  latch.onclick = () => {
    if (latched) return stop();
    setLatch(true);
    hold(fixed);
  };
  off.onclick = () => microphone.close();
  microphone.addEventListener("problem", ({ detail }) => tell(detail));
  microphone.addEventListener("level", ({ detail }) => (meter.value = Math.max(0, 1 + (20 * Math.log10(detail)) / METER_RANGE)));
  microphone.addEventListener("change", () => {
    const { status } = microphone;
    element.dataset.status = status;
    caption.textContent = CAPTIONS[status];
    off.hidden = status === "off" || status === "asking";
    lipsOnly.disabled = status === "live";
    if (status === "off") {
      setLatch(false);
      meter.value = 0;
    }
    hush(status === "live");
  });
  return { element, hold, release, stop };
}

/** This page's own sound would go back into the microphone, and round again. */
function hush(isLive) {
  const speaker = globalThis.viewer?.speaker;
  if (!speaker) return;
  const { gain, context } = speaker.output;
  gain.cancelScheduledValues(context.currentTime);
  if (isLive) gain.value = 0;
  else if (!speaker.muted) gain.setValueAtTime(1, context.currentTime + ECHO);
}

/** A button that acts for as long as a pointer or Enter holds it down. */
export function holdable(button, hold, release) {
  button.onpointerdown = (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    hold();
  };
  button.onlostpointercapture = button.onblur = () => release();
  button.onkeydown = (event) => void (event.key === "Enter" && !event.repeat && hold());
  button.onkeyup = (event) => void (event.key === "Enter" && release());
  button.oncontextmenu = (event) => event.preventDefault();
}
