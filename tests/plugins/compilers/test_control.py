"""Changing what is playing."""

import json
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from directing import LONG, NOD, SHORT, Scene, block
from ecakit_core.errors import InputError
from ecakit_core.feedback import Prediction, WordProgress
from ecakit_core.rig import JOINT_INDEX, VISEMES
from ecakit_core.rotation import about

OFFER = '<gesture id="g" lexeme="offer" mode="RIGHT_HAND" stroke="s:w"/>'
WORDS = "First we walk then we climb the big hill and rest"


def lips(take):
    return np.max([take.weight(name) for name in VISEMES], 0)


def test_words_are_reported_as_they_begin_and_only_as_far_as_the_speech_got():
    whole = Scene(block("b", LONG)).play()
    assert (whole.words("b"), whole.status("b")) == (WORDS, ["DONE"])
    climb = whole.told(WordProgress)[5]
    assert climb.global_time - whole.zero == approx(whole.syncs("b:s")["w"])
    assert json.loads(climb.to_json()).items() >= {"kind": "wordProgress", "index": 5, "start": 23, "end": 28}.items()
    cut = Scene(block("b", LONG)).play(climb.global_time - whole.zero + 0.1)
    cut.interrupt("b")
    assert (cut.play().words("b"), cut.status("b")) == ("First we walk then we climb", ["INTERRUPTED"])
    assert cut.predicted("b") == approx(cut.span("b"))


@pytest.mark.parametrize("how", [("interrupt",), ("interrupt", "b"), ("interrupt", "b", "s"), ("pause",)])
def test_an_interruption_changes_the_very_next_frame_and_stops_the_sound_in_it(how):
    whole, cut = Scene(block("b", LONG), fps=60).play(0.55), Scene(block("b", LONG), fps=60).play(0.5)
    getattr(cut, how[0])(*how[1:])
    cut.play(0.25)
    assert cut.take.faces[30] == approx(whole.take.faces[30], abs=1e-5)
    assert np.abs(cut.take.faces[31] - whole.take.faces[31]).max() > 0.005
    (_, start), (time, stop) = cut.cues()
    assert (time, stop.name, stop.stop) == (approx(31 / 60), start.name, True)
    assert lips(cut.take)[-1] < 1e-6


def test_interrupting_everything_ends_the_queue_and_streamed_sound():
    scene = Scene(block("a", NOD), block("b", LONG, 'composition="APPEND"'), block("c", NOD, 'bmla:preplan="true"'))
    stream = scene.stream(16000)
    stream.push(0.4 * np.sin(np.arange(32000) * 0.06) * np.sin(np.arange(32000) * 0.001))
    scene.play(0.4).interrupt()
    scene.play(0.5)
    assert [scene.status(name)[-1] for name in "abc"] == ["INTERRUPTED", "REVOKED", "REVOKED"]
    assert stream.closed and not scene.busy and lips(scene.take)[-1] < 1e-6
    assert all(cue.stop for time, cue in scene.cues() if time > 0.41)


def test_one_behavior_is_interrupted_and_the_rest_goes_on():
    scene = Scene(block("b", LONG + '<gesture id="g" lexeme="wave"/><head id="h" lexeme="NOD" start="s:x"/>')).play(0.8)
    scene.interrupt("b", "g")
    scene.interrupt("b", "h")
    with pytest.raises(InputError, match='no behavior in "b" "gg"'):
        scene.interrupt("b", "gg")
    scene.play()
    assert (scene.syncs("b:g")["end"], scene.syncs("b:h"), scene.words("b")) == (approx(0.8), {}, WORDS)
    assert scene.take.place("r_wrist")[-1] == approx(scene.take.place("r_wrist")[0], abs=1e-4)


def test_a_pause_holds_the_queue_and_resumes_at_the_start_of_the_phrase():
    scene = Scene(block("b", LONG + OFFER), block("next", NOD, 'composition="APPEND"')).play(1.7)
    scene.pause("b")
    assert not scene.play(2).busy and scene.words("b").startswith("First we walk then we")
    said = scene.words("b")
    scene.resume()
    scene.play()
    assert scene.words("b") == f"{said} then we climb the big hill and rest"
    assert (scene.status("b"), scene.status("next")) == (["PAUSED", "RESUMED", "DONE"], ["LURKING", "DONE"])
    assert scene.span("next")[0] == approx(scene.span("b")[1]) == scene.predicted("b")[1]
    time, cue = scene.cues()[-1]
    assert time - cue.offset + cue.sound.duration == approx(scene.syncs("b:s")["end"], abs=1e-3)
    take, climb = scene.take, [word for word in scene.told(WordProgress) if word.text == "climb"][-1]
    assert take.place("r_wrist")[take.at(climb.global_time), 1] > take.place("r_wrist")[0, 1] + 0.1
    assert take.weight("viseme_PP")[take.times > scene.zero + 3.7].max() > 0.9


def test_an_urgent_block_suspends_the_others_which_then_go_on():
    scene = Scene(block("b", LONG)).play(0.4)
    scene.submit(block("urgent", SHORT, 'composition="APPEND"'), priority=1)
    scene.play(0.2).submit(block("late", NOD))
    scene.play()
    assert scene.span("urgent")[0] == approx(0.4)
    assert scene.span("late")[0] == approx(scene.span("urgent")[1])
    assert scene.status("b") == ["PAUSED", "RESUMED", "DONE"]
    assert scene.words("b").endswith(f" {WORDS}") and not scene.take.warnings


@pytest.mark.parametrize(("priority", "loser"), [(50, "new:g"), (100, "new:g"), (150, "old:g")])
def test_the_behavior_with_the_higher_priority_gets_the_arm(priority, loser):
    scene = Scene(block("old", '<pointing id="g" target="bluebox" mode="RIGHT_HAND" start="0" end="4"/>')).play(1)
    scene.submit(block("new", f'<gesture id="g" lexeme="wave" mode="RIGHT_HAND" bmla:priority="{priority}"/>'))
    assert [warning.id for warning in scene.play().take.warnings] == [loser]
    assert scene.syncs("old:g")["end"] == approx(1 if loser == "old:g" else 4)


def test_amending_replaces_and_adds_without_touching_the_speech():
    scene = Scene(block("b", LONG + OFFER), block("next", NOD, 'composition="APPEND"')).play(0.3)
    scene.amend(block("b", OFFER.replace("RIGHT", "LEFT") + '<head id="h" lexeme="NOD" start="s:end+1"/>'))
    take = scene.play().take
    assert scene.syncs("b:g")["stroke"] == approx(scene.syncs("b:s")["w"])
    assert np.ptp(take.place("l_wrist")[:, 1]) > 0.1 > np.ptp(take.place("r_wrist")[:, 1])
    assert scene.span("next")[0] == approx(scene.syncs("b:h")["end"]) == scene.predicted("b")[1]
    assert (len(scene.cues()), scene.words("b"), take.warnings) == (1, WORDS, [])
    with pytest.raises(InputError, match="has ended"):
        scene.amend(block("b", NOD))


def test_amending_a_speech_says_the_new_words_and_a_failed_replacement_leaves_the_old():
    scene = Scene(block("b", LONG + NOD)).play(0.1)
    scene.amend(block("b", SHORT + '<head id="h" lexeme="NOPE"/>'))
    assert scene.play().words("b") == "First Mind the map"
    assert [warning.id for warning in scene.take.warnings] == ["b:h"]
    assert list(scene.syncs("b:h"))[-3:] == ["strokeEnd", "relax", "end"]


def test_retiming_moves_a_point_and_what_is_tied_to_it():
    scene = Scene(block("b", LONG + OFFER + '<head id="h" lexeme="NOD" stroke="g:stroke"/>')).play(0.3)
    for point, time, cause in [("s:x", 9, "cannot be stretched"), ("s:start", 1, "passed"), ("g:stroke", 0.1, "now")]:
        with pytest.raises(InputError, match=cause):
            scene.retime("b", *point.split(":"), scene.zero + time)
    scene.retime("b", "g", "stroke", scene.zero + 4)
    scene.play()
    assert scene.syncs("b:g")["stroke"] == approx(4) == scene.syncs("b:h")["stroke"]
    assert len(scene.told(Prediction)) == 2 and scene.words("b") == WORDS


def test_a_behavior_follows_its_anticipator():
    scene = Scene()
    scene.anticipate("beat", "next", scene.zero + 3)
    scene.submit(block("b", '<head id="h" lexeme="NOD" stroke="anticipators:beat:next+0.1"/>'))
    scene.submit(block("c", '<head id="h" lexeme="NOD" stroke="anticipators:nobody:next"/>'))
    for time in (2.5, 1.6, 1.8):
        scene.play(0.3).anticipate("beat", "next", scene.zero + time)
    assert scene.play().syncs("b:h")["stroke"] == approx(1.9)
    assert [(each.id, each.type) for each in scene.take.warnings] == [("c:h", "UNKNOWN_ANTICIPATOR_SYNC")]


def test_chunks_speak_on_and_keep_the_hand_up():
    scene = Scene(block("a", SHORT + OFFER), block("b", LONG + OFFER, 'bmla:chunkAfter="a"')).play()
    first, second, take = scene.syncs("a:g"), scene.syncs("b:g"), scene.take
    assert scene.syncs("b:s")["start"] == approx(max(scene.syncs("a:s")["end"], first["strokeEnd"]))
    heights = take.place("r_wrist")[:, 1] - take.place("r_wrist")[0, 1]
    assert heights[take.during(scene.zero + first["stroke"], scene.zero + second["stroke"])].min() > 0.1
    assert not take.warnings


def test_a_chunk_whose_predecessor_is_withdrawn_keeps_its_place_in_line():
    scene = Scene(block("a", SHORT), block("b", SHORT, 'bmla:chunkAfter="a"'), block("c", SHORT, 'bmla:chunkAfter="b"'))
    scene.interrupt("b")
    assert scene.play().span("c")[0] == approx(scene.span("a")[1])


@pytest.mark.parametrize("attribute", ['bmla:prependBefore="b"', 'bmla:chunkBefore="b"'])
def test_a_block_is_put_before_one_that_waits(attribute):
    scene = Scene(block("a", SHORT), block("b", SHORT, 'composition="APPEND"')).play(0.2)
    scene.submit(block("x", SHORT, f'{attribute} composition="APPEND"'))
    scene.submit(block("late", NOD, attribute.replace('"b"', '"a"')))
    scene.play()
    assert (scene.span("x")[0], scene.span("b")[0]) == approx((scene.span("a")[1], scene.span("x")[1]))
    assert [warning.id for warning in scene.take.warnings] == ["late"]


def change(target, parameter, values, times):
    trajectory = f'<bmla:trajectory type="linear" {values}/>'
    attributes = f'id="c" target="{target}" paramId="{parameter}" {times}'
    return f"<bmla:parametervaluechange {attributes}>{trajectory}</bmla:parametervaluechange>"


def test_the_volume_fades_in_mid_speech():
    scene = Scene(block("b", LONG)).play(0.5)
    scene.submit(block("fade", change("b:s", "volume", 'targetValue="0"', 'start="0" end="1"')))
    (_, whole), (_, stop), (_, rest) = scene.play().cues()
    rate, samples = whole.sound.rate, whole.sound.samples[-len(rest.sound.samples) :]
    assert stop.stop and rest.sound.duration == approx(whole.sound.duration - 0.5, abs=1e-3)
    assert rest.sound.samples == approx(samples * np.clip(1 - np.arange(len(samples)) / rate, 0, 1), abs=2)


def test_an_expression_grows():
    brows = '<faceLexeme id="f" lexeme="RAISE_BROWS" amount="0.2" start="0" end="4"/>'
    scene = Scene(block("b", brows + change("b:f", "amount", 'targetValue="0.8"', 'start="1" end="2"'))).play()
    take = scene.take
    weights = take.weight("browOuterUpLeft")[[take.at(scene.zero + time) for time in (0.9, 1.5, 2.5, 4)]]
    assert weights == approx([0.2, 0.5, 0.8, 0], abs=1e-3)


def test_held_joints_and_weights_are_eased_into_and_let_go():
    scene = Scene()
    scene.hold(joints={"l_elbow": (0, -90, 0)}, face={"jawOpen": 0.6})
    for wrong in (
        {"joints": {"elbow": (0, 0, 0)}},
        {"joints": {"l_elbow": (0, np.nan, 0)}},
        {"face": {"jawOpen": "x"}},
    ):
        with pytest.raises(InputError):
            scene.hold(**wrong)
    scene.play(1).hold()
    take = scene.play(1).take
    assert take.rotations[20, JOINT_INDEX["l_elbow"]] == approx(about([0, 1, 0], -np.pi / 2), abs=1e-5)
    assert take.weight("jawOpen")[[0, 4, 20, 40]] == approx([0, 0.3, 0.6, 0], abs=1e-5)
    assert take.rotations[-1] == approx(take.rotations[0], abs=1e-5)


def test_a_plan_ends_held_blocks_and_follows_a_suspended_speech(tmp_path):
    urgent = block("urgent", SHORT, 'ecakit:priority="1" bmla:preplan="true"')
    story = block("story", LONG + '<bmla:activate id="a" target="urgent" start="s:w+0.1"/>')
    (script := tmp_path / "held.bml").write_text(block("never", NOD, 'bmla:preplan="true"') + urgent + story)
    plan = json.loads(
        subprocess.check_output([sys.executable, "-m", "ecakit", "plan", script, "--json", "--tts", "espeak"])
    )
    blocks = {each["id"]: each for each in plan["blocks"]}
    words = blocks["story"]["behaviors"][0]["words"]
    assert " ".join(word["text"] for word in words) == "First we walk then we climb then we climb the big hill and rest"
    assert words[5]["end"] == approx(blocks["urgent"]["start"]) and words[6]["start"] >= blocks["urgent"]["end"]
    assert [(each["id"], "nothing in its script" in each["message"]) for each in plan["warnings"]] == [("never", True)]
