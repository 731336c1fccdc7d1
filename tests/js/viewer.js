// node viewer.js FOLDER: every bone's rotation after each frame, as the viewer's modules in FOLDER play its take.colb.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const inFolder = (name) => join(process.argv[2], name);
const [{ ColReader }, { Model }] = await Promise.all(["col.js", "model.js"].map((name) => import(pathToFileURL(inFolder(name)))));
const model = await Model.load(new Uint8Array(readFileSync(inFolder("stage.glb"))).buffer);
const [stream, reader] = [readFileSync(inFolder("take.colb")), new ColReader()];
const found = { rotations: [], sounds: [], cues: [] };
for (let at = 0, size = 1; at < stream.length; at += size, size = (size * 7) % 311) {
  for (const record of reader.feed(stream.subarray(at, at + size))) {
    if (record.kind === "sound") found.sounds.push([record.name, record.rate, [...record.samples]]);
    if (record.kind !== "frame") continue;
    model.show(record);
    found.cues.push(...record.cues);
    found.rotations.push(model.figures[0].bones.map((bone) => bone.quaternion.toArray()));
  }
}
console.log(JSON.stringify(found));
