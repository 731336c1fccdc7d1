"""ACE's utterances: strokes on their affiliates, and speech that pauses for them."""

import numpy as np
import pytest
from pytest import approx

from performing import angle, perform

WIDENING = """<constraints><symmetrical dominant="right_arm" symmetry="SymMS"><parallel>
  <static slot="HandShape" value="BSflat (FBround all o) (ThCpart o)"/>
  <static slot="PalmOrientation" value="DirL"/><static slot="ExtFingerOrientation" value="DirA"/>
  <dynamic slot="HandLocation"><dynamicElement type="linear">
    <value type="start" name="LocShoulder LocCenterRight LocNorm"/>
    <value type="direction" name="DirR"/><value type="distance" name="125.0"/>
  </dynamicElement></dynamic>
</parallel></symmetrical></constraints>"""


def spec(id, onset, end, content, gesture=""):
    timing = f'<affiliate onset="{onset}" end="{end}"/>'
    return f'<behaviorspec id="{id}"><gesture {gesture}>{timing}{content}</gesture></behaviorspec>'


def utterance(text, *specs):
    return f"<utterance><specification>{text}</specification>{''.join(specs)}</utterance>"


def two_chunks(lead_in, target="$Loc-bluebox"):
    return utterance(
        f'Pick up <time id="a"/>that box <time id="b" chunkborder="true"/> '
        f'{lead_in} <time id="c"/>this wide. <time id="d"/>',
        spec("point", "a", "b", f'<param name="refloc" value="{target}"/>', 'id="pointing_to"'),
        spec("widen", "c", "d", WIDENING),
    )


def test_a_function_picks_a_gesture_for_its_words():
    text = 'Hi, <time id="a"/>I am new here. <time id="b"/>'
    take = perform(utterance(text, spec("g", "a", "b", '<function name="signal_greeting"/>')))
    speech, wave = take.syncs("chunk1"), take.syncs("g")
    assert not take.warnings
    assert wave["strokeStart"] == approx(speech["a"])
    assert wave["relax"] >= speech["b"] - 1e-6
    assert angle(take.axis("r_wrist", [0, -1, 0])[take.at(wave["stroke"])], [0, 0, 1]) < 25


@pytest.mark.parametrize("avatar", ["ada", "mannequin"])
def test_the_palms_face_each_other_and_each_hand_moves_125_mm_outward(avatar):
    take = perform(two_chunks("and make it"), avatar=avatar, idle="none")
    assert not take.warnings
    point, widen = take.syncs("point"), take.syncs("widen")
    assert (point["strokeStart"], widen["strokeStart"]) == approx(
        (take.syncs("chunk1")["a"], take.syncs("chunk2")["c"])
    )
    assert take.finger_miss("l", [0.6, 1.1, 0.7])[take.at(point["stroke"]) + 1] < 5
    frames = [take.at(widen[sync]) for sync in ("strokeStart", "strokeEnd")]
    for side, outward in (("l", 1), ("r", -1)):
        assert np.diff(take.place(f"{side}_wrist")[frames], axis=0)[0] == approx([0.125 * outward, 0, 0], abs=0.01)
        assert angle(take.axis(f"{side}_wrist", [0, -1, 0])[frames], [-outward, 0, 0]).max() < 15


def test_speech_pauses_only_when_the_preparation_needs_it():
    def pause(lead_in):
        take = perform(two_chunks(lead_in))
        assert not take.warnings
        assert take.syncs("widen")["strokeStart"] == approx(take.syncs("chunk2")["c"])
        return take.syncs("chunk2")["start"] - take.syncs("chunk1")["end"]

    assert pause("") > 0.15
    assert pause("and then pull it out until it is") == approx(0)


def test_one_chunks_retraction_blends_into_the_next_preparation():
    take = perform(two_chunks("and make it"))
    between = take.during(take.syncs("point")["stroke"], take.syncs("widen")["stroke"])
    height = take.place("l_wrist")[:, 1]
    assert height[between].min() > height[0] + 0.15


def test_a_target_that_is_not_in_the_scene_is_named_and_still_pointed_toward():
    take = perform(two_chunks("and make it", "$Loc-Bar_1"))
    assert [(warning.type, "Bar_1" in warning.message) for warning in take.warnings] == [("NO_SUCH_TARGET", True)]
    assert take.place("r_wrist")[take.at(take.syncs("point")["stroke"]), 2] > 0.25


def test_timed_strokes_wait_for_a_busy_arm():
    specs = [
        f'<behaviorspec id="g{n}"><gesture><timing onset="{n}" end="{n + 1}"/>{WIDENING}</gesture></behaviorspec>'
        for n in (1, 2)
    ]
    take = perform(f"<utterance>{''.join(specs)}</utterance>")
    assert not take.warnings
    assert (take.syncs("g1")["strokeStart"], take.syncs("g2")["strokeEnd"]) == approx((1, 3))
    assert take.syncs("g2")["strokeStart"] > take.syncs("g1")["strokeEnd"] + 0.1
