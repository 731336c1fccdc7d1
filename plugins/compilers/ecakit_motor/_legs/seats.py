"""Where to stand before getting down: with the back to a seat's edge, or with free floor behind."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._legs.reposes import standing_gap
from ecakit_motor._plane import heading, norm, turned, wrapped
from ecakit_motor._refusal import Refusal
from ecakit_motor._ways import footprints as f
from ecakit_motor._ways.ground import Ground
from ecakit_motor._world.situation import Situation

_HIGHEST, _LOWEST = 0.9, 0.08  # A seat's top, as shares of the hips' height.
_NARROWEST = 0.18  # Meters, for an adult; and so are the next.
_HALF_WIDTH, _NEIGHBOR = 0.22, 0.5  # Of a sitter, and from one to the next.
_BEHIND, _ASKEW = 0.5, np.radians(50)  # How far it may be from its place at a seat that is right behind it.
_SIDLES = np.array([0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2])
_HEADWARD, _HALF_LENGTH = 0.09, 0.95  # In hips' heights: from a lying body's middle to its hips, and to its ends.
_SHORTEST_BED = 0.85  # Of the eyes' height.
_FLOOR = {"SITTING": (-0.6, 0.0), "LYING": (-1.4, 0.3)}  # Legs behind and ahead that it takes up.
_ELBOW_ROOM = 0.28  # Adult meters to either side of that.
_MOVES = 0, 0.5, 1.0, 1.5  # Meters that it may go for room.
_TURNS = np.radians([0, 45, -45, 90, -90, 135, -135, 180])


class Edge(NamedTuple):
    """Of a `seat` that is `top` meters high and `depth` deep from here. `stance` has its back to it."""

    seat: str
    stance: Floats
    top: float
    depth: float

    def is_behind(self, stance: Floats) -> bool:
        near = norm(stance - self.stance) < _BEHIND
        return bool(near and abs(wrapped(stance[2] - self.stance[2])) < _ASKEW)


def edges(seat: str, posture: str, character: str, situation: Situation, stance: Floats) -> list[Edge]:
    """Best first: one that is right behind `stance`, then the front. Raises `Refusal` if it will not do."""
    spot, thing = situation.spots[character], situation.things.get(seat)
    if thing is None or thing.holder or not thing.visible:
        raise Refusal(f'"{seat}" is no seat; name an object that is shown, and in nobody\'s hand')
    body, outline = spot.body, f.outline_of_thing(thing)
    center, half = outline[[f.X, f.Z]], outline[[f.WIDE, f.DEEP]] + outline[f.ROUND]
    top, hips, size = float(outline[f.TOP]) - spot.floor, body.place("l_hip")[1], body.trunk_scale
    # A chair's box takes in its back, so it may say where its seat is.
    for grip in (grip for grip in thing.looks.grips if grip.name == "seat"):
        top = float(thing.position[1] + grip.position[1]) - spot.floor
    if not _LOWEST * hips <= top <= _HIGHEST * hips:
        suits = f"{_LOWEST * hips:.2f} to {_HIGHEST * hips:.2f} m"
        raise Refusal(f'the top of "{seat}" is {top:.2f} m above the floor, and this character needs {suits}')
    length = _SHORTEST_BED * body.limbs.between_eyes[1] if posture == "LYING" else _NARROWEST * size
    if 2 * half.min() < _NARROWEST * size or 2 * half.max() < length:
        needs = f"{length:.2f} by {_NARROWEST * size:.2f} m"
        raise Refusal(f'"{seat}" is too small to {"lie" if posture == "LYING" else "sit"} on; it needs {needs}')
    others = [each for name, each in situation.spots.items() if name != character and each.posture != "STANDING"]
    taken = np.array([f.outline_of_person(each) for each in others]).reshape(-1, len(outline))
    found = []
    for quarter in (0, 1, -1, 2):
        yaw, (wide, deep) = float(outline[f.YAW] + quarter * np.pi / 2), half[:: -1 if quarter % 2 else 1]
        middle, taking = (-_HEADWARD * hips, _HALF_LENGTH * hips) if posture == "LYING" else (0, _HALF_WIDTH * size)
        room, nearest = max(wide - outline[f.ROUND] - taking, 0), turned(stance[:2] - center, -yaw)[0]
        for across in np.clip(nearest + _NEIGHBOR * _SIDLES, middle - room, middle + room):
            place, sat = center + turned(np.array([[across, deep + standing_gap(body)], [across, deep - 0.2]]), yaw)
            if 2 * wide >= length and (f.distance(taken, sat) > _HALF_WIDTH * size).all():
                found.append(Edge(seat, np.array([*place, yaw]), top, 2 * float(deep)))
                break
    if not found:
        raise Refusal(f'someone else is on "{seat}", and there is no room for two')
    return sorted(found, key=lambda edge: not edge.is_behind(stance))


def edge_behind(posture: str, character: str, situation: Situation, stance: Floats) -> Edge | None:
    for name, thing in situation.things.items():
        if norm(thing.position[::2] - stance[:2]) < max(thing.looks.size) + 2 * _BEHIND:
            try:
                if (edge := edges(name, posture, character, situation, stance)[0]).is_behind(stance):
                    return edge
            except Refusal:
                continue
    return None


def free_floor(posture: str, character: str, situation: Situation, stance: Floats) -> Iterator[Floats]:
    """Stances that have room to get down, the nearest first."""
    if posture not in _FLOOR:
        yield stance
        return
    body, prints = situation.spots[character].body, Ground.of(situation, character).prints
    line = np.linspace(*_FLOOR[posture], 12)[:, None] * [0, body.leg]
    for meters in _MOVES:
        for way, turn in product(_TURNS if meters else [0], _TURNS):
            place, yaw = stance[:2] + meters * heading(stance[2] + way), stance[2] + way + turn
            if (f.distance(prints[:, None], place + turned(line, yaw)) > _ELBOW_ROOM * body.trunk_scale).all():
                yield np.append(place, yaw)
