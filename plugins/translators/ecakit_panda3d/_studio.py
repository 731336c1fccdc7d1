"""The scene graph of a stage: its characters and objects, lit, before a backdrop, with a camera."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from panda3d import core as p3d

from ecakit_avatar import Material, avatar_for, object_mesh
from ecakit_core.errors import InputError, unknown
from ecakit_core.frame import Frame
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import Floats, about
from ecakit_core.stage import Camera, Character, SceneObject, Stage
from ecakit_panda3d._backdrop import Shadow, make_wall
from ecakit_panda3d._damage import WHOLE, Area, area_of, boxes_under
from ecakit_panda3d._figure import Figure
from ecakit_panda3d._geometry import attach_mesh
from ecakit_panda3d._shading import shade, shade_without_shaders

# Meters. The software renderer's depth is coarse, so the near plane keeps to a share of the distance to the subject.
_NEAR_SHARE, _MOST_NEAR, _FAR = 0.15, 0.5, 400.0
# Meters. The wall hides whatever is further away.
_WALL_DISTANCE = 200.0
# Shadow sizes as shares of the leg's length, and their darkness from 0 to 1.
_FOOT_WIDTH, _FOOT_LENGTH, _BODY_WIDTH = 0.14, 0.27, 0.75
_FOOT_DARKNESS, _BODY_DARKNESS, _OBJECT_DARKNESS = 0.6, 0.24, 0.6

_Shading = Callable[[p3d.NodePath, Material], None]


class Studio:
    """Everything under `root` is in ecakit's axes; the camera's lens is told so."""

    def __init__(self, stage: Stage, *, shaders: bool) -> None:
        self.root = p3d.NodePath("studio")
        shading = shade if shaders else shade_without_shaders
        self.actors = {character.id: _Actor(character, self.root, shading) for character in stage.characters}
        self.props = {obj.id: _Prop(obj, self.root, shading) for obj in stage.objects}
        self._lens = p3d.PerspectiveLens()
        self._lens.set_coordinate_system(p3d.CS_yup_right)
        self.camera = self.root.attach_new_node(p3d.Camera("camera", self._lens))
        self._view: tuple[Camera, float] | None = None
        self._aimed_anew = True
        # Each thing that has moved since the last picture, with the boxes that it filled then.
        self._moved: dict[_Actor | _Prop, list[Floats]] = {}

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            if frame.character not in self.actors:
                raise InputError(unknown("character", frame.character, self.actors))
            actor = self.actors[frame.character]
            self._note_move(actor)
            actor.pose(frame.rotations, frame.root, frame.face)
            for pose in frame.objects:
                # A COL stream can move objects that the stage has no shape for.
                if prop := self.props.get(pose.id):
                    self._note_move(prop)
                    prop.place(pose.position, pose.rotation)

    def _note_move(self, thing: "_Actor | _Prop") -> None:
        if thing not in self._moved:
            self._moved[thing] = boxes_under(thing.root)

    def take_damage(self) -> Area | None:
        """The area that may look different since the last call, if any."""
        boxes = [box for thing, before in self._moved.items() for box in (*before, *boxes_under(thing.root))]
        area = WHOLE if self._aimed_anew else area_of(boxes, self.camera)
        self._aimed_anew = False
        self._moved.clear()
        return area

    def aim(self, camera: Camera, aspect: float) -> None:
        """Look through `camera` at a picture `aspect` times as wide as it is high."""
        if self._view == (camera, aspect):
            return
        self._view = (camera, aspect)
        self._aimed_anew = True
        sight = p3d.Vec3(*camera.look_at) - p3d.Vec3(*camera.position)
        turn = p3d.Quat()
        p3d.look_at(turn, sight, p3d.Vec3(0, 1, 0), p3d.CS_yup_right)
        self.camera.set_pos_quat(camera.position, turn)
        half_height = math.tan(math.radians(camera.fov) / 2)
        self._lens.set_film_size(2 * half_height * aspect, 2 * half_height)
        self._lens.set_focal_length(1)
        self._lens.set_near_far(min(_NEAR_SHARE * (sight.length() or 1), _MOST_NEAR), _FAR)
        self.camera.node().remove_all_children()
        up = np.array(turn.conjugate().xform(p3d.Vec3(0, 1, 0)))
        make_wall((half_height * aspect, half_height), up, _WALL_DISTANCE).reparent_to(self.camera)


class _Actor:
    """A figure and its shadows."""

    def __init__(self, character: Character, parent: p3d.NodePath, shading: _Shading) -> None:
        self.root = parent.attach_new_node(character.id)
        self.figure = Figure(avatar_for(character), self.root)
        for surface, mesh in zip(self.figure.surfaces, self.figure.avatar.meshes, strict=True):
            shading(surface, mesh.material)
        rest = character.skeleton.rest_positions()
        self._leg = float(rest[0, 1])
        self._sole = float(rest[JOINTS.index("l_midtarsal"), 1])
        self._body_shadow = Shadow(self.root, _BODY_DARKNESS)
        self._foot_shadows = {side: Shadow(self.root, _FOOT_DARKNESS) for side in "lr"}
        rotations = np.tile([0.0, 0.0, 0.0, 1.0], (len(JOINTS), 1))
        rotations[0] = about([0, 1, 0], math.radians(character.facing))
        self.pose(rotations, rest[0] + character.position, np.zeros(len(FACE)))

    def pose(self, rotations: Floats, root: Floats, face: Floats) -> None:
        self.figure.pose(rotations, root, face)
        joints, world, leg = self.figure.joints, self.figure.root, self._leg
        x, _, z = root.tolist()
        self._body_shadow.place(p3d.Point3(x, 0, z), p3d.Vec3(0, 0, 1), _BODY_WIDTH * leg, _BODY_WIDTH * leg)
        for side, shadow in self._foot_shadows.items():
            ankle, ball = (joints[f"{side}_{name}"].get_pos(world) for name in ("ankle", "midtarsal"))
            middle = p3d.Point3((ankle.x + ball.x) / 2, ball.y - self._sole, (ankle.z + ball.z) / 2)
            shadow.place(middle, ball - ankle, _FOOT_WIDTH * leg, _FOOT_LENGTH * leg)


class _Prop:
    """A scene object and its shadow."""

    def __init__(self, obj: SceneObject, parent: p3d.NodePath, shading: _Shading) -> None:
        mesh = object_mesh(obj)
        self.root = parent.attach_new_node(obj.id)
        self.path, _ = attach_mesh(mesh, self.root)
        shading(self.path, mesh.material)
        self._size = obj.size
        self._shadow = Shadow(self.root, _OBJECT_DARKNESS)
        self.place(obj.position, (0, 0, 0, 1))

    def place(self, position: Sequence[float], rotation: Sequence[float]) -> None:
        x, y, z, w = rotation
        turn = p3d.Quat(w, x, y, z)
        self.path.set_pos_quat(p3d.Point3(*position), turn)
        width, height, length = self._size
        underside = p3d.Point3(*position) - p3d.Vec3(0, height / 2, 0)
        self._shadow.place(underside, turn.xform(p3d.Vec3(0, 0, 1)), 1.2 * width, 1.2 * length)
