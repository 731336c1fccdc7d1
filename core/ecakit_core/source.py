"""A user's text with the name that messages call it by, decoded from the bytes that people's editors save."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit

if TYPE_CHECKING:
    from ecakit_core.gesticon import Entry

__all__ = ["Context", "Source"]

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DECLARED = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""", re.IGNORECASE)
# Declarations that outlive a change of editor, so that the bytes are better evidence than the label.
_OFTEN_STALE = re.compile(r"utf.*|ucs.*|unicode|(us-)?ascii|iso-?8859-1|latin-?1|(windows-|cp)1252", re.IGNORECASE)
# Text that was copied from a terminal brings its colors along.
_TERMINAL_COLOR = re.compile("\x1b\\[[0-9;]*m")
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1b-\x1f]")
# Share of control characters above which a file is not text. Compressed data has about 0.1, and text nearly none.
_MOST_CONTROL = 0.02
_NOT_TEXT = "this is not a text file; save it as plain text in UTF-8"
_XML_SIGNS = re.compile(r"\A[\s\ufeff]*<[?!/a-z]|<bml\b|<\?xml\b|</[a-z][\w:.-]*>|[\"']\s?/>", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]++:)?([\w.-]++)", re.DOTALL)
_THOUGHTS = re.compile(r"\A[\s\ufeff]*+<(think(?:ing)?)>.*?</\1>", re.DOTALL)
_FENCE = re.compile(r"(?P<fence>`{3,}+|~{3,}+)[ \t]*+[\w+-]*+(?P<content>.*?)(?:(?P=fence)|\Z)", re.DOTALL)


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    """What an interpreter may know of the performance that a script is for. By default it knows nothing.

    `gestures` are those that the compiler has, for a `Gesticon`. `characters` and `objects` are the scene's names;
    `speaker` performs the blocks that name nobody, and is otherwise the first character. `bearings` are
    (character, target, degrees): how far to a character's left each target lies at the start, from -180 to 180.
    A target that is too near to be pointed at has none.
    `density` scales how much behavior an interpreter adds of its own accord: 0 is none, and 1 is usual. `rules` are
    the user's files for that, and `mood` is a name in them. The same `seed` must give the same choices.
    When a text arrives in pieces, `before` holds all its earlier pieces, each as it was read.
    """

    gestures: tuple[Entry, ...] = ()
    characters: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    speaker: str | None = None
    bearings: Sequence[tuple[str, str, float]] = ()
    seed: int = 0
    density: float = 0.0
    mood: str | None = None
    rules: tuple[Source, ...] = ()
    before: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Source:
    """`block_id` is unused so far in this performance; an interpreter gives it to a block that has no id."""

    text: str
    name: str = "<script>"
    block_id: str = "block1"
    context: Context = field(default=Context(), compare=False, repr=False)

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "<script>") -> Self:
        """Decode by a byte order mark, else as UTF-16, a declared encoding, UTF-8 or Windows-1252. Lines end in LF."""
        text = _TERMINAL_COLOR.sub("", _decode(data, name))
        if "\0" in text or len(_CONTROL.findall(text)) > max(1, _MOST_CONTROL * len(text)):
            raise InputError(_NOT_TEXT, Location(name))
        # Files that were joined together have a mark at the start of each part.
        return cls(text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"), name)

    @classmethod
    def from_file(cls, path: str | Path, *, largest: int = Limit.TEXT_FILE) -> Self:
        """It is read no farther than the `largest` number of bytes, since it may be a film, or have no end."""
        name = str(path)
        try:
            if Path(path).is_dir():
                raise InputError("this is a folder; name a file in it", Location(name))
            with Path(path).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                data = file.read(largest + 1) if size <= largest else b""
        except FileNotFoundError as error:
            raise InputError("there is no such file", Location(name)) from error
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise InputError(f"the file cannot be read: {cause}", Location(name)) from error
        if max(size, len(data)) > largest:
            cause = f"the limit is {largest / 2**20:g} MB in a file of this kind, and this has more"
            raise InputError(f"{cause}; check that it is the right file, or divide it", Location(name))
        return cls.from_bytes(data, name)

    def looks_like_xml(self) -> bool:
        """Whether the text was meant as XML, well-formed or not. A stray `<` in a sentence does not count."""
        return _XML_SIGNS.search(self.text) is not None

    def root_name(self) -> str:
        """The first element's name in lower case and without its prefix, for `detect`. Empty if this is not XML."""
        tags = _FIRST_TAG.finditer(self.unfenced("<").text) if self.looks_like_xml() else ()
        return next((tag[1].lower() for tag in tags if tag[1]), "")

    def unfenced(self, opening: str = "") -> Self:
        """What a language model put in those Markdown fences that start with `opening`, each line at its number.

        Its thoughts and its chatter round them go. A text that itself starts with `opening` keeps its fences.
        """
        text = _THOUGHTS.sub(lambda thoughts: "\n" * thoughts[0].count("\n"), self.text)
        if opening and text.lstrip("\ufeff \t\r\n").startswith(opening):
            return replace(self, text=text)
        kept, end = [], 0
        for found in _FENCE.finditer(text):
            if found["content"].lstrip().startswith(opening):
                kept += ["\n" * text.count("\n", end, found.start("content")), found["content"]]
                end = found.end("content")
        return replace(self, text="".join(kept) or text)


def _decode(data: bytes, name: str) -> str:
    encodings = _likely_encodings(data)
    line = 0
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except LookupError as error:
            cause = f'the encoding "{encoding}" is not known; save the file in UTF-8 and declare that'
            raise InputError(cause, Location(name, 1)) from error
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError) and len(encodings) == 1:
                line = data[: error.start].decode(encoding, "replace").count("\n") + 1
    if line:
        raise InputError(f"this line is not valid {encodings[0].upper()}; save the file in UTF-8", Location(name, line))
    raise InputError(_NOT_TEXT, Location(name))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Latin letters in UTF-16 have a zero in every second byte, and only there.
    pairs = len(data) // 2
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > pairs / 2 and min(even, odd) < pairs / 10:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    declared = _DECLARED.match(data)
    if declared and not _OFTEN_STALE.fullmatch(declared[1].decode()):
        return (declared[1].decode(),)
    return ("utf-8", "cp1252")
