"""A cast before a backdrop, with shadows and a camera."""

import math
from collections.abc import Sequence

from panda3d import core as p3d

from ecakit_core.frame import Frame
from ecakit_core.stage import Camera
from ecakit_drawing import Shadow, character_shadows, clip_planes, lifted, object_shadow, rugs_among, wall
from ecakit_pandafigure._backdrop import attach_spot, make_wall, place_spot
from ecakit_pandafigure._cast import Cast, from_scene_axes
from ecakit_pandafigure._damage import WHOLE, Area, area_of, around, box_corners, corners_under
from ecakit_pandafigure._screen import Screen

_Thing = tuple[str, str]
"""`character` or `object`, and an id."""

# Decimals of a radian. A smaller tilt changes no color of the wall.
_PITCH_PLACES = 3


class Studio:
    """Aims `rig`, a node of the scene that carries its `camera`. A `bare` studio has no backdrop and no shadows.

    The backdrop is on the `screen` if there is one, and otherwise in the scene.
    """

    def __init__(self, cast: Cast, rig: p3d.NodePath, screen: Screen | None, *, bare: bool) -> None:
        self._screen = screen
        self.camera = rig.find("**/+Camera")
        self._cast = cast
        self._rig = rig
        self._bare = bare
        # The camera's place in ecakit's axes.
        self._eye = cast.world.attach_new_node("eye")
        self._view: tuple[Camera, float] | None = None
        self._wall: tuple[float, float, float] | None = None
        self._spots: dict[_Thing, list[p3d.NodePath]] = {}
        self._rugs = rugs_among(cast.scenery.props.values())
        # The area that each thing filled in the last picture, and the things that have moved since.
        self._areas: dict[_Thing, Area | None] = {}
        self._moved = {("character", name) for name in cast.figures} | {("object", name) for name in cast.props}

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            self._cast.apply([frame])
            self._moved.add(("character", frame.character))
            self._moved.update(("object", pose.id) for pose in frame.objects if pose.id in self._cast.props)

    def prepare(self, camera: Camera, aspect: float) -> Area | None:
        """Get ready for a picture `aspect` times as wide as it is high. Returns the area that may have changed."""
        areas: list[Area | None] = []
        if self._view != (camera, aspect):
            self._view = (camera, aspect)
            self._aim(camera, aspect)
            self._moved.update(self._areas)
            # A camera that only travels or swings round sees the same wall.
            x, y, z = (here - there for here, there in zip(camera.position, camera.look_at, strict=True))
            if self._wall != (seen := (round(math.atan2(y, math.hypot(x, z)), _PITCH_PLACES), camera.fov, aspect)):
                self._wall = seen
                self._paint_wall(camera, aspect)
                areas.append(WHOLE)
        if self._rugs != (rugs := rugs_among(self._cast.scenery.props.values())):
            self._rugs = rugs
            self._moved.update(self._areas)
        for thing in sorted(self._moved):
            areas.append(self._areas.get(thing))
            self._areas[thing] = self._settle(thing)
            areas.append(self._areas[thing])
        self._moved.clear()
        return around(areas)

    def _settle(self, thing: _Thing) -> Area | None:
        """Put a thing's shadows under it. Returns the area that it fills with them."""
        kind, name = thing
        if kind == "character":
            figure = self._cast.figures[name]
            area = area_of(figure.places, figure.root, self.camera)
            shadows = character_shadows(figure.avatar.skeleton, figure.place_of)
        else:
            prop, (pose, looks, _) = self._cast.props[name], self._cast.scenery.props[name]
            for spot in self._spots.get(thing, ()):
                (spot.show if pose.visible else spot.hide)()
            if not pose.visible:
                return None
            area = area_of(box_corners(looks.size), prop, self.camera)
            shadows = [object_shadow(looks.size, pose.position, pose.rotation)]
        if kind == "character" or name not in self._rugs:
            shadows = [lifted(shadow, self._rugs) for shadow in shadows]
        spots = self._shade(thing, shadows)
        return around([area, *(area_of(corners_under(spot), spot, self.camera) for spot in spots)])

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

    def _paint_wall(self, camera: Camera, aspect: float) -> None:
        if self._screen is not None:
            self._screen.show_wall(camera, aspect)
        elif not self._bare:
            self._eye.node().remove_all_children()
            make_wall(*wall(camera, aspect)).reparent_to(self._eye)
