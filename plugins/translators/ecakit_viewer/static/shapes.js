// The plain shapes of objects that are added while running, as ecakit_avatar makes those in the stage's model.
import { BoxGeometry, Color, LatheGeometry, Mesh, MeshStandardMaterial, SRGBColorSpace, SphereGeometry, Vector2, Vector3 } from "./three.js";

// An edge's radius as a share of the shortest half side, and the steps around a round shape.
const [BEVEL, SIDES] = [0.12, 40];
const ROUGHNESS = 0.55;
// For each line of a box's face: how far it leans over the edge, as a tangent.
const LEANS = [-1, -Math.SQRT2 + 1, 0, 0, Math.SQRT2 - 1, 1];

export function shapeMesh(shape, size, color) {
  const half = new Vector3(...size).divideScalar(2);
  const round = () => (shape === "sphere" ? new SphereGeometry(1, SIDES, SIDES / 2).scale(...half) : turned(shape, half));
  const paint = { color: new Color().setRGB(...color, SRGBColorSpace), roughness: ROUGHNESS };
  return new Mesh(shape === "box" ? box(half) : round(), new MeshStandardMaterial(paint));
}

function box(half) {
  const last = LEANS.length - 1;
  const geometry = new BoxGeometry(last, last, last, last, last, last);
  const { position, normal } = geometry.attributes;
  const radius = BEVEL * Math.min(...half);
  for (let index = 0; index < position.count; index++) {
    const grid = new Vector3().fromBufferAttribute(position, index).toArray();
    const outward = new Vector3(...grid.map((line) => LEANS[Math.round(line + last / 2)])).normalize();
    const corner = new Vector3(...grid.map(Math.sign)).multiply(half.clone().subScalar(radius));
    position.setXYZ(index, ...corner.addScaledVector(outward, radius));
    normal.setXYZ(index, ...outward);
  }
  geometry.clearGroups();
  return geometry;
}

/** The path around two small circles, one at each corner, turned about Y. */
function turned(shape, half) {
  const [radius, height, cone] = [(half.x + half.z) / 2, half.y, shape === "cone"];
  const bevel = BEVEL * Math.min(radius, height) * (cone ? 0.5 : 1);
  const [low, high] = [new Vector2(radius - bevel, bevel - height), new Vector2(cone ? 0 : radius - bevel, height - bevel)];
  const slope = Math.atan2(low.x - high.x, high.y - low.y);
  const arc = (middle, from, to) =>
    [0, 1, 2, 3, 4, 5].map((step) => new Vector2(middle.x + bevel, middle.y).rotateAround(middle, from + ((to - from) * step) / 5));
  const outline = [new Vector2(0, -height), ...arc(low, -Math.PI / 2, slope), ...arc(high, slope, Math.PI / 2), new Vector2(0, height)];
  const widest = Math.max(...outline.map(({ x }) => x));
  return new LatheGeometry(outline, SIDES).scale(half.x / widest, 1, half.z / widest);
}
