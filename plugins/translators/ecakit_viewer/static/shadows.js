// Soft spots on the floor under characters and objects, which spread and fade as those rise.
import { Box3, DataTexture, Group, LinearFilter, Mesh, MeshBasicMaterial, PlaneGeometry, Vector3 } from "./three.js";

const TEXELS = 64;
// Radii as shares of the hips' height or of the object, and darkness from 0 to 1.
const [BODY, FOOT, OBJECT] = [[0.75, 0.24], [0.22, 0.5], [1.2, 0.6]];

export function floorShadows(figures, objects) {
  const texels = new Uint8Array(4 * TEXELS * TEXELS).map((_, index) => {
    const [x, y] = [(index >> 2) % TEXELS, Math.floor((index >> 2) / TEXELS)].map((step) => (2 * step) / (TEXELS - 1) - 1);
    return 255 * Math.max(1 - x * x - y * y, 0) ** 3;
  });
  const alphaMap = Object.assign(new DataTexture(texels, TEXELS, TEXELS), { magFilter: LinearFilter, needsUpdate: true });
  const square = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
  const group = new Group();
  const spots = [];
  const add = (size, [share, darkness], underside) => {
    const mesh = new Mesh(square, new MeshBasicMaterial({ color: 0x292b38, alphaMap, transparent: true, depthWrite: false }));
    group.add(mesh);
    spots.push(() => {
      const { x, y, z } = underside();
      const radius = size * share + Math.max(y, 0) / 2;
      mesh.position.set(x, 0, z);
      mesh.scale.setScalar(radius);
      mesh.material.opacity = darkness * ((size * share) / radius) ** 2;
    });
  };
  for (const figure of figures) {
    const leg = figure.placeOf("HumanoidRoot").y;
    add(leg, BODY, () => figure.placeOf("HumanoidRoot").setY(0));
    for (const side of "lr") {
      const middle = () => figure.placeOf(`${side}_ankle`).lerp(figure.placeOf(`${side}_midtarsal`), 0.5);
      const sole = new Vector3(0, middle().y, 0);
      add(leg, FOOT, () => middle().sub(sole));
    }
  }
  for (const object of objects) {
    const size = new Box3().setFromObject(object).getSize(new Vector3());
    add(Math.max(size.x, size.z), OBJECT, () => object.position.clone().setY(object.position.y - size.y / 2));
  }
  return { group, update: () => spots.forEach((follow) => follow()) };
}
