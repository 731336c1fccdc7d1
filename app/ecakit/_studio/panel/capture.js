// The audio thread's part of the microphone: it hands over 16-bit little-endian pieces with their loudness.

// Seconds in a piece: a delay that nobody notices, at 25 messages a second.
const PIECE = 0.04;
const FULL_SCALE = 32767;

registerProcessor("capture", class extends AudioWorkletProcessor {
  #length = Math.round(PIECE * sampleRate);
  #piece = new DataView(new ArrayBuffer(2 * this.#length));
  #filled = 0;
  #energy = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.#piece.setInt16(2 * this.#filled++, Math.round(FULL_SCALE * Math.max(-1, Math.min(1, sample))), true);
      this.#energy += sample * sample;
      if (this.#filled === this.#length) {
        this.port.postMessage({ pcm: this.#piece.buffer, level: Math.sqrt(this.#energy / this.#length) });
        this.#filled = this.#energy = 0;
      }
    }
    return true;
  }
});
