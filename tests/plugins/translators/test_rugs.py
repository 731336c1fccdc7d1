"""A flat object on the floor does not hide the shadows of what stands on it."""

import pytest

from ecakit_core.stage import Camera, SceneObject, Stage
from plugins.translators.test_ogre_and_inventor import BOB, plugin_for, still

ABOVE = Camera((0, 3, 4), (0, 0, 0))
STOOL = SceneObject("stool", (0.9, 0.15, 0), "box", (0.3, 0.3, 0.3), (0, 0, 1))


@pytest.mark.parametrize("engine", ["panda3d", "ogre", "inventor"])
def test_a_character_and_an_object_shade_the_rug_that_they_stand_on(engine):
    plugin = plugin_for(engine)
    rug = SceneObject("rug", (0, 0.015, 0), "box", (3, 0.03, 2), (1, 0, 0))
    bare = still(plugin, Stage((), (rug,), ABOVE))
    used = still(plugin, Stage((BOB,), (rug, STOOL), ABOVE))
    # Darker, and still as red: a shadow, and not the edge of whatever casts it.
    shaded = (bare[..., 0] - used[..., 0] > 12) & (abs(bare - used)[..., 1:3].max(-1) < 12) & (bare[..., 1] < 80)
    assert shaded[:, :100].sum() > 200 and shaded[:, 110:].sum() > 30
