"""Rooms to find ways in, and measures of a way that owe nothing to the path finder."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import ecakit
from ecakit_core.behavior import Locomotion
from ecakit_core.stage import SHAPES, Character, SceneObject, Stage
from ecakit_motor._ways.route import find_route
from ecakit_motor._world.deed import Deed, Timed
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.world import World

SPEED = 1.2


@cache
def skeleton(avatar):
    with ecakit.Realizer(tts="espeak", avatar=avatar) as realizer:
        return realizer.stage.characters[0].skeleton


def person(name, x, z, facing=0.0, avatar="ben"):
    return Character(name, skeleton(avatar), avatar, (x, 0, z), facing)


def block(name, x, z, wide, deep, high=2.0, bottom=0.0, **looks):
    return SceneObject(name, (x, bottom + high / 2, z), size=(wide, high, deep), **looks)


def walls(x0, z0, x1, z1, open=""):
    x, z, wide, deep = (x0 + x1) / 2, (z0 + z1) / 2, x1 - x0, z1 - z0
    sides = {"south": (x, z0, wide, 0.1), "north": (x, z1, wide, 0.1), "west": (x0, z, 0.1, deep)}
    return [block(name, *box) for name, box in (sides | {"east": (x1, z, 0.1, deep)}).items() if name != open]


def random_room(seed, count, side=10.0):
    """Objects, and two places on opposite sides that are clear of them."""
    random, objects = np.random.default_rng(seed), []
    ends = np.array([[random.uniform(-0.4, 0.4), z] for z in (-0.42, 0.42)]) * side
    while len(objects) < count:
        place, size = random.uniform(-side / 2, side / 2, 2), random.uniform(0.1, 1.3, 2) * [1, random.uniform(0.3, 1)]
        looks = {"shape": SHAPES[random.integers(4)], "facing": random.uniform(0, 360)}
        each = block(f"o{len(objects)}", *place, *size, random.uniform(0.1, 2), **looks)
        if gaps(ends, each).min() > 0.5:
            objects.append(each)
    return objects, *ends


def outline(thing):
    """Points round an object, seen from above."""
    angles = np.linspace(0, 2 * np.pi, 160, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], -1)
    ring = ring / np.abs(ring).max(1, keepdims=True) if thing.shape == "box" else ring
    return ring * thing.size[::2] / 2 @ _axes(thing) + thing.position[::2]


def gaps(points, thing):
    """From points (n, 2) to an object, seen from above; 0 inside."""
    local, half = np.abs((points - thing.position[::2]) @ _axes(thing).T), np.array(thing.size[::2]) / 2
    to_box = np.linalg.norm(np.maximum(local - half, 0), axis=-1)
    if thing.shape == "box" or to_box.min() > 1:
        return to_box
    to_rim = np.linalg.norm(points[:, None] - outline(thing), axis=-1).min(1)
    return np.where(np.linalg.norm(local / half, axis=-1) < 1, 0, to_rim)


def _axes(thing):
    sin, cos = np.sin(np.radians(thing.facing)), np.cos(np.radians(thing.facing))
    return np.array([[cos, -sin], [sin, cos]])


def lengths(points):
    return np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))])


def bends(points):
    """Radians a meter."""
    steps = np.diff(points, axis=0)
    return np.diff(np.unwrap(np.arctan2(*steps.T))) / np.linalg.norm(steps[1:], axis=1)


@dataclass(frozen=True, eq=False)
class Glide(Deed):
    """Another character goes along a line at an even speed."""

    name: str
    line: np.ndarray

    @property
    def concerns(self):
        return frozenset({self.name})

    def at(self, times, time):
        done = np.clip((time - times["start"]) / (times["end"] - times["start"]), 0, 1) * lengths(self.line)[-1]
        return np.stack([np.interp(done, lengths(self.line), column) for column in self.line.T], -1)

    def affect(self, situation, times, time):
        situation.spots[self.name] = replace(situation.spots[self.name], stance=np.append(self.at(times, time), 0))

    def cut(self, times, now):
        return None


def glide(name, line, start=0.0, speed=SPEED):
    line = np.array(line, float)
    return Timed(Glide(name, line), {"start": start, "end": start + lengths(line)[-1] / speed})


def outlook(people, objects=(), deeds=(), time=0.0):
    return Outlook(World(Stage(tuple(people), tuple(objects))), people[0].id, time, deeds)


def route(people, objects=(), deeds=(), *, seconds=None, time=0.0, **locomotion):
    """For the first of the people."""
    return find_route(Locomotion(id="l", **locomotion), outlook(people, objects, deeds, time), SPEED, seconds)


def place(point):
    return f"{point[0]} 0 {point[1]}"


def scene(folder, people, objects=()):
    tables = [
        f'[characters.{each.id}]\navatar = "{each.avatar}"\nposition = {_list(each.position)}\nfacing = {each.facing}'
        for each in people
    ] + [
        f'[objects.{each.id}]\nshape = "{each.shape}"\nposition = {_list(each.position)}\nsize = {_list(each.size)}\n'
        f"facing = {each.facing}"
        for each in objects
    ]
    (file := folder / "room.toml").write_text("\n".join(tables))
    return file


def _list(numbers):
    return [float(each) for each in numbers]


# Meters of flesh or shoe round each joint, for an adult.
_FLESH = {"hip": 0.09, "knee": 0.06, "ankle": 0.06, "midtarsal": 0.05, "shoulder": 0.06, "elbow": 0.045, "wrist": 0.03}
_FLESH |= {"pinky1": 0.015, "middle3": 0.025, "thumb3": 0.02}


def balls(take):
    """The outer parts of a body: centers (frames, n, 3) and radii (n,)."""
    size = take.place("l_shoulder")[0, 1] / 1.45
    centers = [take.place(f"{side}_{joint}") for side in "lr" for joint in _FLESH]
    toes = [take.place(f"{side}_midtarsal") + take.axis(f"{side}_midtarsal", [0, 0, 0.05 * size]) for side in "lr"]
    return np.stack(centers + toes, 1), size * np.array([*_FLESH.values()] * 2 + [0.03] * 2)


def air(take, objects):
    """The least distance between a body and any object, which counts as filling its outline at all its heights."""
    (centers, radii), least = balls(take), np.inf
    points, radii = centers.reshape(-1, 3), np.tile(radii, len(centers))
    for each in objects:
        near = np.linalg.norm(points[:, ::2] - each.position[::2], axis=1) < np.hypot(*each.size[::2]) / 2 + 0.4
        if near.any():
            above = np.maximum(np.abs(points[near, 1] - each.position[1]) - each.size[1] / 2, 0)
            least = min(least, (np.hypot(gaps(points[near, ::2], each), above) - radii[near]).min())
    return least


def air_between(first, second):
    (a, a_radii), (b, b_radii) = balls(first), balls(second)
    return (np.linalg.norm(a[:, :, None] - b[:, None], axis=-1) - a_radii[:, None] - b_radii).min()
