"""A stage's characters, objects and camera as nodes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import IO, Protocol

import numpy as np
from numpy.typing import NDArray

from ecakit_avatar import Avatar, avatar_for, object_meshes
from ecakit_core.col import starting_pose
from ecakit_core.frame import Event
from ecakit_core.rig import FACE_INDEX
from ecakit_core.rotation import Floats, about, multiply
from ecakit_core.stage import Camera, Character, SceneObject, Stage
from ecakit_glb._animation import Track, add_animation
from ecakit_glb._document import Document, Json
from ecakit_glb._meshes import Meshes

# Meters: nearer than a hand comes to the lens, and beyond any stage.
_NEAR, _FAR = 0.05, 400.0


def stage_glb(stage: Stage, aspect: float | None = None) -> bytes:
    """Everyone in the T pose at their place, with the objects and a camera of that width over height.

    A character is a top node with `extras.character`, over its bones and meshes; an object has `extras.object`,
    over a node with `extras.size` for each of its looks, whose scale is 0 while it is not seen.
    Bones and morph targets have the rig's names. A frame's rotations and root are its bones' own, unchanged.
    """
    return StageModel(stage, aspect).to_bytes()


def object_glb(looks: SceneObject) -> bytes:
    """The object alone, at the origin."""
    document = Document()
    document.add("scenes", {"nodes": [document.add("nodes", _look_node(document, Meshes(document), looks))]})
    return document.to_bytes()


def camera_turn(camera: Camera) -> Floats:
    """The rotation of a camera that at rest looks along -Z."""
    x, y, z = np.subtract(camera.position, camera.look_at).tolist()
    return multiply(about([0, 1, 0], math.atan2(x, z)), about([1, 0, 0], -math.atan2(y, math.hypot(x, z))))


class Motion(Protocol):
    """A character's tracks, each with a row for each time."""

    bones: int

    def root(self) -> Floats: ...

    def rotation(self, bone: int) -> Floats: ...

    def face(self, weights: Sequence[int]) -> Floats: ...


class StageModel:
    """The `_tracks` methods give what `write` takes."""

    def __init__(self, stage: Stage, aspect: float | None = None) -> None:
        self._document = document = Document()
        self._meshes = Meshes(document)
        self._roots: dict[str, int] = {}
        self._faces: dict[str, dict[int, list[int]]] = {}  # For each mesh's node, its morphs' places in a face.
        self._objects: dict[str, int] = {}
        self._looks: dict[str, list[int]] = {}
        top = [self._add_character(character, avatar_for(character)) for character in stage.characters]
        self._scene: Json = {"nodes": top}
        for thing in stage.objects:
            self._add_look(thing, shown=thing.visible)
        top.append(self._add_camera(stage.camera, aspect))
        document.add("scenes", self._scene)

    def add_looks(self, looks: Sequence[SceneObject]) -> None:
        """All that one object has had, from the first on."""
        for each in looks[len(self._looks.get(looks[0].id, ())) :]:
            self._add_look(each, shown=False)

    def character_tracks(self, character: str, motion: Motion) -> Iterator[Track]:
        root = self._roots[character]
        yield Track(root, "translation", motion.root())
        for bone in range(motion.bones):
            yield Track(root + bone, "rotation", motion.rotation(bone))
        for node, weights in self._faces[character].items():
            yield Track(node, "weights", motion.face(weights))

    def object_tracks(
        self, name: str, positions: Floats, rotations: Floats, shown: NDArray[np.bool_]
    ) -> Iterator[Track]:
        """`shown` (times, looks) says when each of its looks is seen."""
        yield Track(self._objects[name], "translation", positions)
        yield Track(self._objects[name], "rotation", rotations)
        for node, seen in zip(self._looks[name], shown.T, strict=True):
            if not seen.all() or "scale" in self._document.lists["nodes"][node]:
                yield Track(node, "scale", np.repeat(seen[:, None], 3, 1).astype(float))

    def set_events(self, events: Sequence[tuple[float, str, Event]]) -> None:
        """Each comes with its time and character, and is kept in the scene's `extras.events`."""
        listed = [{"time": time, "character": who, "name": each.name, "data": each.data} for time, who, each in events]
        self._scene |= {"extras": {"events": listed}} if listed else {}

    def to_bytes(self) -> bytes:
        """At rest."""
        return self._document.to_bytes()

    def write(self, file: IO[bytes], times: Sequence[float], tracks: Iterable[Track]) -> None:
        """With the tracks as one animation. They wait on disk, since the file describes them all before the first."""
        with TemporaryFile() as buffer:
            document = self._document.copy(buffer)
            if times:
                add_animation(document, times, tracks)
            document.write(file)

    def _add_look(self, looks: SceneObject, *, shown: bool) -> None:
        document, name = self._document, looks.id
        if name not in self._objects:
            self._looks[name] = []
            place = {"translation": _numbers(looks.position), "rotation": _numbers(starting_pose(looks).rotation)}
            node = {"name": name, "children": self._looks[name], "extras": {"object": name}}
            self._objects[name] = document.add("nodes", node | place)
            self._scene["nodes"].append(self._objects[name])
        look = _look_node(document, self._meshes, looks) | {"name": f"{name} look {len(self._looks[name]) + 1}"}
        self._looks[name].append(document.add("nodes", look | ({} if shown else {"scale": [0, 0, 0]})))

    def _add_character(self, character: Character, avatar: Avatar) -> int:
        document = self._document
        bones: list[Json] = [
            {"name": name, "translation": _numbers(offset)}
            for name, offset in zip(avatar.bone_names, avatar.bone_offsets, strict=True)
        ]
        bones[0]["translation"] = _numbers(avatar.bone_offsets[0] + character.position)
        bones[0]["rotation"] = _numbers(about([0, 1, 0], math.radians(character.facing)))
        nodes = [document.add("nodes", bone) for bone in bones]
        for node, parent in zip(nodes[1:], avatar.bone_parents[1:], strict=True):
            bones[parent].setdefault("children", []).append(node)
        binds = avatar.inverse_binds.copy()
        binds[:, 3] = 0, 0, 0, 1  # Exactly, whatever an inversion has left there.
        matrices = document.accessor(binds.swapaxes(1, 2))
        skin = document.add("skins", {"joints": nodes, "skeleton": nodes[0], "inverseBindMatrices": matrices})
        self._roots[character.id], self._faces[character.id], children = nodes[0], {}, nodes[:1]
        for mesh in (mesh for mesh in avatar.meshes if len(mesh.triangles)):
            node = document.add("nodes", {"name": mesh.name, "mesh": self._meshes.index_of(mesh), "skin": skin})
            children.append(node)
            if mesh.morphs:
                self._faces[character.id][node] = [FACE_INDEX[morph.name] for morph in mesh.morphs]
        # Some readers drop a skeleton that shares no parent with its meshes.
        return document.add(
            "nodes", {"name": character.id, "children": children, "extras": {"character": character.id}}
        )

    def _add_camera(self, camera: Camera, aspect: float | None) -> int:
        lens = {"yfov": math.radians(camera.fov), "znear": _NEAR, "zfar": _FAR}
        lens |= {"aspectRatio": aspect} if aspect else {}
        index = self._document.add("cameras", {"type": "perspective", "perspective": lens})
        place = {"translation": _numbers(camera.position), "rotation": _numbers(camera_turn(camera))}
        return self._document.add("nodes", {"name": "camera", "camera": index} | place)


def _look_node(document: Document, meshes: Meshes, looks: SceneObject) -> Json:
    parts = [{"name": mesh.name, "mesh": meshes.index_of(mesh)} for mesh in object_meshes(looks)]
    inside = parts[0] if len(parts) == 1 else {"children": [document.add("nodes", part) for part in parts]}
    return {**inside, "extras": {"size": _numbers(looks.size)}}


def _numbers(values: Iterable[float]) -> list[float]:
    return [float(value) for value in values]
