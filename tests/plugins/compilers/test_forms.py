"""MURML forms, measured on the body."""

import numpy as np
import pytest
from pytest import approx

from performing import SHARED, angle, needs_shared, perform

WAYS = {"L": (1, 0, 0), "R": (-1, 0, 0), "U": (0, 1, 0), "D": (0, -1, 0), "A": (0, 0, 1), "T": (0, 0, -1)}
CENTER = "LocChest LocCenterRight LocNorm"
HEIGHTS = (
    "BelowHip Hip BelowStomach Stomach LowerChest UpperChest Shoulder Neck LowerChin Chin Mouth Nose Eyes Forehead"
)
SIDES = "Right ExtremePeripheryRight PeripheryRight CenterRight CCenterRight CCenter CCenterLeft CenterLeft"
SHAPES = (
    "BSfist BSflat BSffinger BSneutral ASL2 ASL5 ASLa ASLb ASLc ASLcsmall ASLclarge ASLg ASLo ASLy ASLgrasp BSifinger "
    "BSimcfinger BSimofinger BSdfistc BSdfisto BSdflatc BSdflato BSdifingerc BSdifingero BSpoint BSflatc BSflato"
)


def static(slot, value, more=""):
    return f'<static slot="{slot}" value="{value}" {more}/>'


def path(kind="linear", **values):
    written = "".join(f'<value type="{name}" name="{value}"/>' for name, value in values.items())
    return f'<dynamic slot="HandLocation"><dynamicElement type="{kind}">{written}</dynamicElement></dynamic>'


def play(*constraints, warnings=0, **settings):
    form = f"<murml-description><parallel>{''.join(constraints)}</parallel></murml-description>"
    take = perform(f'<murmlgesture id="g">{form}</murmlgesture>', idle="none", **settings)
    assert len(take.warnings) == warnings, [str(warning) for warning in take.warnings]
    return take


def frame(take, sync="stroke"):
    return take.at(take.syncs("g")[sync])


def wrist(place, **settings):
    take = play(static("HandLocation", place), fps=20, **settings)
    return take.place("r_wrist")[frame(take, "relax") - 1]


def stroke(take, side="r"):
    syncs = take.syncs("g")
    return take.place(f"{side}_wrist")[take.during(syncs["strokeStart"], syncs["relax"])]


def way(letters):
    return np.sum([WAYS[letter] for letter in letters], 0)


def test_the_wrist_reaches_its_place():
    for offset in np.random.default_rng(1).uniform([-0.35, 0.25, 0.24], [0, 0.6, 0.34], (25, 3)):
        take = play(static("HandLocation", " ".join(f"{100 * x:.1f}" for x in offset)))
        reached = take.place("r_wrist")[frame(take)] - take.place("HumanoidRoot")[0]
        assert np.linalg.norm(reached - offset) < 0.02


def test_symbols_come_in_the_order_of_their_names():
    heights = [wrist(f"Loc{name} LocPeripheryRight LocNear")[1] for name in [*HEIGHTS.split(), "Head", "AboveHead"]]
    sides = [wrist(f"LocUpperChest Loc{name} LocNear")[0] for name in SIDES.split()]
    ahead = [
        wrist(f"LocShoulder LocCenterRight Loc{name}")[2] for name in ("Contact", "Near", "Norm", "Far", "Stretched")
    ]
    assert min(np.diff(values).min() for values in (heights, sides, ahead)) > 0
    assert wrist("LocHip LocBackof LocNear")[2] < -0.05


@pytest.mark.parametrize("avatar", ["ada", "mannequin"])
def test_places_belong_to_the_body(avatar):
    take = play(static("HandLocation", "LocEyes LocCenterRight LocNorm"), avatar=avatar)
    assert take.place("r_wrist")[frame(take), 1] == approx(take.place("r_eyeball_joint")[0, 1], abs=0.015)


@pytest.mark.parametrize(
    ("fingers", "palm"),
    [
        ("A", "L"),
        ("A", "U"),
        ("A", "D"),
        ("U", "A"),
        ("U", "L"),
        ("U", "T"),
        ("L", "T"),
        ("L", "D"),
        ("AL", "U"),
        ("AU", "LD"),
    ],
)
def test_palm_and_fingers_take_their_directions(fingers, palm):
    directions = static("ExtFingerOrientation", f"Dir{fingers}"), static("PalmOrientation", f"Dir{palm}")
    take = play(
        static("HandLocation", "LocUpperChest LocCCenterRight LocNorm" if fingers[0] in "UL" else CENTER), *directions
    )
    along = way(fingers) / np.linalg.norm(way(fingers))
    assert angle(take.axis("r_wrist", [-1, 0, 0])[frame(take)], along) < 15
    assert angle(take.axis("r_wrist", [0, -1, 0])[frame(take)], way(palm) - along * (way(palm) @ along)) < 15


@pytest.mark.parametrize(("palm", "faces"), [("PalmU", "U"), ("PalmLD", "LD"), ("0", "L"), ("90", "U"), ("-90", "D")])
def test_relative_palms(palm, faces):
    take = play(static("HandLocation", CENTER), static("ExtFingerOrientation", "DirA"), static("PalmOrientation", palm))
    assert angle(take.axis("r_wrist", [0, -1, 0])[frame(take)], way(faces)) < 15


def test_an_impossible_direction_gives_a_human_wrist():
    take = play(
        static("HandLocation", "LocShoulder LocCenterRight LocStretched"), static("ExtFingerOrientation", "DirT")
    )
    place = take.place
    assert angle(place("r_wrist") - place("r_elbow"), place("r_middle1") - place("r_wrist")).max() < 80


@pytest.mark.parametrize("shape", SHAPES.split())
def test_every_basic_hand_shape_is_known(shape):
    play(static("HandShape", f"{shape} (ThCpart no) (FBround all wo) (FBstr p) (FAbd) FB5rol"), fps=5)


def test_modifiers_change_only_their_fingers():
    take = play(static("HandShape", "BSfist (FBstr p) (FBstr l)"))
    curl = [
        angle(take.axis("r_wrist", [1, 0, 0]), take.axis(f"r_{f}2", [1, 0, 0]))[frame(take)]
        for f in ("index", "middle", "pinky")
    ]
    assert [bend > 90 for bend in curl] == [False, True, False]


@pytest.mark.parametrize(("written", "meters"), [("125.0", 0.125), ("20", 0.2), ("0.15", 0.15), ("DistShort", 0.1)])
def test_a_distance_is_in_the_unit_that_an_arm_can_reach(written, meters):
    points = stroke(play(path(start=CENTER, direction="DirU", distance=written)))
    assert points[-1] - points[0] == approx([0, meters, 0], abs=0.008)


@pytest.mark.parametrize(
    ("shape", "first", "second"), [("RightC", 1, 1), ("LeftC", -1, -1), ("RightS", 1, -1), ("LeftS", -1, 1)]
)
def test_curves_bow_to_their_sides(shape, first, second):
    points = stroke(
        play(path("curve", start=CENTER, direction="DirU", distance="24", normal="DirA", shape=shape, extension="0.8"))
    )
    aside = np.interp(points[0, 1] + np.array([0.06, 0.18]), points[:, 1], points[:, 0] - points[0, 0])
    assert np.all(aside * [first, second] > 0.03)


def test_skewedness_moves_the_bow_and_roundness_narrows_it():
    def bow(**more):
        points = stroke(play(path("curve", start=CENTER, direction="DirU", distance="24", normal="DirA", **more)))
        out = points[:, 0] - points[0, 0]
        return points[out.argmax(), 1], np.ptp(points[out > out.max() / 2, 1])

    assert bow(skewedness="FunnelS")[0] + 0.04 < bow()[0] < bow(skewedness="FunnelE")[0] - 0.04
    assert bow(roundness="Sharp")[1] < bow()[1] < bow(roundness="Broad")[1]


@pytest.mark.parametrize("symmetry", ["Sym", "SymMS", "SymMT", "SymMF", "SymMST", "SymMSF", "SymMTF", "SymMSTF"])
def test_each_symmetry_mirrors_in_its_planes(symmetry):
    move = path(start=CENTER, direction="DirRUA", distance="10")
    take = play(f'<symmetrical dominant="right_arm" symmetry="{symmetry}">{move}</symmetrical>')
    left, right = stroke(take, "l"), stroke(take, "r")
    assert left[0] == approx(right[0] * [-1, 1, 1], abs=0.02)
    signs = [-1 if plane in symmetry[4:] else 1 for plane in "STF"]
    assert left[-1] - left[0] == approx((right[-1] - right[0]) * signs, abs=0.01)


@pytest.mark.parametrize(("tag", "rises"), [("repeat", 3), ("repeat_alt", 2)])
def test_repeats(tag, rises):
    height = stroke(play(f'<{tag} number="3">{path(start=CENTER, direction="DirU", distance="10")}</{tag}>'))[:, 1]
    assert np.count_nonzero(np.diff((height > height[0] + 0.05).astype(int)) == 1) == rises


def test_hands_sent_to_one_place_stay_out_of_each_other():
    place = static("HandLocation", "LocChest LocCCenter LocNorm")
    take = play(f'<symmetrical dominant="right_arm" symmetry="SymMS">{place}</symmetrical>')
    for joint in ("wrist", "middle1", "middle3"):
        assert np.linalg.norm(take.place(f"l_{joint}") - take.place(f"r_{joint}"), axis=1)[frame(take)] > 0.012


def test_a_form_can_look_and_point_at_a_target():
    take = play(
        static("HandShape", "BSflat"),
        static("ExtFingerOrientation", "bluebox", 'mode="pointTo"'),
        static("GazeDirection", "bluebox", 'mode="pointTo"'),
    )
    assert take.finger_miss("l", [0.6, 1.1, 0.7])[frame(take, "relax") - 1] < 5
    assert take.eye_miss([0.6, 1.1, 0.7])[frame(take, "relax") - 1] < 2


def test_an_unknown_symbol_gives_way_to_the_nearest():
    take = play("\n" + static("HandLocation", "LocSholder LocCenterRight LocNorm"), warnings=1)
    assert 'no height "LocSholder"; did you mean "LocShoulder"?' in take.warnings[0].message
    assert take.warnings[0].location.line == 2
    assert take.place("r_wrist")[frame(take)] == approx(wrist("LocShoulder LocCenterRight LocNorm"), abs=0.005)


@pytest.mark.parametrize(
    "constraint",
    [
        static("HandShape", "zzzz"),
        static("HandShape", ""),
        static("HandShape", "BSflat (o)"),
        static("PalmOrientation", "DirLR"),
        static("PalmOrientation", "nan nan nan"),
        static("Elbow", "1e9"),
        static("HandShape", "$shape"),
        static("Tail", "wag"),
        path(start=CENTER, direction="DirU", distance="1e9"),
        path("curve", start=CENTER, end=CENTER),
        path(direction="DirU"),
    ],
)
def test_a_constraint_that_cannot_be_read_is_left_out_of_its_gesture(constraint):
    take = play(constraint, static("HandLocation", CENTER), warnings=1, fps=10)
    assert "ignored" in take.warnings[0].message
    assert take.place("r_wrist")[frame(take), 1] > 1.1


def keyframes(*postures):
    frames = "".join(f'<frame ftime="{n}"><posture>{text}</posture></frame>' for n, text in enumerate(postures, 1))
    return f"<dynamic><keyframing><phase>{frames}</phase></keyframing></dynamic>"


@pytest.mark.parametrize("elbow", [-90, 90], ids=["Asap", "ACE"])
def test_body_key_frames(elbow):
    take = play(keyframes(f"(l_shoulder 3 80 0 0) (l_elbow 3 0 {elbow} 0) (vc4 3 0 0 20)", "(l_shoulder 3 20 0 0)"))
    assert (take.syncs("g")["stroke"], take.syncs("g")["strokeEnd"]) == approx((1, 2), abs=0.03)
    place, first = take.place, frame(take)
    assert angle((place("l_elbow") - place("l_shoulder"))[first], [np.sin(1.4), -np.cos(1.4), 0]) < 12
    assert angle((place("l_wrist") - place("l_elbow"))[first], [0, 0, 1]) < 12
    assert take.yaw("skullbase")[first] == approx(20, abs=1)
    assert np.ptp(place("r_wrist"), axis=0).max() < 1e-4


@pytest.mark.parametrize("posture", ["(eyeBlinkLeft 80)", "(eyeBlinkLeft 0.8)", "(MUSCLE_AUGE_LINKS_LID 0.8)"])
def test_face_key_frames(posture):
    form = f'<murml-description scope="face">{keyframes(posture, "(jawOpen 0)")}</murml-description>'
    take = perform(f'<murmlface id="f">{form}</murmlface>', idle="none")
    assert list(take.syncs("f")) == ["start", "attackPeak", "relax", "end"]
    assert take.weight("eyeBlinkLeft")[[take.at(1), take.at(2)]] == approx([0.8, 0], abs=0.01)


@needs_shared
@pytest.mark.parametrize("file", sorted((SHARED / "data" / "scripts" / "murml").glob("*")), ids=lambda file: file.name)
def test_every_real_file_plays_within_human_limits(file):
    take = perform(file)
    # Three of them are templates, whose target has to come from a script.
    assert all("has no value" in warning.message for warning in take.warnings)
    assert np.ptp(take.rotations, axis=0).max() > 0.01
    assert not take.faults()
