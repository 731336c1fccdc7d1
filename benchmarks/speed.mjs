// TalkingHead's side of speed.py, with no drawing and no sound. Standard input: the work. Standard output: the result.
import { readFileSync } from "node:fs";
import { Group, PerspectiveCamera, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

const work = JSON.parse(readFileSync(0, "utf8"));
// Taken in turn. Every other one bends the elbow alike, so a draw could leave an arm still.
const GESTURES = ["handup", "side", "index", "shrug", "ok", "namaste", "thumbup", "thumbdown"];
const [WIDTH, HEIGHT] = [1280, 720];

// The little of a browser that it touches.
const nothing = () => {};
const audioNode = () => ({
  connect: nothing,
  disconnect: nothing,
  start: nothing,
  stop: nothing,
  gain: { cancelScheduledValues: nothing, setValueAtTime: nothing },
  playbackRate: {},
  getByteFrequencyData: (levels) => levels.fill(200 * Math.random(), 0, 10),
});
globalThis.self = globalThis;
globalThis.window = { innerWidth: WIDTH, innerHeight: HEIGHT };
globalThis.AudioContext = function () {
  const makers = ["BufferSource", "Gain", "Analyser", "Convolver"].map((kind) => [`create${kind}`, audioNode]);
  const createBuffer = () => ({ getChannelData: () => [] });
  const clock = { state: "running", sampleRate: 8000, currentTime: 0, resume: nothing, suspend: nothing };
  return { ...Object.fromEntries(makers), createBuffer, ...clock };
};
const element = { getBoundingClientRect: () => ({ left: 0, top: 0, width: WIDTH, height: HEIGHT }) };
const { TalkingHead } = await import("@met4citizen/talkinghead");
const { LipsyncEn } = await import("@met4citizen/talkinghead/modules/lipsync-en.mjs");

// It finds bones by Mixamo's names.
const BONES = {
  HumanoidRoot: "Hips", vl5: "Spine", vt10: "Spine1", vt6: "Spine2", vc4: "Neck", skullbase: "Head",
  eyeball_joint: "Eye", sternoclavicular: "Shoulder", shoulder: "Arm", elbow: "ForeArm", wrist: "Hand",
  hip: "UpLeg", knee: "Leg", ankle: "Foot", midtarsal: "ToeBase",
};

function mixamoName(joint) {
  const [, side, part] = joint.match(/^([lr]_)?(.*)$/);
  const finger = /^(thumb|index|middle|ring|pinky)\d$/.test(part) && `Hand${part[0].toUpperCase()}${part.slice(1)}`;
  const name = finger || BONES[part];
  return name ? ({ l_: "Left", r_: "Right" }[side] ?? "") + name : joint;
}

async function readHuman() {
  const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new Texture() }));
  const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(work.model)).buffer, "");
  scene.traverse((node) => node.isBone && (node.name = mixamoName(node.name)));
  const armature = Object.assign(new Group(), { name: "Armature" });
  return new Group().add(armature.add(...scene.children.filter((node) => !node.isCamera)));
}

// Each character is a copy of the one before. They share the meshes, as the members of a crowd would.
let human = await readHuman();
const camera = new PerspectiveCamera();
camera.position.set(0, 1.6, 2);
camera.updateMatrixWorld();
GLTFLoader.prototype.loadAsync = async () => ({ scene: (human = clone(human)), animations: [], userData: {} });
const heads = [];
while (heads.length < work.characters) {
  const head = new TalkingHead(element, { avatarOnly: true, avatarOnlyCamera: camera, lipsyncModules: [] });
  head.lipsync.en = new LipsyncEn();
  await head.showAvatar({ url: work.model, body: "F", lipsyncLang: "en" });
  heads.push(head);
}

const asked = heads.map((_, character) => character);

function ask({ character, words, left, gaze: [x, y, z] }) {
  const head = heads[character];
  const wtimes = words.map((_, n) => 1000 * n * work.wordEvery);
  const wdurations = words.map(() => 1000 * work.wordLasts);
  head.stopSpeaking(); // No sound plays here, so none ends by itself.
  head.speakAudio({ audio: { duration: words.length * work.wordEvery }, words, wtimes, wdurations });
  // Its own return to rest waits on the wall clock, so a gesture is held until the next.
  head.playGesture(GESTURES[asked[character]++ % GESTURES.length], 0, !left);
  head.lookAt((WIDTH / 2) * (1 + x / z), (HEIGHT / 2) * (1 - (y - 1.6) / z), 2000);
}

const watches = heads.map((head) => {
  const turns = ["LeftForeArm", "RightForeArm", "Head"].map((name) => head.armature.getObjectByName(name).quaternion);
  return { head, turns, first: null, angles: [0, 0, 0], mouths: [] };
});

function look(watch) {
  watch.first ??= watch.turns.map((turn) => turn.clone());
  watch.angles = watch.angles.map((angle, n) => Math.max(angle, watch.turns[n].angleTo(watch.first[n])));
  watch.mouths.push(watch.head.mtAvatar.viseme_aa.applied);
}

const frames = [];
for (let frame = 0, next = 0; frame < work.warm + work.counted; frame++) {
  const began = process.cpuUsage();
  while (work.requests[next]?.frame === frame) {
    ask(work.requests[next++]);
    await null; // Speech starts in a promise.
  }
  for (const head of heads) head.animate(1000 / work.fps);
  const { user, system } = process.cpuUsage(began);
  if (frame >= work.warm) frames.push((user + system) / 1000);
  if (frame >= work.warm && frame % work.watchedEvery === 0) watches.forEach(look);
}

const least = (measure) => Math.min(...watches.map(measure));
const movement = {
  elbow: least(({ angles }) => Math.max(angles[0], angles[1])),
  head: least(({ angles }) => angles[2]),
  viseme: least(({ mouths }) => Math.max(...mouths) - Math.min(...mouths)),
};
process.stdout.write(JSON.stringify({ frames, movement }), () => process.exit(0));
