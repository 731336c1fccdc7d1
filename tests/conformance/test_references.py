"""The suite's own material."""

import numpy as np

from ecakit_avatar import load_skeleton
from ecakit_conformance import check_names, reference_utterances
from ecakit_conformance._translator.raster import draw
from ecakit_conformance._translator.streams import posed
from ecakit_core import behavior
from ecakit_core.bml import read_bml
from ecakit_core.source import Source
from ecakit_core.stage import Camera, Character, SceneObject, Stage


def test_the_utterances_cover_every_behavior_and_each_has_its_checks():
    kinds = {getattr(getattr(behavior, name), "kind", None) for name in behavior.__all__}
    kinds = {kind for kind in kinds if isinstance(kind, str)}
    blocks = [read_bml(Source(text))[0] for text in reference_utterances().values()]
    assert len(blocks) >= 40
    assert {each.kind for block in blocks for each in block.behaviors} == kinds
    assert {f"behavior-{kind}" for kind in kinds} <= set(check_names("compiler"))
    assert {f"meaning-{kind}" for kind in kinds} <= set(check_names("interpreter"))


def test_the_reference_picture_has_a_ball_where_geometry_puts_it():
    hidden = Character("far", load_skeleton("mannequin")[1], position=(0, 0, 50))
    ball = SceneObject("ball", (0.2, 0.1, 0), "sphere", (0.4, 0.4, 0.4))
    stage = Stage((hidden,), (ball,), Camera((0, 0, 10), (0, 0, 0), float(np.degrees(2 * np.arctan(0.05)))))
    rows, columns = np.nonzero(draw(stage, [posed(hidden, {})], (300, 200))[..., 3])
    # At the ball a meter is 200 pixels.
    assert np.allclose([columns.mean() + 0.5, rows.mean() + 0.5], [150 + 40, 100 - 20], atol=0.2)
    assert abs(len(rows) / (np.pi * 40**2) - 1) < 0.015
