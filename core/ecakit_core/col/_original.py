"""COL as the ECAT thesis has it: one `ecat` element for each frame, with no header and no times."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from ecakit_core.col._attributes import Attributes
from ecakit_core.col._xml_frames import read_matrix
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.source import Source

# The thesis prints a ">" between a joint's name and its matrix, and dots for joints left out. So this is not read as
# XML: a tag's attributes are whatever stands between its name and the next tag.
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(/?[A-Za-z][\w.-]*)([^<]*)", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\b(\w{1,40})\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_TAGS = ("ecat", "audio", "joints", "joint")


@dataclass(slots=True)
class OriginalFrame:
    """The sounds that start, and for each joint that turns, its line and nine entries, which multiply row vectors."""

    sounds: list[str] = field(default_factory=list)
    joints: dict[str, tuple[int, list[float]]] = field(default_factory=dict)


def is_original(start: bytes) -> bool:
    """From the first bytes of a file."""
    text = start.replace(b"\0", b"").decode("latin-1")
    return next((tag[1] for tag in _TAG.finditer(text) if tag[1]), "") == "ecat"


def read_original(source: Source) -> Iterator[OriginalFrame]:
    frame: OriginalFrame | None = None
    line, counted = 1, 0
    for tag in _TAG.finditer(source.text):
        line, counted = line + source.text.count("\n", counted, tag.start()), tag.start()
        if not (name := tag[1]):
            continue
        given = Attributes(name, {key: unescape(one or other) for key, one, other in _ATTRIBUTE.findall(tag[2])})
        try:
            if name.lstrip("/") not in _TAGS:
                raise InputError(unknown("element", name.lstrip("/"), _TAGS))
            if (frame is None) != (name == "ecat"):
                raise InputError(f"<{name}> is out of place: each frame runs from <ecat> to </ecat>")
            frame = frame or OriginalFrame()
            if name == "audio":
                frame.sounds.append(given.text("name"))
            elif name == "joint":
                frame.joints[given.text("name")] = line, read_matrix(given)
        except InputError as error:
            raise InputError(error.cause, Location(source.name, line)) from None
        if name == "/ecat" or (name == "ecat" and tag[2].lstrip().startswith("/")):
            yield frame
            frame = None
    if frame:
        raise InputError("the stream is cut off before </ecat>", Location(source.name, line))
