import numpy as np
import pytest

from ecakit_avatar._mannequin import MANNEQUIN_SKELETON, build_mannequin
from ecakit_avatar._mannequin_parts import IRIS, MOUTH, PUPIL, TEETH, TONGUE, WHITE
from ecakit_core.rig import FACE, FINGERS, JOINT_INDEX, JOINTS, VISEMES, Skeleton
from ecakit_core.rotation import about

MANNEQUIN = build_mannequin(MANNEQUIN_SKELETON)
AT = dict(zip(JOINTS, MANNEQUIN_SKELETON.rest_positions(), strict=True))
EYES = (AT["l_eyeball_joint"] + AT["r_eyeball_joint"]) / 2


def child():
    offsets = MANNEQUIN_SKELETON.offsets * 0.6
    head = [JOINT_INDEX[name] for name in ("skullbase", "l_eyeball_joint", "r_eyeball_joint")]
    offsets[head] *= 1.4
    return Skeleton(offsets)


BODIES = {"adult": MANNEQUIN_SKELETON, "child": child(), "tall": Skeleton(MANNEQUIN_SKELETON.offsets * [1.1, 1.2, 1.1])}


def skinned(avatar, mesh, turns=None, face=None):
    rotations = np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
    for name, turn in (turns or {}).items():
        rotations[JOINT_INDEX[name]] = turn
    points = np.column_stack([mesh.positions, np.ones(len(mesh.positions))])
    for morph in mesh.morphs:
        points[morph.vertices, :3] += (face or {}).get(morph.name, 0) * morph.positions
    matrices = avatar.skin_matrices(rotations, avatar.skeleton.offsets[0])[mesh.bones]
    return np.einsum("vk,vkij,vj->vi", mesh.weights, matrices, points)[:, :3]


def seen_from_the_front(spots, turns=None, **face):
    """The color of the nearest surface of the head at each (x, y)."""
    meshes = [mesh for mesh in MANNEQUIN.meshes if mesh.name in ("face", "eyes")]
    corners = np.vstack([skinned(MANNEQUIN, mesh, turns, face)[mesh.triangles] for mesh in meshes])
    colors = np.vstack([mesh.colors[mesh.triangles[:, 0]] for mesh in meshes])
    seen = []
    for spot in spots:
        flat = corners[..., :2] - spot
        b, c = np.roll(flat, -1, 1), np.roll(flat, -2, 1)
        areas = b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]
        hits = np.flatnonzero((areas > 0).all(1))
        depths = (areas[hits] * corners[hits, :, 2]).sum(1) / areas[hits].sum(1)
        seen.append(colors[hits[depths.argmax()]])
    return np.array(seen)


def count(seen, *colors):
    return sum(int(np.isclose(seen, color, atol=1e-4).all(1).sum()) for color in colors)


def eye_showing(side, **face):
    x, y, _ = AT[f"{side}_eyeball_joint"]
    spots = [(x + dx, y + dy) for dx in (-0.0131, 0.0011, 0.0131) for dy in np.linspace(-0.0251, 0.025, 21)]
    return count(seen_from_the_front(spots, **face), WHITE, PUPIL, IRIS, 1.2 * IRIS, 0.3 * IRIS)


def mouth_opening(**face):
    """In millimeters."""
    spots = [(0.0011, EYES[1] - depth) for depth in np.arange(0.0451, 0.105, 0.001)]
    return count(seen_from_the_front(spots, **face), MOUTH, TEETH, TONGUE)


def test_the_skeleton_stands_in_a_t():
    for name in JOINTS:
        if name.startswith("l_"):
            np.testing.assert_allclose(AT[f"r_{name[2:]}"], AT[name] * [-1, 1, 1])
    offsets = dict(zip(JOINTS, MANNEQUIN_SKELETON.offsets, strict=True))
    for name in ("elbow", "wrist", *(f"{finger}{n}" for finger in FINGERS[1:] for n in (2, 3))):
        assert offsets[f"l_{name}"][0] > 0 and not offsets[f"l_{name}"][1:].any()
    for name in ("l_knee", "l_ankle"):
        assert offsets[name][1] < 0 and not offsets[name][::2].any()
    for name in ("l_thumb2", "l_thumb3"):
        assert offsets[name][0] == offsets[name][2] > 0 == offsets[name][1]


def test_it_is_an_adult_of_about_1_7_meters():
    assert max(mesh.positions[:, 1].max() for mesh in MANNEQUIN.meshes) == pytest.approx(1.7, abs=0.03)


@pytest.mark.parametrize("skeleton", BODIES.values(), ids=BODIES)
def test_it_stands_on_the_floor_with_its_eyes_on_their_joints(skeleton):
    avatar = build_mannequin(skeleton)
    assert (avatar.name, avatar.skeleton) == ("mannequin", skeleton)
    assert min(skinned(avatar, mesh)[:, 1].min() for mesh in avatar.meshes) == pytest.approx(0, abs=1e-3)
    eyes = next(mesh for mesh in avatar.meshes if mesh.name == "eyes")
    for joint in (JOINT_INDEX["l_eyeball_joint"], JOINT_INDEX["r_eyeball_joint"]):
        reach = np.linalg.norm(eyes.positions[eyes.bones[:, 0] == joint] - skeleton.rest_positions()[joint], axis=1)
        assert np.ptp(reach) < 1e-4


@pytest.mark.parametrize("skeleton", BODIES.values(), ids=BODIES)
def test_every_joint_moves_something_near_it(skeleton):
    meshes = build_mannequin(skeleton).meshes
    for joint, place in enumerate(skeleton.rest_positions()):
        moved = np.vstack([mesh.positions[((mesh.bones == joint) * mesh.weights).sum(1) > 0.3] for mesh in meshes])
        assert np.linalg.norm(moved - place, axis=1).min() < 0.15, JOINTS[joint]


@pytest.mark.parametrize("skeleton", [*BODIES.values(), Skeleton(np.zeros((54, 3)))], ids=[*BODIES, "collapsed"])
def test_the_arrays_are_sound(skeleton):
    for mesh in build_mannequin(skeleton).meshes:
        assert np.isfinite(mesh.positions).all() and np.isfinite(mesh.normals).all()
        assert mesh.triangles.min() >= 0 and mesh.triangles.max() < len(mesh.positions)
        assert mesh.weights.min() >= 0
        np.testing.assert_allclose(mesh.weights.sum(1), 1, atol=1e-5)


def test_it_has_a_shape_for_every_weight_that_is_one():
    names = {morph.name for mesh in MANNEQUIN.meshes for morph in mesh.morphs if len(morph.vertices)}
    sideways = {f"eyeLook{way}{side}" for way in ("In", "Out") for side in ("Left", "Right")}
    assert set(FACE) - names == {*sideways, "viseme_sil", "blush", "pallor", "tears"}


def test_a_blink_closes_only_its_own_eye_and_does_so_gradually():
    showing = [eye_showing("l", eyeBlinkLeft=weight) for weight in (0, 0.4, 0.7, 1)]
    assert showing[0] > showing[1] > showing[2] > showing[3] == 0
    assert eye_showing("r", eyeBlinkLeft=1) == eye_showing("r") > 0


def test_eyes_widen_and_narrow():
    assert eye_showing("r", eyeWideRight=1) > eye_showing("r") > eye_showing("r", eyeSquintRight=1) > 0


def test_the_pupil_follows_the_eye_joint():
    spot = [AT["l_eyeball_joint"][:2] + np.array([0.0131, 0.0003])]
    assert count(seen_from_the_front(spot), PUPIL) == 0
    assert count(seen_from_the_front(spot, {"l_eyeball_joint": about([0, 1, 0], np.radians(23))}), PUPIL) == 1


@pytest.mark.parametrize("face", [{}, {"viseme_PP": 1}, {"mouthSmileLeft": 1}, {"jawOpen": 0.6, "mouthClose": 0.6}])
def test_closed_lips_leave_only_a_line(face):
    assert mouth_opening(**face) <= 2


def test_speech_opens_the_mouth_and_aa_opens_it_most():
    openings = {name: mouth_opening(**{name: 1}) for name in VISEMES[2:]}
    assert min(openings.values()) >= 4
    assert max(openings, key=openings.get) == "viseme_aa"
