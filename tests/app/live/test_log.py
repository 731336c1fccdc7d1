"""A session's log, and its replay."""

import asyncio
import json
import os
import subprocess
import sys
from datetime import datetime

import numpy as np
import pytest

import ecakit
from ecakit._inputs import open_performance
from ecakit._performance import moments
from ecakit._reporter import Reporter
from ecakit._settings import Settings
from ecakit_core.soundtrack import Soundtrack
from ecakit_core.speech import Sound
from ecakit_registry import Registry

OWN = """<gesticon version="1"><gesture name="mine"><parallel>
  <static slot="HandLocation" value="LocChest LocCenterRight LocNorm"/><static slot="HandShape" value="BSfist"/>
</parallel></gesture></gesticon>"""
SCRIPT = """<bml id="b"><speech id="s"><text>Meet <sync id="m"/>Bob, who talks on and on and on and on and on.</text>
  </speech><gesture id="g" lexeme="mine"/><wait id="w" duration="9"/></bml>"""
KILLED = """
import asyncio, os, ecakit
async def main():
    async with ecakit.Live(avatar="mannequin", density=0, log="killed.jsonl") as live:
        await live.submit("This is a sentence which is far too long to be finished before the end comes.")
        while b"wordProgress" not in (text := open("killed.jsonl", "rb").read()) or text.count(b'"tick"') < 2:
            await asyncio.sleep(0.05)
        os._exit(9)
asyncio.run(main())
"""


def replayed(path, fps=60):
    performance = open_performance([path], Settings(), Registry(), Reporter())
    return [frames[0] for _, frames in moments(performance, fps)]


def mixed(frames):
    track = Soundtrack()
    return np.concatenate([track.until(frame.time, [frame]) for frame in frames])


def test_a_session_replays_number_for_number_from_elsewhere(with_live, folder, monkeypatch):
    (folder / "own.xml").write_text(OWN)

    async def tokens():
        for token in ("Well,", " now.", " Then"):
            yield token

    async def story(live, steps):
        live.set_state("listening")
        await live.command({"do": "note", "text": "Käse\u2028\n", "label": "Remark"}, "wizard")
        (handle,) = await live.submit(SCRIPT)
        await handle.started()
        await asyncio.sleep(0.2)
        await live.say("Fire!", priority=1)
        live.hold(joints={"skullbase": (0, 1 / 3, 0)})
        await live.amend('<bml id="b"><head id="h" lexeme="NOD"/></bml>')
        await asyncio.sleep(0.1)
        live.pause()
        live.resume()
        await asyncio.sleep(0.1)
        live.interrupt()
        await asyncio.gather(live.say(tokens()), live.say_audio(np.sin(np.arange(3000) / 5) / 4, 8000))
        await live.say("Crash.")
        await (await live.submit("This is cut off by the close, and so on and so on."))[0].started()

    _, steps = with_live(story, log="logs/session.jsonl", gestures="own.xml", seed=5, density=1)
    log, lived = folder / "logs" / "session.jsonl", [step.frames[0] for step in steps]
    (folder / "own.xml").unlink()
    monkeypatch.chdir(folder / "site")

    for frame, again in zip(lived, replayed(log), strict=True):
        assert (frame.time, frame.audio) == (again.time, again.audio)
        assert all(np.array_equal(getattr(frame, part), getattr(again, part)) for part in ("rotations", "root", "face"))
    ecakit.render(log, "out.wav", captions="out.vtt")
    assert np.array_equal(Sound.from_wav((folder / "site" / "out.wav").read_bytes()).samples, mixed(lived))
    assert "Fire!" in (folder / "site" / "out.vtt").read_text()
    for frame, again in zip(lived[::3], replayed(log, 20), strict=False):
        assert np.allclose(frame.rotations, again.rotations, atol=1e-3)

    lines = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]
    assert all(datetime.fromisoformat(line["wall"]).tzinfo for line in lines)
    (note,) = (line for line in lines if line.get("label"))
    assert (note["sender"], note["label"], note["command"]["text"]) == ("wizard", "Remark", "Käse\u2028\n")
    feedback = [json.loads(message.to_json()) for step in steps for message in step.feedback]
    assert [line["message"] for line in lines if line["kind"] == "feedback"] == feedback


def test_a_log_is_never_overwritten_and_a_failed_start_leaves_none(with_live, folder):
    (folder / "old.jsonl").write_text("precious")
    with pytest.raises(ecakit.EcakitError, match="never overwritten"):
        with_live(None, log="old.jsonl")
    assert (folder / "old.jsonl").read_text() == "precious"
    with pytest.raises(ecakit.EcakitError, match="no tts"):
        with_live(None, log="new.jsonl", tts="absent")
    assert not (folder / "new.jsonl").exists()


def test_the_log_of_a_killed_process_replays_with_a_notice(run, folder):
    assert subprocess.run([sys.executable, "-c", KILLED], timeout=120, env=os.environ).returncode == 9
    result = run("render killed.jsonl -o out.wav")
    assert result.status == 0 and "cut short" in result.err
    assert abs(Sound.from_wav((folder / "out.wav").read_bytes()).samples).max() > 1000


def test_the_frozen_log_replays_whole_and_cut_anywhere(run, folder, fixtures):
    data = (fixtures / "session.jsonl").read_bytes()
    (folder / "whole.jsonl").write_bytes(data)
    result = run("plan whole.jsonl --json")
    hello, wave = json.loads(result.out)["blocks"]
    assert "cut short" not in result.err
    assert [word["text"] for word in hello["behaviors"][0]["words"]] == ["Hi"] and wave["behaviors"][0][
        "label"
    ] == "wave"
    frames = replayed(folder / "whole.jsonl", 30)
    assert abs(mixed(frames)).max() > 1000 and any(cue.name.startswith("stream") for f in frames for cue in f.audio)

    begun = data.index(b"\n", data.index(b'"setup"')) + 1
    for length in np.linspace(begun, len(data) - 9, 5, dtype=int):
        (folder / "cut.jsonl").write_bytes(data[:length])
        for whole, cut in zip(frames, replayed(folder / "cut.jsonl", 30), strict=False):
            assert np.array_equal(whole.face, cut.face)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"ecakit-log"', b'"other"', "bad.jsonl: this is not the log"),
        (b'"version": 1', b'"version": 2', "bad.jsonl:1: this log is of version 2"),
        (b'"settings": "', b'"settings": "AAAA', "bad.jsonl:2: this line of the log is damaged"),
        (b'"kind": "input"', b'"kind": input', "bad.jsonl:3: this line of the log is damaged"),
        (b'"is": "Block"', b'"is": "Popen"', "this line of the log is damaged"),
        (b'"method": "submit"', b'"method": "__init__"', "cannot do again"),
        (b'"is": "Speech", ', b'"is": "Speech", "ties": 5, ', "cannot do again"),
    ],
)
def test_a_damaged_log_is_refused_at_its_line(run, folder, fixtures, old, new, cause):
    (folder / "bad.jsonl").write_bytes((fixtures / "session.jsonl").read_bytes().replace(old, new, 1))
    result = run("render bad.jsonl -o out.wav")
    assert result.status == 1 and cause in result.err
