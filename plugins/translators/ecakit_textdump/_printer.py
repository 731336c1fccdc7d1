"""Printing what changes from frame to frame."""

import json
import sys
from collections.abc import Iterator, Sequence

import numpy as np

from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import Floats
from ecakit_core.stage import Stage
from ecakit_textdump._reader import read_dump

_COLUMN = max(map(len, JOINTS + FACE))
_LEGEND = """\
# Each frame lists what has changed. Meters; +Y is up, +Z forward and +X the character's left.
# A joint's x y z is its axis of rotation times the angle in degrees, from the T pose and relative to its parent.
"""


def _rotation_vectors(turns: Floats) -> Floats:
    """Axis times degrees (n, 3). Unlike Euler angles, a hinge reads as one number however far it bends."""
    turns = np.where(turns[:, 3:] < 0, -turns, turns).astype(float)
    sine = np.linalg.norm(turns[:, :3], axis=1, keepdims=True)
    vectors: Floats = turns[:, :3] / np.maximum(sine, 1e-12) * np.degrees(2 * np.arctan2(sine, turns[:, 3:]))
    return vectors


def _numbers(values: Sequence[float]) -> str:
    return " ".join(f"{value:z.3f}" for value in values)


def _state(pose: ObjectPose) -> str:
    turn = _rotation_vectors(np.array([pose.rotation]))[0].round(1)
    turned = " turned x {:z.1f} y {:z.1f} z {:z.1f}".format(*turn) if turn.any() else ""
    return turned + (f" held by {pose.holder}" if pose.holder else "") + ("" if pose.visible else " hidden")


class Printer:
    def __init__(self, stage: Stage, output: Output) -> None:
        self._stage, self._path = stage, output.path
        self._to_file = output.path is not None
        self._stream = output.path.open("w", encoding="utf-8") if output.path else sys.stdout
        self._joints: dict[str, Floats] = {character.id: np.zeros((len(JOINTS), 3)) for character in stage.characters}
        self._faces = {character.id: np.zeros(len(FACE)) for character in stage.characters}
        self._roots: dict[str, str] = {}
        self._stream.write(_LEGEND)

    def apply(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            lines = [f"{frame.time:.3f} s  {frame.character}", *self._happenings(frame), *self._changes(frame)]
            self._stream.write("\n  ".join(lines) + "\n")
        if not self._to_file:
            self._stream.flush()

    def read_back(self) -> ReadBack:
        if self._path is None:
            raise OutputError("what went to standard output cannot be read back; give the translator a path")
        if not self._stream.closed:
            self._stream.flush()
        return read_dump(self._path.read_text(encoding="utf-8"), self._stage)

    def close(self) -> None:
        if self._to_file:
            self._stream.close()

    def _happenings(self, frame: Frame) -> Iterator[str]:
        for cue in frame.audio:
            length = f" of {cue.sound.duration:.3f} s" if cue.sound else ""
            yield f"audio  {cue.name} " + ("stops" if cue.stop else f"plays from {cue.offset:.3f} s{length}")
        for pose in frame.objects:
            if looks := pose.looks:
                drawn = f"{looks.shape} of size {_numbers(looks.size)} and color {_numbers(looks.color)}"
                yield f"prop   {pose.id} is a {drawn}"
            yield f"object {pose.id} at {_numbers(pose.position)}{_state(pose)}"
        for event in frame.events:
            yield f"event  {event.name} {json.dumps(event.data, ensure_ascii=False)}"

    def _changes(self, frame: Frame) -> Iterator[str]:
        name = frame.character
        root = _numbers(frame.root.tolist())
        joints, face = _rotation_vectors(frame.rotations).round(1), frame.face.astype(float).round(2)
        if root != self._roots.get(name):
            yield f"root   {root}"
        for joint in np.flatnonzero((joints != self._joints[name]).any(1)).tolist():
            x, y, z = joints[joint].tolist()
            yield f"joint  {JOINTS[joint]:{_COLUMN}} x {x:z6.1f}  y {y:z6.1f}  z {z:z6.1f}"
        for weight in np.flatnonzero(face != self._faces[name]).tolist():
            yield f"face   {FACE[weight]:{_COLUMN}} {face[weight]:z.2f}"
        self._roots[name], self._joints[name], self._faces[name] = root, joints, face
