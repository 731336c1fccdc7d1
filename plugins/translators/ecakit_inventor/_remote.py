"""Our side of the worker that holds Coin's scene graph.

Coin has neither skins nor morphs, and its Python may lack numpy. So the worker poses the bones and face fields, and the
meshes are deformed here by what it reads from them.
"""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Avatar, Swing, avatar_for
from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.hosting import Host
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.rig import FACE, FACE_INDEX, JOINTS
from ecakit_core.stage import Stage
from ecakit_drawing import WINDOW_TITLE, Complexion, Skin
from ecakit_drawing.parcels import Input, Surface, Vertices, View
from ecakit_drawing.surfaces import floats, mesh_surfaces
from ecakit_inventor._python import INSTALL_HINT, SETTING, find_python

# Seconds for one call. A large first picture on a busy CPU takes several.
_PATIENCE = 60.0


class RemoteScene:
    """A `SceneGraph`. Changes wait, and travel with the next call that needs an answer.

    Only plain Python values may be sent: numpy's scalars would need numpy to be read.
    """

    def __init__(self, stage: Stage, output: Output, wall: Surface) -> None:
        python = find_python()
        if python is None:
            raise OutputError(f"Open Inventor needs pivy; to get it: {INSTALL_HINT}")
        self._bodies = {character.id: _Body(avatar_for(character)) for character in stage.characters}
        self._host = Host(
            "ecakit_inventor._child:start",
            output.size,
            WINDOW_TITLE if output.window else None,
            wall,
            name="Open Inventor" if python == sys.executable else f"Open Inventor in {python} (see {SETTING})",
            error=OutputError,
            python=None if python == sys.executable else python,
            lend=("ecakit_drawing", "ecakit_inventor"),
        )
        self._ended = ""
        self._size = output.size
        self._waiting: dict[tuple[str | int, ...], tuple[object, ...]] = {}
        self._posed: set[str] = set()
        for name, body in self._bodies.items():
            avatar = body.avatar
            # Names must differ and be identifiers, and those from a user's file need not.
            names = [*JOINTS, *(f"bone{index}" for index in range(len(JOINTS), len(avatar.bone_names)))]
            bones = list(zip(names, avatar.bone_parents, avatar.bone_offsets.tolist(), strict=True))
            self._waiting["add_figure", name] = (bones, body.shapes, mesh_surfaces(avatar.meshes))
        # Starts the worker, so that an engine that cannot open fails here.
        self._ask("joints")

    def pose(self, frame: Frame) -> None:
        body = self._bodies[frame.character]
        turns, weights = body.swing.bone_rotations(frame).tolist(), frame.face[body.channels].tolist()
        self._waiting["pose", frame.character] = (frame.root.tolist(), turns, weights)
        for index, colors in body.complexion.changes(frame.face).items():
            self._waiting["recolor", frame.character, index] = (colors.tobytes(),)
        self._posed.add(frame.character)

    def set_prop(self, name: str, surfaces: Sequence[Surface]) -> None:
        self._waiting.pop(("place", name), None)  # Calls keep their first order, and this must come before that.
        self._waiting["set_prop", name] = (list(surfaces),)

    def place(self, pose: ObjectPose) -> None:
        position, turn = list(map(float, pose.position)), list(map(float, pose.rotation))
        self._waiting["place", pose.id] = (position, turn, bool(pose.visible))

    def set_shadows(self, surface: Surface) -> None:
        self._waiting["set_shadows",] = (surface,)

    def move_shadows(self, vertices: Vertices) -> None:
        self._waiting["move_shadows",] = (vertices,)

    def aim(self, view: View) -> None:
        self._size = view.size
        self._waiting["aim",] = (view,)

    def picture(self) -> NDArray[np.uint8]:
        self._deform()
        width, height = self._size
        return np.frombuffer(self._ask("picture"), np.uint8).reshape(height, width, 4)[::-1].copy()

    def show(self) -> None:
        self._deform()
        self._ask("show")

    def take_input(self) -> Input:
        given: Input = self._ask("take_input")
        return given

    def read_back(self) -> ReadBack:
        joints = {name: {joint: bones[joint] for joint in JOINTS} for name, bones in self._ask("joints").items()}
        return ReadBack(joints=joints, face=self._ask("faces"), objects=self._ask("objects"))

    def close(self) -> None:
        self._ended = "Open Inventor has been closed"
        self._host.close()

    def _deform(self) -> None:
        while self._posed:
            name = self._posed.pop()
            self._waiting["reshape", name] = (self._bodies[name].deform(*self._ask("posture", name)),)

    def _ask(self, method: str, *arguments: object) -> Any:
        if self._ended:
            raise OutputError(self._ended)
        calls = [(*key, *values) for key, values in self._waiting.items()]
        self._waiting.clear()
        try:
            return self._host.call("perform", [*calls, (method, *arguments)], timeout=_PATIENCE)
        except OutputError as error:
            # A new worker would have an empty scene.
            self.close()
            self._ended = str(error)
            raise


class _Body:
    """`shapes` are the face weights that the avatar has morphs for, and `channels` their places in a frame."""

    def __init__(self, avatar: Avatar) -> None:
        self.avatar = avatar
        self.shapes = sorted({morph.name for mesh in avatar.meshes for morph in mesh.morphs})
        self.channels = [FACE_INDEX[shape] for shape in self.shapes]
        self.swing, self.complexion = Swing(avatar), Complexion(avatar.meshes)
        self._skin = Skin(avatar.meshes)

    def deform(self, bones: bytes, weights: list[float]) -> list[tuple[bytes, bytes]]:
        """Each mesh's positions and normals, from Coin's matrices, which multiply row vectors."""
        placed = np.frombuffer(bones, np.float32).reshape(-1, 4, 4).transpose(0, 2, 1)
        matrices = (placed @ self.avatar.inverse_binds)[:, :3]
        face = np.zeros(len(FACE), np.float32)
        face[self.channels] = weights
        points = self._skin.deform(matrices, face).T
        return [(floats(points[span, :3]), floats(points[span, 3:])) for span in self._skin.spans]
