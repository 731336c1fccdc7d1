"""Walking, running, side-stepping and turning."""

import os
import random

import numpy as np
import pytest

import capturing
import ecakit
from ecakit_core.feedback import SyncProgress
from performing import angle, bml
from stepping import CROSSED, FURNITURE, SIZES, assert_sound, go, grounded, play, soles, speed, stance, steps, where

FULL = bool(os.environ.get("ECAKIT_TEST_FULL"))
RUN = 'manner="RUN"'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("walking")
    (folder / "room.toml").write_text(FURNITURE)
    (folder / "two.toml").write_text('[characters.ada]\n[characters.ben]\navatar = "ben"\nposition = [0, 0, 1.5]\n')
    (folder / "idle.toml").write_text('[characters.ada]\nidle = "sway.bvh"\n')
    for motion in (capturing.sway, capturing.leap):
        (folder / f"{motion.__name__}.bvh").write_text(capturing.plain(motion))
    return folder


def knee(take, side="l"):
    hip, middle, ankle = (take.place(f"{side}_{joint}") for joint in ("hip", "knee", "ankle"))
    return angle(middle - hip, ankle - middle)


@pytest.mark.parametrize("avatar", SIZES)
@pytest.mark.parametrize("manner", ["WALK", "RUN"])
def test_it_gets_round_a_table_to_its_goal(folder, avatar, manner):
    take = play(go("5 0 3.2", f'manner="{manner}" ecakit:facing="30"'), avatar=avatar, scene=folder / "room.toml")
    assert not take.warnings
    assert where(take)[take.at(take.syncs("l")["end"])] == pytest.approx([5, 3.2], abs=0.02)
    assert take.yaw("HumanoidRoot")[-1] == pytest.approx(30, abs=1)
    parts = [*soles(take).reshape(6, -1, 3), *(take.place(f"{s}_{j}") for s in "lr" for j in ("knee", "middle3"))]
    assert not (np.abs(np.array(parts) - [3, 0.4, 2]) < [0.63, 0.43, 0.43]).all(-1).any()
    assert_sound(take)


@pytest.mark.parametrize("avatar", SIZES)
def test_a_walk_is_a_persons(avatar):
    take = play(go("0 0 4.5"), avatar=avatar)
    steady = take.during(1.4, 3.4)
    heel, _, toe = soles(take)[0, ..., 1]
    down = grounded(take)
    assert down.any(0).all()
    assert 0.1 < down.all(0)[steady].mean() < 0.3
    landings, lifts = (np.flatnonzero((np.diff(down[0].astype(int)) == way) & steady[1:]) for way in (1, -1))
    assert (toe[landings + 1] > heel[landings + 1] + 0.03).all()
    assert (heel[lifts] > toe[lifts] + 0.08).all()
    assert 55 < knee(take)[steady].max() < 72
    assert np.median(knee(take)[steady & down[0]]) < 20
    assert 0.015 < np.ptp(take.place("HumanoidRoot")[steady, 1]) < 0.06
    ahead = {joint: (take.place(joint) - take.place("HumanoidRoot"))[steady, 2] for joint in ("l_wrist", "r_ankle")}
    assert np.corrcoef(*ahead.values())[0, 1] > 0.9
    assert np.corrcoef(take.yaw("HumanoidRoot")[steady], take.yaw("vt6")[steady])[0, 1] < -0.9
    assert np.ptp(take.pitch("skullbase")[steady]) < 3


def test_a_run_has_flight_and_bent_arms():
    take = play(go("0 0 9", RUN))
    steady = take.during(1.5, 3)
    shoulder, elbow, wrist = (take.place(f"l_{joint}") for joint in ("shoulder", "elbow", "wrist"))
    assert 0.2 < (~grounded(take).any(0))[steady].mean() < 0.5
    assert angle(elbow - shoulder, wrist - elbow)[steady].min() > 65
    assert speed(take)[steady].mean() > 2.4
    assert_sound(take)


@pytest.mark.parametrize("avatar", SIZES)
@pytest.mark.parametrize(("manner", "x", "most"), [("STRAFE", 1.0, 8), ("SIDESTEP", -0.6, 6), ("WALK", -0.25, 2)])
def test_it_goes_sideways_without_turning_or_crossing_its_feet(avatar, manner, x, most):
    take = play(go(f"{x} 0 0", f'manner="{manner}"'), avatar=avatar)
    assert where(take)[-1] == pytest.approx([x, 0], abs=0.01)
    assert np.abs(take.yaw("HumanoidRoot")).max() < 5
    assert (take.place("l_ankle") - take.place("r_ankle"))[:, 0].min() > 0.07
    assert steps(take) <= most
    assert_sound(take)


@pytest.mark.parametrize(("avatar", "x", "facing"), [("zoe", -0.95, 45), ("ben", 1.0, -170)])
def test_it_turns_while_it_side_steps(avatar, x, facing):
    take = play(go(f"{x} 0 0", f'manner="STRAFE" ecakit:facing="{facing}"'), avatar=avatar)
    assert where(take)[-1] == pytest.approx([x, 0], abs=0.01)
    assert take.yaw("HumanoidRoot")[-1] == pytest.approx(facing, abs=1)
    halfway = np.abs(where(take)[:, 0] - x / 2).argmin()
    assert 0.3 < take.yaw("HumanoidRoot")[halfway] / facing < 0.7
    assert np.ptp(take.place("HumanoidRoot")[:, 1]) < 0.04
    assert_sound(take)


@pytest.mark.parametrize("avatar", SIZES)
def test_it_turns_on_the_spot(avatar):
    take = play(go("-1 0 -3", 'manner="TURN"'), avatar=avatar)
    assert take.yaw("HumanoidRoot")[-1] == pytest.approx(-161.6, abs=1)
    assert np.abs(where(take)).max() < 0.06
    assert 3 <= steps(take) <= 6
    assert_sound(take)


def test_speed_and_a_tied_end_set_the_pace():
    slow = play(go("0 0 3", 'ecakit:speed="0.7"'), fps=10)
    assert speed(slow)[slow.during(1.5, 3.5)].mean() == pytest.approx(0.7, abs=0.03)
    for end in (3, 7):
        take = play(go("0 0 3", f'start="0" end="{end}"'), fps=10)
        assert take.syncs("l")["end"] == pytest.approx(end)
        assert where(take)[take.at(end / 2), 1] == pytest.approx(1.5, abs=0.3)
        assert where(take)[take.at(end), 1] == pytest.approx(3, abs=0.02)


@pytest.mark.parametrize(
    ("more", "words", "arrives"),
    [
        ('manner="MOONWALK"', "the character walks", True),
        ('ecakit:speed="9"', "m/s", True),
        ('start="0" end="0.5"', "needs time", False),
    ],
)
def test_what_cannot_be_done_gives_a_warning(more, words, arrives):
    take = play(go("0 0 2", more), fps=5)
    assert [words in each.message for each in take.warnings] == [True]
    assert where(take)[-1, 1] == pytest.approx(2 * arrives, abs=0.02)


@pytest.mark.parametrize("manner", ["", RUN])
def test_a_bow_under_way_does_not_jolt_the_hips(manner):
    take = play(go("0 0 4.5", manner) + '<gesture id="g" lexeme="bow" stroke="1.7"/>')
    assert take.pitch("vt6").max() > 25
    assert np.abs(np.diff(take.place("HumanoidRoot")[:, 1], 2)).max() / np.diff(take.times)[0] ** 2 < 15
    assert_sound(take)


def test_it_waves_and_looks_as_it_walks():
    take = play(
        go("0 0 5") + '<gesture id="g" lexeme="wave" stroke="2"/><gaze id="z" target="3 1.5 6" start="0" end="4"/>'
    )
    stroke = take.during(1.8, 2.5)
    assert take.place("r_wrist")[stroke, 1].min() > 1.2
    assert np.ptp((take.place("l_wrist") - take.place("HumanoidRoot"))[stroke, 2]) > 0.2
    assert take.eye_miss((3, 1.5, 6))[stroke].max() < 3
    assert_sound(take)


@pytest.mark.parametrize("avatar", SIZES)
@pytest.mark.parametrize(("more", "time", "most"), [("", 0.15, 3), ("", 1.7, 3), (RUN, 2.0, 5)])
def test_an_interrupted_walk_stops_in_a_step_or_two(avatar, more, time, most):
    """The foot in the air counts too."""
    take = play(go("0 0 12", more), later=[(time, "b")], seconds=time + 2.2, avatar=avatar)
    assert steps(take, time) <= most
    assert speed(take)[-1] < 0.02
    assert take.place("l_ankle")[-1, 1:] == pytest.approx(take.place("r_ankle")[-1, 1:], abs=0.005)
    assert_sound(take)


def test_a_new_walk_goes_on_from_mid_stride():
    take = play(go("0 0 9"), later=[(1.8, bml(go("1 0 5"), "c", "REPLACE"))])
    assert speed(take)[take.during(1.5, 3.5)].min() > 0.8
    assert where(take)[-1] == pytest.approx([1, 5], abs=0.01)
    assert_sound(take)


def test_a_paused_walk_stops_and_then_gets_there():
    with ecakit.Realizer(tts="espeak", idle="none") as realizer:
        realizer.submit(bml(go("0 0 4")))
        places, ends = [], []
        for frame in range(200):
            if action := {30: realizer.pause, 80: realizer.resume}.get(frame):
                action("b")
            step = realizer.step(0.05)
            places.append(step.frames[0].root[2])
            ends += [step.time for each in step.feedback if isinstance(each, SyncProgress) and each.sync == "end"]
    assert places[60] == pytest.approx(places[79], abs=0.005)
    assert places[60] < 2.4
    assert np.abs(np.diff(places, 2)).max() / 0.05**2 < 5
    assert places[round(ends[0] / 0.05)] == pytest.approx(4, abs=0.05)


@pytest.mark.parametrize("seed", range(200 if FULL else 5))
def test_any_change_of_plan_is_smooth(folder, seed):
    chance = random.Random(seed)

    def behavior():
        if chance.random() < 0.25:
            return stance(*chance.choice([("SITTING", "chair"), ("CROUCHING",), ("SITTING",), ("STANDING",)]))
        manner, far = chance.choice([("WALK", 0.5), ("WALK", 2), ("WALK", 5), ("RUN", 6), ("STRAFE", 1), ("TURN", 1)])
        return go(f"{chance.uniform(-far, 0.3 * far):.2f} 0 {chance.uniform(0, far):.2f}", f'manner="{manner}"')

    first, second = np.cumsum([chance.uniform(0.1, 2.2) for _ in range(2)])
    later = [(first, bml(behavior(), "c", "REPLACE")), (second, chance.choice(["c", bml(behavior(), "d", "REPLACE")]))]
    settings = {"avatar": SIZES[seed % 2], "scene": folder / "room.toml", "idle": "natural"}
    assert_sound(play(behavior(), later=later, seconds=second + 2.5, **settings))


@pytest.mark.parametrize("pose", [CROSSED, '<pose part="LEGS" lexeme="LEGS_OPEN"/>'])
def test_it_steps_out_of_a_pose_of_the_legs(pose):
    take = play(f'<postureShift id="p">{pose}</postureShift>' + go("2 0 1", 'start="p:end"'))
    apart = np.linalg.norm(take.place("l_ankle") - take.place("r_ankle"), axis=-1)
    assert apart[-1] == pytest.approx(apart[0], abs=0.002)
    assert_sound(take, sliding=0.02)


def test_it_follows_someone_who_sets_out_later(folder):
    leader = bml(go("2 0 5", id="m"), "c").replace("<bml ", '<bml characterId="ben" ')
    follow = go("ben", 'ecakit:steering="FOLLOW" start="0" end="7"')
    take = play(follow, later=[(1, leader)], scene=folder / "two.toml")
    assert take.syncs("l")["end"] == pytest.approx(7)
    assert np.linalg.norm(where(take)[-1] - [2, 5]) == pytest.approx(1.3, abs=0.15)
    assert_sound(take)


def test_it_goes_after_an_object_that_is_moved_and_round_one_that_is_added():
    def put(name, place, size, block):
        return bml(f'<ecakit:object id="o" target="{name}" shape="box" position="{place}" size="{size}"/>', block)

    later = [
        (0.1, bml(go("ball"), "c")),
        (1.2, put("ball", "0 1 7", 0.1, "d")),
        (2, put("crate", "0 0.3 4.5", 0.6, "e")),
    ]
    take = play(put("ball", "0 1 3", 0.1, "b"), later=later)
    assert np.linalg.norm(where(take)[-1] - [0, 7]) < 0.55
    assert np.abs(soles(take)[..., ::2] - [0, 4.5]).max(-1).min() > 0.33
    assert_sound(take)


@pytest.mark.parametrize("steering", ["WANDER", "FLEE"])
def test_steering_lasts_until_its_end(steering):
    take = play(go("0 0 -1", f'ecakit:steering="{steering}" ecakit:distance="9" start="0" end="4"'), fps=10)
    assert not take.warnings
    assert take.syncs("l")["end"] == pytest.approx(4)
    assert speed(take)[take.during(1.5, 3)].mean() > 0.5
    assert speed(take)[-1] < 0.02


def test_steps_take_the_legs_from_an_idle_clip_and_give_them_back(folder):
    over, alone = (play(go("0 0 3"), scene=s, idle="natural", fps=10, seconds=6) for s in (folder / "idle.toml", None))
    walking = over.during(1, 3)
    assert soles(over)[:, :, walking] == pytest.approx(soles(alone)[:, :, walking], abs=0.002)
    assert over.place("HumanoidRoot")[-1, 1] < alone.place("HumanoidRoot")[-1, 1] - 0.1


def test_it_walks_on_from_where_a_clip_took_it(folder):
    take = play('<gesture id="g" lexeme="leap"/>' + go("2 0 1", 'start="g:end"'), gestures=[folder / "leap.bvh"])
    assert where(take)[-1] == pytest.approx([2, 1], abs=0.02)
    assert speed(take)[take.times > take.syncs("l")["start"] - 0.1].max() < 1.6


def test_the_frame_rate_changes_nothing():
    script = go("2 0 2") + stance("CROUCHING", more='start="l:end"')
    slow, quick = (play(script, fps=fps, seconds=4.99, idle="natural") for fps in (5, 30))
    assert slow.rotations == pytest.approx(quick.rotations[::6], abs=1e-4)
    assert where(slow) == pytest.approx(where(quick)[::6], abs=1e-4)
