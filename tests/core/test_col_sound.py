"""Sounds inside a COL stream."""

import struct

import numpy as np
import pytest

from ecakit_avatar import load_skeleton
from ecakit_core.col import BinaryEncoder, Decoder, Header, XmlEncoder, _sounds
from ecakit_core.errors import InputError
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.speech import Sound
from ecakit_core.stage import Character, Stage

HEADER = Header(Stage((Character("ada", load_skeleton("mannequin")[1]),)))
POSE = np.tile(np.float32([0, 0, 0, 1]), (54, 1)), np.zeros(3, np.float32), np.zeros(70, np.float32)
FORMS = pytest.mark.parametrize("form", [XmlEncoder, BinaryEncoder])


def stream(form, sound, name="é <1>", **options):
    encoder = form(HEADER, **options)
    cues = [(AudioCue(name, stop=True), AudioCue(name, 0.5, sound=sound)), (AudioCue(name),)]
    frames = [Frame(time, "ada", *POSE, audio) for time, audio in enumerate(cues)]
    return encoder.start() + encoder.encode(frames) + encoder.finish()


@FORMS
@pytest.mark.parametrize(("samples", "size"), [(0, 1), (101, 1), (1_000_000, 65_537)])
def test_a_sound_of_any_length_reaches_its_cue_and_is_then_forgotten(form, samples, size):
    sound = Sound(np.random.default_rng(0).integers(-32768, 32768, samples, np.int16), 22050)
    data, decoder = stream(form, sound, sounds=True), Decoder()
    _, first, second = [item for at in range(0, len(data), size) for item in decoder.feed(data[at : at + size])]
    assert [cue.sound for cue in first.audio + second.audio] == [None, sound, None] and not decoder.close()
    assert stream(form, sound) == stream(form, None)


def test_the_layouts_are_frozen():
    sound = Sound(np.int16([1, -2]), 8000)
    assert b"S\x0b\0\0\0\x40\x1f\0\0\x01\0a\x01\0\xfe\xffF" in stream(BinaryEncoder, sound, "a", sounds=True)
    assert b'<sound name="a" rate="8000">AQD+/w==</sound>\n  <ecat' in stream(XmlEncoder, sound, "a", sounds=True)


@pytest.mark.parametrize(
    ("form", "part", "cause"),
    [
        (XmlEncoder, b'<sound name="a" rate="8000">?</sound>', "base64"),
        (XmlEncoder, b'<sound name="a" rate="8000">AA\n==</sound>', "middle of a 16-bit"),
        (XmlEncoder, b'<sound name="a" rate="0"/>', "rate must be"),
        (XmlEncoder, b'<sound name="a" rate="8000">' + b"A" * 8000, "MB of sound"),
        (BinaryEncoder, b"S\x01\0\0\0x", "too short"),
        (BinaryEncoder, struct.pack("<cIIH", b"S", 6, 8000, 9), "too short"),
        (BinaryEncoder, struct.pack("<cIIH", b"S", 6, 8000, 0) * 9, "MB of sound"),
        (BinaryEncoder, b"S\xff\xff\xff\xff", "MB of sound"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_sound_is_refused(monkeypatch, form, part, cause):
    monkeypatch.setattr(_sounds, "LARGEST_SOUND", 4000)
    with pytest.raises(InputError, match=cause):
        Decoder().feed(form(HEADER).start() + part)
