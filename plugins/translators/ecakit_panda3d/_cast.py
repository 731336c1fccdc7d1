"""The cast in a Panda3D game."""

from panda3d import core as p3d

from ecakit_core.stage import Stage
from ecakit_pandafigure import GameCast


class Cast(GameCast):
    """A stage's characters, and its `objects` if wanted, under a node of the running ShowBase.

    A character that faces ecakit's +Z faces Panda3D's -Y. With `studio_light` the cast brings its own light;
    without, the game's lamps light it. Speech plays through the game's first sound-effects manager.
    """

    def __init__(self, stage: Stage, parent: p3d.NodePath, *, objects: bool = True, studio_light: bool = True) -> None:
        super().__init__(stage, parent, p3d.NodePath.attach_new_node, objects=objects, studio_light=studio_light)
