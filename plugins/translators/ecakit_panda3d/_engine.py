"""The translator. It needs no ShowBase and has a graphics engine of its own, so several can be open at once."""

from panda3d import core as p3d

from ecakit_core.plugin import Output
from ecakit_core.stage import Stage
from ecakit_drawing import WINDOW_TITLE
from ecakit_panda3d._renderer import open_output
from ecakit_pandafigure import StudioEngine

# Kept until they are closed: the garbage collector would free one's buffers in another's OpenGL context.
_open_engines: set[p3d.GraphicsEngine] = set()


class PandaEngine(StudioEngine):
    """Use it from one thread; macOS wants that to be the main thread."""

    def __init__(self, stage: Stage, output: Output) -> None:
        self._graphics = p3d.GraphicsEngine()
        self._target = target = open_output(self._graphics, output.size, WINDOW_TITLE if output.window else None)
        _open_engines.add(self._graphics)
        if output.window:
            # Only ShowBase reads the global event queue, so events sent there would pile up.
            target.set_window_event("")
        rig = p3d.NodePath("scene").attach_new_node("rig")
        rig.attach_new_node(p3d.Camera("camera"))
        try:
            super().__init__(stage, output, target, rig, p3d.NodePath.attach_new_node)
        except BaseException:
            self.close()
            raise

    def _step(self) -> None:
        self._graphics.render_frame()
        # ShowBase does this every frame; without it every transform ever set stays in memory.
        p3d.TransformState.garbage_collect()
        p3d.RenderState.garbage_collect()
        if self._window is not None:
            for event in self._window.get_input_device(0).get_button_events().events:
                if event.type == p3d.ButtonEvent.T_down:
                    self._orbit.press(event.button.name)
                elif event.type == p3d.ButtonEvent.T_up:
                    self._orbit.release(event.button.name)

    def close(self) -> None:
        # Panda3D frees the canvas in whichever OpenGL context is current. An empty frame makes that our own.
        for output in self._graphics.windows:
            output.active = output == self._target
            output.remove_all_display_regions()
            # With nothing at all to do it would be skipped.
            output.set_clear_depth_active(True)
        self._graphics.render_frame()
        self._graphics.remove_all_windows()
        _open_engines.discard(self._graphics)
