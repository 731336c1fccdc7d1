"""Spring bones, judged by where the end of a ponytail is."""

from dataclasses import replace

import numpy as np
import pytest

from ecakit_avatar import Avatar, load_avatar
from ecakit_avatar._cache import read_avatar, write_avatar
from ecakit_avatar._model import Collider, Material, Morph, SpringBone
from ecakit_avatar._swing import Swing
from ecakit_core.frame import Frame
from ecakit_core.rig import FACE, JOINT_INDEX, JOINTS
from ecakit_core.rotation import about

MANNEQUIN = load_avatar("mannequin")
HEAD = JOINT_INDEX["skullbase"]
LINK = (0.0, -0.08, 0.0)


def ponytail(*colliders: Collider, tail=LINK, **settings) -> Avatar:
    first = len(MANNEQUIN.bone_names)
    places = [(HEAD, (0.0, 0.1, -0.12)), (first, tail), (first + 1, tail)]
    hit = tuple(range(len(colliders)))
    bones = tuple(SpringBone(f"hair{n}", *place, tail, colliders=hit, **settings) for n, place in enumerate(places))
    binds = np.tile(np.eye(4, dtype=np.float32), (first + 3, 1, 1))
    return replace(MANNEQUIN, inverse_binds=binds, spring_bones=bones, colliders=colliders)


def frame(time: float, x: float = 0.0, turn: float = 0.0) -> Frame:
    rotations = np.tile(np.float32([0, 0, 0, 1]), (len(JOINTS), 1))
    rotations[HEAD] = about([0, 1, 0], turn)
    return Frame(time, "a", rotations, np.float32([x, 1, 0]), np.zeros(len(FACE), np.float32))


def tips(avatar: Avatar, frames) -> np.ndarray:
    """The ponytail's end in the head's frame."""
    swing = Swing(avatar)
    poses = [avatar.skin_matrices(swing.bone_rotations(one), one.root) for one in frames]
    return np.array([(np.linalg.inv(pose[HEAD]) @ pose[-1] @ [*LINK, 1])[:3] for pose in poses])


def shake(rate: int, seconds: float = 1.0) -> list[Frame]:
    """A step aside and a turn of the head in the first half second."""
    times = np.arange(round(seconds * rate) + 1) / rate
    return [frame(time, 0.3 * ease, ease) for time in times for ease in [np.sin(min(time, 0.5) * np.pi) ** 2]]


REST = np.array([0.0, 0.1 - 0.24, -0.12])


def test_without_springs_the_bones_are_the_frames():
    one = frame(0.0, turn=0.5)
    np.testing.assert_array_equal(Swing(MANNEQUIN).bone_rotations(one), MANNEQUIN.bone_rotations(one.rotations))


def test_hair_trails_the_body():
    path = tips(ponytail(), [frame(n / 30, x=n / 30) for n in range(8)])
    np.testing.assert_allclose(path[0], REST, atol=1e-6)
    assert path[-1, 0] < -0.03


@pytest.mark.parametrize("drag", [0.0, 0.4])
def test_hair_comes_to_a_complete_rest(drag):
    path = tips(ponytail(drag=drag), shake(10, 9))
    assert np.abs(path[:8] - REST).max() > 0.01
    np.testing.assert_array_equal(path[-1], path[-2])
    np.testing.assert_allclose(path[-1], REST, atol=1e-4)


@pytest.mark.parametrize("rate", [25, 30, 145])
def test_the_frame_rate_does_not_matter(rate):
    np.testing.assert_allclose(
        tips(ponytail(), shake(rate))[:: rate // 5], tips(ponytail(), shake(60))[::12], atol=0.004
    )


def test_a_still_shows_gravity_balanced_against_stiffness():
    avatar = ponytail(stiffness=1.0, gravity=(1.0, 0.0, 0.0))
    np.testing.assert_allclose(Swing(avatar).bone_rotations(frame(7.0))[-3], about([0, 0, 1], np.pi / 4), atol=1e-6)


@pytest.mark.parametrize("after", [frame(0.1), frame(5.0), frame(0.3, turn=1.0), frame(0.33, x=4.0)])
def test_after_a_cut_the_hair_hangs_as_in_a_still(after):
    np.testing.assert_allclose(tips(ponytail(), [*shake(30, 0.3), after])[-1], REST, atol=1e-6)


@pytest.mark.parametrize("tail", [None, (0.3, -0.14, -0.1)])
def test_hair_stays_outside_a_sphere_or_a_capsule_and_lies_still_on_it(tail):
    center = np.array([0.0, -0.14, -0.1])
    collider = Collider(HEAD, tuple(center - ([0.3, 0, 0] if tail else 0)), 0.06, tail)
    path = tips(ponytail(collider, radius=0.01, gravity=(0.0, -0.5, 0.0)), shake(30, 3))
    assert np.linalg.norm((path - center)[:, 1 if tail else 0 :], axis=1).min() > 0.068
    assert np.abs(path[-1] - path[-2]).max() < 1e-4


def test_bones_without_length_or_forces_stay_put():
    np.testing.assert_allclose(tips(ponytail(stiffness=0.0), [frame(0.0), frame(0.1)])[-1], REST, atol=1e-6)
    swing = Swing(ponytail(tail=(0.0, 0.0, 0.0)))
    np.testing.assert_allclose([swing.bone_rotations(one)[-1] for one in shake(10)], [[0, 0, 0, 1]] * 11, atol=1e-3)


def test_the_cache_keeps_springs_color_morphs_and_one_copy_of_a_texture(tmp_path):
    blush = Morph("blush", np.int32([0]), *np.zeros((2, 1, 3), np.float32), np.float32([[0, -0.2, -0.2, 0]]))
    material = Material(texture=np.zeros((4, 4, 4), np.uint8), cutoff=0.5)
    meshes = tuple(replace(mesh, material=material, morphs=(*mesh.morphs, blush)) for mesh in MANNEQUIN.meshes)
    avatar = replace(ponytail(Collider(HEAD, LINK, np.float32(0.25))), meshes=meshes)
    names = ["me-here-1", "me-there-1", "me-1", "me-here-2"]
    for name in names:
        write_avatar(tmp_path / f"{name}.npz", avatar)
    assert {entry.stem for entry in tmp_path.iterdir()} == set(names[1:])
    read = read_avatar(tmp_path / "me-1.npz")
    assert (read.spring_bones, read.colliders) == (avatar.spring_bones, avatar.colliders)
    assert read.meshes[0].material.texture is read.meshes[1].material.texture
    assert read.meshes[0].material.cutoff == 0.5
    np.testing.assert_array_equal(read.meshes[1].morphs[-1].colors, blush.colors)
