"""The elements of COL's XML that follow the header: frames and their sounds."""

from base64 import b64decode

import numpy as np

from ecakit_core.col._attributes import Attributes
from ecakit_core.col._header import joint_index
from ecakit_core.col._objects import ObjectsReader
from ecakit_core.col._poses import Pose
from ecakit_core.col._sounds import Sounds
from ecakit_core.errors import InputError, unknown
from ecakit_core.frame import AudioCue, Event, Frame
from ecakit_core.rig import FACE, FACE_INDEX
from ecakit_core.rotation import from_matrix

_IDENTITY = {f"m{row}{column}": float(row == column) for row in range(3) for column in range(3)}
# How far a matrix may be from a rotation. Entries typed with two decimals pass.
_MATRIX_TOLERANCE = 0.05


def read_cue(attributes: Attributes) -> AudioCue:
    return AudioCue(attributes.text("name"), attributes.number("offset", 0.0), attributes.truth("stop", False))


def read_matrix(attributes: Attributes) -> list[float]:
    given = attributes.given
    try:
        entries = [float(given.get(name, default)) for name, default in _IDENTITY.items()]
    except ValueError:  # The slow way names the entry.
        entries = [attributes.number(name, default) for name, default in _IDENTITY.items()]
    a, b, c, d, e, f, g, h, i = entries
    # Only a rotation has both the determinant 1 and squares that sum to 3.
    determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
    squares = a * a + b * b + c * c + d * d + e * e + f * f + g * g + h * h + i * i
    if not (abs(determinant - 1) < _MATRIX_TOLERANCE and abs(squares - 3) < 2 * _MATRIX_TOLERANCE):
        raise InputError(f'the matrix of "{given.get("name")}" is not a rotation')
    return entries


class FrameReader:
    """Collects one `ecat` element."""

    def __init__(self, time: float, pose: Pose) -> None:
        self._time, self._pose = time, pose
        self._matrices: dict[int, list[float]] = {}
        self._audio: list[AudioCue] = []
        self._objects = ObjectsReader()
        self._events: list[tuple[str, list[str]]] = []

    def joint(self, attributes: Attributes) -> None:
        self._matrices[joint_index(attributes.text("name"))] = read_matrix(attributes)

    def root(self, attributes: Attributes) -> None:
        self._pose.root[:] = attributes.point("position")

    def weight(self, attributes: Attributes) -> None:
        name, value = attributes.text("name"), attributes.number("value")
        if name not in FACE_INDEX:
            raise InputError(unknown("face weight", name, FACE))
        if not 0 <= value <= 1:
            raise InputError(f'the weight "{name}" must be from 0 to 1, not {value:g}')
        self._pose.face[FACE_INDEX[name]] = value

    def audio(self, attributes: Attributes) -> None:
        self._audio.append(read_cue(attributes))

    def prop(self, attributes: Attributes) -> None:
        self._objects.prop(attributes)

    def grip(self, attributes: Attributes) -> None:
        self._objects.grip(attributes)

    def object(self, attributes: Attributes) -> None:
        self._objects.object(attributes)

    def event(self, attributes: Attributes) -> None:
        self._events.append((attributes.text("name"), []))

    def event_text(self, text: str) -> None:
        self._events[-1][1].append(text)

    def finish(self) -> Frame:
        if self._matrices:
            for_row_vectors = np.array(list(self._matrices.values())).reshape(-1, 3, 3)
            self._pose.rotations[list(self._matrices)] = from_matrix(for_row_vectors.swapaxes(1, 2))
        events = [Event(name, "".join(parts)) for name, parts in self._events]
        return self._pose.frame(self._time, self._audio, self._objects.poses, events)


class SoundReader:
    """Collects one `sound` element."""

    def __init__(self, attributes: Attributes, sounds: Sounds) -> None:
        self._name, self._rate, self._sounds = attributes.text("name"), attributes.number("rate"), sounds
        self._letters = bytearray()

    def text(self, text: str) -> None:
        self._letters += b"".join(text.encode().split())
        self._sounds.check_room(len(self._letters) * 3 // 4)

    def finish(self) -> None:
        try:
            samples = b64decode(self._letters, validate=True)
        except ValueError:
            raise InputError("the text of <sound> must be base64") from None
        self._sounds.add(self._name, self._rate, samples)
