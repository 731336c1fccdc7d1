"""A cast before a backdrop, with shadows and a camera."""

import math
from collections.abc import Sequence

from panda3d import core as p3d

from ecakit_core.frame import Frame
from ecakit_core.rotation import Floats
from ecakit_core.stage import Camera, Stage
from ecakit_drawing import Shadow, character_shadows, clip_planes, object_shadow
from ecakit_pandafigure._backdrop import attach_spot, make_wall, place_spot
from ecakit_pandafigure._cast import Cast, from_scene_axes
from ecakit_pandafigure._damage import WHOLE, Area, area_of, boxes_under

_Thing = tuple[str, str]
"""`character` or `object`, and an id."""


class Studio:
    """Aims `rig`, a node of the scene that carries its `camera`. A `bare` studio has no backdrop and no shadows."""

    def __init__(self, stage: Stage, cast: Cast, rig: p3d.NodePath, *, bare: bool) -> None:
        self.camera = rig.find("**/+Camera")
        self._cast = cast
        self._rig = rig
        self._bare = bare
        self._sizes = {obj.id: obj.size for obj in stage.objects}
        # The camera's place in ecakit's axes.
        self._eye = cast.world.attach_new_node("eye")
        self._view: tuple[Camera, float] | None = None
        self._spots: dict[_Thing, list[p3d.NodePath]] = {}
        # The boxes that each thing filled in the last picture, and the things that have moved since.
        self._boxes: dict[_Thing, list[Floats]] = {}
        self._moved = {("character", name) for name in cast.figures} | {("object", name) for name in cast.props}

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            self._cast.apply([frame])
            self._moved.add(("character", frame.character))
            self._moved.update(("object", pose.id) for pose in frame.objects if pose.id in self._sizes)

    def prepare(self, camera: Camera, aspect: float) -> Area | None:
        """Get ready for a picture `aspect` times as wide as it is high. Returns the area that may have changed."""
        boxes = []
        for thing in sorted(self._moved):
            boxes += self._boxes.get(thing, [])
            self._boxes[thing] = [box for path in self._settle(thing) for box in boxes_under(path)]
            boxes += self._boxes[thing]
        self._moved.clear()
        if self._view == (camera, aspect):
            return area_of(boxes, self.camera)
        self._view = (camera, aspect)
        self._aim(camera, aspect)
        return WHOLE

    def _settle(self, thing: _Thing) -> list[p3d.NodePath]:
        """Put a thing's shadows under it. Returns its nodes and theirs."""
        kind, name = thing
        if kind == "character":
            figure = self._cast.figures[name]
            return [*figure.surfaces, *self._shade(thing, character_shadows(figure.avatar.skeleton, figure.place_of))]
        prop = self._cast.props[name]
        w, x, y, z = prop.get_quat()
        return [prop, *self._shade(thing, [object_shadow(self._sizes[name], self._cast.place_of(prop), (x, y, z, w))])]

    def _shade(self, thing: _Thing, shadows: list[Shadow]) -> list[p3d.NodePath]:
        if self._bare:
            return []
        if thing not in self._spots:
            self._spots[thing] = [attach_spot(self._cast.world) for _ in shadows]
        for spot, shadow in zip(self._spots[thing], shadows, strict=True):
            place_spot(spot, shadow)
        return self._spots[thing]

    def _aim(self, camera: Camera, aspect: float) -> None:
        turn = p3d.Quat()
        p3d.look_at(turn, p3d.Vec3(*camera.look_at) - p3d.Vec3(*camera.position), p3d.Vec3(0, 1, 0), p3d.CS_yup_right)
        self._eye.set_pos_quat(camera.position, turn)
        self._rig.set_mat(from_scene_axes() * self._eye.get_mat(self._rig.get_parent()))
        half_height = math.tan(math.radians(camera.fov) / 2)
        lens = p3d.PerspectiveLens()
        lens.set_film_size(2 * half_height * aspect, 2 * half_height)
        lens.set_focal_length(1)
        lens.set_near_far(*clip_planes(camera))
        self.camera.node().set_lens(lens)
        if not self._bare:
            self._eye.node().remove_all_children()
            make_wall(camera, aspect).reparent_to(self._eye)
