"""The assertions of Asap's own tests, on their files, to a millisecond where they allow 0.1 s or more."""

from collections import Counter

import pytest
from pytest import approx

from directing import Scene
from ecakit_core.feedback import BlockProgress, Prediction, SyncProgress
from performing import SHARED, needs_shared

pytestmark = needs_shared

STROKED = ["start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"]
FOLDER = SHARED / "data" / "scripts" / "asap"


def play(*names):
    scene = Scene(*(FOLDER / f"tester__bml-1-asap-{name}.xml" for name in names), fps=2).play()
    assert not scene.take.warnings
    assert len(scene.told(BlockProgress)) == 2 * len(names)
    assert set(Counter((m.block, m.behavior, m.sync) for m in scene.told(SyncProgress)).values()) == {1}
    for name in {message.block for message in scene.told(BlockProgress)}:
        assert scene.predicted(name) == near(scene.span(name))
    return scene


def near(seconds):
    return approx(seconds, abs=0.001)


def test_append_after():
    span = play(*(f"appendafter-test{name}" for name in ("speech1", "speech2", "speech3", "nodappendafter"))).span
    assert [span(f"bml{n}")[0] for n in (2, 3, 4)] == near([span(f"bml{n}")[1] for n in (1, 2, 2)])


def test_a_block_that_interrupts():
    scene = play("interruptblock-testlongspeechandnod", "interruptblock-testinterruptbml1")
    assert scene.span("bml2")[0] == near(scene.span("bml1")[1])


def test_a_behavior_that_interrupts():
    scene = play("interrupt-testlongspeechandnod", "interrupt-testspeechinterrupt")
    times = scene.syncs("bml2:i1")["start"], scene.syncs("bml1:speech1")["end"], scene.syncs("bml1:nod1")["relax"]
    assert times == near((2, 2, 2))
    assert scene.words("bml2") == "Oh no I was interrupted"


def test_interrupting_at_a_mark_and_again_after_a_replace():
    for _ in range(2):
        parts = ("longspeechandnod", "interruptionspeech", "speechinterrupt")
        scene = play(*(f"interruptbehavior-test{name}" for name in parts))
        speech = scene.syncs("bml1:speech1")
        assert scene.span("bml3")[0] == near(speech["s1"]) == speech["end"]
        assert scene.words("bml1").endswith("nonverbal") and not scene.syncs("bml1:nod1")
        scene.submit('<bml id="clear" composition="REPLACE"/>')


def test_activate():
    scene = play("activate-testpreplannedspeech1", "activate-testactivate")
    assert scene.syncs("bml1:speech1")["start"] == near(scene.syncs("bml2:nod1")["end"])


def test_preplan():
    scene = play("preplan-testspeech1", "preplan-testspeechinterrupt", "preplan-testnod")
    assert [scene.status(f"bml{n}") for n in (1, 2, 3)] == [["INTERRUPTED"], ["PENDING", "DONE"], ["DONE"]]


@pytest.mark.parametrize(
    ("names", "change"),
    [
        (["parametervaluechange"], "bml1:pvc1"),
        (["parametervaluechange-speechandnod", "parametervaluechange-volumechange"], "bml2:pvc1"),
    ],
)
def test_a_parameter_change_spans_its_speech(names, change):
    scene = play(*names)
    speech = scene.syncs("bml1:speech1")
    assert scene.syncs(change) == near({"start": speech["start"], "end": speech["end"]})
    samples = abs([cue for time, cue in scene.cues() if time == 0][-1].sound.samples.astype(int))
    assert samples[: len(samples) // 10].max() < 0.25 * samples.max()


@pytest.mark.parametrize(("name", "taken_over"), [("chunking", False), ("chunkingconflictres", True)])
def test_chunking(name, taken_over):
    scene = play(f"{name}-firstchunk", f"{name}-secondchunk")
    first, second = scene.syncs("bml1:g1"), scene.syncs("bml2:g1")
    assert list(first) == list(second) == STROKED
    assert second["start"] == near(first["relax"])
    assert (first["end"] == near(first["relax"])) == taken_over


@pytest.mark.parametrize("path", sorted(FOLDER.glob("tester__bml-1-murml-*")), ids=lambda path: path.stem)
def test_murml_reports_the_sync_points_of_its_kind(path):
    scene = Scene(path, fps=2).play()
    (prediction,) = scene.told(Prediction)
    (behavior,) = prediction.behaviors
    expected = ["start", "attackPeak", "relax", "end"] if "face" in path.stem else STROKED
    assert list(scene.syncs(f"{prediction.block}:{behavior.id}")) == expected
