// Keeps the lips and the sound on one clock, however unevenly the frames arrive.

// Seconds that frames and sounds wait, to smooth their arrival. A stop cue does not wait.
const BUFFER = 0.04;
// Seconds. The stream's clock is set by the promptest frame of about this long, and afresh after such a silence.
const MEMORY = 1;
const SILENCE = 0.25;

const seconds = () => performance.now() / 1000;

export class Playback {
  /** The time of the last frame shown. */
  time = 0;
  #queue = [];
  #arrived = -Infinity;
  // The least of the page's time less the stream's, in the last span of `MEMORY` and in this one.
  #lags = [0, 0];
  #span = 0;

  /** Unless it is `paced`, each frame is shown, and its sounds start, as it comes. */
  constructor(speaker, show, paced) {
    Object.assign(this, { speaker, show, paced });
  }

  push(frame) {
    const now = seconds();
    const lag = now - frame.time;
    if (now - this.#arrived > SILENCE) [this.#lags, this.#span] = [[lag, lag], now];
    else if (now - this.#span > MEMORY) [this.#lags, this.#span] = [[this.#lags[1], lag], now];
    else this.#lags[1] = Math.min(this.#lags[1], lag);
    this.#arrived = now;
    if (this.paced) this.speaker.follow(this.#now());
    for (const { name, offset, stop } of frame.cues) {
      if (stop) this.speaker.stop(name);
      else {
        if (!this.paced) this.speaker.follow(frame.time);
        this.speaker.start(name, frame.time - offset);
      }
    }
    this.#queue.push(frame);
    this.advance();
  }

  /** Show the frames that belong with the sound now reaching the ear. */
  advance() {
    const heard = this.paced ? this.#now() - this.speaker.latency : Infinity;
    while (this.#queue.length && this.#queue[0].time <= heard) {
      this.time = this.#queue[0].time;
      this.show(this.#queue.shift());
    }
  }

  reset() {
    this.speaker.stopAll();
    this.#queue = [];
    this.#arrived = -Infinity;
  }

  #now() {
    return seconds() - Math.min(...this.#lags) - BUFFER;
  }
}
