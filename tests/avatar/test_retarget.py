from dataclasses import replace

import numpy as np
import pytest

from ecakit_avatar._files import read_model
from ecakit_avatar._files.model import Spring
from ecakit_avatar._mannequin import MANNEQUIN_SKELETON
from ecakit_avatar._model import Collider
from ecakit_avatar._retarget.bones import find_bones, match_bones
from ecakit_avatar._retarget.fit import fit_rig
from ecakit_avatar._retarget.rigging import rig_model
from ecakit_avatar._retarget.tree import Tree, moved
from ecakit_core.errors import InputError
from ecakit_core.rig import JOINT_INDEX, JOINTS, VISEMES
from ecakit_core.rotation import about, multiply, to_matrix
from figures import AT, FINGER_JOINTS, SHARED, STILL, any_pose, disguised, figure, skinned

LIMBS = ("sternoclavicular", "shoulder", "elbow", "wrist", "hip", "knee", "ankle")
SCHEMES = {
    "mixamorig7:{Side}{}": "Shoulder Arm ForeArm Hand UpLeg Leg Foot",
    "mixamorig{Side}{}_012": "Shoulder Arm ForeArm Hand UpLeg Leg Foot",
    "{}_{s}": "clavicle upperarm lowerarm hand thigh calf foot",
    "Bip001 {S} {}": "Clavicle UpperArm Forearm Hand Thigh Calf Foot",
    "DEF-{}.{S}": "shoulder upper_arm forearm hand thigh shin foot",
    "{s}{}": "Collar ShldrBend ForearmBend Hand ThighBend Shin Foot",
    "J_Bip_{S}_{}": "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot",
    "CC_Base_{S}_{}": "Clavicle Upperarm Forearm Hand Thigh Calf Foot",
    "hanim_{s}_{}": "sternoclavicular shoulder elbow radiocarpal hip knee talocrural",
    "{Side}{}": "Collar Shoulder Elbow Wrist Hip Knee Ankle",
    "{SIDE}{}": "SHOULDER ARM FOREARM HAND UPLEG LEG FOOT",
    "{}01.{S}": "clavicle upperarm lowerarm wrist upperleg lowerleg foot",
}


def pose_of(**turns):
    """The left joints turned so, and the right ones in their mirror image."""
    pose = STILL.copy()
    for joint, turn in turns.items():
        pose[[JOINT_INDEX[f"l_{joint}"], JOINT_INDEX[f"r_{joint}"]]] = turn, turn * [1, -1, -1, 1]
    return pose


def turn(axis, degrees):
    return about(np.eye(3)["xyz".index(axis)], np.radians(degrees))


POSES = {
    "A": pose_of(shoulder=turn("z", -45), elbow=turn("y", -35), hip=turn("z", 6), ankle=turn("z", -6)),
    "arms down": pose_of(shoulder=turn("z", -90)),
    "palms forward": pose_of(shoulder=turn("z", -70), elbow=turn("x", -90), index1=turn("z", -30)),
}


def chain(name, parent, start, step, count):
    """Extra bones in a row."""
    places = [np.add(start, np.multiply(step, n)) for n in range(count)]
    return [(f"{name}{n}", f"{name}{n - 1}" if n else parent, at, at) for n, at in enumerate(places)]


def pair(name, parent, start, step, count):
    flip = np.array([-1, 1, 1])
    return chain(f"{name}A", parent, start, step, count) + chain(f"{name}B", parent, start * flip, step * flip, count)


EXTRAS = {
    "pigtails": pair("hair", "skullbase", (0.1, 1.62, -0.05), (0.03, -0.17, -0.01), 7),
    "wings": pair("wing", "vt6", (0.06, 1.3, -0.12), (0.25, 0.05, -0.08), 4),
    "skirt": pair("skirt", "HumanoidRoot", (0.13, 0.9, 0.08), (0.03, -0.17, 0.02), 5),
    "tail": chain("tail", "HumanoidRoot", (0, 0.9, -0.1), (0, -0.1, -0.15), 6),
    "ponytail": chain("hair", "skullbase", (0, 1.68, -0.08), (0, -0.1, -0.04), 4),
    "ears": pair("ear", "skullbase", (0.06, 1.72, 0.02), (0.01, 0.08, 0), 3),
}


def joints_of(model, original):
    return {joint: original.names[node] for joint, node in find_bones(model).items()}


@pytest.mark.parametrize("pattern", SCHEMES)
def test_limbs_are_known_by_the_names_of_each_tool(pattern):
    names = {
        f"{side[0].lower()}_{joint}": pattern.format(name, Side=side, SIDE=side.upper(), S=side[0], s=side[0].lower())
        for side in ("Left", "Right")
        for joint, name in zip(LIMBS, SCHEMES[pattern].split(), strict=True)
    }
    match = match_bones(Tree(figure(names)))
    assert match.nodes == JOINT_INDEX
    assert {match.how[f"{side}_{joint}"] for side in "lr" for joint in LIMBS[1:]} == {"name"}


def test_names_that_contradict_the_feet_are_a_mirror_image():
    swapped = {joint: {"l": "r", "r": "l"}[joint[0]] + joint[1:] for joint in JOINTS if joint[1] == "_"}
    assert find_bones(figure(swapped)) == JOINT_INDEX


@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize("without", [(), FINGER_JOINTS], ids=["fingers", "mittens"])
def test_shape_tells_limbs_from_what_else_hangs_on_a_body(extra, without):
    model = figure(extra=EXTRAS[extra], without=without)
    assert joints_of(disguised(model), model) == {joint: joint for joint in JOINTS if joint[2:] not in without}


@pytest.mark.parametrize(
    "without",
    [
        ("vc4",),
        ("sternoclavicular",),
        ("midtarsal", "eyeball_joint"),
        ("vt10", "sternoclavicular", "vc4", *FINGER_JOINTS),
        ("ring1", "ring2", "ring3"),
        tuple(joint for joint in FINGER_JOINTS if joint[:-1] not in ("thumb", "index")),
    ],
    ids=lambda without: without[0],
)
def test_missing_joints_are_made_up_near_where_they_belong(without):
    model = figure(without=without)
    assert joints_of(disguised(model), model) == {name: name for name in model.names}
    avatar = rig_model(model, "x").avatar
    assert np.abs(avatar.skeleton.rest_positions() - MANNEQUIN_SKELETON.rest_positions()).max() < 0.07
    short_of_hands = np.abs(avatar.meshes[0].positions[:, 0]) < AT["l_wrist"][0] - 0.05
    assert np.abs(skinned(avatar) - model.parts[0].mesh.positions)[short_of_hands][:, ::2].max() < 0.005
    assert abs(skinned(avatar)[:, 1].min()) < 1e-4


@pytest.mark.parametrize("pose", POSES)
def test_any_rest_pose_comes_back_to_the_t(pose):
    avatar, plain = (rig_model(figure(pose=each), "x").avatar for each in (POSES[pose], STILL))
    assert np.abs(avatar.skeleton.offsets[1:] - plain.skeleton.offsets[1:]).max() < 0.004
    hands = np.isin(plain.meshes[0].bones[:, 0], [n for n, joint in enumerate(JOINTS) if joint[2:] in FINGER_JOINTS])
    assert np.abs(skinned(avatar) - skinned(plain))[hands].max() < 0.01
    assert abs(skinned(avatar)[:, 1].min()) < 0.002


def test_a_hand_with_no_fingers_shows_its_palm_by_its_skin():
    model, plain = (figure(pose=each, without=FINGER_JOINTS) for each in (pose_of(elbow=turn("x", -60)), STILL))
    hands = slice(8 * JOINT_INDEX["l_wrist"], 8 * JOINT_INDEX["l_pinky3"])
    assert np.abs(skinned(rig_model(model, "x").avatar) - skinned(rig_model(plain, "x").avatar))[hands].max() < 0.005


def test_a_file_saved_in_mid_motion_stands_as_its_skin_was_bound():
    model = figure()
    rest = model.rest.copy()
    rest[1:, :3, :3] = to_matrix(any_pose())[1:]
    assert np.allclose(
        skinned(rig_model(replace(model, rest=rest), "x").avatar), skinned(rig_model(model, "x").avatar), atol=1e-4
    )


@pytest.mark.parametrize(("seed", "scale"), [(0, 100), (1, 0.01), (2, 1000), (3, 1 / 0.0254)])
def test_names_axes_and_units_change_nothing(seed, scale):
    model = figure(pose=POSES["A"])
    plain, other = (rig_model(each, "x").avatar for each in (model, disguised(model, seed, scale)))
    assert np.abs(skinned(plain, any_pose()) - skinned(other, any_pose())).max() < 1e-4


@pytest.mark.parametrize(
    "name",
    [
        "cesium_man.gltf",
        "hanim_boxman.x3d",
        "quaternius_male.glb",
        "rocketbox_female01_facial.glb",
        "vrm0_cool_loops.vrm",
    ],
)
def test_nor_do_they_for_real_rigs(name):
    if not SHARED.is_dir():
        pytest.skip("the shared avatars are not here")
    model = read_model(SHARED / name)
    plain, other = (rig_model(each, "x").avatar for each in (model, disguised(model, 1)))
    assert np.abs(skinned(plain, any_pose()) - skinned(other, any_pose())).max() < 1e-3


def test_a_models_motion_becomes_our_rotations():
    model = disguised(figure(), 1)
    local = figure().rest.copy()
    local[:, :3, :3] = to_matrix(any_pose())
    moving = disguised(replace(figure(), rest=local), 1)
    fit = fit_rig(model, find_bones(model))
    rotations, root = fit.pose(np.array([moving.world()] * 2))
    places = fit.skeleton.pose(rotations, root)[1]
    assert np.allclose(places, moved(fit.matrix, moving.world()[:, :3, 3]), atol=1e-4)


def test_its_twist_bones_take_a_share_of_the_forearms_twist():
    near, far = (AT["l_elbow"] + [x, 0, 0] for x in (0.03, 0.22))
    rigging = rig_model(figure(extra=[("a", "l_elbow", near, near), ("b", "l_elbow", far, far)]), "x")
    assert [rigging.model.names[node] for node in rigging.own_twists] == ["a", "b"]
    moves = skinned(rigging.avatar, pose_of(elbow=turn("x", 90))) - skinned(rigging.avatar)
    assert np.abs(moves[-16:-8]).max() < 1e-4
    assert np.linalg.norm(moves[-8:], axis=-1) == pytest.approx(0.04, abs=0.002)


def test_springs_and_colliders_keep_their_places():
    model = figure(extra=EXTRAS["ponytail"])
    first = len(JOINTS)
    springs = tuple(Spring(first + n, (0, -0.1, -0.04), 1.0, 0.4, (0, -1, 0), 0.02, (0,)) for n in (1, 0))
    ball = Collider(JOINT_INDEX["skullbase"], (0, 0.1, 0), 0.09)
    rest = model.rest.copy()
    rest[0] = np.diag([-100, 100, -100, 1]) @ rest[0]
    avatar = rig_model(replace(model, rest=rest, springs=springs, colliders=(ball,)), "x").avatar
    top, below = avatar.spring_bones
    assert (avatar.bone_names[top.parent], avatar.bone_names[below.parent]) == ("skullbase", top.name)
    assert [*below.offset, *below.tail, top.radius] == pytest.approx([0, -0.1, -0.04] * 2 + [0.02], abs=1e-5)
    assert [*avatar.colliders[0].offset, avatar.colliders[0].radius] == pytest.approx([0, 0.1, 0, 0.09], abs=1e-5)
    assert avatar.bone_names[avatar.meshes[0].bones[-1, 0]] == below.name


def test_an_animal_is_refused_whatever_its_bones_are_called():
    pose = pose_of(hip=turn("x", -90), shoulder=multiply(turn("y", -90)))
    pose[0] = turn("x", 90)
    for model in (figure(pose=pose), disguised(figure(pose=pose))):
        with pytest.raises(InputError, match="not a humanoid"):
            rig_model(model, "x")


def lifts(*shapes, **options):
    """How far each weight lifts the head, in millimeters; the first shape lifts it by 1, the second by 2."""
    mesh = rig_model(figure(shapes=shapes, **options), "x").avatar.meshes[0]
    return {morph.name: round(float(morph.positions[:, 1].max()) * 1000, 2) for morph in mesh.morphs}


@pytest.mark.parametrize(
    ("shape", "weight"),
    [
        ("blendShape1.AK_44_MouthSmileLeft", "mouthSmileLeft"),
        ("eyeBlink_R", "eyeBlinkRight"),
        ("Blink_Left", "eyeBlinkLeft"),
        ("head__facs_JawOpen", "jawOpen"),
        ("AA_VI_05_KK", "viseme_kk"),
        ("viseme_ou", "viseme_U"),
        ("vrc.v_oh", "viseme_O"),
        ("Fcl_MTH_I", "viseme_I"),
        ("Fcl_EYE_Close_L", "eyeBlinkLeft"),
        ("あ", "viseme_aa"),
        ("h_expressions.ReyeClose_h", "eyeBlinkRight"),
        ("h_teeth.t_S_h", "viseme_SS"),
    ],
)
def test_face_shapes_are_known_under_any_prefix(shape, weight):
    assert lifts("Breast_Size_A", shape)[weight] == 2


def test_unknown_shapes_drive_nothing():
    assert lifts("Breast_Size_A", "Key 1", "shrink_shirt_u", "Muscle_L") == {}


def test_visemes_and_arkit_shapes_are_mixed_from_each_other():
    assert lifts("jawOpen", "mouthPucker")["viseme_U"] == pytest.approx(0.14 + 2 * 0.85)
    assert set(VISEMES) - set(lifts("A", "I", "U", "E", "O")) == {"viseme_sil", "viseme_PP"}
    assert lifts("vrc.v_aa")["jawOpen"] > 1


def test_one_blink_for_both_eyes_is_split_in_two():
    mesh = rig_model(figure(shapes=["blink"]), "x").avatar.meshes[0]
    sides = {morph.name: set(np.sign(mesh.positions[morph.vertices, 0])) for morph in mesh.morphs}
    assert (sides["eyeBlinkLeft"], sides["eyeBlinkRight"]) == ({1}, {-1})


@pytest.mark.parametrize("name", ["Jaw", "q"])
def test_a_jaw_bone_speaks(name):
    jaw = (name, "skullbase", AT["skullbase"] + [0, 0.03, 0.01], AT["skullbase"] + [0, -0.02, 0.08])
    mesh = rig_model(figure(extra=[jaw]), "x").avatar.meshes[0]
    opened = next(morph for morph in mesh.morphs if morph.name == "viseme_aa")
    assert list(opened.vertices) == list(range(len(mesh.positions)))[-8:]
    assert (opened.positions[:, 1] < -0.005).all()
