"""The example games, each run offscreen in a process of its own with a silent sound device."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"

PLAYER = """
import json, runpy, sys, time

import numpy as np
from panda3d import core as p3d

p3d.load_prc_file_data("", "load-display p3headlessgl\\nwindow-type offscreen\\nwin-size 480 360")
_, example, report = sys.argv
sys.argv = [example]
if "ursina" in example:
    import functools, ursina
    ursina.Ursina = functools.partial(ursina.Ursina, window_type="offscreen", size=(480, 360))
names = runpy.run_path(example)
game, cast, realizer, ball = (names[name] for name in ("game", "cast", "realizer", "ball"))

def teal():
    game.graphicsEngine.render_frame()
    red, green, blue = np.array(game.win.get_screenshot().get_ram_image_as("RGB"), int).reshape(-1, 3).T
    return int(((green > red + 40) & (blue > red + 40)).sum())

while not cast.read_back().sound and realizer.time < 10:
    game.task_mgr.step()
seen = {"started": len(cast.read_back().sound)}
while 0 <= max(cast.read_back().sound.values(), default=-1) < 0.1:
    time.sleep(0.01)
    game.sfxManagerList[0].update()  # As a game does in every frame; without it the sound's clock can stand still.
seen["advanced"] = len(cast.read_back().sound)
counting = f"<speech><text>{'One, two, three, four, five, six, ' * 10}</text></speech>"
[block] = realizer.submit(f'<bml composition="REPLACE">{counting}</bml>')
for _ in range(10):
    cast.apply(realizer.step(0.05).frames)
seen["replaced"] = len(cast.read_back().sound)
# The game's clock leaps ahead, and the sound follows.
for dt in (0.6, 0, 0):
    cast.apply(realizer.step(dt).frames)
seen["position"] = max(cast.read_back().sound.values())
realizer.interrupt(block)
cast.apply(realizer.step(0.05).frames)
seen["interrupted"] = len(cast.read_back().sound)
seen["wrist"] = cast.read_back().joints["ada"]["l_wrist"]
seen["socket"] = tuple(cast.joint("l_wrist").get_pos(game.render))
seen["handedness"] = ball.get_mat(game.render).get_upper_3().determinant()
seen["sweater"] = teal()
cast.close()
cast.close()
seen["sweater after"] = teal()
realizer.close()
with open(report, "w") as file:
    json.dump(seen, file)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the games are drawn through EGL")
@pytest.mark.parametrize(
    ("engine", "axes"), [("panda3d", [(1, 0, 0), (0, 0, -1), (0, 1, 0)]), ("ursina", np.diag([1, 1, -1]))]
)
def test_the_character_shows_speaks_stops_carries_a_prop_and_leaves(engine, axes, tmp_path):
    report = tmp_path / "report.json"
    command = [sys.executable, "-c", PLAYER, EXAMPLES / f"{engine}_game.py", report]
    done = subprocess.run(
        command, env=os.environ | {"ALSOFT_DRIVERS": "null"}, capture_output=True, text=True, timeout=300
    )
    if "No graphics pipe" in done.stderr and not os.environ.get("CI"):
        pytest.skip("needs the system packages libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri")
    assert done.returncode == 0, done.stderr
    seen = json.loads(report.read_text())
    assert [seen[moment] for moment in ("started", "advanced", "replaced", "interrupted")] == [1, 1, 1, 0]
    assert seen["position"] > 0.8
    assert seen["socket"] == pytest.approx(np.dot(axes, seen["wrist"]), abs=1e-4)
    assert seen["wrist"][0] > 0.1 and seen["handedness"] > 0
    assert seen["sweater"] > 2000 and seen["sweater after"] == 0
