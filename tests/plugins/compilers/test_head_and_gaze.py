import numpy as np
import pytest
from pytest import approx

from performing import angle, bml, perform

LEFT = "2 1.57 2"
PARTS = ["l_eyeball_joint", "skullbase", "vt6", "HumanoidRoot"]


def still(script, **more):
    return perform(script, idle="none", **more)


@pytest.mark.parametrize(
    ("influence", "turning"), [("EYES", 1), ("HEAD", 2), ("NECK", 2), ("SHOULDER", 3), ("WHOLE", 4)]
)
def test_each_influence_takes_in_one_more_part(influence, turning):
    take = still(f'<gaze id="z" target="1 1.57 2" influence="{influence}"/>')
    frame = take.at(take.syncs("z")["relax"])
    assert [take.yaw(part)[frame] > 3 for part in PARTS] == [n < turning for n in range(4)]


def test_the_waist_turns_further_than_the_shoulders():
    turns = [
        still(f'<gaze id="z" target="{LEFT}" influence="{name}"/>').yaw("vt6").max() for name in ("SHOULDER", "WAIST")
    ]
    assert turns[1] > 1.5 * turns[0]


def test_the_eyes_lead_and_the_lids_follow_them():
    take = still('<gaze id="z" target="0.8 0.9 2"/>')
    early = take.at(0.12)
    assert take.eye_miss([0.8, 0.9, 2])[early] < 1
    assert take.yaw("skullbase")[early] < 0.2 * take.yaw("skullbase").max()
    assert min(take.weight(name)[early] for name in ("eyeLookDownLeft", "eyeLookOutLeft", "eyeLookInRight")) > 0.4


def test_the_eyes_converge_on_a_near_target():
    take = still('<gaze id="z" target="0 1.5 0.4"/>')
    assert take.yaw("r_eyeball_joint")[take.at(1)] - take.yaw("l_eyeball_joint")[take.at(1)] > 9


@pytest.mark.parametrize(
    ("direction", "left", "down"),
    [
        *[("LEFT", 1, 0), ("RIGHT", -1, 0), ("UP", 0, -1), ("DOWN", 0, 1)],
        *[("UPLEFT", 1, -1), ("UPRIGHT", -1, -1), ("DOWNLEFT", 1, 1), ("DOWNRIGHT", -1, 1)],
    ],
)
def test_offsets(direction, left, down):
    take = still(f'<gaze id="z" target="0 1.57 50" offsetAngle="20" offsetDirection="{direction}"/>')
    frame, eye = take.at(1.5), "l_eyeball_joint"
    assert angle(take.axis(eye, [0, 0, 1])[frame], [0, 0, 1]) == approx(20, abs=0.5)
    assert np.round([take.yaw(eye)[frame] / 17, take.pitch(eye)[frame] / 17]).tolist() == [left, down]


def test_a_gaze_returns_to_where_a_shift_left_it():
    later = [(3, bml('<gaze id="z" target="redball"/>', "two"))]
    take = still(f'<gazeShift id="s" target="{LEFT}"/>', later=later)
    assert take.eye_miss([2, 1.57, 2])[[take.at(2.9), -1]].max() < 0.5
    assert take.eye_miss([-0.6, 1.1, 0.7])[take.at(4.5)] < 0.5


def test_the_head_can_face_one_thing_while_the_eyes_keep_to_another():
    alone = still(f'<headDirectionShift id="h" target="{LEFT}"/>')
    assert alone.eye_miss([2, 1.57, 2])[-1] < 0.5
    both = still('<gazeShift id="z" target="0 1.5 3"/><headDirectionShift id="h" target="1 1.57 2" start="1"/>')
    assert angle(both.axis("skullbase", [0, 0, 1])[-1], [1, 1.57, 2] - both.place("l_eyeball_joint")[-1]) < 3
    assert both.eye_miss([0, 1.5, 3])[-1] < 0.5


def test_a_nod_is_lowest_on_its_word_and_grows_with_its_amount():
    script = '<speech id="s"><text>Oh, <sync id="w"/>yes.</text></speech>'
    script += '<head id="h" lexeme="NOD" stroke="s:w" amount="{}"/>'
    small, large = still(script.format(0.5)), still(script.format(1))
    assert abs(small.pitch("skullbase").argmax() - small.at(small.syncs("s")["w"])) <= 1
    assert np.ptp(large.pitch("skullbase")) == approx(2 * np.ptp(small.pitch("skullbase")), rel=0.05)
    assert np.ptp(small.pitch("skullbase")) > 10


@pytest.mark.parametrize("repetition", [1, 2, 4])
def test_a_shake_goes_both_ways_as_often_as_asked(repetition):
    yaw = still(f'<head id="h" lexeme="SHAKE" repetition="{repetition}"/>').yaw("skullbase")
    assert np.count_nonzero(np.diff((yaw > 3).astype(int)) == 1) == repetition
    assert yaw.min() < -5
    assert yaw[-1] == approx(0, abs=0.01)


@pytest.mark.parametrize(
    "other",
    [
        '<gesture id="g" lexeme="size" start="1.2"/>',
        '<gaze id="next" target="redball" ready="2.2"/>',
        '<headDirectionShift id="h" target="redball"/>',
    ],
)
def test_a_gaze_has_the_eyes_from_ready_to_relax(other):
    take = still(f'<gaze id="z" target="bluebox" influence="EYES" start="0.3" ready="1" relax="2"/>{other}')
    assert not take.warnings
    assert take.eye_miss([0.6, 1.1, 0.7])[take.during(1, 2)].max() < 1


def test_a_later_shift_brings_the_trunk_back():
    take = still('<gazeShift id="a" target="bluebox" influence="WHOLE"/><gazeShift id="c" target="camera" start="2"/>')
    assert take.yaw("vt6")[[take.at(1.9), -1]] == approx([34, 0], abs=4)
