"""Taking, carrying, putting down and handing over."""

import numpy as np
import pytest

import capturing
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import rotate
from handled import finger_joints, holders, jolt, jumps, outside, palm, person, scene, thing, tilt
from performing import SHARED, angle, bml, perform

CUP = np.array([-0.2, 0.805, 0.48])
TABLE = thing("table", [0, 0.375, 0.62], [1.2, 0.75, 0.6])
ROOM = (person("ada"), TABLE, thing("cup", CUP, [0.07, 0.11, 0.07], "cylinder"), thing("block", [0.2, 0.78, 0.48]))
FLOATING = (person("ada"), thing("cup", [-0.2, 1.1, 0.4], [0.07, 0.11, 0.07], "cylinder"))
GRASP = '<ecakit:grasp id="g" target="cup"/>'


def put(to=None, target="cup", after="g", id="p"):
    return f'<ecakit:put id="{id}" target="{target}" start="{after}:end"' + (f' to="{to}"/>' if to else "/>")


@pytest.fixture
def play(tmp_path):
    def play(script, *parts, warns=False, **settings):
        take = perform(script, scene=scene(tmp_path, *(parts or ROOM)), **settings)
        assert bool(take.warnings) == warns, [each.message for each in take.warnings]
        for each in take.stage.characters if SHARED.is_dir() else ():
            assert not take.of(each.id).faults()
        for each in take.stage.objects:
            assert max(jumps(take, each.id), default=0) < 0.01
            assert not any(holders(take, each.id)) or jolt(take, each.id) < 50
        return take

    return play


def stays_closed(take, side, since):
    fingers = take.rotations[take.at(since) :, JOINT_INDEX[f"{side}_thumb1"] : JOINT_INDEX[f"{side}_pinky3"] + 1]
    return np.ptp(fingers, axis=0).max() < 0.01


def test_it_reaches_over_the_table_looks_and_closes_the_fingers_round_the_cup(play):
    take = play(GRASP)
    stroke, joints = take.at(take.syncs("g")["stroke"]), finger_joints(take, "r")
    assert outside(take, "table", joints).min() > 0
    assert outside(take, "cup", joints).min() > 0
    assert outside(take, "cup", joints)[[5, 8, 11], stroke].max() < 0.02
    assert take.eye_miss(CUP)[stroke // 2] < 4
    coming = palm(take, "r")[stroke - 8] - palm(take, "r")[stroke - 16]
    assert angle(coming, take.axis("r_wrist", [0, -1, 0])[stroke]) < 30
    assert take.pitch("vt6")[stroke] > 15
    assert take.place("HumanoidRoot")[stroke, 1] > 0.95 * take.place("HumanoidRoot")[0, 1]
    assert holders(take, "cup")[-1] == "r_wrist"


def test_it_stays_held_and_upright_through_talk_a_walk_and_sitting_down(play):
    talk = '<speech id="s"><text>Hello</text></speech><gesture id="w" lexeme="wave"/>'
    walk = '<locomotion id="l" target="0 0 1.2"/>'
    sit = '<postureShift id="d" ecakit:seat="seat"><stance type="SITTING"/></postureShift>'
    later = [(0.1, bml(body, f"b{n}", "APPEND")) for n, body in enumerate((talk, walk, sit))]
    take = play(GRASP, *FLOATING, thing("seat", [0.7, 0.22, 1.2], [0.45, 0.44, 0.45]), later=later, fps=30)
    since = take.syncs("g")["relax"]
    assert set(holders(take, "cup")[take.at(since) :]) == {"r_wrist"}
    assert outside(take, "cup", palm(take, "r"))[take.at(since) :].max() < 0.02
    assert tilt(take, "cup").max() < 5
    assert stays_closed(take, "r", since)
    assert take.place("l_wrist")[take.at(take.syncs("w")["stroke"]), 1] > 1.2
    assert take.path("cup")[-1, 1] < 0.9


@pytest.mark.parametrize(
    "clip", ['<gesture id="c" lexeme="sway" {}/>', '<posture id="c" {}><pose part="ARMS" lexeme="sway"/></posture>']
)
def test_a_clip_does_not_open_a_hand_that_holds_something(play, tmp_path, clip):
    (file := tmp_path / "sway.bvh").write_text(capturing.plain(capturing.sway))
    take = play(GRASP + clip.format('start="g:end"'), *FLOATING, gestures=file, fps=30)
    since = take.syncs("g")["relax"]
    assert np.ptp((take.place("l_wrist") - take.place("l_shoulder"))[take.at(take.syncs("c")["start"]) :, 1]) > 0.1
    assert stays_closed(take, "r", since)
    assert outside(take, "cup", palm(take, "r"))[take.at(since) :].max() < 0.02
    assert tilt(take, "cup").max() < 5


def test_it_stoops_for_something_in_passing_without_a_jolt(play):
    walk = '<locomotion id="l" target="0 0 2.5" speed="0.8"/><ecakit:grasp id="g" target="cup" stroke="1.7"/>'
    take = play(walk, person("ada"), thing("cup", [-0.35, 0.6, 1.4], [0.07, 0.11, 0.07], "cylinder"))
    assert take.pitch("vt6").max() > 35
    assert holders(take, "cup")[-1] == "r_wrist"
    assert np.abs(np.diff(take.place("HumanoidRoot")[:, 1], 2)).max() / np.diff(take.times)[0] ** 2 < 10


@pytest.mark.parametrize(
    "tie", ['end="4"/>', '/><constraint><synchronize><sync ref="g:end"/><sync ref="4"/></synchronize></constraint>']
)
def test_a_tied_end_sets_it_back_and_the_hand_retracts(play, tie):
    take = play(f'<ecakit:grasp id="g" target="cup" {tie}', seconds=5.6)
    assert holders(take, "cup")[take.at(3.95)]
    assert not holders(take, "cup")[take.at(4.02)]
    assert np.allclose(take.path("cup")[-1], CUP, atol=1e-4)
    assert take.path("cup")[:, 1].max() > CUP[1] + 0.05
    assert take.place("r_wrist")[-1, 2] < 0.2
    assert outside(take, "table", finger_joints(take, "r")).min() > 0


def test_one_grasp_carries_it_to_another_table(play):
    script = '<ecakit:grasp id="g" target="cup" to="desk" end="l:end+1.6"/>'
    desk = thing("desk", [1.5, 0.375, -0.5], [0.8, 0.75, 0.8])
    take = play(script + '<locomotion id="l" target="desk" start="g:stroke+0.8"/>', *ROOM, desk, fps=30)
    assert outside(take, "desk", take.path("cup"))[-1] == pytest.approx(0.055, abs=1e-4)
    assert holders(take, "cup")[-1] is None


def test_what_is_let_go_far_from_any_surface_stays_there(play):
    script = (
        '<ecakit:grasp id="g" target="cup" end="l:end+1.5"/><locomotion id="l" target="0 0 1.5" start="g:stroke+0.5"/>'
    )
    take = play(script, *FLOATING, fps=30)
    assert holders(take, "cup")[-1] is None
    assert take.path("cup")[-1, 1] > 0.7
    assert take.path("cup")[-1, 2] > 1.5


def test_a_child_stacks_blocks_from_the_floor_exactly(play):
    blocks = (
        thing("a", [0, 0.03, 0.34], facing=20),
        thing("b", [-0.2, 0.03, 0.3]),
        thing("c", [0.2, 0.03, 0.3], facing=50),
    )
    script = '<ecakit:grasp id="g" target="b" to="a"/><ecakit:grasp id="h" target="c" start="g:end"/>'
    take = play(script + put("a", "c", "h"), person("zoe"), *blocks)
    for name, height in (("b", 0.09), ("c", 0.15)):
        assert np.allclose(take.path(name)[-1], [0, height, 0.34], atol=1e-4)
        x, y, z = rotate(np.array(take.poses(name)[-1].rotation), np.array([0, 0, 1.0]))
        assert np.degrees(np.arctan2(x, z)) % 90 == pytest.approx(20, abs=0.1)
        assert abs(y) < 1e-4
    assert take.place("HumanoidRoot")[:, 1].min() < 0.45
    assert min(finger_joints(take, side)[..., 1].min() for side in "lr") > 0


@pytest.mark.parametrize("to", ["table", None])
def test_it_finds_a_free_place_on_the_table(play, to):
    jars = [thing(f"jar{n}", [x, 0.8, 0.42], 0.1) for n, x in enumerate((-0.25, -0.1))]
    take = play(GRASP + put(to), *FLOATING, TABLE, *jars)
    assert take.path("cup")[-1, 1] == pytest.approx(0.805, abs=1e-4)
    assert outside(take, "table", take.path("cup"))[-1] == pytest.approx(0.055, abs=1e-4)
    assert min(outside(take, f"jar{n}", take.path("cup"))[-1] for n in (0, 1)) > 0.035


@pytest.mark.parametrize(("to", "height"), [("0.2 1.3 0.4", 1.3), (None, 0.055)])
def test_it_is_put_at_three_numbers_or_on_the_floor(play, to, height):
    take = play(GRASP + put(to), *FLOATING)
    assert take.path("cup")[-1, 1] == pytest.approx(height, abs=1e-4)
    assert not to or np.allclose(take.path("cup")[-1], [0.2, 1.3, 0.4])
    assert holders(take, "cup").index(None, take.at(take.syncs("g")["end"])) == pytest.approx(
        take.at(take.syncs("p")["stroke"]), abs=1
    )


@pytest.mark.parametrize("asked", [False, True])
def test_it_passes_to_another_character(play, asked):
    later = [(2.5, '<bml id="c" characterId="zoe" xmlns:e="urn:ecakit:bml"><e:grasp id="p" target="cup"/></bml>')]
    take = play(GRASP if asked else GRASP + put("zoe"), *FLOATING, person("zoe", (0, 0, 1), 180), later=later * asked)
    zoe, stroke = take.of("zoe"), take.at(take.syncs("p")["stroke"])
    (last,) = zoe.frames[-1].objects
    assert outside(take, "cup", palm(take, "r"))[stroke] < 0.02
    assert outside(take, "cup", palm(zoe, last.holder[0]))[stroke:].max() < 0.02
    assert not any(frame.objects for frame in take.frames[stroke + 1 :])
    assert 0.4 < take.path("cup")[stroke, 2] < 0.7


def test_it_changes_hands(play):
    take = play(GRASP + '<ecakit:grasp id="h" target="cup" joint="l_wrist" start="g:end"/>', *FLOATING)
    assert list(dict.fromkeys(holders(take, "cup"))) == [None, "r_wrist", "l_wrist"]


def test_a_wide_box_takes_both_hands(play):
    box = thing("cup", [0, 0.85, 0.48], [0.3, 0.2, 0.24])
    take = play(GRASP + put("0.15 0.85 0.5"), person("ada"), TABLE, box)
    held = np.array(holders(take, "cup"), bool)
    for side in "lr":
        gaps = outside(take, "cup", palm(take, side))[held]
        assert 0 < gaps.min() <= gaps.max() < 0.03


def test_a_named_grip_is_used(play):
    grips = "[objects.cup.grips.handle]\nposition = [-0.07, 0, 0]\npalm = [1, 0, 0]\n"
    grips += "[objects.cup.grips.lid]\nposition = [0, 0.055, 0]\n"
    for name, place in (("handle", [-0.27, 1.1, 0.4]), ("lid", [-0.2, 1.155, 0.4])):
        take = play(f'<ecakit:grasp id="g" target="cup" grip="{name}"/>', *FLOATING, grips)
        assert np.linalg.norm(palm(take, "r")[take.at(take.syncs("g")["stroke"])] - place) < 0.02


def test_what_is_behind_makes_it_turn(play):
    take = play(GRASP, person("ada"), thing("cup", [0.1, 1.0, -0.45]))
    assert abs(take.yaw("HumanoidRoot")[-1]) > 120
    assert outside(take, "cup", palm(take, holders(take, "cup")[-1][0]))[take.at(take.syncs("g")["stroke"])] < 0.02


def test_someone_who_sits_takes_from_the_table_and_puts_back(play):
    sit = '<postureShift id="d" ecakit:seat="seat"><stance type="SITTING"/></postureShift>'
    parts = thing("seat", [0, 0.22, -0.4], [0.45, 0.44, 0.45]), thing("table", [0, 0.7, 0.5], [1, 0.04, 0.6])
    take = play(
        sit + '<ecakit:grasp id="g" target="cup" start="d:end"/>' + put(),
        person("ada"),
        *parts,
        thing("cup", [-0.15, 0.75, 0.3]),
    )
    assert outside(take, "cup", palm(take, "r"))[take.at(take.syncs("g")["stroke"])] < 0.02
    assert take.path("cup")[-1, 1] == pytest.approx(0.75, abs=1e-4)


def test_gestures_leave_the_full_hand_closed_and_pointing_takes_the_other(play):
    script = '<pointing id="a" target="block" mode="RIGHT_HAND" start="g:end"/>'
    script += '<gesture id="s" lexeme="shrug" start="a:end"/>'
    take = play(
        GRASP + script + '<gesture id="w" lexeme="beat" mode="RIGHT_HAND" start="s:end"/>',
        *FLOATING,
        thing("block", [-0.5, 1, 2]),
    )
    assert take.finger_miss("l", [-0.5, 1, 2])[take.at(take.syncs("a")["stroke"])] < 3
    assert stays_closed(take, "r", take.syncs("g")["relax"])
    assert tilt(take, "cup").max() < 10
    assert np.linalg.norm((take.path("cup") - take.place("vl5"))[:, ::2], axis=-1).min() > 0.17


MOVES = {
    "slides": ('position="0 1.1 0.45" start="0" end="2"', 0),
    "jumps": ('position="-0.4 1.3 0.3"', 0.6),
    "creeps": ('position="-0.15 1.12 0.4" start="0" end="0.3"', 0.5),
}


@pytest.mark.parametrize(("move", "announced"), MOVES.values(), ids=MOVES)
def test_a_reach_follows_its_object(tmp_path, move, announced):
    later = [(announced, bml(f'<ecakit:object id="o" target="cup" {move}/>', "m"))]
    take = perform(GRASP, scene=scene(tmp_path, *FLOATING), later=later)
    assert not take.warnings
    assert outside(take, "cup", palm(take, "r"))[holders(take, "cup").index("r_wrist")] < 0.02
    assert max(jumps(take, "cup")) < 0.01
    assert not SHARED.is_dir() or not take.faults()


def test_a_hand_gives_up_what_goes_out_of_reach(play):
    take = play(
        GRASP, *FLOATING, later=[(0.5, bml('<ecakit:object id="o" target="cup" position="0 1 3"/>', "m"))], warns=True
    )
    assert "out of reach" in take.warnings[0].message
    assert not any(holders(take, "cup"))


@pytest.mark.parametrize(
    "change",
    [
        '<ecakit:object id="o" target="cup" position="-1.5 1.8 1.5" start="0" end="2"/>',
        '<ecakit:object id="o" target="cup" position="-2 0.5 0.5"/>',
        '<locomotion id="o" target="0.6 0 0.8"/>',
    ],
)
def test_pointing_follows_a_target_or_a_self_that_moves(play, change):
    pointing = '<pointing id="a" target="cup" start="0" relax="4.5"/>'
    take = play(pointing, person("ada"), thing("cup", [-0.2, 1.2, 3]), later=[(1.5, bml(change, "m"))])
    misses = take.finger_miss("r", take.path("cup"))
    assert misses[take.during(1.2 if "end" in change else 4, 4.4)].max() < 4


@pytest.mark.parametrize("when", [0.3, 0.75, 1.15, 1.3, 1.7, 2.3, 2.62])
def test_an_interruption_leaves_it_where_it_is_or_in_the_hand(play, when):
    script = '<ecakit:grasp id="g" target="cup" to="0 0.805 0.5" stroke="1.2" end="2.7"/>'
    take = play(script, later=[(when, "b")], seconds=when + 1.5)
    assert holders(take, "cup")[-1] == ("r_wrist" if when > 1.2 else None)
    assert when > 1.2 or np.allclose(take.path("cup"), CUP)
    assert outside(take, "table", finger_joints(take, "r")).min() > -0.005


@pytest.mark.parametrize("when", [0.7, 1.5, 2.2])
def test_after_a_pause_it_goes_on(play, when):
    urgent = '<bml id="u" xmlns:ecakit="urn:ecakit:bml" ecakit:priority="1"><wait id="w" duration="0.5"/></bml>'
    take = play('<ecakit:grasp id="g" target="cup" to="0 0.805 0.5"/>', later=[(when, urgent)])
    assert np.allclose(take.path("cup")[-1], [0, 0.805, 0.5])


OTHERS = (
    thing("far", [0, 1, 2]),
    thing("high", [0, 2.6, 0.3]),
    thing("ghost", [0.2, 1, 0.4], visible="false"),
    thing("crate", [0.9, 0.5, 0.7], 1),
    thing("pen", [-0.3, 1.2, 0.3], 0.03),
    person("ben", (0, 0, 3), 180),
)


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ('<ecakit:grasp id="g" target="far"/>', ["2.00 m away", "m out of reach", '<locomotion target="far"/>']),
        ('<ecakit:grasp id="g" target="high"/>', ["2.60 m up"]),
        ('<ecakit:grasp id="g" target="ghost"/>', ["is hidden"]),
        ('<ecakit:grasp id="g" target="crate"/>', ["too big"]),
        ('<ecakit:grasp id="g" target="ben"/>', ["not an object"]),
        ('<ecakit:grasp id="g" target="cup" grip="rim"/>', ["lists no grips"]),
        ('<ecakit:put id="p" target="cup"/>', ["in no hand", "<grasp>"]),
        (GRASP + put("ben"), ["3.00 m apart", "<locomotion>"]),
        (GRASP + put("far"), ["out of reach"]),
        (GRASP + '<ecakit:grasp id="h" target="pen" joint="r_wrist" start="g:end"/>', ['holds "cup"']),
    ],
)
def test_what_cannot_be_done_is_explained(play, script, said):
    (warning,) = play(script, *FLOATING, *OTHERS, warns=True, fps=20).warnings
    assert all(words in warning.message for words in said), warning.message
