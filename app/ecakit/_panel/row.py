"""One button's settings as they were written, in either kind of file."""

from dataclasses import dataclass, field

from ecakit._spreadsheet import squeezed
from ecakit_core.errors import InputError, Location

FIELDS = ("label", "text", "script", "file", "command", "group", "hotkey", "gamepad", "color", "character", "mode")
ACTIONS = ("text", "script", "file", "command")
# What a user may write for their own eyes.
COMMENT = "comment"

_SYNONYMS = {
    "name": "label",
    "button": "label",
    "say": "text",
    "speech": "text",
    "utterance": "text",
    "bml": "script",
    "scriptfile": "file",
    "category": "group",
    "key": "hotkey",
    "shortcut": "hotkey",
    "gamepadbutton": "gamepad",
    "colour": "color",
    "note": COMMENT,
}


@dataclass(frozen=True, slots=True)
class Row:
    """`values` has no empty text. `lines` says where a value starts, if not on the row's first line."""

    location: Location
    values: dict[str, str]
    lines: dict[str, int] = field(default_factory=dict)

    def place(self, name: str) -> Location:
        return Location(self.location.file, self.lines.get(name, self.location.line))

    def error(self, cause: str, name: str = "") -> InputError:
        return InputError(cause, self.place(name))


def field_named(written: str) -> str | None:
    """One of `FIELDS`, `COMMENT` or "version"."""
    name = squeezed(written).strip(":*'‘’“”\"")
    for each in (name, name.removesuffix("s")):
        if (known := _SYNONYMS.get(each, each)) in (*FIELDS, COMMENT, "version"):
            return known
    return None
