"""A stage as an Ogre scene."""

from collections.abc import Sequence

import numpy as np
import Ogre
from numpy.typing import NDArray

from ecakit_avatar import avatar_for
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_drawing import WINDOW_TITLE
from ecakit_drawing.parcels import Input, Surface, Vertices, View
from ecakit_drawing.x11 import Window
from ecakit_ogre._display import Display
from ecakit_ogre._figure import Figure, point
from ecakit_ogre._meshes import add_entity, make_mesh, remove_entity, rewrite


class Scene:
    """A `SceneGraph`. Ogre's axes are ecakit's."""

    def __init__(self, stage: Stage, output: Output, wall: Surface) -> None:
        # First, so that no empty window waits while a character is built.
        avatars = {character.id: avatar_for(character) for character in stage.characters}
        self._window = Window(output.size, WINDOW_TITLE) if output.window else None
        self._display = Display(self._window, output.size, wall)
        self._figures = {name: Figure(name, avatar, self._display.world) for name, avatar in avatars.items()}
        self._props: dict[str, Ogre.Entity] = {}
        self._shadows: Ogre.Entity | None = None

    def _replaced(self, old: Ogre.Entity | None, name: str, surfaces: Sequence[Surface]) -> Ogre.Entity:
        if old is not None:
            remove_entity(self._display.world, old)
        return add_entity(self._display.world, make_mesh(name, surfaces), surfaces)

    def pose(self, frame: Frame) -> None:
        self._figures[frame.character].pose(frame)

    def set_prop(self, name: str, surfaces: Sequence[Surface]) -> None:
        self._props[name] = self._replaced(self._props.get(name), f"object {name}", surfaces)

    def place(self, pose: ObjectPose) -> None:
        x, y, z, w = map(float, pose.rotation)
        node = self._props[pose.id].getParentSceneNode()
        node.setPosition(*map(float, pose.position))
        node.setOrientation(w, x, y, z)
        node.setVisible(bool(pose.visible))

    def set_shadows(self, surface: Surface) -> None:
        self._shadows = self._replaced(self._shadows, "shadows", [surface])

    def move_shadows(self, vertices: Vertices) -> None:
        assert self._shadows is not None
        rewrite(self._shadows.getMesh(), vertices)

    def aim(self, view: View) -> None:
        self._display.aim(view)

    def picture(self) -> NDArray[np.uint8]:
        return self._display.picture()

    def show(self) -> None:
        self._display.show()

    def take_input(self) -> Input:
        assert self._window is not None
        return self._window.take_input()

    def read_back(self) -> ReadBack:
        return ReadBack(
            joints={name: figure.joints() for name, figure in self._figures.items()},
            face={name: figure.face() for name, figure in self._figures.items()},
            objects={
                name: point(entity.getParentSceneNode()._getDerivedPosition())
                for name, entity in self._props.items()
                if entity.getVisible()
            },
        )

    def close(self) -> None:
        """Drops the entities' handles; Ogre itself ends with the process."""
        self._figures.clear()
        self._props.clear()
        self._shadows = None
