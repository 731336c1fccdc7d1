"""Composition, interruption and feedback."""

import numpy as np
import pytest
from lxml import etree
from pytest import approx

from ecakit_core.feedback import BlockProgress, Prediction, SyncProgress, WordProgress
from ecakit_core.rig import VISEMES
from ecakit_core.xmltext import ASAP, BML, ECAKIT
from performing import bml, perform

TALK = '<speech id="s"><text>A long and rambling answer, which <sync id="late"/>goes on.</text></speech>'
WAVE = '<gesture id="g" lexeme="wave"/>'
NOD = '<head id="h" lexeme="NOD"/>'


def cues(take):
    return [(frame.time, cue) for frame in take.frames for cue in frame.audio]


def test_merge_starts_at_once_and_append_after_everything():
    take = perform(bml(TALK, "one"), later=[(0.5, bml(NOD, "two")), (0.5, bml(WAVE, "three", "APPEND"))])
    assert take.block("two")[0] == ("start", approx(0.5))
    assert take.block("three")[0][1] == take.block("one")[1][1]
    assert not take.warnings


def test_a_merged_behavior_never_alters_an_earlier_one():
    look = '<gaze id="z" target="{}"/>'
    take = perform(bml(look.format("bluebox"), "one"), later=[(0.5, bml(look.format("redball") + NOD, "two"))])
    assert [warning.id for warning in take.warnings] == ["two:z"]
    assert take.syncs("h")


def test_replace_ends_playing_and_waiting_blocks_and_may_reuse_an_id():
    take = perform(bml(TALK, "one") + bml(TALK, "two", "APPEND"), later=[(1, bml(NOD, "two", "REPLACE"))])
    assert take.block("one") == [("start", 0), ("end", approx(1))]
    assert take.block("two")[:3] == [("start", approx(1)), ("end", approx(1)), ("start", approx(1))]
    assert "late" not in take.syncs("s")
    assert not take.warnings


def test_an_id_in_use_is_refused():
    take = perform(TALK, later=[(0.5, bml(NOD))])
    assert "has not ended yet" in take.warnings[0].message
    assert len(take.block()) == 2


def test_interruption_stops_the_sound_and_lets_the_next_block_in():
    take = perform(bml(TALK + WAVE, "one") + bml(TALK, "two", "APPEND"), later=[(1, "one")])
    assert take.block("one")[1] == ("end", approx(1))
    assert take.block("two")[0] == ("start", approx(1))
    assert [(cue.name, cue.stop) for _, cue in cues(take)] == [("one-s", False), ("one-s", True), ("two-s", False)]
    assert take.syncs("g")["end"] == approx(1)
    assert take.weight("viseme_PP")[take.times > 1.2].max() > 0.9


def test_interruption_shows_in_the_next_frame_and_ends_at_rest():
    whole, cut = (perform(TALK + WAVE, later=later, seconds=3, idle="none") for later in ((), [(1, "b")]))
    frame = whole.at(1)
    assert np.array_equal(whole.rotations[: frame + 1], cut.rotations[: frame + 1])
    assert not np.array_equal(whole.rotations[frame + 1], cut.rotations[frame + 1])
    assert cut.rotations[-1] == approx(cut.rotations[0], abs=1e-5)
    assert max(cut.weight(name)[cut.at(1.15) :].max() for name in VISEMES) < 1e-6


def test_a_block_that_arrives_does_not_disturb_what_is_under_way():
    alone = perform(WAVE, seconds=3, idle="none")
    joined = perform(WAVE, later=[(0.3, bml(NOD, "two"))], seconds=3, idle="none")
    assert joined.place("r_wrist") == approx(alone.place("r_wrist"), abs=1e-5)


def test_a_sound_starts_at_its_true_time_between_frames():
    ((time, cue),) = cues(perform(TALK.replace('"s"', '"s" start="0.31"'), fps=30))
    assert time - cue.offset == approx(0.31)
    assert 0 <= cue.offset < 1 / 30
    assert cue.sound.duration > 2


def test_the_prediction_comes_first_and_comes_true():
    take = perform(TALK + '<gesture id="g" lexeme="BEAT" stroke="s:late"/>', fps=7)
    prediction, *progress = (message for message in take.feedback if not isinstance(message, WordProgress))
    assert isinstance(prediction, Prediction)
    assert {b.id: dict(b.syncs) for b in prediction.behaviors} == {name: take.syncs(name) for name in "sg"}
    assert take.block() == [("start", prediction.global_start), ("end", prediction.global_end)]
    assert [type(message) for message in progress] == [BlockProgress, *[SyncProgress] * 10, BlockProgress]
    assert np.diff([message.global_time for message in progress]).min() > -1e-9


def test_all_four_kinds_of_feedback_are_bml():
    take = perform(TALK + '<gaze id="z" target="&lt;nowhere&gt;"/>', fps=2)
    messages = {
        etree.QName(element).localname: element
        for element in map(etree.fromstring, (m.to_xml() for m in take.feedback))
    }
    assert etree.QName(messages.pop("wordProgress")).namespace == ECAKIT
    assert messages["blockProgress"].get(f"{{{ASAP}}}status") == "DONE"
    assert {etree.QName(element).namespace for element in messages.values()} == {BML}
    assert messages["blockProgress"].get("id") == "b:end"
    assert messages["syncPointProgress"].get("id") == "b:s:end"
    assert [child.get("id") for child in messages["predictionFeedback"]] == ["b", "b:s"]
    assert '"<nowhere>"' in messages["warningFeedback"].text


def test_frames_depend_on_the_seed_and_not_on_the_frame_rate():
    script = TALK + WAVE + '<pointing id="p" target="bluebox"/>'
    fine, coarse, other = (perform(script, seconds=3, **more) for more in ({}, {"fps": 20}, {"seed": 2}))
    assert fine.rotations[:180:3] == approx(coarse.rotations[:60], abs=1e-5)
    assert fine.faces[:180:3] == approx(coarse.faces[:60], abs=1e-5)
    assert np.array_equal(fine.rotations, perform(script, seconds=3).rotations)
    assert np.abs(fine.rotations - other.rotations).max() > 0.01


@pytest.mark.parametrize("composition", ["MERGE", "APPEND", "REPLACE"])
def test_each_character_has_its_own_blocks(composition, tmp_path):
    (scene := tmp_path / "two.toml").write_text(
        "[characters.ada]\n[characters.bob]\nposition = [1, 0, 1]\nfacing = -90"
    )
    other = bml(TALK, "two", composition).replace("<bml ", '<bml characterId="bob" ')
    take = perform(bml(TALK + '<gaze id="z" target="bob"/>', "one") + other, scene=scene)
    assert take.block("two")[0] == ("start", 0)
    assert take.block("one")[1][1] > 2
    assert take.yaw("skullbase")[take.at(1.2)] > 30
    assert not take.warnings


def test_an_interrupted_gesture_comes_down_while_blocks_keep_arriving():
    later = [
        (1, "b"),
        *((1 + n / 30, bml(NOD + '<gaze id="z" target="camera"/>', f"n{n}", "REPLACE")) for n in range(75)),
    ]
    take = perform('<gesture id="g" lexeme="shrug"/>', later=later, seconds=3.4, idle="none")
    assert take.place("r_wrist")[-1] == approx(take.place("r_wrist")[0], abs=1e-4)


def test_a_shift_that_has_begun_outlives_its_block():
    take = perform('<faceShift id="f"><lexeme lexeme="RAISE_BROWS"/></faceShift>', later=[(0, "b")], seconds=1)
    assert take.weight("browOuterUpLeft")[-1] == approx(0.5)
