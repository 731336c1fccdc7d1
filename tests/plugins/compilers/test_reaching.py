"""Objects at seeded places all round a child and a tall man are taken, and put back."""

import os

import numpy as np
import pytest

from handled import finger_joints, holders, jumps, outside, palm, person, scene, thing, tilt
from performing import SHARED, perform

HEIGHTS = {"zoe": 1.3, "ben": 1.93}  # Meters.
SHAPES = ("box", "sphere", "cylinder", "cone")
TIGHT_FOR_THE_THUMB = 153
PLACES = range(200) if os.environ.get("ECAKIT_TEST_FULL") else [*range(0, 200, 13), TIGHT_FOR_THE_THUMB]


def case(seed):
    """From the floor to the top of the head, and up to 70° to either side, at what a person reaches without a step."""
    rng, who = np.random.default_rng(seed), list(HEIGHTS)[seed % 2]
    shape, tall = SHAPES[seed // 2 % 4], HEIGHTS[who]
    width = rng.uniform(0.025, 0.055) * tall
    size = [width, width * (1 if shape == "sphere" else rng.uniform(0.8, 2)), width]
    level = 0 if seed % 5 == 0 else rng.uniform(0.05, 0.97)
    away = tall * rng.uniform(0.19, np.interp(level, [0, 0.3, 0.6, 0.8, 1], [0.3, 0.38, 0.43, 0.38, 0.27]))
    bearing = np.radians(rng.uniform(-70, 70))
    place = np.array([away * np.sin(bearing), max(level * tall, size[1] / 2), away * np.cos(bearing)])
    parts = [person(who), thing("it", place, size, shape, facing=rng.uniform(0, 90))]
    if grip := [0, size[1] / 2, 0] if seed % 7 == 0 and level < 0.6 and shape != "cone" else None:
        parts.append(f"[objects.it.grips.top]\nposition = {grip}\npalm = [0, -1, 0]\n")
    return parts, place, grip


def measured(seed, folder):
    parts, place, grip = case(seed)
    take = perform('<ecakit:grasp id="g" target="it" end="g:stroke+2.6"/>', scene=scene(folder, *parts), seed=seed)
    assert not take.warnings
    held = holders(take, "it")
    first = next(n for n, holder in enumerate(held) if holder)
    hand = palm(take, side := held[first][0])
    miss = np.linalg.norm(hand[first] - place - grip) if grip else outside(take, "it", hand)[first]
    return take, first, side, miss


@pytest.mark.parametrize("seed", PLACES)
def test_the_palm_comes_to_the_object_which_never_jumps(seed, tmp_path):
    take, first, side, miss = measured(seed, tmp_path)
    assert abs(take.times[first] - take.syncs("g")["stroke"]) < 0.02
    assert 0 < miss < 0.02
    assert len(jumps(take, "it")) == 2
    assert max(jumps(take, "it")) < 0.01
    assert np.allclose(take.path("it")[-1], case(seed)[1], atol=1e-3)
    assert tilt(take, "it").max() < 15
    gaps = outside(take, "it", finger_joints(take, side))
    assert gaps[:, first].min() > 0
    assert gaps.min() > -0.01  # A finger may brush it on the way.
    if SHARED.is_dir():
        assert not take.faults()
