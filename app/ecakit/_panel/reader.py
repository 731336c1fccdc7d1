"""From a panel's file to its buttons."""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ecakit._panel.controls import STOP_KEY, parse_gamepad, parse_hotkey
from ecakit._panel.document import document_rows, has_buttons
from ecakit._panel.model import VERSION, Button, Panel
from ecakit._panel.row import ACTIONS, Row
from ecakit._panel.sheet import sheet_rows
from ecakit._spreadsheet import SHEETS, WORKBOOKS, squeezed, straightened
from ecakit_avatar.color import parse_color
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.limits import Limit, check_count
from ecakit_core.source import Source

_T = TypeVar("_T")

_COMMANDS = ("stop", "pause", "resume", "idle", "listening", "thinking", "speaking", "note", "microphone")
_MODES = ("queue", "cut", "merge")
_SYNONYMS = {"interrupt": "stop", "listen": "listening", "think": "thinking", "mic": "microphone"}
_MODE_SYNONYMS = {"cutin": "cut", "interrupt": "cut", "replace": "cut", "append": "queue"}
_BML = re.compile(r"<([\w.-]+:)?bml\b", re.IGNORECASE)
_FILE_NAME = re.compile(r"[^<>\n]+\.(bml|xml|murml|fml|txt)", re.IGNORECASE)
# Characters of a text that stand in for a missing label: about two lines of a button.
_LABEL_LENGTH = 40


def is_panel(path: Path) -> bool:
    """Rather than a script or a scene."""
    suffix = path.suffix.lower()
    return suffix in (*SHEETS, *WORKBOOKS) or (suffix == ".toml" and has_buttons(Source.from_file(path)))


def read_panel(path: str | Path) -> Panel:
    panel, faults = survey_panel(Path(path), lambda _: None)
    if faults:
        more = f" (and {len(faults) - 1} more; see: ecakit check {path})" if len(faults) > 1 else ""
        raise InputError(faults[0].cause + more, faults[0].location)
    return replace(panel, buttons=tuple(_in_bml(button, number) for number, button in enumerate(panel.buttons, 1)))


def survey_panel(path: Path, notify: Callable[[str], None]) -> tuple[Panel, list[InputError]]:
    """The buttons that could be read, and what is wrong with the others. A fault in the whole file is raised."""
    if path.suffix.lower() in WORKBOOKS:
        raise InputError("a panel cannot be a workbook; save the sheet as CSV", Location(str(path)))
    source = Source.from_file(path)
    check_count(len(source.text), Limit.TOML, "characters in a panel", Location(source.name))
    is_toml = path.suffix.lower() == ".toml" or (path.suffix.lower() not in SHEETS and has_buttons(source))
    title, rows = document_rows(source) if is_toml else (None, sheet_rows(source, notify))
    for number, row in enumerate(rows, 1):
        check_count(number, Limit.BUTTONS, "buttons in a panel", row.location)
        if not re.fullmatch(rf"{VERSION}([.,]0+)?", version := row.values.pop("version", str(VERSION))):
            raise row.error(f"this panel is version {version}, and this ecakit reads version {VERSION}")
    buttons: list[Button] = []
    faults = []
    groups: dict[str, str] = {}
    for row in rows:
        if group := " ".join(row.values.get("group", "").split()):  # Its first spelling stands for the others.
            row.values["group"] = groups.setdefault(unicodedata.normalize("NFKC", group).casefold().rstrip(".:"), group)
        try:
            if row.values.keys() - {"group"} or is_toml:
                button = _button(row, path.parent)
                faults += _clashes(button, row, buttons)
                buttons.append(button)
        except InputError as error:
            faults.append(error)
    if not buttons and not faults:
        remedy = "start each with the line [[button]]" if is_toml else "add a row for each, under the header"
        raise InputError(f"this panel has no buttons; {remedy}", Location(source.name))
    return Panel(tuple(buttons), title or path.stem), faults


def _in_bml(button: Button, number: int) -> Button:
    """The page can queue a script, and play it twice, only by editing the tags of BML. So MURML is converted."""
    source = Source(button.script or "", block_id=f"button{number}")
    if not source.looks_like_xml() or _BML.search(source.text):
        return button
    from ecakit_core.bml import write_bml
    from ecakit_registry import Registry

    try:
        script = Registry().interpreter_for(source).factory().interpret(source)
    except InputError as error:
        raise InputError(error.cause, button.place(error.location.line)) from None
    return replace(button, script=write_bml(script.blocks)) if script.blocks else button


def _button(row: Row, folder: Path) -> Button:
    values = row.values
    given = [name for name in ACTIONS if name in values]
    if len(given) != 1:
        name = f'the button "{values["label"]}"' if "label" in values else "this button"
        fault = f"has both {given[0]} and {given[1]}" if given else "does nothing"
        raise row.error(f"{name} {fault}; give it one of: {', '.join(ACTIONS)}")
    (action,) = given
    script, file = values.get("script"), None
    if action == "file" or (script and _FILE_NAME.fullmatch(script)):
        file = folder / values[action].replace("\\", "/")
        script = _script_in(file, row, action)
    elif script:
        script = straightened(script)
    command = _parsed(row, "command", lambda written: _choice("command", written, _COMMANDS, _SYNONYMS))
    hotkey = _parsed(row, "hotkey", parse_hotkey)
    if hotkey == STOP_KEY and command != "stop":
        raise row.error(f"{STOP_KEY} always stops the character; choose another key", "hotkey")
    text = values.get("text")
    label = values.get("label") or (file and file.stem) or (command and command.capitalize()) or _opening(text)
    if not label:
        raise row.error("a button with a script needs a label")
    return Button(
        label=" ".join(label.split()),
        text=text,
        script=script,
        command=command,
        group=values.get("group"),
        hotkey=hotkey,
        gamepad=_parsed(row, "gamepad", parse_gamepad),
        color=_parsed(row, "color", _hex_color),
        character=values.get("character"),
        mode=_parsed(row, "mode", lambda written: _choice("mode", written, _MODES, _MODE_SYNONYMS)) or "queue",
        file=file,
        location=row.location,
        origin=Location(str(file), 1) if file else row.place(action),
    )


def _parsed(row: Row, name: str, parse: Callable[[str], _T]) -> _T | None:
    try:
        return parse(row.values[name]) if name in row.values else None
    except InputError as error:
        raise row.error(error.cause, name) from None


def _choice(kind: str, written: str, choices: tuple[str, ...], synonyms: dict[str, str]) -> str:
    name = squeezed(written).removeprefix("state").lstrip(":=")
    if (choice := synonyms.get(name, name)) not in choices:
        raise InputError(unknown(kind, written, choices))
    return choice


def _hex_color(written: str) -> str:
    color = parse_color(f"#{written}" if re.fullmatch("[0-9a-fA-F]{6}", written) else written)
    return "#" + bytes(round(255 * part) for part in color).hex()


def _opening(text: str | None) -> str | None:
    return text and textwrap.wrap(text, _LABEL_LENGTH, max_lines=1, placeholder="…")[0]


def _script_in(file: Path, row: Row, name: str) -> str:
    try:
        script = Source.from_file(file).text
    except InputError as error:
        raise row.error(f"{file}: {error.cause}", name) from None
    if not script.strip():
        raise row.error(f"{file} is empty", name)
    return script


def _clashes(button: Button, row: Row, earlier: list[Button]) -> list[InputError]:
    faults = []
    for name, kind in (("hotkey", "key"), ("gamepad", "gamepad button")):
        value = getattr(button, name)
        if value is not None and (other := next((each for each in earlier if getattr(each, name) == value), None)):
            owner = f'"{other.label}" on line {other.location.line}'
            cause = f'the {kind} {row.values[name]} is already that of {owner}; give "{button.label}" another'
            faults.append(row.error(cause, name))
    return faults
