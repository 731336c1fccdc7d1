"""The objects' poses in the frames. One that is held goes with the solved hand."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ecakit_core.frame import ObjectPose
from ecakit_core.rig import JOINT_INDEX, PARENTS
from ecakit_core.rotation import Floats, inverse, multiply, rotate, unit
from ecakit_core.stage import Stage
from ecakit_motor._curve import ease
from ecakit_motor._kernels.chain import IDENTITY, length
from ecakit_motor._kernels.pose import Poses
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.thing import Thing, turned_toward
from ecakit_motor._world.world import World

_WRISTS = ("l_wrist", "r_wrist")
_SETTLING, _SETTLING_SPEED = 0.3, 0.12  # Seconds, and meters a second, in which what a hand missed by is made up.
_LONGEST_FRAME = 0.11  # Seconds. After a longer one nobody sees a jump, and the last pose says little.


class _Miss(NamedTuple):
    """How far an object was from its planned pose when it changed hands."""

    since: float
    shift: Floats
    turn: Floats


class Props:
    """An object is reported in the first frame, and then whenever it changes."""

    def __init__(self, stage: Stage, world: World) -> None:
        self._world, self._first = world, stage.characters[0].id
        self._skeletons = {each.id: each.skeleton for each in stage.characters}
        self._looks = {each.id: each for each in stage.objects}
        self._sent: dict[str, ObjectPose] = {}
        self._things: dict[str, Thing] = {}
        self._misses: dict[str, _Miss] = {}
        self._hands: dict[tuple[str, int], tuple[Poses, Floats, Floats]] = {}
        self._held: list[str] = []
        self._seen: Situation | None = None
        self._time = -np.inf

    def poses(self, now: float, bodies: Mapping[str, tuple[Poses, int]]) -> dict[str, list[ObjectPose]]:
        """By the character whose frame carries them. `bodies` has each one's poses and the row that is now."""
        situation, names = self._world.at(now), [*self._held, *self._misses]
        if situation is self._seen and not names:
            self._time = now
            return {}
        if situation is not self._seen:
            names += [name for name, thing in situation.things.items() if thing is not self._things.get(name)]
        changed: dict[str, list[ObjectPose]] = {}
        for name in (name for name in dict.fromkeys(names) if name in situation.things):
            thing, sent = situation.things[name], self._sent.get(name)
            pose = self._pose(name, thing, now, bodies)
            if thing.looks != self._looks.get(name):
                changed.setdefault(self._carrier(thing), []).append(replace(pose, looks=thing.looks))
            elif pose != sent or _hand(thing) != _hand(self._things[name]):
                changed.setdefault(self._carrier(thing), []).append(pose)
            self._sent[name], self._looks[name], self._things[name] = pose, thing.looks, thing
        self._held = [name for name in dict.fromkeys(names) if (each := situation.things.get(name)) and each.holder]
        self._seen, self._time = situation, now
        return changed

    def _carrier(self, thing: Thing) -> str:
        return thing.holder.character if thing.holder else self._first

    def _pose(self, name: str, thing: Thing, now: float, bodies: Mapping[str, tuple[Poses, int]]) -> ObjectPose:
        position, rotation, holder = thing.position, thing.rotation, thing.holder
        if holder:
            poses, row = bodies[holder.character]
            turns, places = self._wrists(holder.character, holder.side, poses)
            (offset,), (turn,) = holder.in_hand(holder.side, np.array([now]))
            position, rotation = places[row] + rotate(turns[row], offset), unit(multiply(turns[row], turn))
        if (sent := self._sent.get(name)) and _hand(thing) != _hand(self._things[name]):
            self._misses.pop(name, None)
            if now - self._time < _LONGEST_FRAME:
                turn = multiply(np.array(sent.rotation), inverse(rotation))
                self._misses[name] = _Miss(now, np.array(sent.position) - position, turn)
        if miss := self._misses.get(name):
            seconds = max(_SETTLING, min(float(length(miss.shift)) / _SETTLING_SPEED, 1))
            left = 1 - float(ease(np.array((now - miss.since) / seconds)))
            position = position + left * miss.shift
            rotation = multiply(turned_toward(IDENTITY, miss.turn, left), rotation)
            if not left:
                del self._misses[name]
        (x, y, z), (i, j, k, w) = position.tolist(), rotation.tolist()
        return ObjectPose(name, (x, y, z), (i, j, k, w), _WRISTS[holder.side] if holder else None, thing.visible)

    def _wrists(self, character: str, side: int, poses: Poses) -> tuple[Floats, Floats]:
        """A wrist's rotation and place in the world, for all the rows that were solved together."""
        known = self._hands.get((character, side))
        if not known or known[0] is not poses:
            joint, offsets = JOINT_INDEX[_WRISTS[side]], self._skeletons[character].offsets
            turn, place = poses.rotations[:, joint].astype(float), offsets[joint].astype(float)
            while joint := PARENTS[joint]:
                above = poses.rotations[:, joint].astype(float)
                turn, place = multiply(above, turn), offsets[joint] + rotate(above, place)
            root = poses.rotations[:, 0].astype(float)
            known = self._hands[character, side] = poses, multiply(root, turn), poses.root + rotate(root, place)
        return known[1], known[2]


def _hand(thing: Thing) -> tuple[str, int] | None:
    return (thing.holder.character, thing.holder.side) if thing.holder else None
