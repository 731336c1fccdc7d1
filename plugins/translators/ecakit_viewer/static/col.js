// Binary COL (docs/reference/col.md), from fragments of any size.
import { FACE, JOINTS } from "./rig.js";

const SIGNATURE = [0x89, 0x43, 0x4f, 0x4c, 0x32, 0x0d, 0x0a, 0x1a];
// Bytes: a record's kind and length; and a frame's time, character and bits.
const RECORD_START = 5;
const BITS = 10;
const FRAME_START = 26;
const WIDTHS = [...JOINTS.map(() => 4), 3, ...FACE.map(() => 1)];
const ROOT = 4 * JOINTS.length;
const text = new TextDecoder();

export const numbers = (written) => written.trim().split(/\s+/).map(Number);

export class ColReader {
  #rest = new Uint8Array(0);
  #signed = false;
  #poses = [];

  /** The records that these bytes complete, each with a `kind`: header, frame, sound, end, or an unknown letter. */
  feed(bytes) {
    let data = bytes;
    if (this.#rest.length) {
      data = new Uint8Array(this.#rest.length + bytes.length);
      data.set(this.#rest);
      data.set(bytes, this.#rest.length);
    }
    const records = [];
    let at = 0;
    if (!this.#signed && data.length >= SIGNATURE.length) {
      if (SIGNATURE.some((byte, index) => data[index] !== byte)) throw new Error("not binary COL of version 2");
      [this.#signed, at] = [true, SIGNATURE.length];
    }
    while (this.#signed && at + RECORD_START <= data.length) {
      const end = at + RECORD_START + viewOf(data).getUint32(at + 1, true);
      if (end > data.length) break;
      records.push(this.#record(String.fromCharCode(data[at]), data.subarray(at + RECORD_START, end)));
      at = end;
    }
    this.#rest = data.subarray(at);
    return records;
  }

  #record(kind, body) {
    if (kind === "H") return { kind: "header", xml: text.decode(body) };
    if (kind === "F") return this.#frame(body);
    if (kind === "S") return sound(body);
    return { kind: kind === "E" ? "end" : kind };
  }

  /** A whole pose. `character` is its place in the header. */
  #frame(body) {
    const view = viewOf(body);
    const character = view.getUint16(8, true);
    const pose = (this.#poses[character] ??= restPose());
    let [at, slot] = [FRAME_START, 0];
    WIDTHS.forEach((width, bit) => {
      if ((body[BITS + (bit >> 3)] >> (bit & 7)) & 1) {
        for (let part = 0; part < width; part++, at += 4) pose[slot + part] = view.getFloat32(at, true);
      }
      slot += width;
    });
    const extras = at < body.length ? JSON.parse(text.decode(body.subarray(at))) : [];
    const all = (wanted) => extras.filter(([tag]) => tag === wanted).map(([, attributes]) => attributes);
    return {
      kind: "frame",
      time: view.getFloat64(0, true),
      character,
      rotations: pose.slice(0, ROOT),
      root: pose.slice(ROOT, ROOT + 3),
      face: pose.slice(ROOT + 3),
      cues: all("audio").map(({ name, offset, stop }) => ({ name, offset: Number(offset ?? 0), stop: stop === "true" })),
      objects: poses(extras),
      events: all("event").map(({ name, data = "" }) => ({ name, data })),
    };
  }
}

/** Each object's attributes, with those of the prop that came just before it as its `looks`. */
function poses(extras) {
  let looks;
  return extras.flatMap(([tag, attributes]) => {
    if (tag === "prop") looks = attributes;
    if (tag !== "object") return [];
    const pose = looks?.id === attributes.id ? { ...attributes, looks } : attributes;
    looks = undefined;
    return [pose];
  });
}

function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function restPose() {
  return new Float32Array(ROOT + 3 + FACE.length).map((_, slot) => slot < ROOT && slot % 4 === 3);
}

function sound(body) {
  const view = viewOf(body);
  const first = 6 + view.getUint16(4, true);
  const samples = new Float32Array((body.length - first) >> 1);
  for (let index = 0; index < samples.length; index++) samples[index] = view.getInt16(first + 2 * index, true) / 32768;
  return { kind: "sound", rate: view.getUint32(0, true), name: text.decode(body.subarray(6, first)), samples };
}
