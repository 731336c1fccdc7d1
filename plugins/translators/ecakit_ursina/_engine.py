"""The translator: an Ursina app that ecakit steps."""

from ursina import Entity, Ursina, camera, mouse

from ecakit_core.plugin import Output
from ecakit_core.stage import Stage
from ecakit_drawing import WINDOW_TITLE
from ecakit_pandafigure import StudioEngine, no_renderer
from ecakit_ursina._cast import attach_entity

# Ursina's names for what the orbit heeds.
_PRESSED = {
    "left mouse down": "mouse1",
    "middle mouse down": "mouse2",
    "right mouse down": "mouse3",
    "scroll up": "wheel_up",
    "scroll down": "wheel_down",
}
_RELEASED = {"left mouse up": "mouse1", "middle mouse up": "mouse2", "right mouse up": "mouse3"}


class UrsinaEngine(StudioEngine):
    def __init__(self, stage: Stage, output: Output) -> None:
        try:
            self._app = Ursina(
                title=WINDOW_TITLE,
                icon="",
                size=output.size,
                window_type="onscreen" if output.window else "offscreen",
                borderless=False,
                fullscreen=False,
                development_mode=False,
                editor_ui_enabled=False,
            )
        except Exception as error:
            # ShowBase has no error of its own for this.
            if "Could not open window" in str(error) or "No graphics pipe" in str(error):
                raise no_renderer(window=output.window) from error
            raise
        # It would end the process when the window is closed.
        self._app.userExit = lambda: self._orbit.press("escape")
        # Nothing here is picked, so the mouse need not cast its ray.
        mouse.traverse_target = None
        super().__init__(stage, output, self._app.win, camera, attach_entity)
        Entity(name="orbit", input=self._take_key)

    def _take_key(self, key: str) -> None:
        if key in _RELEASED:
            self._orbit.release(_RELEASED[key])
        else:
            self._orbit.press(_PRESSED.get(key, key))

    def _step(self) -> None:
        self._app.step()

    def close(self) -> None:
        self._app.graphicsEngine.remove_all_windows()
