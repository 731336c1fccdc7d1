"""COL's XML to frames.

Expat builds no tree and counts lines without limit, so a stream of any length costs the same memory and its
errors keep their true lines. It has no way to open a file or the network.
"""

from collections.abc import Callable
from xml.parsers import expat

from ecakit_core.col._attributes import Attributes
from ecakit_core.col._header import Header, HeaderReader
from ecakit_core.col._poses import LARGEST_PART, Poses
from ecakit_core.col._sounds import Sounds
from ecakit_core.col._xml_frames import FrameReader, SoundReader
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.frame import Frame

_CHILDREN = {
    "": ("col",),
    "col": ("character", "prop", "camera", "sound", "ecat"),
    "character": ("bone",),
    "ecat": ("audio", "joints", "root", "face", "prop", "object", "event"),
    "prop": ("grip",),
    "joints": ("joint",),
    "face": ("weight",),
}
# Unknown attributes are ignored, but the parser keeps each name that it has seen.
_MOST_NAMES = 1000
# Bytes parsed between checks of the limits.
_BITE = 1 << 16


_IN_HEADER: dict[str, Callable[[HeaderReader, Attributes], None]] = {
    "col": HeaderReader.col,
    "character": HeaderReader.character,
    "bone": HeaderReader.bone,
    "prop": HeaderReader.prop,
    "grip": HeaderReader.grip,
    "camera": HeaderReader.camera,
}
_IN_FRAME: dict[str, Callable[[FrameReader, Attributes], None]] = {
    "joint": FrameReader.joint,
    "root": FrameReader.root,
    "weight": FrameReader.weight,
    "audio": FrameReader.audio,
    "prop": FrameReader.prop,
    "grip": FrameReader.grip,
    "object": FrameReader.object,
    "event": FrameReader.event,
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
        self._frame: FrameReader | None = None
        self._sounds = Sounds()
        self._sound: SoundReader | None = None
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
            self._frame = FrameReader(time, poses.at(time, given.get("character", poses.characters[0])))
        elif tag == "sound":
            self._end_header()
            self._sound = SoundReader(attributes, self._sounds)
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
