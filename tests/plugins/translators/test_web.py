"""The viewer and the translator `web`. Conformance, in tests/conformance, reads poses and sound back from Chromium."""

import http.client
import json
import re
import shutil
import threading
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
import pytest

from browsing import JS, needs, node
from ecakit._diagnosis import _trial, _viewer
from ecakit_avatar import avatar_for
from ecakit_avatar._model import Collider, SpringBone, TwistBone
from ecakit_avatar._swing import Swing
from ecakit_conformance._translator import streams
from ecakit_core.col import BinaryEncoder, Decoder, Header
from ecakit_core.errors import OutputError
from ecakit_core.frame import AudioCue, ObjectPose
from ecakit_core.plugin import Output
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import about
from ecakit_core.speech import Sound
from ecakit_core.stage import Stage
from ecakit_glb import stage_glb
from ecakit_registry import Registry
from ecakit_viewer import CDN, _files, is_bundled, rigged, static_file

HEAD, ELBOW = JOINT_INDEX["skullbase"], JOINT_INDEX["l_elbow"]


def test_the_viewer_twists_and_swings_bones_as_the_other_engines_do(tmp_path, monkeypatch):
    needs(is_bundled(), "an installation that was built with npm")
    character, link = streams.performer(), (0.0, -0.1, 0.0)
    settings = {"stiffness": 0.4, "gravity": (0.0, -0.2, 0.0), "radius": 0.02, "colliders": (0, 1)}
    places = [(HEAD, (0.0, 0.1, -0.12)), (55, link), (56, link)]
    avatar = replace(
        avatar_for(character),
        inverse_binds=np.tile(np.eye(4, dtype="f4"), (58, 1, 1)),
        twist_bones=(TwistBone("twist", ELBOW, 0.7),),
        spring_bones=tuple(SpringBone(f"hair{n}", *place, link, **settings) for n, place in enumerate(places)),
        colliders=(
            Collider(HEAD, (0.01, 0, 0), 0.11),
            Collider(JOINT_INDEX["vt6"], (-0.1, 0.1, 0), 0.13, (0.1, 0.1, 0)),
        ),
    )
    monkeypatch.setattr("ecakit_avatar._library._mannequin", lambda _: avatar)
    frames = []
    for time in np.arange(40) / 30:
        frame, ease = streams.posed(character, {}, (0.1 * np.sin(6 * time), 0, 0)), np.sin(4 * time)
        frame.rotations[HEAD], frame.rotations[ELBOW] = about([0, 1, 0], ease), -about([1, 0, 0], 2 * ease)
        frames.append(replace(frame, time=float(time)))
    frames[3] = replace(frames[3], audio=(AudioCue("né", 0.25, sound=Sound(np.int16([16384, -32768]), 8000)),))
    frames[5] = replace(frames[5], audio=(AudioCue("né", stop=True),))

    stage = Stage((character,))
    encoder = BinaryEncoder(Header(stage), sounds=True)
    (tmp_path / "take.colb").write_bytes(encoder.start() + encoder.encode(frames) + encoder.finish())
    (tmp_path / "stage.glb").write_bytes(rigged(stage_glb(stage), stage))
    shutil.copytree(_files._STATIC, tmp_path, dirs_exist_ok=True)
    shutil.copy(JS / "package.json", tmp_path)
    for name in _files._GENERATED:
        (tmp_path / name).write_bytes(static_file(name))
    found = node("viewer.js", tmp_path)

    swing = Swing(avatar)
    expected = np.array([swing.bone_rotations(frame) for frame in frames])
    degrees = np.degrees(2 * np.arccos(np.abs((expected * found["rotations"]).sum(-1)).clip(0, 1)))
    assert np.ptp(expected[:, 54:], axis=0).max(-1).min() > 0.1
    assert degrees.max() < 0.5
    assert found["sounds"] == [["né", 8000, [0.5, -1]]]
    assert found["cues"] == [{"name": "né", "offset": 0.25, "stop": False}, {"name": "né", "offset": 0, "stop": True}]


def test_without_the_bundle_the_same_version_comes_from_a_cdn_and_the_doctor_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(_files, "_STATIC", tmp_path)
    version = json.loads((JS / "package.json").read_text())["dependencies"]["three"]
    sources = re.findall(r'from "(.*)";', static_file("three.js").decode())
    assert len(sources) == 3 and all(source.startswith(f"{CDN}/npm/three@{version}/") for source in sources)
    finding = _trial("viewer", _viewer)
    assert finding.state == "note" and CDN in finding.detail


@pytest.mark.parametrize("name", ["", ".", "../package.json", "/etc/hostname", "a\0b", "nothing.js"])
def test_only_the_viewers_own_files_are_served(name):
    assert static_file(name) is None


def test_any_desktop_engine_is_preferred():
    windows = [each for each in Registry().listings("translator") if "window" in each.plugin.capabilities]
    assert min(windows, key=lambda each: each.plugin.preference).name == "web"


class Page:
    """Stands in for a browser that the user opens at the printed address."""

    def __init__(self, translator, address):
        self.translator, self.url, self.connections = translator, urlsplit(address), []

    def request(self, name, body=None, **headers):
        self.connections.append(connection := http.client.HTTPConnection(self.url.netloc, timeout=30))
        path = name if name.startswith("/") else self.url.path + name
        connection.request("POST" if body else "GET", path, body, headers)
        return connection.getresponse()


@pytest.fixture
def page(monkeypatch, capsys):
    monkeypatch.setattr("ecakit_web._browser.find_chromium", lambda: None)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    monkeypatch.setattr("ecakit_web._translator._LAST_WORDS", 0)
    monkeypatch.setattr("ecakit_web._translator._RELOAD", 0.001)
    with closing(Registry().translator("web").factory(streams.object_stream().stage, Output(window=True))) as web:
        yield (opened := Page(web, re.search(r"http://127\.0\.0\.1:\S+", capsys.readouterr().err)[0]))
        for connection in opened.connections:
            connection.close()


def test_the_page_is_only_for_this_host_and_the_whole_address(page):
    assert "script-src 'self'" in page.request("").headers["Content-Security-Policy"]
    assert page.request("", Host="rebound.example").status == 403
    assert page.request("/stage.glb").status == page.request("/report", "{}").status == 403
    assert page.request("../_site.py").status == 404
    assert page.request("report", "[not JSON").status == 400


def test_a_page_that_comes_late_gets_the_pose_the_objects_and_the_sound_in_progress(page):
    stream = streams.object_stream()
    (first,), (second,), sound = *stream.moments[:2], Sound(np.ones(16000, np.int16), 8000)
    cues = AudioCue("long", sound=sound), AudioCue("stopped", sound=sound), AudioCue("over", 1.9, sound=sound)
    moved = ObjectPose(stream.stage.objects[0].id, (1.0, 2.0, 3.0))
    page.translator.apply([replace(first, time=0.0, audio=cues, objects=(moved,))])
    page.translator.apply([replace(second, time=0.5, audio=(AudioCue("stopped", stop=True),), objects=())])
    response, decoder, decoded = page.request("stream"), Decoder(), []
    while len(decoded) < 2:
        decoded += decoder.feed(response.read1())
    assert np.array_equal(decoded[1].rotations, second.rotations) and decoded[1].objects == (moved,)
    assert [(cue.name, cue.offset, cue.sound) for cue in decoded[1].audio] == [("long", 0.5, sound)]


def test_the_performance_waits_for_the_page_and_ends_when_it_is_closed(page):
    waiting = threading.Thread(target=page.translator.present, daemon=True)
    waiting.start()
    response = page.request("stream")
    waiting.join(0.2)
    assert waiting.is_alive()
    page.request("report", '{"kind": "ready"}')
    waiting.join(30)
    assert not waiting.is_alive()
    response.close()
    for _ in range(300):
        page.translator.apply(streams.object_stream().moments[0])
        if not page.translator.present():
            return
        threading.Event().wait(0.02)
    pytest.fail("it plays on for nobody")


def test_a_page_that_cannot_draw_says_why(page):
    page.request("report", '{"kind": "failed", "message": "no WebGL"}')
    with pytest.raises(OutputError, match="cannot show the stage: no WebGL"):
        page.translator.present()
