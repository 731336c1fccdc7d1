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
