// The stage's GLB as a lit three.js scene that frames can pose.
import { numbers } from "./col.js";
import { Figure } from "./figure.js";
import { relight } from "./light.js";
import { JOINTS } from "./rig.js";
import { ClampToEdgeWrapping, GLTFLoader, RepeatWrapping, Texture, Vector3 } from "./three.js";

const GL_REPEAT = 10497;

// The loader's own way is through blob: addresses, which a strict content security policy forbids.
const embeddedTextures = (parser) => ({
  name: "embedded textures",
  async loadTexture(index) {
    const { source, sampler } = parser.json.textures[index];
    const png = await parser.getDependency("bufferView", parser.json.images[source].bufferView);
    const image = await globalThis.createImageBitmap?.(new Blob([png]), { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    const { wrapS, wrapT } = parser.json.samplers[sampler];
    const wraps = [wrapS, wrapT].map((wrap) => (wrap === GL_REPEAT ? RepeatWrapping : ClampToEdgeWrapping));
    return Object.assign(new Texture(image, undefined, ...wraps), { flipY: false, needsUpdate: true });
  },
});

export class Model {
  static async load(glb) {
    return new Model(await new GLTFLoader().register(embeddedTextures).parseAsync(glb, ""));
  }

  constructor({ scene, parser }) {
    this.scene = scene;
    this.meshes = scene.getObjectsByProperty("isMesh", true);
    this.meshes.forEach((mesh, index) => {
      relight(mesh, parser.json.materials[parser.associations.get(mesh.material)?.materials] ?? {});
      mesh.renderOrder = index + 1; // An avatar lists its blended meshes from the inside out.
    });
    const having = (key) => scene.children.filter((node) => key in node.userData);
    this.figures = having("character").map((node) => new Figure(node));
    this.objects = new Map(having("object").map((node) => [node.userData.object, node]));
  }

  show(frame) {
    this.figures[frame.character]?.pose(frame);
    for (const { id, position, rotation } of frame.objects) {
      this.objects.get(id)?.position.fromArray(numbers(position));
      this.objects.get(id)?.quaternion.fromArray(numbers(rotation ?? "0 0 0 1"));
    }
  }

  /** What three.js holds now, in the form of ecakit's `ReadBack`. */
  readBack() {
    const each = (read) => Object.fromEntries(this.figures.map((figure) => [figure.id, Object.fromEntries(read(figure))]));
    return {
      joints: each((figure) => JOINTS.map((joint) => [joint, figure.placeOf(joint).toArray()])),
      face: each(({ shapes }) => shapes.map(({ name, mesh, target }) => [name, mesh.morphTargetInfluences[target]])),
      objects: Object.fromEntries([...this.objects].map(([id, node]) => [id, node.getWorldPosition(new Vector3()).toArray()])),
    };
  }

  dispose() {
    for (const { geometry, material, skeleton } of this.meshes) {
      for (const part of [geometry, skeleton, ...[material].flat().flatMap((each) => [each, each.map])]) part?.dispose();
    }
  }
}
