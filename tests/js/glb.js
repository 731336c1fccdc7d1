// node glb.js FILE TIME...: the Khronos validator's messages, and how three.js poses the file at those times.
import { readFileSync } from "node:fs";
import { validateBytes } from "gltf-validator";
import { AnimationMixer, LoopOnce, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const [file, ...times] = process.argv.slice(2);
const bytes = new Uint8Array(readFileSync(file));
const { issues } = await validateBytes(bytes, { maxIssues: 0 });
// Node has no image decoder, and poses need none.
const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new Texture() }));
const { scene, animations } = await loader.parseAsync(bytes.buffer, "");
const mixer = new AnimationMixer(scene);
const actions = animations.map((clip) => mixer.clipAction(clip).setLoop(LoopOnce));

function pose(time) {
  for (const action of actions) action.reset().play().clampWhenFinished = true;
  mixer.setTime(Number(time));
  scene.updateMatrixWorld(true);
  const found = { characters: {}, objects: {}, shown: {} };
  const place = (node) => node.getWorldPosition(new Vector3()).toArray();
  for (const top of scene.children) {
    if (top.userData.object) found.objects[top.userData.object] = place(top);
    const scales = top.userData.object ? top.children.map((look) => look.scale.x).filter(Boolean) : [];
    if (scales.length) found.shown[top.userData.object] = scales;
    if (top.isCamera) found.camera = { place: place(top), ahead: top.getWorldDirection(new Vector3()).toArray() };
    if (!top.userData.character) continue;
    const own = (found.characters[top.userData.character] = { bones: {}, skins: [], colorTargets: 0 });
    top.traverse((node) => {
      if (node.isBone) own.bones[node.userData.name] = place(node);
      if (!node.isSkinnedMesh) return;
      const points = [];
      for (let index = 0; index < node.geometry.attributes.position.count; index += 23) {
        points.push(node.localToWorld(node.getVertexPosition(index, new Vector3())).toArray());
      }
      own.skins.push(points);
      own.colorTargets += node.geometry.morphAttributes.color?.length ?? 0;
    });
  }
  return found;
}

console.log(JSON.stringify({ messages: issues.messages.filter((each) => each.severity < 2), poses: times.map(pose) }));
