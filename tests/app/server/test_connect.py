"""`ecakit play --connect`."""

import os
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from ecakit_avatar import load_skeleton
from ecakit_core.col import BinaryEncoder, Header
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.speech import Sound
from ecakit_core.stage import Character, Stage


@pytest.fixture(autouse=True)
def _silent_device(monkeypatch):
    monkeypatch.setenv("ECAKIT_AUDIO", "null")


def test_it_sends_files_shows_them_and_ends(server, run):
    status, out, err = run(f"play --connect 127.0.0.1:{server.tcp} --translator text hello.bml faulty.bml")
    assert status == 0 and re.search(r"audio  b1-s1 plays from \S+ s of \S+ s", out)
    assert err.startswith("faulty.bml:3: warning") and len(err.splitlines()) == 1


def test_mistakes_end_it_with_a_reason(server, run):
    assert "an HTTP port" in run(f"play --connect 127.0.0.1:{server.port} --translator text").err
    assert "such as 127.0.0.1:8643" in run("play --connect http://x/y").err
    assert "give it to ecakit serve" in run(f"play --connect :{server.tcp} --voice fr").err
    status, _, err = run(f"play --connect :{server.tcp} --translator text --strict faulty.bml")
    assert status == 1 and "strict" in err


def test_it_reconnects_with_time_running_on_and_opens_no_file_that_a_server_names(folder):
    os.mkfifo("trap.glb") if hasattr(os, "mkfifo") else Path("trap.glb").touch()
    stage = Stage((Character("ada", load_skeleton("mannequin")[1], str(folder / "trap.glb")),))
    pose = np.tile(np.float32([0, 0, 0, 1]), (54, 1)), np.zeros(3, np.float32), np.zeros(70, np.float32)
    cue = AudioCue("long", 2.0, sound=Sound(np.zeros(80_000, np.int16), 8000))

    def serve_twice():
        for time in (500.0, 3.0):
            with listener.accept()[0] as connection:
                connection.recv(100)
                encoder = BinaryEncoder(Header(stage), sounds=True)
                connection.sendall(encoder.start() + encoder.encode([Frame(time, "ada", *pose, (cue,))]))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve_twice, daemon=True).start()
        command = [
            sys.executable,
            "-m",
            "ecakit",
            "play",
            f"--connect=:{listener.getsockname()[1]}",
            "--translator=col",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as client:
            watchdog = threading.Timer(30, client.kill)
            watchdog.start()
            out = ""
            while out.count('stop="true"') < 2 and (line := client.stdout.readline()):
                out += line
            client.terminate()
            err = client.communicate()[1]
            watchdog.cancel()
    assert re.findall(r'<ecat t="(.{1,4}).*?" char', out) == ["0", "0", "0.03", "0.03"]
    assert re.findall(r'<audio name="long" (\w+)', out) == ["offset", "stop"] * 2
    assert 'avatar="mannequin"' in out and "trap.glb" not in out
    assert err.count("--avatar FILE") == 1 and "waiting for the server" in err and "connected to" in err
