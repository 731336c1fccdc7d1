// node following.js FOLDER POSITION LOOK_AT FOV: the camera's shifts, the objects seen and the events, as the viewer's
// modules in FOLDER play its take.colb.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const inFolder = (name) => join(process.argv[2], name);
const modules = ["col.js", "model.js", "follow.js"].map((name) => import(pathToFileURL(inFolder(name))));
const [{ ColReader }, { Model }, { Follower }] = await Promise.all(modules);
const camera = process.argv.slice(3).map(Number);
const [home, slope] = [{ position: camera.slice(0, 3), lookAt: camera.slice(3, 6) }, Math.tan((camera[6] * Math.PI) / 360)];
const model = await Model.load(new Uint8Array(readFileSync(inFolder("stage.glb"))).buffer);
const follower = new Follower(model.figures, model.objects, model.scene.userData.follows);
const found = { shifts: [], objects: [], events: [] };
for (const frame of new ColReader().feed(readFileSync(inFolder("take.colb"))).filter(({ kind }) => kind === "frame")) {
  model.show(frame);
  follower.advance(frame.time, home, [(slope * 16) / 9, slope]);
  found.shifts.push(follower.shift);
  found.objects.push(Object.keys(model.readBack().objects));
  found.events.push(...frame.events);
}
console.log(JSON.stringify(found));
