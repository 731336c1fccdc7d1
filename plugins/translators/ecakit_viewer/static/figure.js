// One character of the stage's model, posed by frames.
import { FACE, JOINTS } from "./rig.js";
import { Swing } from "./swing.js";
import { Euler, MathUtils, Vector3 } from "./three.js";

const ALONG_ARM = new Vector3(1, 0, 0);

export class Figure {
  constructor(node) {
    const { character, twists = [], springs = [], colliders = [] } = node.userData;
    this.id = character;
    this.node = node;
    this.meshes = node.children.filter((child) => child.isSkinnedMesh);
    this.bones = this.meshes[0].skeleton.bones;
    this.twists = twists;
    this.swing = new Swing(this.bones, springs, colliders);
    this.shapes = this.meshes.flatMap((mesh) =>
      Object.entries(mesh.morphTargetDictionary ?? {}).map(([name, target]) => ({ name, mesh, target, weight: FACE.indexOf(name) })),
    );
    /** Where each joint is before the first frame. */
    this.start = Object.fromEntries(JOINTS.map((joint) => [joint, this.placeOf(joint)]));
    // Its bounds are those of the T pose at its first place.
    for (const mesh of this.meshes) mesh.frustumCulled = false;
  }

  pose({ time, rotations, root, face }) {
    JOINTS.forEach((_, index) => this.bones[index].quaternion.fromArray(rotations, 4 * index));
    this.bones[0].position.fromArray(root);
    this.twists.forEach(({ joint, share }, index) => {
      const { x, w } = this.bones[joint].quaternion;
      const twist = 2 * Math.atan2(w < 0 ? -x : x, Math.abs(w));
      this.bones[JOINTS.length + index].quaternion.setFromAxisAngle(ALONG_ARM, -share * twist);
    });
    this.swing.advance(time);
    for (const { mesh, target, weight } of this.shapes) mesh.morphTargetInfluences[target] = face[weight];
  }

  /** Degrees about the parent's X, then Y, then Z. */
  anglesOf(joint) {
    const { x, y, z } = new Euler().setFromQuaternion(this.bones[JOINTS.indexOf(joint)].quaternion, "ZYX");
    return [x, y, z].map(MathUtils.radToDeg);
  }

  weightOf(name) {
    const shape = this.shapes.find((each) => each.name === name);
    return shape ? shape.mesh.morphTargetInfluences[shape.target] : 0;
  }

  placeOf(joint) {
    return this.bones[JOINTS.indexOf(joint)].getWorldPosition(new Vector3());
  }
}
