"""Frames to COL's XML."""

from base64 import b64encode
from collections.abc import Iterator, Sequence

import numpy as np

from ecakit_core.col._attributes import element, escaped, exact
from ecakit_core.col._header import Header, header_xml
from ecakit_core.col._objects import looks_xml, pose_attributes
from ecakit_core.col._poses import check_writable
from ecakit_core.col._sounds import started
from ecakit_core.frame import Frame
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.rotation import to_matrix, unit

# A micron of rounding at the wrist is 0.01 m/s² of false acceleration at 60 fps; fewer places would show as jitter.
_PLACES = 6
# A ten-thousandth of a face shape moves no vertex by a visible amount.
_FACE_PLACES = 4

_ENTRIES = " ".join(f'm{row}{column}="%g"' for row in range(3) for column in range(3))
_JOINT_LINES = [f'      <joint name="{name}" {_ENTRIES}/>' for name in JOINTS]
_WEIGHT_LINES = [f'      <weight name="{name}" value="%g"/>' for name in FACE]


class XmlEncoder:
    """Join what `start`, each `encode` and `finish` return. After a character's first frame, only changes are sent.

    With `sounds`, those that the cues carry go into the stream too.
    """

    def __init__(self, header: Header, *, sounds: bool = False) -> None:
        self._header, self._sounds = header, sounds
        self._index = {character.id: index for index, character in enumerate(header.stage.characters)}
        # NaN differs from everything, so the first frame has every joint and the root.
        self._matrices = np.full((len(self._index), len(JOINTS), 9), np.nan)
        self._roots = np.full((len(self._index), 3), np.nan)
        self._faces = np.zeros((len(self._index), len(FACE)))

    def start(self) -> bytes:
        return ('<?xml version="1.0" encoding="UTF-8"?>\n' + header_xml(self._header)).encode()

    def encode(self, frames: Sequence[Frame]) -> bytes:
        return "".join("\n".join(self._lines(frame)) + "\n" for frame in frames).encode()

    def finish(self) -> bytes:
        return b"</col>\n"

    def _lines(self, frame: Frame) -> list[str]:
        check_writable(frame, self._index)
        lines = [
            f'  <sound name="{escaped(name)}" rate="{rate}">{b64encode(samples).decode()}</sound>'
            for name, rate, samples in (started(frame) if self._sounds else ())
        ]
        lines += [f'  <ecat t="{exact(round(frame.time, 9))}" character="{escaped(frame.character)}">']
        for cue in frame.audio:
            offset = None if cue.stop and not cue.offset else exact(round(cue.offset, 9))
            lines.append("    " + element("audio", name=cue.name, offset=offset, stop="true" if cue.stop else None))
        lines += self._changes(frame)
        for pose in frame.objects:
            lines += [f"    {looks_xml(pose.looks)}"] if pose.looks else []
            lines.append("    " + element("object", **pose_attributes(pose)))
        lines += (f'    <event name="{escaped(event.name)}">{escaped(event.data)}</event>' for event in frame.events)
        lines.append("  </ecat>")
        return lines

    def _changes(self, frame: Frame) -> Iterator[str]:
        index = self._index[frame.character]
        # COL's matrices multiply row vectors, so they are the transpose of ours. Adding 0 turns -0 into 0.
        turns = to_matrix(unit(frame.rotations.astype(float)))
        matrices = turns.swapaxes(1, 2).reshape(-1, 9).round(_PLACES) + 0.0
        joints = np.flatnonzero((matrices != self._matrices[index]).any(1)).tolist()
        if joints:
            template = "\n".join(["    <joints>", *[_JOINT_LINES[joint] for joint in joints], "    </joints>"])
            yield template % tuple(matrices[joints].ravel().tolist())
        root = frame.root.astype(float).round(_PLACES) + 0.0
        if (root != self._roots[index]).any():
            yield f'    <root position="{exact(*root)}"/>'
        face = frame.face.astype(float).clip(0, 1).round(_FACE_PLACES) + 0.0
        weights = np.flatnonzero(face != self._faces[index]).tolist()
        if weights:
            template = "\n".join(["    <face>", *[_WEIGHT_LINES[weight] for weight in weights], "    </face>"])
            yield template % tuple(face[weights].tolist())
        self._matrices[index], self._roots[index], self._faces[index] = matrices, root, face
