"""Motion clips as gestures, postures and idles."""

import shutil

import numpy as np
import pytest

import capturing
from performing import ROOT, SHARED, angle, bml, needs_shared, perform

FEET = [f"{side}_{joint}" for side in "lr" for joint in ("ankle", "midtarsal")]
TARGET = (-0.9, 1.3, 1.5)
AT_TARGET = 'target="-0.9 1.3 1.5"'
SWAYING = '<pose part="WHOLEBODY" lexeme="sway"/>'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    for motion in (capturing.hail, capturing.sway, capturing.leap, capturing.stab):
        (folder / f"{motion.__name__}.bvh").write_text(capturing.plain(motion))
    shutil.copy(ROOT / "tests" / "fixtures" / "gesticon-clips-1.xml", folder / "own.xml")
    (folder / "idle.toml").write_text('[characters.ada]\nidle = "sway.bvh"\n')
    return folder


@pytest.fixture
def play(folder):
    files = [*sorted(folder.glob("*.bvh")), folder / "own.xml"]
    return lambda script, **settings: perform(script, **{"gestures": files, "scene": None} | settings)


def heights(take):
    """Of the lowest joint of the feet, above where it is when standing."""
    return np.min([take.place(joint)[:, 1] - take.place(joint)[0, 1] for joint in FEET], 0)


def slide(take):
    """Meters that the feet move in all while they are on the floor."""
    moves = 0.0
    for joint in FEET[::2]:
        place = take.place(joint)
        down = (place[:, 1] < place[0, 1] + 0.004)[1:]
        moves += np.linalg.norm(np.diff(place[:, ::2], axis=0), axis=-1)[down].sum()
    return moves


def jolt(take):
    """The highest acceleration of a wrist, the head or the hips, in m/s²."""
    places = np.array([take.place(joint) for joint in ("l_wrist", "r_wrist", "skullbase", "HumanoidRoot")])
    return np.linalg.norm(np.diff(places, 2, axis=1), axis=-1).max() / np.diff(take.times)[0] ** 2


@pytest.mark.parametrize("lexeme", ["hail", "salute"])
@pytest.mark.parametrize("timing", ['stroke="2.5"', 'start="0" stroke="1.3" end="6"', 'start="0" stroke="4"'])
def test_the_hand_is_highest_at_the_stroke(play, lexeme, timing):
    take = play(f'<gesture id="g" lexeme="{lexeme}" {timing}/>', idle="none")
    assert not take.warnings
    stroke = take.syncs("g")["stroke"]
    assert f'stroke="{stroke:g}"' in timing
    assert take.place("r_wrist")[take.at(stroke), 1] == pytest.approx(take.place("r_wrist")[:, 1].max(), abs=0.004)
    assert take.place("r_wrist")[take.at(stroke), 1] > take.place("r_shoulder")[0, 1] + 0.2
    assert np.allclose(take.rotations[-1], take.rotations[0], atol=1e-5)
    assert jolt(take) < 50


def test_a_stroke_falls_on_a_word(play):
    take = play(
        '<speech id="s"><text>Over <sync id="w"/>here</text></speech><gesture id="g" lexeme="salute" stroke="s:w"/>'
    )
    assert take.times[take.place("r_wrist")[:, 1].argmax()] == pytest.approx(take.syncs("s")["w"], abs=1 / 30)


def test_a_masked_clip_moves_nothing_else(play):
    take = play('<gesture id="g" lexeme="salute"/>', idle="none")
    assert max(np.ptp(take.place(joint), axis=0).max() for joint in (*FEET, "l_wrist", "skullbase")) < 1e-4


@pytest.mark.parametrize("gesture", ['"hail" mode="LEFT_HAND"', '"other_hail"', '"salute_left"'])
def test_a_clip_is_mirrored(play, gesture):
    take = play(f'<gesture id="g" lexeme={gesture}/>', fps=15)
    assert np.ptp(take.place("l_wrist")[:, 1]) > 0.6 > 0.1 > np.ptp(take.place("r_wrist")[:, 1])


def test_a_loop_fills_its_time_at_its_own_pace(play):
    take = play('<gesture id="g" lexeme="rock" start="0" end="9"/>', idle="none", fps=20)
    turn = take.yaw("vt6")[take.during(1.5, 7.5)]
    assert np.ptp(turn) > 35
    assert np.abs(turn[40:] - turn[:-40]).max() < 0.5


def test_the_character_stays_where_a_clip_took_it_and_still_finds_its_targets(play):
    aim = 'target="2 1.4 1.5" start="g:end"'
    take = play(f'<gesture id="g" lexeme="leap"/><pointing id="p" {aim}/><gaze id="z" {aim} relax="p:relax"/>')
    assert take.place("HumanoidRoot")[-1, 2] == pytest.approx(0.9, abs=0.12)
    assert take.yaw("HumanoidRoot")[-1] == pytest.approx(90, abs=6)
    assert 0.15 < heights(take).max() < 0.3
    assert heights(take).min() > -0.005
    assert slide(take) < 0.05
    assert jolt(take) < 50
    stroke = take.at(take.syncs("p")["stroke"])
    assert min(take.finger_miss(side, (2, 1.4, 1.5))[stroke] for side in "lr") < 5
    assert take.eye_miss((2, 1.4, 1.5))[stroke] < 3
    assert abs(take.yaw("vt6")[stroke] - 76) < 25


def test_pointing_and_walking_start_from_where_a_clip_has_turned_the_character(play):
    # The target was on the left, and after the leap's quarter turn it is on the right.
    later = '<pointing id="p" target="1.5 1.4 2.5" start="g:end"/><locomotion id="l" target="1 0 0.9" start="p:end"/>'
    take = play(f'<gesture id="g" lexeme="leap"/>{later}')
    assert take.finger_miss("r", (1.5, 1.4, 2.5))[take.at(take.syncs("p")["stroke"])] < 3
    assert take.place("HumanoidRoot")[take.at(take.syncs("l")["end"]), ::2] == pytest.approx([1, 0.9], abs=0.07)
    assert jolt(take) < 50 and not take.warnings


def test_clips_travel_on_from_each_other(play):
    take = play('<gesture id="a" lexeme="leap"/><gesture id="b" lexeme="leap" start="a:relax"/>')
    assert take.place("HumanoidRoot")[-1, ::2] == pytest.approx([0.9, 0.9], abs=0.15)
    assert jolt(take) < 50


@pytest.mark.parametrize(("lexeme", "time"), [("hail", 0.2), ("hail", 1.2), ("leap", 1.4), ("sway", 2.0)])
def test_an_interrupted_clip_fades(play, lexeme, time):
    take = play(f'<gesture id="g" lexeme="{lexeme}"/>', later=[(time, "b")], seconds=time + 1.3, idle="none")
    assert jolt(take) < 50
    assert slide(take) < 0.06
    assert np.abs((take.rotations[-1] * take.rotations[0]).sum(-1))[[1, 2, 3, 9, 10, 28, 29, 47]].min() > 0.9999


def test_a_hand_is_kept_out_of_the_body(play):
    take = play('<gesture id="g" lexeme="stab"/>', fps=20)
    across, _, ahead = (take.place("l_wrist") - take.place("HumanoidRoot")).T
    assert 0.12 < ahead[np.abs(across) < 0.06].min() < 0.22


def test_a_posture_shift_loops_until_the_character_is_told_to_stand(play):
    stand = bml('<postureShift id="p"><stance type="STANDING"/></postureShift>', "c")
    take = play(f'<postureShift id="p">{SWAYING}</postureShift>', later=[(6, stand)], seconds=7.5)
    hips = take.place("HumanoidRoot")[:, 1]
    assert hips[take.during(1.5, 6)].max() < hips[0] - 0.15
    assert np.ptp(take.yaw("vt6")[take.during(4, 6)]) > 30
    assert hips[-1] == pytest.approx(hips[0], abs=0.01)
    assert slide(take) < 0.03
    assert jolt(take) < 50


def test_a_pose_masks_its_clip(play):
    take = play('<posture id="p"><pose part="ARMS" lexeme="sway"/></posture>', idle="none", fps=10)
    assert np.ptp(take.place("vt6"), axis=0).max() < 1e-4
    assert np.ptp(take.place("l_wrist")[:, 2]) > 0.1


def test_a_clip_that_walks_away_keeps_its_legs_out_of_a_posture(play):
    take = play('<posture id="p"><pose part="WHOLEBODY" lexeme="leap"/></posture>', fps=10)
    assert "legs are left out" in take.warnings[0].message
    assert slide(take) < 1e-3


def test_pointing_gaze_and_nods_work_over_an_idle(play, folder):
    script = f'<pointing id="p" {AT_TARGET} start="0.5" relax="3"/><gaze id="z" {AT_TARGET} start="0.5" relax="3"/>'
    take = play(script + '<head id="h" lexeme="NOD" start="4.5"/>', scene=folder / "idle.toml")
    held = take.during(take.syncs("p")["stroke"], 3)
    assert np.ptp(take.yaw("vt6")[held]) > 20
    assert take.finger_miss("r", TARGET)[held].max() < 5
    assert take.eye_miss(TARGET)[held].max() < 3
    assert angle(take.axis("skullbase", [0, 0, 1]), TARGET - take.place("skullbase"))[held].max() < 25
    assert np.ptp(take.pitch("skullbase")[take.during(4.5, 9)]) > 8
    assert take.place("HumanoidRoot")[:, 1].max() < take.skeleton.offsets[0, 1] - 0.12
    assert jolt(take) < 50


def test_a_built_in_pose_lies_over_an_idle(play, folder):
    crossed = '<postureShift id="p"><pose part="ARMS" lexeme="ARMS_CROSSED"/></postureShift>'
    over, alone = (play(crossed, fps=10, seconds=3, scene=scene) for scene in (folder / "idle.toml", None))
    assert np.abs(over.rotations[-1, 9:12] - alone.rotations[-1, 9:12]).max() < 0.02


def test_an_idle_is_still_when_idle_is_none(play, folder):
    take = play('<wait id="w" duration="1"/>', scene=folder / "idle.toml", idle="none", fps=5)
    assert not np.ptp(take.rotations, axis=0).any()


def test_the_frame_rate_changes_nothing(play, folder):
    script = '<gesture id="g" lexeme="leap"/><gesture id="w" lexeme="wave" start="1"/>'
    slow, quick = (play(script, scene=folder / "idle.toml", fps=fps, seconds=4.99) for fps in (5, 30))
    assert np.allclose(slow.place("r_wrist"), quick.place("r_wrist")[::6], atol=1e-4)


@needs_shared
@pytest.mark.parametrize("file", sorted((SHARED / "data" / "motion").glob("*.bvh")), ids=lambda file: file.stem)
def test_captures_play_upright_on_the_floor(file):
    take = perform(f'<gesture id="g" lexeme="{file.stem}"/>', gestures=file, scene=None, fps=10)
    assert not take.warnings
    assert np.median(angle(take.place("vc4") - take.place("HumanoidRoot"), [0, 1, 0])) < 15
    assert heights(take).min() > -0.015
    assert np.percentile(heights(take)[take.during(*map(take.syncs("g").get, ("ready", "relax")))], 10) < 0.02


@needs_shared
def test_gestures_over_a_library_of_clips_move_like_a_person():
    library = SHARED / "data" / "motion" / "AnimationLibrary_Godot_Standard.gltf"
    script = """<postureShift id="a"><pose part="WHOLEBODY" lexeme="Idle_Talking_Loop"/></postureShift>
      <gesture id="w" lexeme="wave" start="1.5"/><gesture id="i" lexeme="Interact" start="w:relax"/>
      <postureShift id="b" start="i:relax"><pose part="WHOLEBODY" lexeme="Sitting_Idle_Loop"/></postureShift>
      <gesture id="s" lexeme="shrug" start="b:end"/>"""
    take = perform(script, gestures=library)
    assert not take.warnings
    assert not take.faults()
