"""The translators `col` and `text`."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from ecakit_avatar import load_skeleton
from ecakit_core.col import Decoder
from ecakit_core.frame import AudioCue, Event, Frame, ObjectPose
from ecakit_core.plugin import Output
from ecakit_core.rig import FACE, FACE_INDEX, JOINT_INDEX
from ecakit_core.rotation import about
from ecakit_core.speech import Sound
from ecakit_core.stage import Character, Stage
from ecakit_registry import Registry

STAGE = Stage((Character("ada", load_skeleton("mannequin")[1]),))


def rest(time=0.0):
    rotations = np.tile(np.float32([0, 0, 0, 1]), (54, 1))
    return Frame(time, "ada", rotations, np.float32([0, 0.9, 0]), np.zeros(len(FACE), np.float32))


def translate(name, frames, path=None):
    with closing(Registry().translator(name).factory(STAGE, Output(fps=25, path=path))) as translator:
        for frame in frames:
            translator.apply([frame])


@pytest.mark.parametrize(("name", "start"), [("take.col", b"<?xml"), ("take.colb", b"\x89COL")])
def test_each_sound_gets_a_safe_file_of_its_own_whatever_its_name(tmp_path, name, start):
    names = ["b1-s1", "B1-S1", "b1-s1", "../../out", "a:b", "a?b", "", "nul", "x" * 500, "..\\up", "語"]
    sounds = [Sound(np.full(10, number, np.int16), 8000) for number in range(len(names))]
    starts = [replace(rest(), audio=(AudioCue(n, 0.01, sound=s),)) for n, s in zip(names, sounds, strict=True)]
    folder = tmp_path / "a" / "b"
    folder.mkdir(parents=True)
    translate("col", [*starts, replace(rest(1), audio=(AudioCue("a:b", stop=True),))], folder / name)

    data, decoder = (folder / name).read_bytes(), Decoder()
    header, *frames = decoder.feed(data) + decoder.close()
    *cues, stop = [frame.audio[0] for frame in frames]
    assert data.startswith(start) and (header.stage, header.fps) == (STAGE, 25)
    assert cues[0] == AudioCue("take.audio/b1-s1.wav", 0.01)
    assert [Sound.from_wav((folder / cue.name).read_bytes()) for cue in cues] == sounds
    assert {file.parent for file in tmp_path.rglob("*.wav")} == {folder / "take.audio"}
    assert len({cue.name.lower() for cue in cues} - {"take.audio/nul.wav"}) == len(names)
    assert stop == AudioCue(cues[4].name, stop=True)


def test_col_goes_to_standard_output_without_a_path(capsysbinary):
    translate("col", [rest(), rest(0.04)])
    decoder = Decoder()
    assert [item.time for item in (decoder.feed(capsysbinary.readouterr().out) + decoder.close())[1:]] == [0, 0.04]


def test_text_says_what_changed_in_degrees(capsys, tmp_path):
    bent = rest(0.04)
    bent.rotations[JOINT_INDEX["l_elbow"]] = about((0, 1, 0), np.radians(-120))
    bent.face[FACE_INDEX["jawOpen"]] = 0.4
    busy = replace(
        bent,
        audio=(AudioCue("b1-s1", 0.012),),
        objects=(ObjectPose("ball", (0, 1, 0), holder="r_wrist"),),
        events=(Event("emit", "two\nlines"),),
    )
    frames = [rest(), busy, replace(bent, time=0.08)]
    translate("text", frames)
    printed = capsys.readouterr().out
    assert [" ".join(line.split()) for line in printed.splitlines() if not line.startswith("#")] == [
        "0.000 s ada",
        "root 0.000 0.900 0.000",
        "0.040 s ada",
        "audio b1-s1 plays from 0.012 s",
        "object ball at 0.000 1.000 0.000 held by r_wrist",
        'event emit "two\\nlines"',
        "joint l_elbow x 0.0 y -120.0 z 0.0",
        "face jawOpen 0.40",
        "0.080 s ada",
    ]
    translate("text", frames, tmp_path / "take.txt")
    assert (tmp_path / "take.txt").read_text() == printed
