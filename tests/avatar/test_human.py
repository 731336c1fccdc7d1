"""The built-in people as a viewer sees them: posed, skinned, and looked at along rays."""

import numpy as np
import pytest

from ecakit_avatar import Avatar, load_avatar
from ecakit_avatar._human._fitting import reach
from ecakit_avatar._looks import CAST
from ecakit_core.rig import FACE, FINGERS, JOINT_INDEX, JOINTS
from ecakit_core.rotation import about, unit

X, Y, Z = np.eye(3)
HEAD = ("head", "lining", "eyes", "teeth", "tongue")
SMILE = {"mouthSmileLeft": 0.7, "mouthSmileRight": 0.7, "cheekSquintLeft": 0.4, "cheekSquintRight": 0.4}


@pytest.fixture(scope="module")
def ada() -> Avatar:
    notices = []
    avatar = load_avatar("ada", notify=notices.append)
    assert avatar.name == "ada", notices
    return avatar


@pytest.fixture(scope="module", params=CAST)
def person(request) -> Avatar:
    avatar = load_avatar(request.param)
    assert avatar.name == request.param
    return avatar


def turn(axis, degrees):
    return about(axis, np.radians(degrees))


def mesh_named(avatar, name):
    return next(mesh for mesh in avatar.meshes if mesh.name == name)


def posed(avatar, name, face=(), **turns):
    """A mesh's vertices in the T pose, but for the given face weights and joint rotations."""
    mesh, rotations = mesh_named(avatar, name), np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
    for joint, rotation in turns.items():
        rotations[JOINT_INDEX[joint]] = rotation
    points = mesh.positions.astype(float)
    for morph in mesh.morphs:
        points[morph.vertices] += dict(face).get(morph.name, 0) * morph.positions
    matrices = np.einsum(
        "vb,vbij->vij", mesh.weights, avatar.skin_matrices(rotations, avatar.skeleton.offsets[0])[mesh.bones]
    )
    return np.einsum("vij,vj->vi", matrices[:, :3, :3], points) + matrices[:, :3, 3]


def place(avatar, joint):
    return avatar.skeleton.rest_positions()[JOINT_INDEX[joint]]


def seen(avatar, face, xs, ys):
    """The name of the mesh (ys, xs) that a distant viewer in front sees at each offset from between the eyes."""
    center = place(avatar, "l_eyeball_joint") * [0, 1, 1]
    targets = center + np.stack([*np.meshgrid(xs, ys), np.zeros((len(ys), len(xs)))], -1)
    viewer = targets.mean((0, 1)) + 3 * Z
    distances = []
    for name in HEAD:
        corners = posed(avatar, name, face)[mesh_named(avatar, name).triangles]
        near = (corners[..., 1].max(1) > center[1] + min(ys) - 0.01) & (
            corners[..., 1].min(1) < center[1] + max(ys) + 0.01
        )
        distances.append(reach(viewer, unit(targets - viewer), corners[near | (np.arange(len(near)) == 0)]))
    return np.array(HEAD)[np.argmin(distances, 0)]


def mouth_view(avatar, face):
    """Columns 4 mm apart and rows 0.25 mm apart, across the lips."""
    return seen(avatar, face, np.linspace(-0.02, 0.02, 11) + 1e-4, np.arange(-0.1, -0.055, 0.00025))


def test_the_skeleton_stands_in_an_exact_t(person):
    straight = {"elbow": X, "wrist": X, "knee": -Y, "ankle": -Y}
    straight |= {f"{finger}{n}": unit(X + Z) if finger == "thumb" else X for finger in FINGERS for n in (2, 3)}
    for joint, direction in straight.items():
        np.testing.assert_allclose(unit(person.skeleton.offsets[JOINT_INDEX[f"l_{joint}"]]), direction, atol=1e-6)
    other_side = [JOINT_INDEX[{"l_": "r_", "r_": "l_"}.get(name[:2], name[:2]) + name[2:]] for name in JOINTS]
    np.testing.assert_array_equal(person.skeleton.offsets[other_side] * [-1, 1, 1], person.skeleton.offsets)


def test_a_person_stands_on_flat_soles_that_point_forward(person):
    shoes, ankle = posed(person, "shoes"), place(person, "l_ankle")
    left = shoes[shoes[:, 0] > 0]
    assert left[left[:, 2] < ankle[2], 1].min() == pytest.approx(0, abs=0.001)
    assert left[left[:, 2] > ankle[2] + 0.06, 1].min() == pytest.approx(0, abs=0.001)
    assert left[left[:, 2].argmax(), 0] == pytest.approx(ankle[0], abs=0.015)
    assert posed(person, "head")[:, 1].max() == pytest.approx(CAST[person.name].height + 0.02, abs=0.015)


def test_the_meshes_are_sound_and_light(person):
    assert sum(len(mesh.triangles) for mesh in person.meshes) < 28_000
    assert sum(len(mesh.positions) for mesh in person.meshes if mesh.morphs) < 5_000
    for mesh in person.meshes:
        assert np.array_equal(np.unique(mesh.triangles), np.arange(len(mesh.positions))), mesh.name
        assert np.isfinite(mesh.positions).all(), mesh.name
        np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=-1), 1, atol=1e-4, err_msg=mesh.name)
        np.testing.assert_allclose(mesh.weights.sum(-1), 1, atol=1e-5, err_msg=mesh.name)
        assert 0 <= mesh.bones.min() <= mesh.bones.max() < len(person.bone_names), mesh.name
        assert (mesh.uvs is None) == (mesh.material.texture is None), mesh.name
        assert mesh.colors is None or 0 <= mesh.colors.min() <= mesh.colors.max() <= 1 + 1e-6, mesh.name


@pytest.mark.parametrize("name", ["head", "hands", "eyes", "sweater", "trousers", "waistband", "cuffs", "shoes"])
def test_surfaces_face_outward(ada, name):
    mesh = mesh_named(ada, name)
    assert mesh.normals[mesh.positions[:, 2].argmax(), 2] > 0


def test_the_hand_lies_flat_with_the_palm_down_and_curls_under(ada):
    wrist, tip = place(ada, "l_wrist"), place(ada, "l_middle3")
    flat = posed(ada, "hands")
    fingers = flat[:, 0] > place(ada, "l_middle2")[0]
    assert np.abs(flat[fingers, 1] - wrist[1]).max() < 0.02
    curls = {f"l_{finger}{n}": turn(Z, -80) for finger in FINGERS[1:] for n in (1, 2, 3)}
    fist = posed(ada, "hands", **curls)[flat[:, 0] > tip[0] + 0.01]
    assert (fist[:, 1] < wrist[1]).all()
    assert (fist[:, 0] < place(ada, "l_middle1")[0]).all()


@pytest.mark.parametrize("degrees", [-90, 90])
@pytest.mark.parametrize(("joint", "child"), [("l_shoulder", "l_elbow"), ("l_elbow", "l_wrist")])
def test_a_twisted_sleeve_keeps_its_thickness(ada, joint, child, degrees):
    start, end = place(ada, joint), place(ada, child)
    rest, twisted = posed(ada, "sweater"), posed(ada, "sweater", **{joint: turn(X, degrees)})
    sleeve = (rest[:, 0] > start[0] + 0.05) & (rest[:, 0] < end[0]) & (rest[:, 1] > start[1] - 0.07)
    before, after = (np.linalg.norm((points[sleeve] - start)[:, 1:], axis=-1) for points in (rest, twisted))
    assert (after / before).min() > 0.85


@pytest.mark.parametrize("twist", [-90, 0, 90])
def test_the_wrist_stays_inside_its_cuff(ada, twist):
    elbow = turn(X, twist)
    cuff, hands = posed(ada, "shirt_cuffs", l_elbow=elbow), posed(ada, "hands", l_elbow=elbow)
    axis = place(ada, "l_wrist")
    covered = hands[np.abs(hands[:, 0] - (axis[0] - 0.017)) < 0.005]
    origin = axis - 0.017 * X
    rays = (covered - origin) * [0, 1, 1]
    corners = cuff[mesh_named(ada, "shirt_cuffs").triangles]
    assert len(covered)
    assert (reach(origin, unit(rays), corners) > np.linalg.norm(rays, axis=-1)).all()


def test_every_face_weight_moves_something_but_silence(person):
    moving = {morph.name for mesh in person.meshes for morph in mesh.morphs}
    assert set(FACE) - moving == {"viseme_sil"}
    assert not mesh_named(person, "eyes").morphs, "the eyeballs turn with their joints alone"


@pytest.mark.parametrize("face", [{}, {"viseme_PP": 0.7}, {"viseme_PP": 1}, {"viseme_PP": 0.7, **SMILE}])
def test_the_lips_are_shut_at_rest_and_in_p_b_and_m(person, face):
    assert (mouth_view(person, face) == "head").all()


def test_the_lower_lip_meets_the_upper_teeth_in_f_and_v(person):
    middle = mouth_view(person, {"viseme_FF": 1})[:, 4:7]
    assert set(middle.ravel()) == {"head", "teeth"}


@pytest.mark.parametrize(
    ("vowel", "least", "most"), [("aa", 10, 18), ("E", 7, 14), ("I", 4, 10), ("O", 6, 14), ("U", 2, 8)]
)
def test_vowels_open_the_mouth_as_in_conversation(person, vowel, least, most):
    millimeters = (mouth_view(person, {f"viseme_{vowel}": 1})[:, 5] != "head").sum() / 4
    assert least <= millimeters <= most


def test_a_wink_hides_one_eye_wholly(person):
    view = seen(person, {"eyeBlinkLeft": 1}, np.linspace(-0.045, 0.045, 30), np.arange(-0.012, 0.012, 0.0005)) == "eyes"
    assert view[:, :15].sum() > 50
    assert not view[:, 15:].any()


def test_adas_skeleton_is_the_one_that_recordings_were_made_on(ada):
    np.testing.assert_allclose(place(ada, "l_eyeball_joint"), [0.029439, 1.570071, 0.115905], atol=2e-6)
    np.testing.assert_allclose(place(ada, "l_middle3"), [0.786777, 1.345375, 0.021304], atol=2e-6)


def test_a_blush_reddens_the_cheeks_and_pallor_grays_them(person):
    head = mesh_named(person, "head")
    cheek = np.linalg.norm(posed(person, "head") - place(person, "l_eyeball_joint") - [0.01, -0.03, 0.015], axis=-1)
    ratios = {}
    for morph in head.morphs:
        if morph.colors is not None:
            colors = head.colors.copy()
            colors[morph.vertices] += morph.colors[:, :3]
            assert 0 <= colors.min() <= colors.max() <= 1 + 1e-6
            ratios[morph.name] = (colors / head.colors)[cheek.argmin()]
    assert ratios["blush"][0] / ratios["blush"][1] > 1.4
    assert ratios["pallor"][2] > ratios["pallor"][1] > 1.15 * ratios["pallor"][0] >= 1.15


@pytest.mark.parametrize("face", [{}, SMILE])
def test_tears_have_no_width_until_they_run_on_the_skin(person, face):
    triangles = mesh_named(person, "tears").triangles
    dry, wet = (posed(person, "tears", {**face, "tears": weight})[triangles] for weight in (0, 1))
    areas = [np.linalg.norm(np.cross(t[:, 1] - t[:, 0], t[:, 2] - t[:, 0]), axis=-1).sum() / 2 for t in (dry, wet)]
    assert areas[0] < 1e-6 < 2e-4 < areas[1]
    viewer, middles = place(person, "skullbase") + 3 * Z, wet.mean(1)
    skin = reach(viewer, unit(middles - viewer), posed(person, "head", face)[mesh_named(person, "head").triangles])
    above = skin - np.linalg.norm(middles - viewer, axis=-1)
    assert np.mean((above > 0) & (above < 0.004)) > 0.9


@pytest.mark.parametrize("name", ["mei", "zoe"])
def test_hanging_hair_is_on_spring_bones_that_rest_where_it_was_modeled(name):
    avatar = load_avatar(name)
    first = len(avatar.bone_names) - len(avatar.spring_bones)
    matrices = avatar.skin_matrices(np.tile([0.0, 0, 0, 1], (len(JOINTS), 1)), avatar.skeleton.offsets[0])
    assert np.abs(matrices[first:] - matrices[JOINT_INDEX["skullbase"]]).max() < 1e-5
    hair = mesh_named(avatar, "hair")
    swinging = (hair.weights * (hair.bones >= first)).sum(-1)
    assert swinging[hair.positions[:, 1].argmin()] > 0.95
    assert swinging[hair.positions[:, 1].argmax()] == 0
    assert all(collider.radius > 0.03 for collider in avatar.colliders)


@pytest.mark.parametrize("degrees", [-25, 0, 25])
def test_no_skin_shows_through_the_top_around_the_neck(person, degrees):
    turns = {"vc4": turn(Y, degrees), "skullbase": turn(Y, degrees), "l_sternoclavicular": turn(Z, degrees / 2.5)}
    neck = place(person, "vc4")
    skin = posed(person, "head", **turns)[mesh_named(person, "head").triangles]
    top = CAST[person.name].top
    cloth = posed(person, top, **turns)[mesh_named(person, top).triangles]
    cloth, skin = (t[np.linalg.norm(t[:, 0] - neck, axis=-1) < 0.15] for t in (cloth, skin))
    heart, spots = neck - 0.08 * Y, cloth.mean(1)
    # Under the collar it does not matter.
    collar = posed(person, "collar", **turns)[mesh_named(person, "collar").triangles]
    spots = spots[np.isinf(reach(heart, unit(spots - heart), collar))]
    outside = reach(heart, unit(spots - heart), skin) - np.linalg.norm(spots - heart, axis=-1)
    assert len(spots) > 50
    assert not ((outside > 0) & (outside < 0.005)).any()
