"""What the Panda3D and Ursina translators do alike, once they have a window or a buffer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from panda3d import core as p3d

from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage
from ecakit_drawing import Follower, Orbit
from ecakit_pandafigure._cast import Branch, Cast
from ecakit_pandafigure._damage import Area
from ecakit_pandafigure._display import Display
from ecakit_pandafigure._handover import hand_over_early
from ecakit_pandafigure._shading import shading_for
from ecakit_pandafigure._studio import Studio


class StudioEngine(ABC):
    """An `Engine` that draws into `target`. `rig` carries the camera, and its parent is the scene."""

    def __init__(
        self, stage: Stage, output: Output, target: p3d.GraphicsOutput, rig: p3d.NodePath, branch: Branch
    ) -> None:
        self._window = target if output.window else None
        self._orbit = Orbit(stage.camera)
        self._follower = Follower(stage, output.size[0] / output.size[1])
        self._cast = Cast(stage, rig.get_parent(), shading_for(target), branch)
        hand_over_early(self._cast, target)
        # A window has nothing behind it to show.
        transparent = output.transparent and not output.window
        self._display = Display(target, rig.find("**/+Camera"), self._step, transparent=transparent)
        self._studio = Studio(self._cast, rig, self._display.screen, bare=transparent)

    @abstractmethod
    def _step(self) -> None:
        """Draw one frame, and tell the orbit of the buttons pressed and released in a window."""

    @abstractmethod
    def close(self) -> None: ...

    def apply(self, frames: Sequence[Frame]) -> None:
        self._studio.apply(frames)
        self._follower.apply(frames)

    def picture(self) -> NDArray[np.uint8]:
        if not self._display.is_open:
            raise OutputError("no picture can be taken after Panda3D's window or buffer has closed")
        return self._display.picture(self._prepare())

    def present(self) -> bool:
        if self._window is None:
            raise OutputError("there is no window to present; open the translator with Output(window=True)")
        if self._orbit.closed or not self._display.is_open:
            return False
        pointer = self._window.get_pointer(0)
        self._orbit.point((pointer.x, pointer.y) if pointer.in_window else None, self._window.get_y_size())
        self._display.show(self._prepare())
        return not (self._orbit.closed or self._window.is_closed())

    def read_back(self) -> ReadBack:
        return self._cast.read_back()

    def _prepare(self) -> Area | None:
        width, height = self._display.size
        self._follower.aspect = width / height
        return self._studio.prepare(self._follower.moved(self._orbit.camera), width / height)
