"""Standing, waiting and postures."""

import numpy as np
import pytest
from pytest import approx

from performing import ROOT, angle, needs_shared, perform

FEET = ["l_ankle", "l_midtarsal", "r_ankle", "r_midtarsal"]
POSES = ["ARMS_AKIMBO", "ARMS_CROSSED", "ARMS_OPEN", "LEGS_OPEN", "LEGS_CROSSED", "LEANING_FORWARD", "LEANING_BACKWARD"]
SHOWCASE = ROOT / "app" / "ecakit" / "showcase"


def pose(lexeme, kind="posture", part="WHOLEBODY", more=""):
    return f'<{kind} id="{lexeme}" {more}><stance type="STANDING"/><pose part="{part}" lexeme="{lexeme}"/></{kind}>'


def foot_travel(take):
    return max(np.linalg.norm(take.place(foot) - take.place(foot)[0], axis=1).max() for foot in FEET)


@pytest.fixture(scope="module")
def showcase():
    return perform(SHOWCASE / "showcase.bml", scene=SHOWCASE / "showcase.toml")


def test_the_showcase_plays_whole_on_planted_feet(showcase):
    assert not showcase.warnings
    assert 18 < showcase.times[-1] < 23
    assert foot_travel(showcase) < 0.001


@needs_shared
def test_the_showcase_keeps_to_human_limits(showcase):
    assert not showcase.faults()


def test_waiting_breathes_blinks_and_sways_over_planted_feet():
    take = perform('<wait id="w" duration="120"/>', fps=30, idle="states=0")  # Else a foot would tap.
    blinks = np.count_nonzero(np.diff((take.weight("eyeBlinkLeft") > 0.5).astype(int)) == 1)
    assert 10 <= blinks / 2 <= 25
    assert 0.01 < np.ptp(take.place("HumanoidRoot")[:, 0]) < 0.16
    breath = take.pitch("vt6") - take.pitch("vl5")
    assert np.abs(np.fft.rfft(breath - breath.mean())).argmax() / 2 == approx(14, abs=3)
    assert foot_travel(take) < 0.001


def test_idle_none_is_complete_stillness():
    take = perform('<wait id="w" duration="10"/>', idle="none", fps=10)
    assert not np.ptp(take.rotations, axis=0).any()
    assert not np.ptp(take.faces, axis=0).any()


def test_at_rest_the_elbows_are_a_little_bent_and_the_fingers_curled():
    place = perform("", idle="none").place
    assert 10 < angle(place("l_elbow") - place("l_shoulder"), place("l_wrist") - place("l_elbow"))[0] < 30
    assert 25 < angle(place("l_middle1") - place("l_wrist"), place("l_middle3") - place("l_middle2"))[0] < 65


def test_turning_and_bowing_do_not_move_the_feet():
    take = perform('<gaze id="z" target="3 1 0.2" influence="WHOLE"/><gesture id="g" lexeme="bow" start="z:end"/>')
    assert foot_travel(take) < 0.001


@pytest.mark.parametrize(
    ("lexeme", "joint", "axis", "change"),
    [
        ("ARMS_AKIMBO", "l_elbow", 0, 0.08),
        ("ARMS_CROSSED", "l_wrist", 0, -0.24),
        ("ARMS_OPEN", "r_wrist", 0, -0.08),
        ("LEGS_OPEN", "l_ankle", 0, 0.07),
        ("LEGS_CROSSED", "r_ankle", 0, 0.15),
        ("LEANING_FORWARD", "skullbase", 2, 0.04),
        ("LEANING_BACKWARD", "skullbase", 2, -0.02),
    ],
)
def test_a_posture_is_taken_and_left_and_a_shift_is_kept(lexeme, joint, axis, change):
    held, kept = (perform(pose(lexeme, kind), idle="none") for kind in ("posture", "postureShift"))
    moved = held.place(joint)[:, axis] - held.place(joint)[0, axis]
    assert moved[held.at(held.syncs(lexeme)["relax"])] / change > 1
    assert moved[-1] == approx(0, abs=1e-5)
    assert kept.place(joint)[-1] == approx(held.place(joint)[held.at(2)], abs=1e-4)


def test_a_gesture_returns_to_the_posture():
    take = perform(pose("ARMS_AKIMBO", "postureShift") + '<gesture id="g" lexeme="wave" start="3"/>', idle="none")
    assert take.place("r_wrist")[-1] == approx(take.place("r_wrist")[take.at(2.5)], abs=1e-4)


def test_a_posture_taken_during_a_gesture_follows_it():
    alone = perform(pose("ARMS_AKIMBO", "postureShift"), idle="none")
    for start in (0, 0.5, 1, 1.5, 2, 2.5):
        shift = pose("ARMS_AKIMBO", "postureShift", more=f'start="{start}"')
        take = perform(shift + '<gesture id="g" lexeme="wave"/>', idle="none", seconds=5)
        assert take.place("r_wrist")[-1] == approx(alone.place("r_wrist")[-1], abs=1e-4)


def test_a_pose_for_one_arm_leaves_the_other():
    take = perform(pose("ARMS_AKIMBO", part="LEFT_ARM"), idle="none")
    assert np.ptp(take.place("l_elbow"), axis=0).max() > 0.05 > np.ptp(take.place("r_elbow"), axis=0).max() + 0.049


@needs_shared
@pytest.mark.parametrize("lexeme", POSES)
@pytest.mark.parametrize("timing", ["", 'start="0" end="0.7"'])
def test_postures_keep_to_human_limits_even_when_hurried(lexeme, timing):
    assert not perform(pose(lexeme, more=timing), seconds=5).faults()
