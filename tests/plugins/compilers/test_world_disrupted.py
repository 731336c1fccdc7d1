"""Two characters who walk, sit and handle things at random, and are interrupted, paused and replaced at random."""

import os
import random
from collections import Counter

import numpy as np
import pytest

import ecakit
from ecakit_core.feedback import BlockProgress
from performing import SHARED, Take

SCENE = """
[characters.ada]
[characters.ben]
avatar = "ben"
position = [1.6, 0, 0.9]
facing = -90
[objects.table]
position = [-0.2, 0.38, 0.75]
size = [0.8, 0.76, 0.6]
[objects.cup]
shape = "cylinder"
position = [-0.2, 0.81, 0.52]
size = [0.07, 0.1, 0.07]
[objects.stool]
position = [1.2, 0.22, -1]
size = [0.42, 0.44, 0.42]
[objects.ball]
shape = "sphere"
position = [-1.5, 1.9, -1]
"""
DEEDS = (
    '<locomotion id="x" target="{x} 0 {z}"/>',
    '<locomotion id="x" target="{other}"/><gaze id="g" target="{other}" start="0" end="x:end"/>',
    '<locomotion id="x" target="cup"/><grasp id="g" target="cup" start="x:end"/>',
    '<locomotion id="x" target="table"/><put id="g" target="cup" to="table" start="x:end"/>',
    '<grasp id="x" target="cup"/>',
    '<put id="x" target="cup" to="{other}"/>',
    '<pointing id="x" target="ball"/>',
    '<gazeShift id="x" target="ball"/>',
    '<gesture id="x" lexeme="wave"/>',
    '<postureShift id="x" seat="stool"><stance type="SITTING"/></postureShift>',
    '<postureShift id="x"><stance type="STANDING"/></postureShift>',
    '<posture id="x"><stance type="CROUCHING"/></posture>',
    '<object id="x" target="ball" position="{x} 2.2 {z}" start="0" end="2"/>',
)
FPS, SECONDS = 60, 16
SEEDS = range(100 if os.environ.get("ECAKIT_TEST_FULL") else 4)


def disrupted(seed, scene):
    dice, blocks, steps = random.Random(seed), [], []
    with ecakit.Realizer(tts="espeak", scene=scene, seed=seed) as realizer:
        while realizer.time < SECONDS or realizer.busy:
            if realizer.time < SECONDS and dice.random() < 0.7 / FPS:
                request = dice.choice(["submit"] * 4 + ["interrupt", "pause", "resume"]) if blocks else "submit"
                if request == "submit":
                    who, other = dice.sample(["ada", "ben"], 2)
                    x, z = (round(dice.uniform(-2, 2), 2) for _ in "xz")
                    body = dice.choice(DEEDS).format(x=x, z=z, other=other)
                    how = dice.choice(["MERGE", "APPEND", "REPLACE"])
                    blocks += realizer.submit(f'<bml id="b{len(blocks)}" composition="{how}">{body}</bml>', who)
                else:
                    getattr(realizer, request)(dice.choice(blocks[-2:]))
            steps.append(realizer.step(1 / FPS))
            if len(steps) == SECONDS * FPS:
                realizer.resume()
        return Take(steps, realizer.stage.characters[0].skeleton, realizer.stage), blocks


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_jumps_and_every_block_ends(seed, tmp_path):
    (scene := tmp_path / "room.toml").write_text(SCENE)
    take, blocks = disrupted(seed, scene)
    reports = Counter((m.block, m.sync) for m in take.feedback if isinstance(m, BlockProgress))
    assert reports == {(block, sync): 1 for block in blocks for sync in ("start", "end")}
    assert np.linalg.norm(np.diff(take.path("cup"), 2, axis=0), axis=1).max() < 0.015
    for each in (take, take.of("ben")):
        assert np.linalg.norm(np.diff(each.place("HumanoidRoot"), 2, axis=0), axis=1).max() < 0.01
        assert not SHARED.is_dir() or not each.faults()
