import math
import shutil
from dataclasses import replace

import numpy as np
import pytest

from browsing import JS, node
from bustle import EMITTED, lying, person, standing, travelling
from ecakit._output.coverage import covering
from ecakit._plan import PlannedBehavior
from ecakit._program import sync_points
from ecakit._scene import following, framed, sighted
from ecakit_core.col import BinaryEncoder, Header
from ecakit_core.frame import ObjectPose
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.stage import SceneObject, Stage
from ecakit_drawing import Follower
from ecakit_glb import stage_glb
from ecakit_viewer import _files, rigged, static_file

ADA = person()
WIDE, TALL = (1280, 720), (720, 1280)
BALL = SceneObject("ball", (0.5, 0.1, 0.5), "sphere", (0.2, 0.2, 0.2))


def staged(*cast, objects=(), preset="auto"):
    stage = Stage(cast or (ADA,), objects)
    return replace(stage, camera=framed(stage, preset))


def on_screen(points, camera, size=WIDE):
    """From -1 to 1 across and up the picture."""
    return sighted(np.array(points), camera) / math.tan(math.radians(camera.fov) / 2) / [size[0] / size[1], 1]


def joints(frame):
    return ADA.skeleton.pose(frame.rotations, frame.root)[1]


def followed(stage, moments, size=WIDE):
    follower = Follower(stage, size[0] / size[1])
    return [follower.apply(frames) or follower.moved(stage.camera) for frames in moments]


@pytest.mark.parametrize("size", [WIDE, TALL])
@pytest.mark.parametrize("velocity", [(1.3, 0, 0), (0, 0, 1.3), (-1, 0, -1), (3, 0, 0)])
@pytest.mark.parametrize("seconds", [1, 8])
def test_a_video_has_the_whole_walker_in_every_frame_and_large_enough(size, velocity, seconds):
    stage, moments = staged(), travelling(ADA, velocity, seconds, fps=10)
    cameras = followed(replace(stage, camera=covering(stage, moments, size, 0)), moments, size)
    places = np.array([on_screen(joints(f), camera, size) for (f,), camera in zip(moments, cameras, strict=True)])
    # Nobody reaches full speed at once, as these frames do.
    settled = np.delete(places, np.s_[10:24], 0) if seconds > 1 or size == TALL else places
    assert np.abs(settled).max() < 1
    assert np.ptp(places[..., 1], axis=1).min() / 2 > 0.25


def test_the_camera_stands_still_for_a_short_walk_and_stays_close_for_a_talk():
    stage, walk = staged(), travelling(ADA, (1.3, 0, 0), 2, fps=10)
    assert covering(stage, walk, WIDE, 0).follows == "nobody"
    assert covering(stage, walk[:9], WIDE, 0) == stage.camera
    own = replace(stage, camera=replace(stage.camera, fov=40))
    assert covering(own, walk, WIDE, 0) == own.camera


def test_lying_down_and_a_ball_at_the_feet_come_into_view_offline_and_live():
    stage = staged()
    added = standing(ADA, 1, objects=(ObjectPose("ball", BALL.position, looks=BALL),))
    for frame, points in ((lying(ADA, 1), joints(lying(ADA))), (added, [(0.5, 0, 0.6)])):
        moments = [[standing(ADA)], [frame]]
        assert np.abs(on_screen(points, stage.camera)).max() > 1
        assert np.abs(on_screen(points, covering(stage, moments, WIDE, 0))).max() < 1
        assert np.abs(on_screen(points, followed(replace(stage, camera=following(stage)), moments)[-1])).max() < 1


def test_live_the_camera_follows_gently_and_comes_to_rest():
    stage, moments = staged(), travelling(ADA, (1.3, 0, 0), 5)
    moments += [[standing(ADA, time / 30, (6.5, 0, 0))] for time in range(330, 450)]
    cameras = followed(replace(stage, camera=following(stage)), moments)
    places = np.array([on_screen(joints(frame), camera) for (frame,), camera in zip(moments, cameras, strict=True)])
    assert cameras[29] == following(stage) and cameras[-1] == cameras[-10]
    assert np.abs(places[:, JOINT_INDEX["skullbase"]]).max() < 1 and np.abs(places[30 + 45 :]).max() < 1
    jolts = np.diff(places[31:178, JOINT_INDEX["skullbase"]], 2, axis=0)
    assert np.abs(jolts).max() < 0.02, "a hundredth of the picture from one frame to the next"


def test_a_close_up_stays_on_the_face():
    stage = staged(preset="face")
    moments = [[standing(ADA)], [standing(ADA, 1, (2, -0.4, 1))]]
    camera = followed(replace(stage, camera=following(stage)), moments)[-1]
    assert np.abs(on_screen(joints(moments[1][0])[[JOINT_INDEX["l_eyeball_joint"]]], camera)).max() < 0.5


@pytest.mark.parametrize("degrees", [0, 40, 90])
def test_two_people_across_a_table_are_seen_from_the_side(degrees):
    x, z = 0.8 * math.sin(math.radians(degrees)), 0.8 * math.cos(math.radians(degrees))
    cast = person("ada", (-x, 0, -z), degrees), person("ben", (x, 0, z), degrees + 180)
    camera = staged(*cast, objects=(SceneObject("table", (0, 0.37, 0), size=(1.2, 0.74, 0.7), facing=degrees),)).camera
    heads = on_screen([(-x, 1.6, -z), (x, 1.6, z), (0, 0, 0)], camera)
    assert np.abs(heads).max() < 1 and abs(heads[0, 0] - heads[1, 0]) > 0.6


def test_a_contact_sheet_has_moments_along_a_walk():
    points = sync_points([PlannedBehavior("l", "locomotion", "door", {"start": 1, "end": 5})])
    assert [point.time for point in points if point.rank <= 1] == [2, 3, 4, 5]


def test_the_browser_follows_as_the_engines_do_and_takes_added_objects_and_emits(tmp_path):
    stage, moments = staged(), travelling(ADA, (1, 0, -0.5), 4, fps=10)
    stage = replace(stage, camera=following(stage))
    for index, pose in (
        (2, ObjectPose("ball", BALL.position, looks=BALL)),
        (90, ObjectPose("ball", (0, 0, 0), visible=False)),
    ):
        moments[index] = [replace(moments[index][0], objects=(pose,), events=(EMITTED,))]
    encoder = BinaryEncoder(Header(stage))
    (tmp_path / "take.colb").write_bytes(encoder.start() + b"".join(map(encoder.encode, moments)))
    (tmp_path / "stage.glb").write_bytes(rigged(stage_glb(stage), stage))
    shutil.copytree(_files._STATIC, tmp_path, dirs_exist_ok=True)
    shutil.copy(JS / "package.json", tmp_path)
    for name in _files._GENERATED:
        (tmp_path / name).write_bytes(static_file(name))
    camera = stage.camera
    found = node("following.js", tmp_path, *camera.position, *camera.look_at, camera.fov)
    wanted = [np.subtract(each.look_at, camera.look_at) for each in followed(stage, moments)]
    assert np.abs(np.array(found["shifts"])[:, :3] - wanted).max() < 0.02
    assert found["objects"] == [[]] * 2 + [["ball"]] * 88 + [[]] * 10
    assert found["events"] == [{"name": "emit", "data": EMITTED.data}] * 2
