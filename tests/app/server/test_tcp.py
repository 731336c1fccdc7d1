"""Interpreters and translators on the TCP port of a real server."""

import json
import os
import random
import shutil
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, islice, pairwise
from pathlib import Path

import numpy as np
import pytest
from lxml import etree

from ecakit_core.limits import ServerLimit

LONG = '<bml id="{}"><speech id="s"><text>' + "This goes on for quite a while. " * 24 + "</text></speech></bml>"
MURML = "<definition><utterance><specification>Hi.</specification></utterance></definition>"


def test_fragments_of_each_language_go_in_and_both_forms_of_col_come_out_with_sound(server):
    translators = [server.join("translator\n"), server.join("Translator col=binary\r\n")]
    assert [next(each.stream).fps for each in translators] == [30, 30]
    interpreter = server.join("")
    # They listen from the start, because a translator that does not read skips the sounds that are over.
    with ThreadPoolExecutor(2) as pool:
        heard = pool.map(lambda each: each.frame(lambda frame: any(cue.sound for cue in frame.audio)), translators)
        for byte in f'interpreter\n<bml id="b"><speech id="s"><text>Hi.</text></speech></bml>{MURML}Hi.'.encode():
            interpreter.send(bytes([byte]))
        interpreter.socket.shutdown(socket.SHUT_WR)
        feedback = [etree.fromstring(line) for line in interpreter.file]  # To the end, which comes when all is said.
        xml, binary = heard
    assert sum(each.tag.endswith("blockProgress") and each.get("id").endswith(":end") for each in feedback) == 3
    assert xml.audio[0].sound == binary.audio[0].sound and np.abs(xml.audio[0].sound.samples).max() > 1000
    assert xml.face == pytest.approx(binary.face, abs=1e-3)


@pytest.mark.parametrize("option", ["", "feedback=none"])
def test_what_a_client_sends_before_it_leaves_is_performed(server, option):
    listener = server.join("interpreter feedback=json\n{}")
    listener.until(kind="error")
    scripts = "".join(f'<bml id="left{number}"/>' + " " * 500 for number in range(20))
    server.join(f"interpreter {option}\n{{}}{{}}{scripts}").close()
    assert listener.until(id="left19:end")


def test_mistakes_are_answered_and_the_connection_goes_on(server):
    client = server.join('interpreter feedback=json\n{"do": nope}{"do": "subnit", "ref": [1]}\n<bml>\n<a b></bml>')
    assert "not JSON" in client.until(kind="error")["message"]
    assert 'did you mean "submit"' in client.until(kind="error", ref=[1])["message"]
    client.send({"do": "note", "text": "fine", "ref": 2})
    assert client.until(ref=2)["kind"] == "reply"


@pytest.mark.parametrize(
    ("greeting", "cause"),
    [
        ("hello\n", "must be the role"),
        ("<bml>", "must be the role"),
        ("x" * 5000, "must be the role"),
        ("translator col=binery\n", 'did you mean "binary"'),
        ("interpreter col=xml\n", 'no option "col"'),
        ("interpreter\n<bml>" + "x" * (1 << 20), "longer than 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_says_why(server, greeting, cause):
    assert cause in json.loads(server.join(greeting).file.readlines()[-1])["message"]


@pytest.mark.parametrize("method", ["POST", "interpreter"])
def test_a_web_page_cannot_post_to_the_tcp_port(server, method):
    listener = server.join("interpreter feedback=json\n")
    page = server.join(f'{method} / HTTP/1.1\r\nHost: x\r\n\r\ninterpreter\n<bml id="page"/>\n')
    assert "HTTP has the other port" in json.loads(page.file.read())["message"]
    listener.send('<bml id="ours"/>')
    assert listener.until(kind="blockProgress")["id"] == "ours:start"


def test_a_translator_that_joins_late_has_the_pose_and_the_sound_at_its_offset(server):
    early = server.join("translator col=binary\n")
    early.frame()
    server.join("interpreter\n" + LONG.format("late"))
    began = early.frame(lambda frame: any(not cue.stop for cue in frame.audio))
    seen = early.frame(lambda frame: frame.time > began.time + 0.3)
    first = server.join("translator col=binary\n").frame()
    same = seen if seen.time == first.time else early.frame(lambda frame: frame.time >= first.time)
    assert same.time == first.time and (same.rotations == first.rotations).all() and (same.face == first.face).all()
    assert first.audio[0].sound == began.audio[-1].sound
    assert first.audio[0].offset == pytest.approx(began.audio[-1].offset + first.time - began.time)


def test_slow_silent_killed_and_garbage_clients_disturb_no_other(server):
    good, slow = server.join("translator col=binary\n"), server.join("translator\n", buffer=2048)
    server.join(""), server.join("interpreter\n<bml><speech>")
    seen = [slow.frame()]
    speaker = server.join("interpreter feedback=json\n" + LONG.format("kept"))
    began = good.frame(lambda frame: any(not cue.stop for cue in frame.audio))
    # The sound is too much for the slow one's buffers, so it is stuck from here on, if it was not already.
    assert began.audio[-1].sound.samples.nbytes > 16 * ServerLimit.SEND_BUFFER
    for greeting in ("", "interpreter\n", "translator\n"):
        with suppress(OSError):
            server.join(greeting).send(b"\xff" + random.Random(1).randbytes(20_000))
        killed = server.join(greeting + "{")
        killed.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        killed.close()
    frames = [began, *islice(good.stream, 45)]
    assert not any(frame.audio for frame in frames[1:])
    speaker.send({"do": "interrupt", "block": "kept"})
    assert speaker.until(id="kept:end")
    while not frames[-1].audio:
        frames.append(good.frame())
    stopped = frames[-1]
    assert stopped.audio[0].stop

    # Over 1.5 s of frames came meanwhile. It has skipped, to a true pose, and is told of the stop.
    while not any(cue.stop and cue.name == stopped.audio[0].name for cue in seen[-1].audio):
        seen.append(slow.frame())
    landed = next(later for earlier, later in pairwise(seen) if later.time > max(earlier.time + 0.5, began.time))
    truth = next(frame for frame in chain(frames, good.stream) if frame.time > landed.time - 1e-6)
    assert truth.time == pytest.approx(landed.time) and landed.face == pytest.approx(truth.face, abs=1e-3)
    assert np.abs((landed.rotations * truth.rotations).sum(1)) == pytest.approx(1, abs=1e-4)


def test_no_script_makes_a_frame_that_translators_refuse(server):
    translator = server.join("translator col=binary\n")
    translator.frame()
    server.join(f'interpreter\n<bml><speech id="{"s" * 70_000}"><text>Hi.</text></speech></bml>')
    assert translator.frame(lambda frame: any(cue.sound for cue in frame.audio))


def test_the_client_in_node(server):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the system package nodejs")
    example = Path(__file__).parents[3] / "examples" / "client.mjs"
    done = subprocess.run(["node", example, "Hi.", str(server.tcp)], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0 and len(example.read_text().splitlines()) < 40
    assert ":end" in done.stdout and "22050 Hz" in done.stdout and int(done.stdout.split()[-2]) > 5
