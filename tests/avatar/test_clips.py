"""Motion files as clips on the common rig."""

import numpy as np
import pytest

import capturing
from capturing import Z_UP, bvh, hail
from ecakit_avatar.clips import load_clip
from ecakit_core.errors import InputError
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import about, rotate, to_matrix
from performing import angle

JOINTS = [JOINT_INDEX[name] for name in ("skullbase", "r_wrist", "l_wrist", "l_elbow", "r_knee", "l_ankle")]
SHORT = bvh(hail, seconds=0.1)


def load(folder, text, name="take.bvh"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_clip(folder / name)


def shape(clip):
    """Some joints' places from the root, in legs, and which way the head faces."""
    turns, places = clip.skeleton.pose(clip.rotations, clip.root)
    leg = np.linalg.norm(clip.skeleton.offsets[JOINT_INDEX["l_knee"]]) * 2
    return (places[1:, JOINTS] - places[1:, :1]) / leg, rotate(turns[1:, JOINTS[0]], np.array([0, 0, 1.0]))


@pytest.mark.parametrize(
    "convention",
    [
        {"order": "XYZ", "axes": Z_UP, "scale": 0.01},
        {"order": "YZX", "axes": to_matrix(about([0, 1, 0], np.pi)), "scale": 0.177},
        {"along_x": True},
        {"along_x": True, "axes": Z_UP, "calibrated": True},
        {"calibrated": True, "positions": True},
    ],
    ids=lambda convention: "-".join(convention),
)
def test_every_convention_gives_the_same_motion(tmp_path, convention):
    (places, facing), (plain, ahead) = (
        shape(load(tmp_path, bvh(hail, seconds=1, **each), f"{len(each)}.bvh")) for each in (convention, {})
    )
    assert np.abs(places - plain).max() < 0.03
    assert angle(facing, ahead).max() < 2
    assert plain[-1, 1, 1] > plain[-1, 0, 1]  # The right hand is above the head's joint.


def test_a_calibration_pose_is_not_played(tmp_path):
    clip = load(tmp_path, bvh(capturing.sway, seconds=0.5, calibrated=True))
    assert np.array_equal(clip.rotations[0], clip.rotations[1])
    assert clip.duration == pytest.approx(0.5)


@pytest.mark.parametrize(
    "variant",
    [
        SHORT.replace("\n", "\r\n").replace(" ", "\t").encode("utf-8-sig"),
        SHORT.replace("\n{", " {").replace("End Site", "End site").encode("utf-16"),
        SHORT.replace("Frames: 4", "Frames: 5").replace(".", ",") + "\n\n",
    ],
    ids=["tabs", "braces", "commas"],
)
def test_other_spellings_are_read(tmp_path, variant):
    assert np.array_equal(load(tmp_path, variant).rotations, load(tmp_path, SHORT, "plain.bvh").rotations)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "not a BVH file"),
        (SHORT[: SHORT.index("JOINT Spine1")], 9, "ends before its MOTION"),
        (SHORT.replace("Xrotation", "Xrotate", 1), 5, "CHANNELS needs"),
        (SHORT.replace("OFFSET 0.00000", "OFFSET nan", 1), 4, "not a usable number"),
        (SHORT.replace("JOINT", "JIONT", 1), 6, 'not "JIONT"'),
        (SHORT[:-40], SHORT.count("\n"), "numbers and needs 69"),
        (SHORT.replace("Frames: 4", "Frames: 90"), SHORT.count("\n"), "after 4 of its 90 frames"),
        (SHORT.replace("0.0333333", "0"), SHORT.count("\n") - 4, "Frame Time"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_fault_has_its_line(tmp_path, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load(tmp_path, text)
    assert caught.value.location.line == line


def test_a_skeleton_that_is_no_person_is_refused(tmp_path):
    worm = "HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 1 Xrotation End Site { OFFSET 0 1 0 } }\nMOTION\nFrames: 1\n"
    with pytest.raises(InputError, match="not a humanoid"):
        load(tmp_path, worm + "Frame Time: 0.1\n0\n")
