"""Walkers touch nothing, by the joints in their frames."""

import os

import numpy as np
import pytest

from performing import perform
from rooms import air, air_between, block, person, place, random_room, scene, walls

FULL = bool(os.environ.get("ECAKIT_TEST_FULL"))
FPS = 60 if FULL else 20


def go(who, target, more=""):
    return (
        f'<bml id="{who}" characterId="{who}" xmlns:ecakit="urn:ecakit:bml">'
        f'<locomotion id="l" target="{target}" {more}/></bml>'
    )


def miss(take, goal):
    return np.linalg.norm((take.place("l_ankle") + take.place("r_ankle"))[-1, ::2] / 2 - goal)


@pytest.mark.parametrize("avatar", ["zoe", "ben"])
@pytest.mark.parametrize("seed", range(60 if FULL else 2))
def test_a_walker_touches_nothing_in_a_random_room(tmp_path, avatar, seed):
    objects, start, goal = random_room(seed, 35)
    script = go("me", place(goal), 'manner="RUN"' if seed % 2 else "")
    take = perform(script, scene=scene(tmp_path, [person("me", *start, 70 * seed % 360, avatar)], objects), fps=FPS)
    assert not take.warnings and air(take, objects) > 0 and miss(take, goal) < 0.05


@pytest.mark.parametrize(("avatar", "door"), [("zoe", 0.5), ("ben", 0.7)])
def test_a_walker_gets_through_a_narrow_door_and_round_a_table(tmp_path, avatar, door):
    room = [*walls(-2, -1, 3, 6), block("left", -0.5, 2, 3, 0.05), block("right", 2 + door / 2, 2, 2 - door, 0.05)]
    room += [block("table", 0, 4, 1.8, 1, 0.75), block("cup", -0.3, 4.35, 0.08, 0.08, 0.1, 0.75)]
    take = perform(go("me", "cup"), scene=scene(tmp_path, [person("me", 0, 0, 0, avatar)], room), fps=FPS)
    assert not take.warnings and air(take, room) > 0 and miss(take, [-0.3, 4.35]) < 0.6


@pytest.mark.parametrize("seed", range(60 if FULL else 2))
def test_two_walkers_do_not_touch(tmp_path, seed):
    random = np.random.default_rng(seed)
    yaw, far = random.uniform(0.8, 2 * np.pi - 0.8), random.uniform(1.5, 3.5)
    start, goal = np.array([0, 3]) + np.outer([-far, 2], [np.sin(yaw), np.cos(yaw)])
    first, second = ("zoe", "ben")[:: 1 if seed % 2 else -1]
    people = [person("a", 0, 0, 0, first), person("b", *start, random.uniform(0, 360), second)]
    take = perform(go("a", "0 0 7.5"), later=[(0, go("b", place(goal)))], scene=scene(tmp_path, people), fps=FPS)
    assert not take.warnings and air_between(take, take.of("b")) > 0 and miss(take.of("b"), goal) < 0.05
