// Soft spots on the floor under characters and objects, which spread and fade as those rise.
import { DataTexture, Group, LinearFilter, Mesh, MeshBasicMaterial, PlaneGeometry, Vector3 } from "./three.js";

const TEXELS = 64;
// Radii as shares of the hips' height or of the object, and darkness from 0 to 1.
const [BODY, FOOT, OBJECT] = [[0.75, 0.24], [0.22, 0.5], [1.2, 0.6]];
// Round furniture the shadow is at most this share of the side and these meters more; and a lying body's darkness.
const [WIDE_OBJECT, FRINGE, LYING] = [0.9, 0.2, 0.6];
// Meters: the highest top of an object that counts as a rug, and the gap from it up to a shadow that lies on it.
const [RUG, GAP] = [0.03, 0.003];
const UP = new Vector3(0, 1, 0);

function* underFigure(figure) {
  const [at, { start }] = [(joint) => figure.placeOf(joint), figure];
  const [leg, hips] = [start.HumanoidRoot.y, at("HumanoidRoot")];
  const trunk = at("skullbase").sub(at("l_knee").lerp(at("r_knee"), 0.5)).setY(0);
  const low = Math.min(Math.max(1 - hips.y / leg, 0), 1);
  const width = leg * BODY[0] * (1 - low / 2);
  yield [hips.setY(0), Math.atan2(trunk.x, trunk.z), width, width + low * trunk.length(), BODY[1] + low * (LYING - BODY[1])];
  for (const side of "lr") {
    const middle = at(`${side}_ankle`).lerp(at(`${side}_midtarsal`), 0.5);
    middle.y -= (start[`${side}_ankle`].y + start[`${side}_midtarsal`].y) / 2;
    yield [middle, 0, leg * FOOT[0], leg * FOOT[0], FOOT[1]];
  }
}

function sidesOf({ children, quaternion }) {
  return children[0].userData.size.map((side, axis) => new Vector3().setComponent(axis, side).applyQuaternion(quaternion));
}

function extent(sides) {
  return [..."xyz"].map((axis) => sides.reduce((sum, side) => sum + Math.abs(side[axis]), 0));
}

/** The box round an object that lies flat on the floor, where it would hide a shadow. Otherwise null. */
function asRug(node) {
  const [{ x, y, z }, [width, height, length]] = [node.position, extent(sidesOf(node))];
  const top = y + height / 2;
  return top > -1e-4 && top < RUG + 1e-4 ? { x, z, width, length, top } : null;
}

/** The height of a shadow: on the highest rug that it reaches, or on the floor. */
function heightOn(rugs, x, z, reach) {
  const away = (rug) => Math.hypot(Math.max(Math.abs(x - rug.x) - rug.width / 2, 0), Math.max(Math.abs(z - rug.z) - rug.length / 2, 0));
  return Math.max(0, ...rugs.filter((rug) => away(rug) < reach).map((rug) => rug.top + GAP));
}

function underObject(node) {
  const [{ position }, sides] = [node, sidesOf(node)];
  const longest = sides.reduce((best, side) => (Math.hypot(side.x, side.z) > Math.hypot(best.x, best.z) ? side : best));
  const heading = Math.atan2(longest.x, longest.z);
  for (const side of sides) side.applyAxisAngle(UP, -heading);
  const [width, height, length] = extent(sides);
  const radii = [width, length].map((side) => Math.min(OBJECT[0] * side, WIDE_OBJECT * side + FRINGE));
  return [position.clone().setY(position.y - height / 2), heading, ...radii, OBJECT[1], asRug(node)];
}

/** `objects` is a map of nodes, which may grow. */
export function floorShadows(figures, objects) {
  const texels = new Uint8Array(4 * TEXELS * TEXELS).map((_, index) => {
    const [x, y] = [(index >> 2) % TEXELS, Math.floor((index >> 2) / TEXELS)].map((step) => (2 * step) / (TEXELS - 1) - 1);
    return 255 * Math.max(1 - x * x - y * y, 0) ** 3;
  });
  const alphaMap = Object.assign(new DataTexture(texels, TEXELS, TEXELS), { magFilter: LinearFilter, needsUpdate: true });
  const square = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
  const group = new Group();
  const paint = { color: 0x292b38, alphaMap, transparent: true, depthWrite: false };
  const update = () => {
    const seen = [...objects.values()].filter((node) => node.visible);
    const spots = [...figures.flatMap((figure) => [...underFigure(figure)]), ...seen.map(underObject)];
    const rugs = seen.map(asRug).filter(Boolean);
    while (group.children.length < spots.length) group.add(new Mesh(square, new MeshBasicMaterial(paint)));
    group.children.forEach((mesh, index) => (mesh.visible = index < spots.length));
    spots.forEach(([{ x, y, z }, heading, width, length, darkness, isRug], index) => {
      const [mesh, spread] = [group.children[index], Math.max(y, 0) / 2];
      mesh.position.set(x, isRug ? 0 : heightOn(rugs, x, z, Math.max(width, length) + spread), z);
      mesh.rotation.y = heading;
      mesh.scale.set(width + spread, 1, length + spread);
      mesh.material.opacity = (darkness * width * length) / (mesh.scale.x * mesh.scale.z);
    });
  };
  return { group, update };
}
