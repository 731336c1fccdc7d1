"""The engines against each other, on frames from the real compiler."""

from contextlib import closing
from itertools import combinations

import numpy as np

import ecakit
from ecakit_core.plugin import Output
from ecakit_registry import Registry
from performing import ROOT, SCENE

ENGINES = ("panda3d", "ursina", "ogre", "inventor")


def test_joints_and_silhouettes_agree(require):
    with ecakit.Realizer(scene=SCENE) as realizer:
        realizer.submit(ROOT / "examples" / "hello.bml")
        moments = [realizer.step(seconds).frames for seconds in (0.9, 1.7)]
    joints, masks = {}, {}
    for name in ENGINES:
        require("translator", name)
        output = Output(size=(640, 360), transparent=True)
        with closing(Registry().translator(name).factory(realizer.stage, output)) as engine:
            for frames in moments:
                engine.apply(frames)
                masks.setdefault(name, []).append(engine.picture()[..., 3] > 127)
                joints.setdefault(name, []).append([at for _, at in sorted(engine.read_back().joints["ada"].items())])
    for one, other in combinations(ENGINES, 2):
        assert np.linalg.norm(np.subtract(joints[one], joints[other]), axis=-1).max() < 0.001, (one, other)
        for a, b in zip(masks[one], masks[other], strict=True):
            assert (a & b).sum() / (a | b).sum() > 0.97, (one, other)
