"""What a receiver of the VMC protocol gets."""

import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from pythonosc.osc_packet import OscPacket

from ecakit_conformance._translator import streams
from ecakit_core.errors import OutputError
from ecakit_core.plugin import Output
from ecakit_core.rig import FACE_INDEX, JOINT_INDEX
from ecakit_core.rotation import multiply, rotate
from ecakit_core.stage import Stage
from ecakit_vmc import ecakit_translator
from ecakit_vmc._targets import targets
from receiving import vmc_receivers

TO_THE_FINGER = "root Hips Spine Chest UpperChest LeftShoulder LeftUpperArm LeftLowerArm LeftHand LeftLittleProximal"


@pytest.fixture
def receivers():
    with vmc_receivers() as sockets:
        yield sockets


def next_frame(receiver):
    """The arguments of one frame's messages, by address."""
    found = {}
    while "Blend/Apply" not in found:
        packet = receiver.recv(65536)
        assert len(packet) <= 1232
        for each in OscPacket(packet).messages:
            found.setdefault(each.message.address.removeprefix("/VMC/Ext/"), []).append(each.message.params)
    return found


def send(stage, frames):
    with closing(ecakit_translator().factory(stage, Output())) as translator:
        translator.apply(frames)


def test_each_character_arrives_at_its_own_receiver_in_unitys_axes(receivers):
    stream = streams.pair_stream()
    send(stream.stage, stream.moments[1])
    for receiver, character, frame in zip(receivers, stream.stage.characters, stream.moments[1], strict=True):
        got = next_frame(receiver)
        assert (got["OK"], got["T"]) == ([[1]], [[pytest.approx(frame.time)]])
        bones = {name: np.array(values) for name, *values in got["Root/Pos"] + got["Bone/Pos"]}
        assert len(bones) == 55
        assert bones["LeftLowerArm"][0] < 0
        place, turn = np.zeros(3), np.array([0, 0, 0, 1.0])
        for name in TO_THE_FINGER.split():
            place, turn = place + rotate(turn, bones[name][:3]), multiply(turn, bones[name][3:])
        expected = character.skeleton.pose(frame.rotations, frame.root)[1][JOINT_INDEX["l_pinky1"]]
        assert place == pytest.approx(expected * [-1, 1, 1], abs=1e-4)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("", {"O": 1, "oh": 1, "Blink_L": 1, "blinkLeft": 1, "EyeBlinkLeft": 1}),
        ("presets", {"O": 1, "oh": 1, "Blink_L": 1, "blinkLeft": 1}),
        ("arkit", {"JawOpen": 0.4, "MouthFunnel": 0.4, "MouthPucker": 0.45, "EyeBlinkLeft": 1}),
    ],
)
def test_speech_moves_a_mouth_once(receivers, monkeypatch, kind, expected):
    monkeypatch.setenv("ECAKIT_VMC_FACE", kind)
    character = streams.performer()
    frame = streams.posed(character, {})
    frame.face[[FACE_INDEX["viseme_O"], FACE_INDEX["eyeBlinkLeft"]]] = 1
    send(Stage((character,)), [frame])
    assert {name: value for name, value in next_frame(receivers[0])["Blend/Val"] if value} == pytest.approx(expected)


def test_play_sends_every_frame_in_order_and_opens_the_mouth(receivers, monkeypatch):
    monkeypatch.setenv("ECAKIT_AUDIO", "null")
    command = [
        sys.executable,
        "-m",
        "ecakit",
        "play",
        "-",
        "--translator",
        "vmc",
        "--avatar",
        "mannequin",
        "--fps",
        "10",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as player:
        player.stdin.write(b"Ah, my father.")
        player.stdin.close()
        frames = [next_frame(receivers[0])]
        while dict(frames[-1]["Blend/Val"])["A"] < 0.4:  # Should the mouth never open, the receiver times out.
            frames.append(next_frame(receivers[0]))
    assert player.returncode == 0
    assert [frame["T"][0][0] for frame in frames] == pytest.approx(np.arange(len(frames)) / 10)


@pytest.mark.parametrize(
    ("setting", "ports"),
    [("", [39539, 39540]), ("4000", [4000, 4001]), ("127.0.0.1", [39539, 39540]), (":5, 127.0.0.1:9", [5, 9])],
)
def test_targets_are_read_without_sending(monkeypatch, setting, ports):
    monkeypatch.setenv("ECAKIT_VMC_TARGET", setting)
    assert [target.address for target in targets(2)] == [("127.0.0.1", port) for port in ports]


@pytest.mark.parametrize(("setting", "cause"), [("udp://x:1", "a host and a port"), ("70000", "from 1 to 65535")])
def test_a_bad_target_is_explained(monkeypatch, setting, cause):
    monkeypatch.setenv("ECAKIT_VMC_TARGET", setting)
    with pytest.raises(OutputError, match=cause):
        targets(1)
