"""Makes an `Engine` of an OpenGL scene graph: it follows the frames, moves the shadows and works the camera."""

import math
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import object_meshes
from ecakit_core.errors import InputError, OutputError, unknown
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import about, multiply
from ecakit_core.stage import Camera, Stage
from ecakit_drawing._backdrop import clip_planes
from ecakit_drawing._follow import Follower
from ecakit_drawing._framing import bearing
from ecakit_drawing._orbit import Orbit
from ecakit_drawing._rugs import lifted, rugs_among
from ecakit_drawing._scenery import Prop, Scenery
from ecakit_drawing._shadows import Shadow, character_shadows, object_shadow
from ecakit_drawing._start import starting_frame
from ecakit_drawing.parcels import Input, Surface, Vertices, View
from ecakit_drawing.surfaces import mesh_surfaces, shadow_surface, shadow_vertices, wall_surface, wall_vertices

# Pixels. Not every driver can make a larger texture, so a picture over half this size is not antialiased.
_LARGEST = 8192


class SceneGraph(Protocol):
    """Holds a stage's characters, the objects that it is given, and a window if the output asks for one."""

    def pose(self, frame: Frame) -> None: ...

    def set_prop(self, name: str, surfaces: Sequence[Surface]) -> None:
        """Add an object, or replace the one of that name. It is placed next."""

    def place(self, pose: ObjectPose) -> None:
        """Move an object, and show or hide it."""

    def set_shadows(self, surface: Surface) -> None:
        """Add the shadows, or replace them with another number."""

    def move_shadows(self, vertices: Vertices) -> None: ...

    def aim(self, view: View) -> None: ...

    def picture(self) -> NDArray[np.uint8]: ...

    def show(self) -> None:
        """Draw into the window."""

    def take_input(self) -> Input: ...

    def read_back(self) -> ReadBack: ...

    def close(self) -> None: ...


class Director:
    """An `Engine` that is `Inspectable`. `build` is given the stage, the output and the wall."""

    def __init__(self, build: Callable[[Stage, Output, Surface], SceneGraph], stage: Stage, output: Output) -> None:
        self._graph = build(stage, output, wall_surface(transparent=output.transparent))
        self._output = output
        self._size = output.size
        self._orbit = Orbit(stage.camera)
        self._aimed: tuple[Camera, tuple[int, int]] | None = None
        self._characters = {character.id: character for character in stage.characters}
        self._scenery = Scenery(stage)
        self._follower = Follower(stage, output.size[0] / output.size[1])
        self._frames: dict[str, Frame] = {}
        self._spots = 0
        try:
            self._place(list(self._scenery.props.values()))
            self.apply([starting_frame(character) for character in stage.characters])
        except BaseException:
            self.close()
            raise

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            if frame.character not in self._characters:
                raise InputError(unknown("character", frame.character, self._characters))
            self._frames[frame.character] = frame
            self._graph.pose(frame)
            self._place(self._scenery.change(frame.objects))
        self._follower.apply(frames)

    def picture(self) -> NDArray[np.uint8]:
        self._prepare()
        return self._graph.picture()

    def present(self) -> bool:
        if not self._output.window:
            raise OutputError("there is no window to present; open the translator with Output(window=True)")
        if not self._orbit.closed:
            self._heed(self._graph.take_input())
        if not self._orbit.closed:
            self._prepare()
            self._graph.show()
        return not self._orbit.closed

    def read_back(self) -> ReadBack:
        return self._graph.read_back()

    def close(self) -> None:
        self._graph.close()

    def _place(self, props: Sequence[Prop]) -> None:
        for pose, looks, restyled in props:
            if restyled:
                self._graph.set_prop(pose.id, mesh_surfaces(object_meshes(looks)))
            self._graph.place(pose)

    def _heed(self, given: Input) -> None:
        self._size = given.size
        self._follower.aspect = given.size[0] / given.size[1]
        self._orbit.closed = given.closed
        for event in given.events:
            self._orbit.point(event.pointer, given.size[1])
            if event.button:
                (self._orbit.press if event.down else self._orbit.release)(event.button)

    def _prepare(self) -> None:
        camera = self._follower.moved(self._orbit.camera)
        if self._aimed != (camera, self._size):
            self._graph.aim(_view(camera, self._size))
            self._aimed = (camera, self._size)
        shadows = [] if self._output.transparent else self._shadows()
        if len(shadows) != self._spots:
            self._graph.set_shadows(shadow_surface(shadows))
            self._spots = len(shadows)
        elif shadows:
            self._graph.move_shadows(shadow_vertices(shadows))

    def _shadows(self) -> list[Shadow]:
        """A hidden object's is clear, so that their number seldom changes."""
        shadows, rugs = [], rugs_among(self._scenery.props.values())
        for pose, looks, _ in self._scenery.props.values():
            shadow = object_shadow(looks.size, pose.position, pose.rotation)
            if pose.id not in rugs:
                shadow = lifted(shadow, rugs)
            shadows.append(shadow if pose.visible else shadow._replace(opacity=0.0))
        return shadows + [lifted(shadow, rugs) for frame in self._frames.values() for shadow in self._shadows_of(frame)]

    def _shadows_of(self, frame: Frame) -> list[Shadow]:
        skeleton = self._characters[frame.character].skeleton
        places = skeleton.pose(frame.rotations, frame.root)[1].tolist()
        return character_shadows(skeleton, lambda joint: places[JOINT_INDEX[joint]])


def _view(camera: Camera, size: tuple[int, int]) -> View:
    heading, pitch = bearing(camera)[4:].tolist()
    turn = multiply(about([0, 1, 0], heading), about([1, 0, 0], -pitch))
    width, height = size
    # On a CPU renderer a larger canvas is faster than multisampling, and it also smooths cut-out hair.
    canvas = (2 * width, 2 * height) if 2 * max(size) <= _LARGEST else size
    (right, up, back), (near, far) = map(float, camera.position), clip_planes(camera)
    wall = wall_vertices(camera, width / height)
    return View((right, up, back), tuple(turn.tolist()), math.radians(camera.fov), near, far, canvas, size, wall)
