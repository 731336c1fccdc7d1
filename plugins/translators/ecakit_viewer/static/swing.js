// Spring bones, by the rules of ecakit_avatar's Swing, so that hair moves as in the other engines.
import { FASTEST, LEAST_DRAG, LONGEST_GAP, PUSHES, RATE, SETTLING_STEPS, SLACK, TINY } from "./springs.js";
import { Line3, Quaternion, Vector3 } from "./three.js";

const stepAt = (time) => Math.floor(time * RATE + SLACK);
const vector = (values) => new Vector3().fromArray(values);
const worldOf = (bone) => ({ place: bone.getWorldPosition(new Vector3()), turn: bone.getWorldQuaternion(new Quaternion()) });
const inWorld = (point, { place, turn }) => point.clone().applyQuaternion(turn).add(place);

export class Swing {
  #time = -Infinity;
  #driven = new Map();

  /** The `springs` are the last of the `bones`, parents first. */
  constructor(bones, springs, colliders) {
    const rigid = bones.length - springs.length;
    this.colliders = colliders.map(({ bone, offset, tail, radius }) => ({ bone, radius, ends: [offset, tail ?? offset].map(vector) }));
    this.springs = springs.map((spring, index) => ({ ...spring, index: rigid + index, bone: bones[rigid + index], reach: vector(spring.tail) }));
    const carriers = [...springs.map((spring) => spring.parent), ...colliders.map((collider) => collider.bone)];
    this.drivers = [...new Set(carriers)].filter((index) => index < rigid).map((index) => [index, bones[index]]);
    this.world = new Map();
  }

  /** Call when the body's bones are in their pose for this time. */
  advance(time) {
    if (!this.springs.length) return;
    const [last, old] = [this.#time, this.#driven];
    const now = new Map(this.drivers.map(([index, bone]) => [index, worldOf(bone)]));
    [this.#time, this.#driven] = [time, now];
    const gap = time - last;
    const jumped = ([index, { place }]) => place.distanceTo(old.get(index).place) > FASTEST * gap;
    if (!(gap >= 0 && gap <= LONGEST_GAP) || [...now].some(jumped)) return this.#hang(now);
    for (let step = stepAt(last) + 1; step <= stepAt(time); step++) {
      const share = Math.min((step / RATE - last) / gap, 1);
      const between = ([index, { place, turn }]) => {
        const from = old.get(index);
        return [index, { place: from.place.clone().lerp(place, share), turn: from.turn.clone().slerp(turn, share) }];
      };
      this.#step([...now].map(between));
    }
  }

  #hang(drivers) {
    for (let step = 0; step <= SETTLING_STEPS; step++) {
      this.#step(drivers, step === 0);
      for (const spring of this.springs) spring.before = spring.now;
    }
  }

  #step(drivers, afresh = false) {
    for (const [index, pose] of drivers) this.world.set(index, pose);
    const capsules = this.colliders.map(({ bone, ends, radius }) => {
      const carrier = this.world.get(bone);
      return carrier && { radius, line: new Line3(...ends.map((end) => inWorld(end, carrier))) };
    });
    for (const spring of this.springs) {
      const above = this.world.get(spring.parent);
      const head = inWorld(spring.bone.position, above);
      const length = spring.reach.length();
      if (length > TINY) {
        const axis = spring.reach.clone().normalize();
        const aim = axis.clone().applyQuaternion(above.turn).multiplyScalar(Math.max(spring.stiffness, TINY) / RATE);
        aim.addScaledVector(vector(spring.gravity), 1 / RATE);
        if (!afresh) {
          const momentum = 1 - Math.min(Math.max(spring.drag, LEAST_DRAG), 1);
          aim.add(spring.now).sub(head).addScaledVector(spring.now.clone().sub(spring.before), momentum);
        }
        const tail = aim.setLength(length).add(head);
        pushOut(tail, head, length, spring.radius, spring.colliders.map((index) => capsules[index]).filter(Boolean));
        [spring.before, spring.now] = [spring.now, tail];
        const swung = tail.clone().sub(head).applyQuaternion(above.turn.clone().invert()).normalize();
        spring.bone.quaternion.setFromUnitVectors(axis, swung);
      }
      this.world.set(spring.index, { place: head, turn: above.turn.clone().multiply(spring.bone.quaternion) });
    }
  }
}

function pushOut(tail, head, length, clearance, capsules) {
  for (let push = 0; push < PUSHES; push++) {
    let [deepest, way] = [0, null];
    for (const { line, radius } of capsules) {
      const nearest = line.distanceSq() > TINY ? line.closestPointToPoint(tail, true, new Vector3()) : line.start;
      const depth = clearance + radius - tail.distanceTo(nearest);
      if (depth > deepest) [deepest, way] = [depth, tail.clone().sub(nearest)];
    }
    if (!way) return;
    tail.add(way.setLength(deepest)).sub(head).setLength(length).add(head);
  }
}
