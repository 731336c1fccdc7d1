// The scene's objects, which frames move, hide, add and replace.
import { numbers } from "./col.js";
import { relight } from "./light.js";
import { shapeMesh } from "./shapes.js";
import { Group } from "./three.js";

export function disposeMeshes(root) {
  for (const { geometry, material, skeleton } of root.getObjectsByProperty("isMesh", true)) {
    for (const part of [geometry, skeleton, ...[material].flat().flatMap((each) => [each, each.map])]) part?.dispose();
  }
}

/** Each object's node by its id. A node's one child has its meshes, and its `userData.size`.
 * `userData.set` is where the stage had it, if it was seen there and has kept its looks. */
export class Props extends Map {
  constructor(scene) {
    super(scene.children.filter((node) => "object" in node.userData).map((node) => [node.userData.object, node]));
    this.scene = scene;
    for (const node of this.values()) {
      node.visible = node.children[0].scale.x > 0;
      if (node.visible) node.userData.set = node.position.clone();
      node.children[0].scale.setScalar(1);
    }
  }

  /** Take an `object` of COL. The page has no files, so looks with a model keep the stage's, or else are plain. */
  place({ id, position, rotation = "0 0 0 1", visible, looks }) {
    if (looks && !(looks.model && this.has(id))) this.#restyle(id, looks);
    const node = this.get(id);
    if (!node) return;
    node.position.fromArray(numbers(position));
    node.quaternion.fromArray(numbers(rotation)).normalize();
    node.visible = visible !== "false";
  }

  #restyle(id, { shape, size, color }) {
    if (!this.has(id)) this.scene.add(this.set(id, new Group()).get(id));
    const mesh = shapeMesh(shape, numbers(size), numbers(color));
    relight(mesh, {});
    mesh.userData.size = numbers(size);
    delete this.get(id).userData.set;
    disposeMeshes(this.get(id));
    this.get(id).clear().add(mesh);
  }
}
