"""COL's XML to frames.

Expat builds no tree and counts lines without limit, so a stream of any length costs the same memory and its
errors keep their true lines. It has no way to open a file or the network.
"""

from base64 import b64decode
from collections.abc import Callable
from xml.parsers import expat

import numpy as np

from ecakit_core.col._attributes import Attributes
from ecakit_core.col._header import Header, HeaderReader, joint_index
from ecakit_core.col._objects import ObjectsReader
from ecakit_core.col._poses import LARGEST_PART, Pose, Poses
from ecakit_core.col._sounds import Sounds
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.frame import AudioCue, Event, Frame
from ecakit_core.rig import FACE, FACE_INDEX
from ecakit_core.rotation import from_matrix

_CHILDREN = {
    "": ("col",),
    "col": ("character", "prop", "camera", "sound", "ecat"),
    "character": ("bone",),
    "ecat": ("audio", "joints", "root", "face", "prop", "object", "event"),
    "prop": ("grip",),
    "joints": ("joint",),
    "face": ("weight",),
}
_IDENTITY = {f"m{row}{column}": float(row == column) for row in range(3) for column in range(3)}
# How far a matrix may be from a rotation. Entries typed with two decimals pass.
_MATRIX_TOLERANCE = 0.05
# Unknown attributes are ignored, but the parser keeps each name that it has seen.
_MOST_NAMES = 1000
# Bytes parsed between checks of the limits.
_BITE = 1 << 16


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


class _FrameReader:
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


class _SoundReader:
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


_IN_HEADER: dict[str, Callable[[HeaderReader, Attributes], None]] = {
    "col": HeaderReader.col,
    "character": HeaderReader.character,
    "bone": HeaderReader.bone,
    "prop": HeaderReader.prop,
    "grip": HeaderReader.grip,
    "camera": HeaderReader.camera,
}
_IN_FRAME: dict[str, Callable[[_FrameReader, Attributes], None]] = {
    "joint": _FrameReader.joint,
    "root": _FrameReader.root,
    "weight": _FrameReader.weight,
    "audio": _FrameReader.audio,
    "prop": _FrameReader.prop,
    "grip": _FrameReader.grip,
    "object": _FrameReader.object,
    "event": _FrameReader.event,
}


class XmlDecoder:
    def __init__(self, name: str) -> None:
        self._name = name
        self._names: dict[str, str] = {}
        self._parser = parser = expat.ParserCreate(intern=self._names)
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._doctype
        parser.SkippedEntityHandler = self._entity
        if hasattr(parser, "SetReparseDeferralEnabled"):
            parser.SetReparseDeferralEnabled(False)  # A live frame is due as soon as its last byte has come.
        self._open = [""]
        self._header = HeaderReader()
        self._poses: Poses | None = None
        self._frame: _FrameReader | None = None
        self._sounds = Sounds()
        self._sound: _SoundReader | None = None
        self._ready: list[Header | Frame] = []
        self._fed = self._settled = 0

    def feed(self, data: bytes) -> list[Header | Frame]:
        for start in range(0, len(data), _BITE):
            self._parse(data[start : start + _BITE], final=False)
        ready, self._ready = self._ready, []
        return ready

    def close(self) -> list[Header | Frame]:
        self._parse(b"", final=True)
        return self.feed(b"")

    def _parse(self, data: bytes, *, final: bool) -> None:
        self._fed += len(data)
        try:
            self._parser.Parse(data, final)
            if self._fed - self._settled > LARGEST_PART:
                raise InputError(f"an element is longer than {LARGEST_PART >> 20} MB")
            if len(self._names) > _MOST_NAMES:
                raise InputError(f"there are more than {_MOST_NAMES} different attribute names")
        except expat.ExpatError as error:
            cause = "the stream is cut off before </col>" if final else f"not COL: {expat.ErrorString(error.code)}"
            raise InputError(cause, Location(self._name, error.lineno)) from None
        except InputError as error:
            raise InputError(error.cause, Location(self._name, self._parser.CurrentLineNumber)) from None
        except (ValueError, LookupError) as error:  # Expat's way of refusing an encoding.
            raise InputError(f"{error}; save it as UTF-8", Location(self._name, 1)) from None

    def _doctype(self, _name: str, _system: str | None, _public: str | None, has_declarations: bool) -> None:
        if has_declarations:
            raise InputError("entities and DTDs are never read; remove the DOCTYPE")

    def _entity(self, name: str, _is_parameter: bool) -> None:
        raise InputError(f"the entity &{name}; is not defined, as DTDs are never read")

    def _start(self, tag: str, given: dict[str, str]) -> None:
        parent = self._open[-1]
        if tag not in _CHILDREN.get(parent, ()):
            if not parent:
                raise InputError(f"not COL: it starts with <{tag}>, not <col>")
            raise InputError(f"in <{parent}>: {unknown('element', tag, _CHILDREN.get(parent, ()))}")
        self._open.append(tag)
        attributes = Attributes(tag, given)
        if self._frame:
            if tag in _IN_FRAME:
                _IN_FRAME[tag](self._frame, attributes)
        elif tag == "ecat":
            poses, time = self._end_header(), attributes.number("t")
            self._frame = _FrameReader(time, poses.at(time, given.get("character", poses.characters[0])))
        elif tag == "sound":
            self._end_header()
            self._sound = _SoundReader(attributes, self._sounds)
        elif self._poses:
            raise InputError(f"<{tag}> must come before the first frame")
        else:
            _IN_HEADER[tag](self._header, attributes)

    def _end(self, tag: str) -> None:
        self._open.pop()
        if len(self._open) > 2:
            return
        self._settled = self._parser.CurrentByteIndex
        if self._frame:
            self._ready.append(self._sounds.given_to(self._frame.finish()))
            self._frame = None
        elif self._sound:
            self._sound.finish()
            self._sound = None
        elif tag == "character":
            self._header.end_character()
        elif tag == "col":
            self._end_header()

    def _text(self, text: str) -> None:
        if self._frame and self._open[-1] == "event":
            self._frame.event_text(text)
        elif self._sound:
            self._sound.text(text)
            self._settled = self._parser.CurrentByteIndex  # A sound has a limit of its own.

    def _end_header(self) -> Poses:
        if self._poses is None:
            header = self._header.finish()
            self._ready.append(header)
            self._poses = Poses(header.stage)
        return self._poses
