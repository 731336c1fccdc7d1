"""A real window on a private X server, worked with xdotool and judged by what is on the screen."""

import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

# Panda3D keeps its X connection until the process ends, so the window gets a process that ends before the server.
VIEWER = """
import sys
import time

from ecakit_core.plugin import Output
from ecakit_core.stage import Camera, SceneObject, Stage
from ecakit_registry import Registry

ball = SceneObject("ball", (0, 1, 1), "sphere", (0.3, 0.3, 0.3), (1, 0, 0))
stage = Stage((), (ball,), Camera((0, 1, 4), (0, 1, 0)))
engine = Registry().translator(sys.argv[1]).factory(stage, Output(size=(320, 240), window=True))
picture = engine.picture()
assert picture.shape == (240, 320, 4) and picture[120, 160, 1] < 80
while engine.present():
    time.sleep(0.01)
assert not engine.present()
engine.close()
"""
PATIENCE = 30


class Desktop:
    def __init__(self, display, translator, renderer):
        self.display = display
        self.environment = os.environ | {"DISPLAY": display, "ECAKIT_PANDA3D_DISPLAY": renderer}
        self.viewer = subprocess.Popen(
            [sys.executable, "-c", VIEWER, translator],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def xdotool(self, command):
        arguments = ["xdotool", *command.split()]
        return subprocess.run(arguments, env=self.environment, check=True, capture_output=True, timeout=PATIENCE).stdout

    def wait_for_ball(self, wanted):
        """Waits until `wanted(x, y, width, height)` holds for the red on the screen, and returns those."""
        ball, deadline = None, time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.viewer.poll() is None:
            screen = np.asarray(ImageGrab.grab(xdisplay=self.display)).astype(int)
            rows, columns = np.nonzero(screen[..., 0] > screen[..., 1] + 60)
            if len(rows) and wanted(*(ball := (columns.mean(), rows.mean(), np.ptp(columns), np.ptp(rows)))):
                return ball
            time.sleep(0.02)
        self.viewer.kill()
        pytest.fail(f"the ball stayed at {ball}; the viewer wrote {self.viewer.communicate()[0]!r}")

    def drag(self, button, moved):
        """Drags to the right, a step at a time, until the ball has `moved`."""
        self.xdotool(f"mousedown {button}")
        self.wait_for_ball(lambda *ball: moved(*ball) or self.xdotool("mousemove_relative 2 0"))
        self.xdotool(f"mouseup {button}")


@pytest.fixture(params=[("panda3d", "pandagl"), ("panda3d", "p3tinydisplay"), ("ursina", "pandagl")], ids="-".join)
def desktop(request):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the system packages xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            desktop = Desktop(f":{int(server.stdout.readline())}", *request.param)
            with desktop.viewer:
                yield desktop
                desktop.viewer.kill()
        finally:
            server.terminate()


def test_a_user_orbits_zooms_pans_resets_resizes_and_closes(desktop):
    home = x, y, width, _ = desktop.wait_for_ball(lambda x, y, width, height: width > 40 and abs(width - height) <= 2)
    window = int(desktop.xdotool("search --name ecakit"))

    def reset():
        desktop.xdotool("key r")
        desktop.wait_for_ball(lambda *ball: np.allclose(ball, home, atol=1))

    # The ball is nearer than the point looked at, so it swings with the pointer.
    desktop.xdotool(f"mousemove {x - 100:.0f} {y:.0f}")
    desktop.drag(1, lambda now, *_: now > x + 30)
    reset()
    desktop.xdotool("click --repeat 3 --delay 10 4")
    desktop.wait_for_ball(lambda x, y, now, height: now > 1.5 * width)
    reset()
    desktop.drag(3, lambda now, *_: now > x + 20)
    reset()

    desktop.xdotool(f"windowmove {window} 0 0 windowsize {window} 400 480 mousemove 50 50")
    desktop.wait_for_ball(lambda *ball: np.allclose(ball, (200, 240, 2 * width, 2 * width), atol=4))

    desktop.xdotool("key Escape")
    assert desktop.viewer.communicate(timeout=PATIENCE)[0] == b""
    assert desktop.viewer.returncode == 0
