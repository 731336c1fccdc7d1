"""Live playing, on miniaudio's silent backend and a real X server."""

import os
import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from ecakit._play import choose_translator, plays_own_sound
from ecakit._playback import AudioClock
from ecakit_core.soundtrack import RATE
from ecakit_registry import Registry


def test_the_clock_follows_the_sound_and_waits_when_it_runs_dry(monkeypatch):
    monkeypatch.setenv("ECAKIT_AUDIO", "null")
    with closing(AudioClock()) as clock:
        clock.queue(np.zeros(RATE // 5, np.int16))
        assert clock.time == 0
        clock.start()
        readings = []
        while len(readings) < 40 or readings[-1] < 0.1:
            time.sleep(0.01)
            readings.append(clock.time)
    assert readings == sorted(readings) and readings[-1] <= 0.2


@pytest.mark.parametrize(("backend", "notices"), [("null", 0), ("wasapi" if sys.platform != "win32" else "alsa", 1)])
def test_text_plays_every_frame_of_every_file_with_or_without_a_device(run, monkeypatch, backend, notices):
    monkeypatch.setenv("ECAKIT_AUDIO", backend)
    Path("hi.txt").write_text("Hi.")
    status, out, err = run("play hi.txt hi.txt --translator text --fps 10")
    times = [float(found) for found in re.findall(r"^(\S+) s  ada$", out, re.MULTILINE)]
    cues = re.findall(r"audio  (\S+) plays from \S+ s of (\S+) s", out)
    assert status == 0 and len(err.splitlines()) == err.count("without sound") == notices
    assert [name for name, _ in cues] == ["block1-s1", "block2-s1"]
    assert times == pytest.approx(np.arange(len(times)) / 10) and times[-1] > 2 * float(cues[0][1])


def test_a_recording_plays(run, monkeypatch, fixtures):
    monkeypatch.setenv("ECAKIT_AUDIO", "null")
    status, out, _ = run(f"play {fixtures / 'frozen.colb'} --translator text")
    assert status == 0 and "tone.wav plays" in out and "held by l_wrist" in out


def test_with_no_desktop_engine_the_browser_plays_and_has_the_sound_to_itself(monkeypatch):
    monkeypatch.setattr("ecakit_registry._listing._installed", lambda module: False)
    monkeypatch.setattr("ecakit_inventor.find_python", lambda: None)
    registry = Registry()
    chosen = choose_translator(registry, None)
    assert chosen is registry.translator("web")
    assert plays_own_sound(chosen) and not plays_own_sound(registry.translator("text"))


def playing(script, display):
    Path("script.bml").write_text(script)
    command = [sys.executable, "-m", "ecakit", "play", "script.bml", "--avatar=mannequin", "--size=240x160", "--fps=20"]
    return subprocess.Popen(command, env={**os.environ, "DISPLAY": display, "ECAKIT_AUDIO": "null"})


def test_the_window_shows_a_moving_character(folder, display):
    shots = set()
    with playing('<bml><gesture id="g" lexeme="wave"/><wait id="w" duration="90"/></bml>', display) as process:
        try:
            while process.poll() is None and len(shots) < 4:
                if (shot := ImageGrab.grab(xdisplay=display)).getbbox():
                    shots.add(shot.tobytes())
                time.sleep(0.1)
        finally:
            process.terminate()
    assert len(shots) == 4


def test_the_window_closes_at_the_end(folder, display):
    with playing('<bml><wait id="w" duration="0.2"/></bml>', display) as process:
        assert process.wait() == 0
