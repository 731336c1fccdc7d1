"""Long performances wait on disk, and come back as they went in."""

import tracemalloc
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from ecakit._output.spool import Spool
from ecakit_conformance._translator import streams
from ecakit_core.frame import ObjectPose
from ecakit_core.plugin import Output
from ecakit_core.rotation import about
from ecakit_core.stage import SceneObject, Stage
from ecakit_drawing import starting_frame
from ecakit_registry import Registry
from ecakit_takes import Take

PERFORMER = replace(streams.performer(), avatar="mannequin")


def moment(number):
    frame = starting_frame(PERFORMER)
    return replace(
        frame,
        time=number / 30,
        rotations=about([0, 1, 0], np.sin(number / 9 + np.arange(54)) / 5).astype(np.float32),
        root=frame.root + np.float32([number / 100, 0, 0]),
        face=np.float32((number + np.arange(70)) % 11 / 10),
    )


def test_a_take_gives_back_every_frame_of_every_character_and_object():
    frames, ball = [moment(number) for number in range(600)], SceneObject("ball", (0, 1, 0))
    frames[300] = replace(frames[300], objects=(ObjectPose("ball", (1, 1, 0), looks=ball),))
    frames[400] = replace(frames[400], objects=(ObjectPose("ball", (2, 1, 0)),))
    with closing(Take(Stage((PERFORMER, replace(PERFORMER, id="other"))))) as take:
        for frame, backward in zip(frames, reversed(frames), strict=True):
            take.add([frame, replace(backward, character="other", objects=())])
            if frame is frames[280]:
                assert len(take.characters["other"].root()) == 281
        for tracks, given in zip(take.characters.values(), (frames, frames[::-1]), strict=True):
            assert np.array_equal(tracks.root(), [frame.root for frame in given])
            assert np.array_equal(tracks.face([69, 2]), [frame.face[[69, 2]] for frame in given])
            assert np.allclose(tracks.rotation(53), [frame.rotations[53] for frame in given])
        positions, _, shown = take.object("ball")
    assert positions[:, 0].tolist() == [1] * 400 + [2] * 200
    assert shown[:, 0].tolist() == [False] * 300 + [True] * 300


def held_after(apply, counts):
    """Bytes in memory after each of these numbers of moments."""
    frame, held = moment(0), []
    tracemalloc.start()
    try:
        for number in range(1, counts[-1] + 1):
            apply(number / 30, [replace(frame, time=number / 30, rotations=frame.rotations.copy())])
            held += [tracemalloc.get_traced_memory()[0]] if number in counts else []
    finally:
        tracemalloc.stop()
    return held


@pytest.mark.parametrize("kind", [".glb", ".x3d", ".bvh"])
def test_an_export_keeps_no_frames_in_memory(kind, tmp_path):
    plugin = Registry().translator_for(kind)
    with closing(plugin.factory(Stage((PERFORMER,)), Output(path=tmp_path / f"long{kind}"))) as translator:
        early, late = held_after(lambda _, frames: translator.apply(frames), (300, 1000))
    # A frame's rotations alone are 864 bytes.
    assert (late - early) / 700 < 200


def test_a_rehearsal_keeps_few_frames_in_memory_and_can_be_read_twice():
    with closing(Spool()) as rehearsal:
        early, late = held_after(rehearsal.add, (1000, 3000))
        assert late <= early
        for _ in range(2):
            assert [frames[0].time for _, frames in rehearsal] == [number / 30 for number in range(1, 3001)]
