// The camera operator of the other engines.
import { Box3, MathUtils, Spherical, Vector3 } from "./three.js";
import { ELBOW_ROOM, FILL, FLESH, FLOOR, HEADROOM, PITCH, SINK, STEP, SWING } from "./tuning.js";
import { AHEAD, ARRIVED, CLOSING, CUT, GLANCE, LAG, NEAR, PATIENCE, STILL, TRAIL } from "./tuning.js";

const both = (joint) => [`l_${joint}`, `r_${joint}`];
const [ROOT, TOES, WRISTS, EYES] = ["HumanoidRoot", both("midtarsal"), both("wrist"), both("eyeball_joint")];
const UNMOVED = [0, 0, 0, 0, 0, 0];

/** The box that a figure needs, its eyes' height, its head's move, and whether it has left its place or its feet. */
function roomOf(figure) {
  const [at, { start }] = [(joint) => figure.placeOf(joint), figure];
  const move = (joint) => at(joint).sub(start[joint]);
  const [height, root] = [start[EYES[0]].y, at(ROOT).setY(0)];
  const box = new Box3().setFromPoints([...TOES, ...WRISTS, ...EYES].map(at)).expandByScalar(FLESH * height);
  box.union(new Box3(root.clone(), root.clone()).expandByScalar(ELBOW_ROOM * height));
  [box.min.y, box.max.y] = [FLOOR * height, Math.max(box.max.y, HEADROOM * height)];
  const astir =
    [ROOT, ...TOES].some((joint) => move(joint).length() > STEP * height) ||
    Math.abs(move(ROOT).y) > SINK * height ||
    WRISTS.some((joint) => at(joint).y < start.l_knee.y);
  return { box, height, root, astir, head: move(EYES[0]).lerp(move(EYES[1]), 0.5) };
}

/** A camera's right, up and back. */
function axes(heading, pitch) {
  const [right, back] = [new Vector3(Math.cos(heading), 0, -Math.sin(heading)), new Vector3().setFromSphericalCoords(1, Math.PI / 2 - pitch, heading)];
  return [right, back.clone().cross(right), back];
}

const along = (frame, point) => frame.map((axis) => axis.dot(point));
const cornersOf = (box) => [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => new Vector3(...[..."xyz"].map((axis, bit) => box[(bits >> bit) & 1 ? "max" : "min"][axis])));

function bearing(home) {
  const [position, target] = [new Vector3(...home.position), new Vector3(...home.lookAt)];
  return { position, target, ...new Spherical().setFromVector3(position.clone().sub(target)) };
}

function sees(home, box, slopes) {
  const { position, theta, phi } = bearing(home);
  const seen = cornersOf(box).map((corner) => along(axes(theta, Math.PI / 2 - phi), corner.sub(position)));
  return seen.every((point) => slopes.every((slope, side) => Math.abs(point[side]) <= -point[2] * slope));
}

/** The shift that takes the `home` camera to where it sees the whole box. */
function takingIn(box, home, slopes) {
  const { position, target, radius, theta, phi } = bearing(home);
  const [across, , back] = along(axes(theta, 0), position.clone().sub(box.getCenter(new Vector3())));
  const swing = MathUtils.clamp(Math.atan2(across, Math.max(back, 1)), -SWING, SWING);
  const frame = axes(theta + swing, PITCH);
  const seen = cornersOf(box).map((corner) => along(frame, corner));
  const depth = along(frame, box.getCenter(new Vector3()))[2];
  const middle = frame[2].clone().multiplyScalar(depth);
  const distances = slopes.map((slope, side) => {
    const most = Math.max(...seen.map((point) => point[side] + FILL * slope * point[2]));
    const least = Math.min(...seen.map((point) => point[side] - FILL * slope * point[2]));
    middle.addScaledVector(frame[side], (most + least) / 2);
    return (most - least) / 2 / (FILL * slope) - depth;
  });
  return [...middle.sub(target), Math.log(Math.max(...distances) / radius), swing, PITCH - (Math.PI / 2 - phi)];
}

export class Follower {
  /** How far the point looked at has moved, the logarithm of the distance's factor, and the change of heading and pitch. */
  shift = UNMOVED;
  #goal = UNMOVED;
  #eased = UNMOVED;
  #box = new Box3();
  #roots = null;
  #time = -Infinity;
  #glanced = -Infinity;
  #moved = -Infinity;
  #stirred = -Infinity;

  /** It `follows` "everyone", the first figure's "face", or "nobody". */
  constructor(figures, objects, follows) {
    this.figures = { everyone: figures, face: figures.slice(0, 1) }[follows] ?? [];
    Object.assign(this, { objects, follows });
  }

  /** `slopes` are the tangents of half the view's width and height. */
  advance(time, home, slopes) {
    if (!this.figures.length) return;
    const passed = time - this.#time;
    this.#time = time;
    // Without a graphics card pictures may be far apart, so this is called for each frame of COL.
    if (!(passed >= 0 && passed <= CUT)) {
      [this.#roots, this.#moved, this.#stirred] = [null, -Infinity, -Infinity];
      this.shift = this.#eased = this.#goal = this.#glance(home, slopes);
      return;
    }
    if (time - this.#glanced > GLANCE - 1e-6) this.#goal = this.#glance(home, slopes);
    if (this.shift.every((value, index) => Math.abs(value - this.#goal[index]) <= ARRIVED)) return;
    const toward = (from, to) => from.map((value, index) => MathUtils.damp(value, to[index], 1 / LAG, passed));
    this.#eased = toward(this.#eased, this.#goal);
    this.shift = toward(this.shift, this.#eased);
  }

  #glance(home, slopes) {
    const [passed, before, rooms] = [this.#time - this.#glanced, this.#roots, this.figures.map(roomOf)];
    [this.#glanced, this.#roots] = [this.#time, rooms.map(({ root }) => root)];
    const speeds = rooms.map(({ root }, index) => (before ? root.clone().sub(before[index]).divideScalar(passed) : new Vector3()));
    if (speeds.some((speed) => speed.length() > STILL)) this.#moved = this.#time;
    const things = this.#changedNear(rooms.map(({ box }) => box.getCenter(new Vector3())));
    if (rooms.some(({ astir }) => astir) || things.some((thing) => !sees(home, thing, slopes))) this.#stirred = this.#time;
    const box = things.reduce((all, thing) => all.union(thing), new Box3());
    for (const lead of AHEAD) rooms.forEach((room, index) => box.union(room.box.clone().translate(speeds[index].clone().multiplyScalar(lead))));
    const trail = ((TRAIL * slopes[0]) / slopes[1]) * Math.max(...rooms.map(({ height }) => height));
    const [kept, widest] = [before ? this.#box : box.clone(), box.clone().expandByScalar(trail)];
    if (before && this.#time - this.#moved > PATIENCE) kept.expandByScalar(-CLOSING * passed);
    this.#box = new Box3(kept.min.clamp(widest.min, box.min), kept.max.clamp(box.max, widest.max));
    if (this.#time - this.#stirred > PATIENCE) return UNMOVED;
    if (this.follows === "face") return [...rooms[0].head.addScaledVector(speeds[0], 2 * LAG), 0, 0, 0];
    return sees(home, this.#box, slopes) ? UNMOVED : takingIn(this.#box, home, slopes);
  }

  #changedNear(middles) {
    return [...(this.follows === "everyone" ? this.objects.values() : [])]
      .filter(({ visible, position, userData }) => visible && !(userData.set?.distanceTo(position) < ARRIVED))
      .filter(({ position }) => middles.some((middle) => middle.distanceTo(position) < NEAR))
      .map(({ position, children }) => new Box3().setFromCenterAndSize(position, new Vector3(...children[0].userData.size)));
  }
}
