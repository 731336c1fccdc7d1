"""The SAIBA group's assertions on their own test files, to 0.02 s where they allow 0.1 s."""

from collections import Counter

import pytest
from pytest import approx

from ecakit_core.feedback import BlockProgress, Prediction, SyncProgress
from performing import SHARED, needs_shared, perform

pytestmark = needs_shared

STROKED = ["start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"]
SYNCS = dict.fromkeys(["gesture", "pointing", "head"], STROKED) | {
    "gaze": ["start", "ready", "relax", "end"],
    "faceLexeme": ["start", "attackPeak", "relax", "end"],
}


def file(name):
    return SHARED / "data" / "scripts" / "asap" / f"tester__bml-1-core-{name}.xml"


def near(seconds):
    return approx(seconds, abs=0.02)


def play(name, later=(), warnings=0):
    take = perform(file(name), later=[(time, file(other)) for time, other in later], fps=10)
    assert len(take.warnings) == warnings
    for block in {message.block for message in take.feedback if isinstance(message, BlockProgress)}:
        syncs = [sync for sync, _ in take.block(block)]
        assert syncs == ["start", "end"] * (len(syncs) // 2)
    if not later:
        reported = Counter((m.behavior, m.sync) for m in take.feedback if isinstance(m, SyncProgress))
        assert set(reported.values()) <= {1}
        for behavior in (b for m in take.feedback if isinstance(m, Prediction) for b in m.behaviors):
            expected = SYNCS.get(behavior.kind, ["start", "end"])
            assert [sync for sync in take.syncs(behavior.id) if sync in expected] == expected
    return take


@pytest.mark.parametrize("name", ["empty", "testface", "testbeatgesture", "testgazewaist", "testgazeshift"])
def test_starts_and_ends(name):
    assert len(play(name).block("bml1")) == 2


def test_a_block_without_an_id_gives_one_warning():
    assert len(play("bmlnoid", warnings=1).feedback) == 1


@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("testspeech", {"speech1:start": 0}),
        ("testspeech2", {"speech1:start": 6}),
        ("testnodlong", {"nod1:start": 0, "nod1:end": 5}),
        ("testgaze", {"gaze1:start": 1, "gaze1:end": 10}),
        ("testpoint", {"point1:start": 1, "point1:end": 10}),
        (
            "testspeechgestures",
            {"transleft:start": 0, "transleft:end": 2, "welkom:deicticheart1": 2, "g1:start": 2, "g1:end": 4}
            | {"relaxleft:start": 4.5, "relaxleft:end": 6.8},
        ),
    ],
)
def test_absolute_times(name, times):
    take = play(name)
    assert {point: take.syncs(point.split(":")[0])[point.split(":")[1]] for point in times} == near(times)


def test_sitting_keeps_its_times():
    take = play("testpose")
    assert take.syncs("pose1") == near({"start": 5, "end": 8})
    assert take.place("HumanoidRoot")[take.at(8), 1] < 0.3


@pytest.mark.parametrize("name", ["testspeech_nodtimedtosync", "testspeech_nodtimedtosyncinverseorder"])
def test_a_nod_timed_to_a_mark(name):
    take = play(name)
    speech, nod = take.syncs("speech1"), take.syncs("nod1")
    assert list(speech) == ["start", "syncstart1", "end"]
    assert (speech["start"], nod["start"], nod["end"]) == near((6, speech["syncstart1"], 9))


def test_a_mark_timed_by_a_constraint():
    take = play("testspeechandnod_synctimed")
    speech = take.syncs("speech1")
    assert (speech["s1"], take.syncs("nod1")["start"]) == near((10, speech["start"]))
    assert speech["start"] < 10 < speech["end"]


def test_a_chain_of_speech_and_gestures():
    syncs = play("testspeechgesturesync2x").syncs
    assert syncs("speech1")["start"] == near(syncs("beat5")["stroke"])
    assert syncs("beatstop")["start"] == near(syncs("beat5")["end"] + 3)
    assert syncs("speech2")["start"] == near(syncs("beatstop")["end"])


def test_overlapping_gazes():
    take = play("testgazeoverlap", warnings=1)
    assert take.warnings[0].id == "bml1:gaze2"
    assert (take.syncs("gaze1")["start"], take.syncs("gaze1")["end"]) == near((1, 10))
    assert not take.syncs("gaze2")


def test_a_nod_too_short_to_do():
    assert len(play("testshortbeh", warnings=1).block("bml1")) == 2


def test_append():
    take = play("testspeech", [(0, "testspeechappend")])
    (_, first_start), (_, first_end) = take.block("bml1")
    (_, second_start), (_, second_end) = take.block("bml2")
    assert first_start < first_end == near(second_start)
    assert second_start < second_end


def test_replace():
    take = play("testspeech", [(0.7, "appendandreplace-replace")])
    assert take.block("bml1")[1][1] == near(0.7)
    assert len(take.block("bml3")) == 2


def test_append_and_replace_and_both_again():
    again = [(3.5, "testspeech"), (3.5, "testspeechappend")]
    take = play("testspeechgestures", [(0, "testspeechappend"), (3, "appendandreplace-replace"), *again])
    assert [len(take.block(name)) for name in ("bml1", "bml2", "bml3")] == [4, 4, 2]
