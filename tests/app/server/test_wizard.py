"""A wizard's session in Chromium. tests/js/panel.js checks the page, and this checks what came of it."""

import json
from itertools import groupby

from browsing import chromium, node
from ecakit_core.col import Decoder
from ecakit_core.rig import FACE_INDEX, VISEMES

PANEL = f"""label;text;script;command;hotkey;gamepad;mode
Long;{"This goes on for a long time, and then for some more. " * 14}
<i>Named</i>;;<bml id='named'><speech>Queued.</speech></bml>;;q
Nod;;<bml><head lexeme='NOD'/></bml>;;;A;merge
Sorry;Sorry.;;;Shift+1;;cut
Never;Never.
Broken;;<bml><head
Mark;;;note
"""


def test_every_control_reaches_the_character_the_log_and_the_replay(serving, run, folder):
    (folder / "panel.csv").write_text(PANEL)
    (folder / "two.toml").write_text('[characters.ada]\n[characters.bob]\navatar = "mannequin"\nposition = [1, 0, 0]')
    (folder / "voice.txt").write_text("Father had a large calm llama on a farm.")
    assert run("render voice.txt -o voice.wav").status == 0
    with serving("--panel=panel.csv", "--scene=two.toml", "--log=session.jsonl") as server:
        seen = node("panel.js", chromium(), f"http://127.0.0.1:{server.port}", folder)
    assert seen["complaints"] == []

    log = (folder / "downloaded.jsonl").read_text()
    assert (folder / "session.jsonl").read_text().startswith(log)
    inputs = [each for each in map(json.loads, log.splitlines()) if each["kind"] == "input" and "label" in each]
    assert [pair for pair, _ in groupby((each["label"], each["command"]["do"]) for each in inputs)] == [
        *[("Long", "submit"), ("<i>Named</i>", "submit"), ("Nod", "submit"), ("Sorry", "interrupt")],
        *[("Sorry", "submit"), ("Free text", "submit"), ("Stop", "interrupt"), ("Listening", "state")],
        *[("Note", "note"), ("Microphone", "audio"), ("Stop", "interrupt"), ("Microphone", "audio")],
        *[("Broken", "submit"), ("Mark", "note")],
    ]
    assert sum(each["label"] == "<i>Named</i>" for each in inputs) == 2
    first = {each["label"]: each for each in reversed(inputs)}
    assert {"script": seen["typed"], "character": "bob"}.items() <= first["Free text"]["command"].items()
    assert first["Note"]["command"]["text"] == "She laughed, <b>twice</b>."

    assert run("render session.jsonl --fps 10 -o replay.colb").status == 0
    frames = [each for each in Decoder().feed((folder / "replay.colb").read_bytes()) if hasattr(each, "face")]
    lips = [FACE_INDEX[name] for name in VISEMES if name != "viseme_sil"]

    def speaks(character, start, end):
        """Whether the lips move, and whether a sound starts."""
        own = [frame for frame in frames if frame.character == character and start <= frame.time <= end]
        return max(frame.face[lips].max() for frame in own) > 0.3, any(not cue.stop for f in own for cue in f.audio)

    time = {label: each["time"] for label, each in first.items()}
    released = next(each["time"] for each in inputs if each["command"].get("end"))
    assert speaks("ada", 0, time["Long"] - 0.1) == (False, False)
    assert speaks("ada", time["Long"], time["Sorry"]) == (True, True)
    assert speaks("bob", time["Free text"], time["Stop"]) == (True, True)
    assert speaks("bob", time["Stop"] + 0.4, time["Microphone"]) == (False, False)
    assert speaks("ada", time["Microphone"], released) == (True, True)
