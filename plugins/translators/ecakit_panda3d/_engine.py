"""The translator: a studio drawn on a display."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output
from ecakit_core.stage import Stage
from ecakit_panda3d._damage import Area
from ecakit_panda3d._display import Display
from ecakit_panda3d._orbit import Orbit
from ecakit_panda3d._studio import Studio

_TITLE = "ecakit - drag to orbit, scroll to zoom, R to reset, Esc to close"


class PandaEngine:
    """An `Engine`. Use it from one thread; macOS wants that to be the main thread."""

    def __init__(self, stage: Stage, output: Output) -> None:
        self._display = Display(output.size, title=_TITLE if output.window else None)
        try:
            self.studio = Studio(stage, shaders=self._display.has_shaders)
        except BaseException:
            self._display.close()
            raise
        self._display.look_through(self.studio.camera)
        self._camera = stage.camera
        self._orbit = None if self._display.window is None else Orbit(self._display.window, stage.camera)

    def apply(self, frames: Sequence[Frame]) -> None:
        self.studio.apply(frames)

    def picture(self) -> NDArray[np.uint8]:
        if not self._display.is_open:
            raise OutputError("no picture can be taken after Panda3D's window or buffer has closed")
        return self._display.picture(self._damage())

    def present(self) -> bool:
        if self._orbit is None:
            raise OutputError("there is no window to present; open the translator with Output(window=True)")
        if self._orbit.closed or not self._display.is_open:
            return False
        self._display.show(self._damage())
        self._orbit.take_input()
        self._camera = self._orbit.camera
        return not self._orbit.closed

    def _damage(self) -> Area | None:
        width, height = self._display.size
        self.studio.aim(self._camera, width / height)
        return self.studio.take_damage()

    def close(self) -> None:
        self._display.close()
