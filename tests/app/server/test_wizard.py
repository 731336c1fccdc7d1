"""A wizard's session in Chromium. tests/js/panel.js checks the page; this checks what came of it."""

import json
import os
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import pytest

JS = Path(__file__).parents[2] / "js"
PANEL = f"""label;text;script;command;hotkey;gamepad;mode
Long;{"This goes on for a long time, and then for some more. " * 8}
<i>Named</i>;;<bml id='named'><speech>Queued.</speech></bml>;;q
Nod;;<bml><head lexeme='NOD'/></bml>;;;A;merge
Sorry;Sorry.;;;Shift+1;;cut
Never;Never.
Broken;;<bml><head
Mark;;;note
"""


def test_every_control_reaches_the_character_and_the_log(serving, run, folder):
    chromium = shutil.which("chromium")
    if not (chromium and shutil.which("node") and (JS / "node_modules").is_dir()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium, Node.js, and npm install in tests/js")
    (folder / "panel.csv").write_text(PANEL)
    (folder / "two.toml").write_text('[characters.ada]\n[characters.bob]\navatar = "mannequin"\nposition = [1, 0, 0]')
    (folder / "voice.txt").write_text("Father had a large calm llama on a farm.")
    assert run("render voice.txt -o voice.wav").status == 0
    with serving("--panel=panel.csv", "--scene=two.toml", "--log=session.jsonl") as server:
        command = ["node", JS / "panel.js", chromium, f"http://127.0.0.1:{server.port}", folder]
        done = subprocess.run(command, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["complaints"] == []
