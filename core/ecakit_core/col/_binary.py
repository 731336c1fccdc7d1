"""COL as packed binary: a signature, then records of a kind, a length and a body. See docs/reference/col.md."""

import json
import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ecakit_core.col._attributes import Attributes, exact
from ecakit_core.col._header import Header, header_xml
from ecakit_core.col._objects import Element, ObjectsReader, looks_elements, pose_attributes
from ecakit_core.col._poses import LARGEST_PART, Poses, check_writable
from ecakit_core.col._sounds import Sounds, started
from ecakit_core.col._xml_decoder import XmlDecoder
from ecakit_core.col._xml_frames import read_cue
from ecakit_core.errors import InputError, Location
from ecakit_core.frame import AudioCue, Event, Frame, ObjectPose
from ecakit_core.limits import Limit
from ecakit_core.rig import FACE, JOINTS

# No XML starts with the first byte, and a transfer in text mode would spoil the line ends.
SIGNATURE = b"\x89COL2\r\n\x1a"

_HEADER, _SOUND, _FRAME, _END = b"H", b"S", b"F", b"E"
_RECORD = struct.Struct("<cI")
# The rate, and the length of the name.
_SOUND_START = struct.Struct("<IH")
# The time, the character's place in the header, and one bit for each joint, the root and each face weight.
_FRAME_START = struct.Struct("<dH16s")
_WIDTHS = np.array([4] * len(JOINTS) + [3] + [1] * len(FACE))
_FIRSTS = np.cumsum(_WIDTHS) - _WIDTHS
_ROOT, _WEIGHTS = 4 * len(JOINTS), 4 * len(JOINTS) + 3
# Bytes: room for the largest stage that a header may hold.
_LARGEST_HEADER = 32 << 20
# How far a quaternion's squared length may be from 1.
_LENGTH_TOLERANCE = 0.05


def _record(kind: bytes, body: bytes) -> bytes:
    return _RECORD.pack(kind, len(body)) + body


def _values(
    rotations: NDArray[np.float32], root: NDArray[np.float32], face: NDArray[np.float32]
) -> NDArray[np.float32]:
    return np.concatenate([rotations.ravel(), root, face]).astype("<f4", copy=False)


class BinaryEncoder:
    """Used like `XmlEncoder`. It keeps every float32 exactly, and is far quicker and smaller."""

    def __init__(self, header: Header, *, sounds: bool = False) -> None:
        self._header, self._sounds = header, sounds
        self._index = {character.id: index for index, character in enumerate(header.stage.characters)}
        # NaN differs from everything, so the first frame is whole.
        self._sent = np.full((len(self._index), int(_WIDTHS.sum())), np.nan, np.float32)

    def start(self) -> bytes:
        return SIGNATURE + _record(_HEADER, (header_xml(self._header) + "</col>").encode())

    def encode(self, frames: Sequence[Frame]) -> bytes:
        records = []
        for frame in frames:
            for name, rate, samples in started(frame) if self._sounds else ():
                written = name.encode(errors="replace")
                records.append(_record(_SOUND, _SOUND_START.pack(rate, len(written)) + written + samples))
            records.append(_record(_FRAME, self._body(frame)))
        return b"".join(records)

    def finish(self) -> bytes:
        return _record(_END, b"")

    def _body(self, frame: Frame) -> bytes:
        check_writable(frame, self._index)
        index = self._index[frame.character]
        values = _values(frame.rotations, frame.root, frame.face.clip(0, 1))
        changed = np.logical_or.reduceat(values != self._sent[index], _FIRSTS)
        self._sent[index] = values
        start = _FRAME_START.pack(frame.time, index, np.packbits(changed, bitorder="little").tobytes())
        return start + values[changed.repeat(_WIDTHS)].tobytes() + _write_extras(frame)


def _write_extras(frame: Frame) -> bytes:
    """Cues, objects and events are rare, so they travel as JSON with the attributes that they have in XML."""
    extras = [
        *(("audio", {"name": c.name, "offset": exact(c.offset), "stop": str(c.stop).lower()}) for c in frame.audio),
        *(each for pose in frame.objects for each in _object_elements(pose)),
        *(("event", {"name": event.name, "data": event.data}) for event in frame.events),
    ]
    return json.dumps(extras, separators=(",", ":")).encode() if extras else b""


def _object_elements(pose: ObjectPose) -> list[Element]:
    return [*(looks_elements(pose.looks) if pose.looks else ()), ("object", pose_attributes(pose))]


def _read_extras(data: bytes) -> tuple[list[AudioCue], list[ObjectPose], list[Event]]:
    try:
        extras = [
            (tag, Attributes(tag, {name: str(value) for name, value in given.items()}))
            for tag, given in (json.loads(data) if data else ())
        ]
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError("a frame's cues, objects and events are damaged") from None
    objects = ObjectsReader()
    for tag, attributes in extras:
        if tag in ("prop", "grip", "object"):
            getattr(objects, tag)(attributes)
    return (
        [read_cue(attributes) for tag, attributes in extras if tag == "audio"],
        objects.poses,
        [Event(event.text("name"), event.given.get("data", "")) for tag, event in extras if tag == "event"],
    )


class BinaryDecoder:
    def __init__(self, name: str) -> None:
        self._name = name
        self._buffer = bytearray()
        self._position = 0
        self._poses: Poses | None = None
        self._sounds = Sounds()
        self._ended = False

    def feed(self, data: bytes) -> list[Header | Frame]:
        self._buffer += data
        ready: list[Header | Frame] = []
        try:
            while self._take(ready):
                pass
        except InputError as error:
            raise self._fault(error.cause) from None
        return ready

    def close(self) -> list[Header | Frame]:
        if not self._ended:
            raise self._fault("the stream is cut off before its end")
        return []

    def _fault(self, cause: str) -> InputError:
        return InputError(f"at byte {self._position}: {cause}", Location(self._name))

    def _drop(self, count: int) -> bool:
        del self._buffer[:count]
        self._position += count
        return True

    def _take(self, ready: list[Header | Frame]) -> bool:
        """Use up the signature or one record, if all of it has come."""
        if self._position == 0:
            if not SIGNATURE.startswith(self._buffer[: len(SIGNATURE)]):
                raise InputError("not binary COL of version 2")
            return len(self._buffer) >= len(SIGNATURE) and self._drop(len(SIGNATURE))
        if self._ended and self._buffer:
            raise InputError("there is more after the end")
        if len(self._buffer) < _RECORD.size:
            return False
        kind, length = _RECORD.unpack_from(self._buffer)
        if kind not in ((_SOUND, _FRAME, _END) if self._poses else (_HEADER,)):
            raise InputError(f"expected {'a frame' if self._poses else 'the header'}; the stream is damaged")
        if kind == _SOUND:
            self._sounds.check_room(length)
        elif length > (limit := LARGEST_PART if self._poses else _LARGEST_HEADER):
            raise InputError(f"a record is longer than {limit >> 20} MB")
        end = _RECORD.size + length
        if len(self._buffer) < end:
            return False
        body = bytes(self._buffer[_RECORD.size : end])
        if self._poses is None:
            ready.append(header := self._header(body))
            self._poses = Poses(header.stage)
        elif kind == _FRAME:
            ready.append(self._sounds.given_to(self._frame(body, self._poses)))
        elif kind == _SOUND:
            self._sound(body)
        else:
            self._ended = True
        return self._drop(end)

    def _header(self, body: bytes) -> Header:
        decoder = XmlDecoder(self._name)
        header, *frames = decoder.feed(body) + decoder.close()
        if frames or not isinstance(header, Header):
            raise InputError("the header holds frames")
        return header

    def _sound(self, body: bytes) -> None:
        rate, length = _SOUND_START.unpack_from(body.ljust(_SOUND_START.size))
        if len(body) < (first := _SOUND_START.size + length):
            raise InputError("a sound is too short")
        self._sounds.add(body[_SOUND_START.size : first].decode(errors="replace"), rate, body[first:])

    def _frame(self, body: bytes, poses: Poses) -> Frame:
        if len(body) < _FRAME_START.size:
            raise InputError("a frame is too short")
        time, index, bits = _FRAME_START.unpack_from(body)
        if index >= len(poses.characters):
            raise InputError(f"a frame is for character {index}, and the header has {len(poses.characters)}")
        pose = poses.at(time, poses.characters[index])
        changed = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(_WIDTHS), bitorder="little").repeat(_WIDTHS)
        count = int(np.count_nonzero(changed))
        end = _FRAME_START.size + 4 * count
        if len(body) < end:
            raise InputError("a frame is too short")
        values = _values(pose.rotations, pose.root, pose.face)
        values[changed.view(bool)] = np.frombuffer(body, "<f4", count, _FRAME_START.size)
        pose.rotations, pose.root, pose.face = values[:_ROOT].reshape(-1, 4), values[_ROOT:_WEIGHTS], values[_WEIGHTS:]
        if not (np.abs(values) <= Limit.NUMBER).all():
            raise InputError("a frame holds a number that is not finite")
        if np.abs(np.square(pose.rotations).sum(1) - 1).max() > _LENGTH_TOLERANCE:
            raise InputError("a joint's quaternion is not a rotation")
        if pose.face.min() < 0 or pose.face.max() > 1:
            raise InputError("a face weight is not from 0 to 1")
        return pose.frame(time, *_read_extras(body[end:]))
