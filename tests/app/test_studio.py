"""The studio in Chromium against a real server, under its content security policy and with a token.

One visit, in tests/js/studio.js, fails if a step has no effect: sound, lips, pause, resume, sliders or reconnecting.
"""

import json
import os
import subprocess
import sys
from importlib.resources import files

import numpy as np
from PIL import Image

from browsing import chromium, node
from ecakit_core.gesticon import Gesticon
from ecakit_registry import Registry

HOSTILE = '<img src="x" onerror="document.title=1">'


def test_a_visit_to_the_studio(tmp_path):
    seen = node("studio.js", chromium(), sys.executable, tmp_path / "view.png")
    assert seen["complaints"] == []
    assert seen["page"] == {"title": "ecakit studio", "images": 0, "overflows": False, "unlabeled": []}
    assert seen["examples"] == [[]] * 5

    (problem,), (warning,) = seen["problems"], seen["warnings"]
    assert problem.startswith("Line 3") and HOSTILE in problem and HOSTILE in warning
    assert seen["marked"] == ["", "", "minor", ""]

    assert "thumbs_up" in seen["found"] and "wave" not in seen["found"]
    assert "<text>Salt &amp; pepper," in seen["script"]
    assert seen["script"].endswith('<gesture lexeme="thumbs_up"/>\n</bml>\n')
    assert seen["words"][0] == "Salt" and {"speech", "gesture"} <= set(seen["lanes"])
    assert seen["stopped"]["sound"] == {} and seen["stopped"]["log"].endswith("end interrupted")
    assert seen["whileAway"] == "not connected to ecakit serve"

    alpha = np.asarray(Image.open(tmp_path / "view.png").convert("RGBA"))[..., 3]
    assert alpha[320, 200] == 255 and not alpha[:, :20].any() and not alpha[:40].any()


def test_the_translator_web_plays_to_the_end_in_a_window(display, folder):
    chromium()
    command = [sys.executable, "-m", "ecakit", "play", "hello.bml", "--translator=web", "--avatar=mannequin"]
    environment = os.environ | {"DISPLAY": display, "BROWSER": ""}
    with subprocess.Popen([*command, "--size=200x200"], env=environment, stderr=subprocess.PIPE, text=True) as play:
        try:
            (notice,) = play.communicate(timeout=150)[1].splitlines()
        finally:
            play.terminate()
    assert play.returncode == 0 and notice.startswith("playing in the browser at http://127.0.0.1:")


def test_every_built_in_gesture_has_a_picture():
    index = json.loads(files("ecakit").joinpath("_studio/gestures.json").read_bytes())
    names = {entry.name for entry in Gesticon(Registry().gestures(print))}
    assert names - set(index["names"]) == set(), "run: python docs/pictures/make_thumbnails.py"
