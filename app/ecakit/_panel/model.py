"""A panel as the studio gets it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecakit_core.errors import NOWHERE, Location

VERSION = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Button:
    """Exactly one of `text`, `script` and `command` is set. `file` is where the script came from, if not the panel."""

    label: str
    text: str | None = None
    script: str | None = None
    command: str | None = None
    group: str | None = None
    hotkey: str | None = None
    gamepad: int | None = None
    color: str | None = None
    character: str | None = None
    mode: str = "queue"
    file: Path | None = None
    # Where the button starts, and where its text or script does.
    location: Location = field(default=NOWHERE, compare=False)
    origin: Location = field(default=NOWHERE, compare=False)

    def place(self, line: int) -> Location:
        """Where a line of its script is."""
        return Location(self.origin.file, self.origin.line + max(line - 1, 0))

    def to_json(self) -> dict[str, Any]:
        names = ("label", "text", "script", "command", "group", "hotkey", "gamepad", "color", "character", "mode")
        return {name: value for name in names if (value := getattr(self, name)) is not None}


@dataclass(frozen=True, slots=True)
class Panel:
    """`Panel()` is the empty one, for which the studio shows buttons of its own."""

    buttons: tuple[Button, ...] = ()
    title: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, "title": self.title, "buttons": [button.to_json() for button in self.buttons]}
