"""Offscreen pictures from both renderers, against references worked out in numpy."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from dataclasses import replace

import numpy as np
import pytest
from panda3d import core as p3d
from PIL import Image, ImageDraw

from ecakit_avatar import Material, Mesh, load_avatar
from ecakit_avatar._model import TwistBone
from ecakit_core.errors import InputError, OutputError
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.plugin import Output
from ecakit_core.rig import FACE, FACE_INDEX, JOINT_INDEX, JOINTS
from ecakit_core.rotation import about, unit
from ecakit_core.stage import Camera, Character, SceneObject, Stage
from ecakit_panda3d import ecakit_translator
from ecakit_pandafigure._figure import Figure

SETTING = "ECAKIT_PANDA3D_DISPLAY"
GL = "p3headlessgl" if sys.platform == "linux" else "pandagl"
SIZE = (320, 240)
MANNEQUIN = load_avatar("mannequin")
BOB = Character("bob", MANNEQUIN.skeleton)
# Neither sees the floor under him, so all that differs from the backdrop is his silhouette.
BODY = Camera((0.6, 1.5, 2.8), (0, 1.3, 0), 28)
HEAD = Camera((0, 1.56, 0.7), (0, 1.56, 0), 28)


@pytest.fixture(params=[GL, "p3tinydisplay"])
def start(request, monkeypatch):
    """Opens engines with one renderer, and closes them after the test."""
    monkeypatch.setenv(SETTING, request.param)
    with ExitStack() as stack:

        def open_engine(characters=(BOB,), objects=(), camera=BODY, size=SIZE, **output):
            try:
                engine = ecakit_translator().factory(Stage(characters, objects, camera), Output(size=size, **output))
            except OutputError:
                if os.environ.get("CI"):
                    raise
                pytest.skip("needs the system packages libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri and libx11-6")
            return stack.enter_context(closing(engine))

        yield open_engine


def frame(face=None, shift=(0, 0, 0), character="bob", objects=(), **turns):
    """`turns` are (axis, degrees) by joint."""
    rotations = np.tile(np.float32([0, 0, 0, 1]), (len(JOINTS), 1))
    for name, (axis, degrees) in turns.items():
        rotations[JOINT_INDEX[name]] = about(unit(np.array(axis, float)), np.radians(degrees))
    weights = np.zeros(len(FACE), np.float32)
    for name, weight in (face or {}).items():
        weights[FACE_INDEX[name]] = weight
    root = (MANNEQUIN.skeleton.offsets[0] + shift).astype(np.float32)
    return Frame(0, character, rotations, root, weights, objects=objects)


WAVE = frame(
    HumanoidRoot=((0, 1, 0), 25),
    vt10=((1, 0, 1), 12),
    l_shoulder=((1, -1, 3), 40),
    l_elbow=((1, -2, 1), 70),
    r_shoulder=((0, 1, 4), 70),
    shift=(0.1, 0, -0.1),
)


def skinned(avatar, mesh, pose):
    points = np.column_stack([mesh.positions, np.ones(len(mesh.positions))])
    for morph in mesh.morphs:
        points[morph.vertices, :3] += pose.face[FACE_INDEX[morph.name]] * morph.positions
    matrices = avatar.skin_matrices(pose.rotations, pose.root)[mesh.bones]
    return np.einsum("vk,vkij,vj->vi", mesh.weights, matrices, points)[:, :3]


def project(points, camera):
    """Pixel columns and rows."""
    ahead = unit(np.subtract(camera.look_at, camera.position))
    right = unit(np.cross(ahead, [0, 1, 0]))
    x, y, depth = np.stack([right, np.cross(right, ahead), ahead]) @ (np.atleast_2d(points) - camera.position).T
    scale = SIZE[1] / 2 / np.tan(np.radians(camera.fov) / 2) / depth
    return np.stack([SIZE[0] / 2 + x * scale, SIZE[1] / 2 - y * scale], -1)


def reference_silhouette(pose, camera):
    fine = 6
    image = Image.new("L", (SIZE[0] * fine, SIZE[1] * fine))
    draw = ImageDraw.Draw(image)
    for mesh in MANNEQUIN.meshes:
        for triangle in (
            (fine * project(skinned(MANNEQUIN, mesh, pose), camera))[mesh.triangles].reshape(-1, 6).tolist()
        ):
            draw.polygon(triangle, fill=255)
    return np.asarray(image.reduce(fine)) > 64


def differs(a, b, by=6):
    return np.abs(a.astype(int) - b).max(-1) > by


def color_at(picture, point, camera):
    column, row = project(point, camera)[0].astype(int)
    return picture[row, column, :3].astype(int)


def shown(engine, *frames):
    engine.apply(frames)
    return engine.picture()


def test_a_picture_is_opaque_rgba_of_the_size_asked_for(start):
    picture = start(size=(101, 67)).picture()
    assert (picture.shape, picture.dtype) == ((67, 101, 4), np.uint8)
    assert picture.flags.c_contiguous and (picture[..., 3] == 255).all()


@pytest.mark.parametrize(
    ("pose", "camera"),
    [(WAVE, BODY), (frame({"jawOpen": 1, "cheekPuff": 1}, skullbase=((0, 1, 0), 50)), HEAD)],
    ids=["body", "face"],
)
def test_the_silhouette_matches_the_reference(start, pose, camera):
    drawn = differs(shown(start(camera=camera), pose), start((), camera=camera).picture())
    expected = reference_silhouette(pose, camera)
    assert (drawn & expected).sum() / (drawn | expected).sum() > 0.97


def test_a_transparent_picture_is_the_silhouette_in_straight_alpha(start):
    whole = Camera((0.6, 1.5, 4.2), (0, 0.9, 0))
    engine = start(camera=whole, transparent=True)
    shown(engine, frame(shift=(-0.6, 0, 0)))
    alpha = shown(engine, WAVE)[..., 3]
    expected = reference_silhouette(WAVE, whole)
    assert ((alpha > 32) & expected).sum() / ((alpha > 32) | expected).sum() > 0.95
    assert (alpha[expected] == 255).mean() > 0.7 and (alpha[~expected] == 0).mean() > 0.99

    ball = SceneObject("ball", HEAD.look_at, "sphere", (0.2, 0.2, 0.2), (1, 1, 1))
    picture = start((), (ball,), HEAD, transparent=True).picture()
    edge = picture[(picture[..., 3] > 0) & (picture[..., 3] < 140)]
    assert len(edge) > 100 and edge[:, 0].min() > 100


def test_joints_face_and_objects_are_read_back(start):
    engine = start(objects=(SceneObject("cup", (1, 1, 1)), SceneObject("lid", (0, 2, -1))))
    engine.apply([replace(WAVE, face=frame({"jawOpen": 0.5}).face, objects=(ObjectPose("cup", (0.3, 1, -0.2)),))])
    state = engine.read_back()
    expected = MANNEQUIN.skeleton.pose(WAVE.rotations, WAVE.root)[1]
    np.testing.assert_allclose([state.joints["bob"][name] for name in JOINTS], expected, atol=1e-4)
    assert {name: weight for name, weight in state.face["bob"].items() if weight} == {"jawOpen": 0.5}
    assert state.objects == {"cup": pytest.approx((0.3, 1, -0.2)), "lid": pytest.approx((0, 2, -1))}


def test_a_wink_shows_at_once_on_the_characters_own_left(start):
    engine = start(camera=HEAD)
    wide_awake = shown(engine, frame())
    eye = project(MANNEQUIN.skeleton.rest_positions()[JOINT_INDEX["l_eyeball_joint"]], HEAD)[0]
    assert eye[0] > SIZE[0] / 2
    for _ in range(2):
        rows, columns = np.nonzero(differs(shown(engine, frame({"eyeBlinkLeft": 1})), wide_awake, 40))
        assert len(rows) > 300 and np.hypot(columns.mean() - eye[0], rows.mean() - eye[1]) < 6
        assert not differs(shown(engine, frame()), wide_awake, 0).any()


def test_a_picture_does_not_depend_on_those_before_it(start):
    ball = (SceneObject("ball", (-0.5, 0.3, 0), "sphere", (0.2, 0.2, 0.2)),)
    whole = Camera((0, 1.5, 5), (0, 0.9, 0))
    last = replace(WAVE, objects=(ObjectPose("ball", (0.8, 0.1, 0.3)),))
    engine = start(objects=ball, camera=whole)
    first = shown(engine, frame(shift=(-0.8, 0, 0)))
    kept = first.copy()
    shown(engine, frame(shift=(0, 0, 5)))
    shown(engine, frame(shift=(30, 0, 0)))
    shown(engine, frame(shift=(0.9, 0, 0)))
    engine.apply([frame(objects=(ObjectPose("ball", (0, 1.9, 0)),))])
    assert not differs(shown(engine, last), shown(start(objects=ball, camera=whole), last), 1).any()
    assert np.array_equal(engine.picture(), engine.picture()) and np.array_equal(first, kept)


@pytest.mark.parametrize("color", [(203, 124, 63), (40, 90, 200), (128, 128, 128)])
def test_a_surface_facing_the_camera_shows_its_own_color(start, color):
    box = SceneObject("box", HEAD.look_at, size=(0.2, 0.2, 0.2), color=tuple(np.divide(color, 255)))
    # The paint's sheen lifts a dark channel a little. A missing sRGB curve would be off by 60 or more.
    assert color_at(start((), (box,), HEAD).picture(), box.position, HEAD) == pytest.approx(color, abs=20)


def test_edges_are_antialiased(start):
    ball = SceneObject("ball", HEAD.look_at, "sphere", (0.2, 0.2, 0.2), (0, 0, 0))
    green = start((), (ball,), HEAD).picture()[..., 1]
    assert ((green > 70) & (green < 170)).sum() > 120


def test_objects_start_on_the_stage_and_follow_the_frames(start):
    rod = SceneObject("rod", (-0.5, 1.0, 0), "cylinder", (0.06, 0.4, 0.06), (1, 0, 0))
    engine = start(objects=(rod,))

    def red_at(point):
        red, green, _ = color_at(engine.picture(), point, BODY)
        return red > 2 * green

    assert red_at((-0.5, 1.15, 0))
    leaning = tuple(about([0, 0, 1], np.radians(45)))
    engine.apply([frame(objects=(ObjectPose("rod", (0.5, 1.0, 0), leaning), ObjectPose("shapeless", (0, 0, 0))))])
    engine.apply([frame()])
    assert red_at((0.4, 1.1, 0)) and not red_at((0.6, 1.1, 0)) and not red_at((-0.5, 1.15, 0))


def test_each_character_starts_in_its_place_and_takes_its_own_frames(start):
    cast = (replace(BOB, position=(-0.5, 0, 0), facing=90), replace(BOB, id="sam", position=(0.5, 0, 0), facing=-90))
    engine = start(cast, camera=Camera((0, 1.4, 4), (0, 1.4, 0)))
    before = engine.picture()
    assert not differs(shown(engine, frame(shift=(-0.5, 0, 0), HumanoidRoot=((0, 1, 0), 90))), before).any()
    changed = differs(shown(engine, frame(character="sam", shift=(1, 0, 0))), before)
    assert changed[:, SIZE[0] // 2 :].any() and not changed[:, : SIZE[0] // 2].any()
    with pytest.raises(InputError, match='no character "samm"; did you mean "sam"'):
        engine.apply([frame(character="samm")])


def test_the_floor_is_darker_under_a_character(start):
    above = Camera((0, 2, 3), (0, 0, 0))
    lit, shaded = (color_at(start(cast, camera=above).picture(), (0.2, 0, 0.1), above) for cast in ((), (BOB,)))
    assert (shaded < lit - 12).all()


def card(material, z=0.0, facing=1):
    """A square that fills most of what `HEAD` sees."""
    uvs = np.float32([(0, 0), (0, 1), (1, 1), (1, 0)])
    positions = np.column_stack([(uvs - 0.5) * [0.3, -0.3] + [0, 1.56], np.full(4, z)]).astype(np.float32)
    triangles = np.int32([(0, 1, 2), (0, 2, 3)])[:, ::facing]
    normals = np.tile(np.float32([0, 0, facing]), (4, 1))
    return Mesh(
        "card", positions, normals, triangles, material, uvs, None, np.zeros((4, 4), np.int32), np.full((4, 4), 0.25)
    )


def quarters(start, monkeypatch, *cards):
    """The colors at the top left, top right, bottom left and bottom right of an avatar made of cards."""
    monkeypatch.setattr("ecakit_pandafigure._cast.avatar_for", lambda _: replace(MANNEQUIN, meshes=cards))
    picture = start(camera=HEAD).picture()
    return np.array([color_at(picture, (x, 1.56 + y, 0), HEAD) for y in (0.07, -0.07) for x in (-0.07, 0.07)])


@pytest.mark.parametrize("roughness", [0.7, 1.0])
def test_a_texture_of_any_size_is_upright_and_in_its_colors(start, monkeypatch, roughness):
    colors = np.uint8([[(200, 60, 50, 255), (60, 180, 70, 255)], [(50, 70, 200, 255), (120, 120, 120, 255)]])
    texture = colors.repeat(25, 0).repeat(15, 1)
    seen = quarters(start, monkeypatch, card(Material(texture=texture, roughness=roughness)))
    np.testing.assert_allclose(seen, colors.reshape(4, 4)[:, :3], atol=20)


def test_dark_paint_on_skin_takes_no_gray_highlight(start, monkeypatch):
    texture = np.tile(np.uint8([(40, 20, 10, 255), (230, 180, 150, 255)]).repeat(8, 0), (16, 1, 1))
    toward_the_key = np.tile(unit(np.float32([-0.25, 0.22, 0.94])), (4, 1))
    skin = replace(card(Material(texture=texture, roughness=0.64)), normals=toward_the_key)
    assert quarters(start, monkeypatch, skin)[0] == pytest.approx((40, 20, 10), abs=8)


def test_a_blended_card_shows_what_is_behind_it_by_its_alpha(start, monkeypatch):
    veil = np.zeros((2, 2, 4), np.uint8)
    veil[..., 3] = [(0, 128), (255, 255)]
    front = card(Material(texture=veil.repeat(16, 0).repeat(16, 1), blend=True, roughness=1), z=0.01)
    clear, half, solid, _ = quarters(start, monkeypatch, front, card(Material()))[:, 1]
    assert clear > 220 and solid < 45 and half == pytest.approx((clear + solid) / 2, abs=15)


def test_only_a_double_sided_card_is_seen_from_behind(start, monkeypatch):
    red = Material((0.6, 0, 0, 1))
    assert (quarters(start, monkeypatch, card(red, facing=-1))[:, 1] > 150).all()
    assert (quarters(start, monkeypatch, card(replace(red, double_sided=True), facing=-1))[:, 1] < 60).all()


def test_an_eye_has_a_catchlight(start, monkeypatch):
    eyes = next(mesh for mesh in MANNEQUIN.meshes if mesh.name == "eyes")
    black = replace(MANNEQUIN, meshes=(replace(eyes, colors=0 * eyes.colors),))
    monkeypatch.setattr("ecakit_pandafigure._cast.avatar_for", lambda _: black)
    assert 4 < (start(camera=HEAD).picture().min(-1) > 240).sum() < 100


def test_closing_one_engine_leaves_another_working(start):
    first, second = start(), start()
    for engine in (first, second):
        engine.picture()
    expected = shown(first, WAVE)
    first.close()
    assert not differs(shown(second, WAVE), expected, 0).any()
    with pytest.raises(OutputError, match="closed"):
        first.picture()
    with pytest.raises(OutputError, match="no window"):
        second.present()


def test_a_figure_in_a_z_up_scene_has_its_joints_and_vertices_in_place():
    # Some of the skin follows a twist bone, as a person's does.
    elbow = JOINT_INDEX["l_elbow"]
    avatar = replace(
        MANNEQUIN,
        meshes=tuple(replace(mesh, bones=np.where(mesh.bones == elbow, 54, mesh.bones)) for mesh in MANNEQUIN.meshes),
        inverse_binds=MANNEQUIN.inverse_binds[[*range(54), elbow]],
        twist_bones=(TwistBone("l_forearm", elbow, 0.5),),
    )
    pose = replace(WAVE, face=np.linspace(0, 0.3, len(FACE), dtype=np.float32))
    world = p3d.NodePath("game")
    figure = Figure(avatar, world)
    figure.root.set_mat(p3d.Mat4.convert_mat(p3d.CS_yup_right, p3d.CS_default))
    figure.pose(pose)
    expected = avatar.skeleton.pose(pose.rotations, pose.root)[1][:, [0, 2, 1]] * [1, -1, 1]
    np.testing.assert_allclose([tuple(figure.joints[name].get_pos(world)) for name in JOINTS], expected, atol=1e-4)
    for mesh, surface in zip(avatar.meshes, figure.surfaces, strict=True):
        stored = surface.node.get_geom(0).get_vertex_data().get_array(0).get_handle().get_data()
        points = np.frombuffer(stored, np.float32).reshape(-1, 6)[:, :3]
        np.testing.assert_allclose(points, skinned(avatar, mesh, pose), atol=1e-4)


def test_an_unknown_renderer_names_the_nearest(monkeypatch):
    monkeypatch.setenv(SETTING, "tinydisplay")
    with pytest.raises(OutputError, match=f'{SETTING}: .*did you mean "p3tinydisplay"'):
        ecakit_translator().factory(Stage(()), Output())


def python(code, **settings):
    environment = {name: value for name, value in os.environ.items() if name not in (SETTING, "DISPLAY")}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment | settings, capture_output=True, text=True, timeout=120
    )
    return done.returncode, done.stdout, done.stderr


def test_listing_the_plugin_imports_no_engine():
    code = (
        "import sys, ecakit_panda3d; ecakit_panda3d.ecakit_translator(); print({'panda3d', 'numpy'} & {*sys.modules})"
    )
    assert python(code) == (0, "set()\n", "")


ONE_AFTER_ANOTHER = """
from ecakit_core.plugin import Output
from ecakit_core.stage import SceneObject, Stage
from ecakit_panda3d import ecakit_translator

for turn in range(3):
    stage = Stage((), (SceneObject("box", (0, 1.25, 0), size=(0.5, 0.5, 0.5), color=(1, 0, 0)),))
    engine = ecakit_translator().factory(stage, Output(size=(64, 48)))
    assert engine.picture()[24, 32, 1] < 80
    if turn < 2:
        engine.close()
"""


@pytest.mark.parametrize("settings", [{}, {"__EGL_VENDOR_LIBRARY_FILENAMES": os.devnull}], ids=["default", "no EGL"])
def test_engines_come_and_go_in_silence_and_the_last_need_not_be_closed(settings):
    assert python(ONE_AFTER_ANOTHER, **settings) == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_a_window_without_a_display_says_what_to_do():
    status, _, errors = python(ONE_AFTER_ANOTHER.replace("size=(64, 48)", "window=True"))
    assert status == 1 and errors.startswith("Traceback")
    assert "OutputError: cannot open a window" in errors and "out.mp4" in errors
