"""A window's mouse and keys: drag to orbit, right-drag to pan, the wheel to zoom, R to reset and Esc to close."""

import math
from dataclasses import replace

import numpy as np

from ecakit_core.stage import Camera
from ecakit_drawing._framing import bearing

WINDOW_TITLE = "ecakit - drag to orbit, scroll to zoom, R to reset, Esc to close"

# Radians for a drag as long as the window is high.
_TURN = math.pi
# The camera stops short of straight above, where up has no meaning, and stays this many meters over the floor.
_STEEPEST, _LOWEST = math.radians(85), 0.05
# The change in distance for one notch of the wheel, and its limits in meters: from a face to a room.
_ZOOM, _NEAREST, _FARTHEST = 1.12, 0.35, 30.0


class Orbit:
    """Moves `camera` about the point that it looks at, until the user asks to close."""

    def __init__(self, home: Camera) -> None:
        self.camera = home
        self.closed = False
        self._home = home
        self._held = ""
        self._pointer: tuple[float, float] | None = None

    def press(self, button: str) -> None:
        """Heeds `escape`, `r`, `wheel_up`, `wheel_down`, and `mouse1` (left), `mouse2` and `mouse3`."""
        match button:
            case "escape":
                self.closed = True
            case "r":
                self.camera = self._home
            case "wheel_up":
                self._orbit(0, 0, 1 / _ZOOM)
            case "wheel_down":
                self._orbit(0, 0, _ZOOM)
            case "mouse1" | "mouse2" | "mouse3":
                self._held = button

    def release(self, button: str) -> None:
        if button == self._held:
            self._held = ""

    def point(self, pointer: tuple[float, float] | None, height: int) -> None:
        """The pointer is now this many pixels right and down in a window `height` high, or outside it."""
        last, self._pointer = self._pointer, pointer
        if not self._held or last is None or pointer is None or pointer == last:
            return
        right, down = ((now - before) / max(height, 1) for now, before in zip(pointer, last, strict=True))
        if self._held == "mouse1":
            self._orbit(-_TURN * right, _TURN * down, 1)
        else:
            self._pan(right, down)

    def _orbit(self, around: float, up: float, zoom: float) -> None:
        distance, heading, pitch = bearing(self.camera)[3:].tolist()
        distance = min(max(distance * zoom, min(distance, _NEAREST)), max(distance, _FARTHEST))
        heading, pitch = heading + around, min(max(pitch + up, -_STEEPEST), _STEEPEST)
        x, y, z = self.camera.look_at
        level = distance * math.cos(pitch)
        height = max(y + distance * math.sin(pitch), _LOWEST)
        position = (x + level * math.sin(heading), height, z + level * math.cos(heading))
        self.camera = replace(self.camera, position=position)

    def _pan(self, right: float, down: float) -> None:
        """The point looked at keeps under the pointer."""
        distance, heading, _ = bearing(self.camera)[3:].tolist()
        view = 2 * distance * math.tan(math.radians(self.camera.fov) / 2)
        rise = max(down * view, _LOWEST - self.camera.position[1])
        shift = np.array([-right * view * math.cos(heading), rise, right * view * math.sin(heading)])
        position, look_at = (tuple((shift + point).tolist()) for point in (self.camera.position, self.camera.look_at))
        self.camera = replace(self.camera, position=position, look_at=look_at)
