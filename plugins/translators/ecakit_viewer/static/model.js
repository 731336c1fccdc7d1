// The stage's GLB as a lit three.js scene that frames can pose.
import { Figure } from "./figure.js";
import { relight } from "./light.js";
import { Props, disposeMeshes } from "./props.js";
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
    this.figures = scene.children.filter((node) => "character" in node.userData).map((node) => new Figure(node));
    this.objects = new Props(scene);
  }

  show(frame) {
    this.figures[frame.character]?.pose(frame);
    for (const pose of frame.objects) this.objects.place(pose);
  }

  /** What three.js holds now, in the form of ecakit's `ReadBack`. */
  readBack() {
    const each = (read) => Object.fromEntries(this.figures.map((figure) => [figure.id, Object.fromEntries(read(figure))]));
    const seen = [...this.objects].filter(([, node]) => node.visible);
    return {
      joints: each((figure) => JOINTS.map((joint) => [joint, figure.placeOf(joint).toArray()])),
      face: each(({ shapes }) => shapes.map(({ name, mesh, target }) => [name, mesh.morphTargetInfluences[target]])),
      objects: Object.fromEntries(seen.map(([id, node]) => [id, node.getWorldPosition(new Vector3()).toArray()])),
    };
  }

  dispose() {
    disposeMeshes(this.scene);
  }
}
