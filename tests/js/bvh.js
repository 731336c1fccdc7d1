// node bvh.js FILE TIME...: where three.js puts each joint at those times, in the file's units.
import { readFileSync } from "node:fs";
import { AnimationMixer, Vector3 } from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";

const [file, ...times] = process.argv.slice(2);
const { skeleton, clip } = new BVHLoader().parse(readFileSync(file, "utf8"));
const mixer = new AnimationMixer(skeleton.bones[0]);
mixer.clipAction(clip).play();
const poses = times.map((time) => {
  mixer.setTime(Number(time));
  return Object.fromEntries(skeleton.bones.map((bone) => [bone.name, bone.getWorldPosition(new Vector3()).toArray()]));
});
console.log(JSON.stringify(poses));
