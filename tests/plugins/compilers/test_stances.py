"""Sitting, crouching, lying and getting up."""

import numpy as np
import pytest

from ecakit_core.rig import JOINTS
from performing import bml
from stepping import CROSSED, FURNITURE, SIZES, assert_sound, go, grounded, play, soles, stance, where

SEAT = 0.45  # Meters high.


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    (path := tmp_path_factory.mktemp("stances") / "room.toml").write_text(FURNITURE)
    return path


@pytest.fixture(scope="module")
def stool(tmp_path_factory):
    """Right behind the character."""
    path = tmp_path_factory.mktemp("stances") / "stool.toml"
    path.write_text(f"[objects.stool]\nposition = [0, {SEAT / 2}, -0.375]\nsize = {SEAT}\n")
    return path


def joints(take):
    return np.array([take.place(joint) for joint in JOINTS])


@pytest.mark.parametrize("avatar", SIZES)
def test_it_walks_to_a_chair_sits_and_gets_up(room, avatar):
    take = play(stance("SITTING", "chair", tag="posture"), avatar=avatar, scene=room)
    times = take.syncs("p")
    seated, hips = take.at(times["ready"] + 1), take.place("l_hip")
    assert not take.warnings
    assert SEAT + 0.05 < hips[seated, 1] < SEAT + 0.11
    assert np.abs(where(take)[seated] - [-1.2, -0.8]).max() < 0.15
    assert take.yaw("HumanoidRoot")[seated] == pytest.approx(0, abs=2)
    assert grounded(take)[:, seated].all() == (avatar == "ben")
    thigh = (hips + take.place("l_knee"))[seated] / 2
    assert np.linalg.norm(take.place("l_wrist")[seated] - thigh) < 0.14
    assert not (np.abs(joints(take) - [-1.2, SEAT / 2, -0.8]) < SEAT / 2).all(-1).any()
    assert take.pitch("vt6")[take.during(times["relax"], times["end"])].max() > 15
    assert hips[-1, 1] == pytest.approx(hips[0, 1], abs=0.002)
    assert_sound(take)


@pytest.mark.parametrize("avatar", SIZES)
@pytest.mark.parametrize(
    ("kind", "hips", "head"), [("CROUCHING", 0.4, 0.68), ("SITTING", 0.15, 0.5), ("LYING", 0.15, 0.12)]
)
def test_it_gets_down_on_the_floor_and_up_to_walk(avatar, kind, hips, head):
    take = play(stance(kind) + go("0 0 1", 'start="p:end+0.3"'), avatar=avatar)
    down = take.at(take.syncs("p")["end"] + 0.2)
    for joint, share in (("l_hip", hips), ("skullbase", head)):
        assert take.place(joint)[down, 1] < share * take.place(joint)[0, 1]
    assert joints(take)[..., 1].min() > -0.015
    assert where(take)[-1] == pytest.approx([0, 1], abs=0.01)
    assert_sound(take, sliding=0.03)


@pytest.mark.parametrize("avatar", SIZES)
def test_it_lies_along_a_bed(room, avatar):
    take = play(stance("LYING", "bed"), avatar=avatar, scene=room)
    lying = joints(take)[:, -1]
    assert (np.abs(lying - [0, SEAT + 0.15, -3]) < [1.05, 0.15, 0.45]).all()
    assert take.axis("skullbase", [0, 0, 1])[-1, 1] > 0.7
    assert not (np.abs(joints(take) - [0, SEAT / 2, -3]) < [1.03, SEAT / 2 - 0.02, 0.43]).all(-1).any()
    assert_sound(take, sliding=0.03)


def test_it_sits_on_what_is_right_behind_it_and_stays_when_it_lies_down(stool, room):
    assert play(stance("SITTING"), scene=stool, fps=5).place("l_hip")[-1, 1] == pytest.approx(SEAT + 0.09, abs=0.02)
    take = play(stance("SITTING") + stance("LYING", more='start="p:end"', id="q"), fps=10)
    assert take.place("l_hip")[take.times > take.syncs("p")["end"], 1].max() < 0.15


def test_it_turns_to_where_there_is_room_to_lie(stool):
    take = play(stance("LYING"), scene=stool, fps=5)
    assert take.place("skullbase")[-1, 1] < 0.2
    assert not (np.abs(joints(take) - [0, SEAT / 2, -0.375]) < SEAT / 2).all(-1).any()


@pytest.mark.parametrize(
    ("kind", "seat", "words"),
    [
        ("SITTING", "char", "chair"),
        ("SITTING", "cup", "above the floor"),
        ("LYING", "chair", "too small"),
        ("SITTING", "user", "no seat"),
    ],
)
def test_what_is_no_seat_gives_a_warning(room, kind, seat, words):
    take = play(stance(kind, seat), scene=room, fps=5)
    assert [words in each.message for each in take.warnings] == [True]
    assert np.ptp(take.place("HumanoidRoot"), axis=0).max() < 1e-6


@pytest.mark.parametrize("kind", ["SITTING", "CROUCHING"])
def test_it_points_and_looks_from_down_there(stool, kind):
    aim = 'target="1 0.9 1.5" start="p:end"'
    take = play(stance(kind) + f'<pointing id="q" {aim}/><gaze id="z" {aim} relax="q:relax"/>', scene=stool)
    stroke = take.at(take.syncs("q")["stroke"] + 0.1)
    assert min(take.finger_miss(side, (1, 0.9, 1.5))[stroke] for side in "lr") < 5
    assert take.eye_miss((1, 0.9, 1.5))[stroke] < 2
    assert_sound(take)


@pytest.mark.parametrize("avatar", SIZES)
@pytest.mark.parametrize(("part", "over", "under"), [("LEGS", "r", "l"), ("LEFT_LEG", "l", "r")])
def test_seated_legs_cross_knee_over_knee(stool, avatar, part, over, under):
    take = play(stance("SITTING", poses=CROSSED.replace('"LEGS"', f'"{part}"')), scene=stool, avatar=avatar)
    across, up, _ = (take.place(f"{over}_knee") - take.place(f"{under}_knee"))[-1]
    assert abs(across) < 0.07
    assert 0.07 < up < 0.16
    assert_sound(take, sliding=0.02)


def test_every_pose_works_seated(stool):
    lexemes = "ARMS_AKIMBO", "ARMS_CROSSED", "ARMS_OPEN", "ARMS_NEUTRAL", "LEGS_OPEN", "LEGS_CROSSED", "LEGS_NEUTRAL"
    poses = [
        f'<postureShift id="p{n + 1}" start="p{n}:end"><pose part="{lexeme[:4]}" lexeme="{lexeme}"/></postureShift>'
        for n, lexeme in enumerate(lexemes)
    ]
    take = play(stance("SITTING", id="p0") + "".join(poses), scene=stool, seconds=13)
    sat, akimbo, crossed, opened, neutral, parted, over = (take.at(take.syncs(f"p{n}")["end"]) for n in range(7))
    elbows, wrists, knees, ankles = (
        (take.place(f"l_{j}") - take.place(f"r_{j}"))[:, 0] for j in ("elbow", "wrist", "knee", "ankle")
    )
    assert elbows[akimbo] > elbows[sat] + 0.15
    assert wrists[crossed] < 0 < wrists[sat] + 0.2 < wrists[opened]
    assert wrists[neutral] == pytest.approx(wrists[sat], abs=0.01)
    assert knees[parted] > knees[sat] + 0.15
    assert ankles[over] < 0
    assert soles(take)[:, :, -1] == pytest.approx(soles(take)[:, :, sat], abs=0.002)
    assert np.ptp(take.place("l_hip")[sat:], axis=0).max() < 0.005
    assert_sound(take, sliding=0.03)


@pytest.mark.parametrize("avatar", SIZES)
@pytest.mark.parametrize(("tag", "seated"), [("posture", False), ("postureShift", True)])
def test_an_interrupted_descent_is_finished_and_only_a_shift_stays(stool, avatar, tag, seated):
    take = play(stance("SITTING", tag=tag), later=[(1.4, "b")], seconds=6, scene=stool, avatar=avatar)
    hips = take.place("l_hip")[:, 1]
    assert (hips[-1] < hips[0] - 0.1) == seated
    assert_sound(take)


def test_a_temporary_stance_goes_back_to_the_seat(stool):
    take = play(stance("SITTING"), later=[(2.5, bml(stance("STANDING", tag="posture"), "c"))], scene=stool, fps=10)
    hips = take.place("l_hip")[:, 1]
    assert hips[take.at(take.syncs("p", "c")["relax"])] == pytest.approx(hips[0], abs=0.005)
    assert hips[-1] == pytest.approx(hips[take.at(2.4)], abs=0.005)


def test_two_do_not_sit_on_one_chair(tmp_path):
    (scene := tmp_path / "two.toml").write_text(
        FURNITURE + "[characters.ada]\n[characters.ben]\nposition = [1, 0, 0]\n"
    )
    second = bml(stance("SITTING", "chair"), "c").replace("<bml ", '<bml characterId="ben" ')
    take = play(stance("SITTING", "chair"), later=[(7, second)], scene=scene, fps=5)
    assert ["no room for two" in each.message for each in take.warnings] == [True]
