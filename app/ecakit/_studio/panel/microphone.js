// The wizard's voice as `audio` commands.

import { address } from "../connection.js";

// Samples a second: all of a voice, at half the size in the log of a sound card's usual rate.
const RATE = 24000;
// Pieces without an answer, four seconds' worth, after which the voice would come too late to be of use.
const MOST_UNANSWERED = 100;

const REFUSALS = {
  NotAllowedError: "The microphone is blocked. Allow it with the icon beside this page's address, and in your system's privacy settings; then try again.",
  NotFoundError: "No microphone was found. Plug one in and try again.",
  NotReadableError: "The microphone cannot be opened. Close any other program that uses it and try again.",
};
const INSECURE = "Browsers give the microphone only to pages on localhost or HTTPS. Open the studio on the server's machine, or through an SSH tunnel.";

/** Events: "change", "level" with a `detail` from 0 to 1 of full scale, and "problem" with a `detail`. */
export class Microphone extends EventTarget {
  /** off, asking, ready or live. It stays ready between turns, so that no first syllable is lost. */
  status = "off";
  #connection;
  #device;
  // The fields of the turn that is wanted, and of the one that the server has heard of.
  #wanted;
  #turn;
  #unanswered = 0;

  constructor(connection) {
    super();
    this.#connection = connection;
    connection.on("close", () => {
      this.#turn = undefined;
      if (this.#wanted) this.#fail("The microphone has stopped, as the connection broke.");
    });
  }

  /** `fields` are the `character`, `audible` and `label` of the commands. */
  async start(fields) {
    this.#wanted ??= fields;
    if (this.status === "asking") return;
    if (!this.#device) {
      if (!navigator.mediaDevices) return this.#fail(INSECURE);
      this.#become("asking");
      try {
        this.#device = await this.#open();
      } catch (error) {
        return this.#fail(REFUSALS[error.name] ?? `The microphone cannot be used: ${error.message}`);
      }
    }
    this.#device.context.resume();
    this.#become(this.#wanted ? "live" : "ready");
  }

  stop() {
    if (this.#turn) this.#connection.send({ do: "audio", end: true, character: this.#turn.character, label: this.#turn.label });
    this.#wanted = this.#turn = undefined;
    if (this.status === "live") this.#become("ready");
  }

  /** Gives the device back, which puts out the browser's recording light. */
  close() {
    this.stop();
    this.#device?.stream.getTracks().forEach((track) => track.stop());
    this.#device?.context.close();
    this.#device = undefined;
    this.#become("off");
  }

  async #open() {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true } });
    let context = new AudioContext({ sampleRate: RATE });
    try {
      let source;
      try {
        source = context.createMediaStreamSource(stream);
      } catch {
        // Some browsers cannot resample a microphone.
        context.close();
        context = new AudioContext();
        source = context.createMediaStreamSource(stream);
      }
      await context.audioWorklet.addModule(address(new URL("capture.js", import.meta.url)));
      // With no output, nothing here can reach the loudspeakers.
      const capture = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
      capture.port.onmessage = ({ data }) => this.#hear(data, context.sampleRate);
      source.connect(capture);
      stream.getAudioTracks()[0].onended = () => this.#fail("The microphone was unplugged or taken away.");
      return { stream, context, source, capture };
    } catch (error) {
      stream.getTracks().forEach((track) => track.stop());
      context.close();
      throw error;
    }
  }

  async #hear({ pcm, level }, rate) {
    if (!this.#device) return;
    this.dispatchEvent(new CustomEvent("level", { detail: level }));
    if (this.status !== "live") return;
    if (this.#unanswered > MOST_UNANSWERED) return this.#fail("The microphone has stopped, as the server is not keeping up.");
    const turn = (this.#turn = this.#wanted);
    this.#unanswered++;
    const answer = await this.#connection.send({ do: "audio", pcm: btoa(String.fromCharCode(...new Uint8Array(pcm))), rate, ...turn });
    this.#unanswered--;
    if (answer.kind === "error" && this.#turn === turn) this.#fail(`The microphone has stopped: ${answer.message}`);
  }

  #fail(detail) {
    this.close();
    this.dispatchEvent(new CustomEvent("problem", { detail }));
  }

  #become(status) {
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }
}
