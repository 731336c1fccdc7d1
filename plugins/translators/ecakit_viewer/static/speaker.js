// Speech through Web Audio, on the stream's clock.

// Seconds. A stopped sound fades this fast, which is at once to the ear but makes no click.
const FADE = 0.005;
// Seconds by which the sound card may stray from the stream before the sounds are moved. Viewers notice more.
const DRIFT = 0.045;
// A sound is kept for a later cue, as when speech resumes, until this many newer ones have come.
const KEPT = 64;

export class Speaker {
  context = new AudioContext({ latencyHint: "interactive" });
  /** Everything that is heard passes through here. */
  output = new GainNode(this.context);
  #buffers = new Map();
  #playing = new Map();
  #muted = false;
  // The sound card's time less the stream's. It is kept steady, so that streamed pieces join without a gap.
  #shift = 0;

  constructor() {
    this.output.connect(this.context.destination);
  }

  get blocked() {
    return this.context.state !== "running";
  }

  get muted() {
    return this.#muted;
  }

  set muted(muted) {
    this.#muted = muted;
    this.output.gain.value = muted ? 0 : 1;
  }

  /** Seconds from the sound card's clock to the ear. */
  get latency() {
    return this.blocked ? 0 : (this.context.outputLatency ?? 0);
  }

  /** The seconds that each playing sound is in, by the sound card's clock. */
  get positions() {
    const now = this.context.currentTime;
    const heard = [...this.#playing].filter(([, { source, began }]) => source && now < began + source.buffer.duration);
    return Object.fromEntries(heard.map(([name, { began }]) => [name, now - began]));
  }

  learn({ name, rate, samples }) {
    if (!samples.length) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(samples, 0);
    this.#buffers.delete(name);
    this.#buffers.set(name, buffer);
    if (this.#buffers.size > KEPT) this.#buffers.delete(this.#buffers.keys().next().value);
  }

  /** Say what time it is in the stream. Sound that was blocked joins in where the lips have got to. */
  follow(time) {
    const shift = this.context.currentTime - time;
    const strayed = Math.abs(shift - this.#shift) > DRIFT;
    if (strayed || !this.#playing.size) this.#shift = shift;
    for (const [name, sound] of this.#playing) {
      if (time > sound.start + sound.buffer.duration + DRIFT) this.stop(name);
      else if (strayed || !sound.source) this.#schedule(sound);
    }
  }

  /** Play the sound whose first sample falls at this time in the stream. */
  start(name, start) {
    this.stop(name);
    if (!this.#buffers.has(name)) return;
    const sound = { buffer: this.#buffers.get(name), start };
    this.#playing.set(name, sound);
    this.#schedule(sound);
  }

  stop(name) {
    if (this.#playing.has(name)) this.#fade(this.#playing.get(name));
    this.#playing.delete(name);
  }

  stopAll() {
    for (const name of this.#playing.keys()) this.stop(name);
  }

  #schedule(sound) {
    this.#fade(sound);
    if (this.blocked) return;
    sound.began = sound.start + this.#shift;
    sound.source = new AudioBufferSourceNode(this.context, { buffer: sound.buffer });
    sound.gain = new GainNode(this.context);
    sound.source.connect(sound.gain).connect(this.output);
    const when = Math.max(sound.began, this.context.currentTime);
    sound.source.start(when, when - sound.began);
  }

  #fade(sound) {
    if (!sound.source) return;
    const now = this.context.currentTime;
    sound.gain.gain.setValueAtTime(1, now).linearRampToValueAtTime(0, now + FADE);
    sound.source.stop(now + FADE);
    sound.source = null;
  }
}
