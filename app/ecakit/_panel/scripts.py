"""The scripts of a panel's buttons, read as the server will read them, for `ecakit check`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ecakit._panel.model import Button
from ecakit._panel.reader import survey_panel
from ecakit._scripts import ScriptReader
from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.source import Source


class PanelScripts:
    """A script in a cell counts its own lines, so it is read under a name of its own, which `placed` undoes."""

    def __init__(self, reader: ScriptReader, text_reader: Callable[[], ScriptReader]) -> None:
        self._reader, self._text_reader = reader, text_reader
        self._inline: dict[str, Button] = {}

    def read(self, path: Path, notify: Callable[[str], None]) -> tuple[list[Script], list[InputError]]:
        panel, faults = survey_panel(path, notify)
        scripts = []
        for button in panel.buttons:
            try:
                _check_character(button, self._reader.context.characters)
                if not button.command:
                    scripts.append(self._script(button))
            except InputError as error:
                faults.append(error)
        return scripts, faults

    def placed(self, location: Location, message: str) -> tuple[Location, str]:
        if (button := self._inline.get(location.file)) is None:
            return location, message
        return button.place(location.line), f'the button "{button.label}": {message}'

    def _script(self, button: Button) -> Script:
        name = button.origin.file
        if button.file is None:
            name += f"#{len(self._inline)}"
            self._inline[name] = button
        reader = self._text_reader() if "<" in (button.text or "") else self._reader
        script = reader.read(Source(button.text or button.script or "", name), speaker=button.character)
        blocks = (replace(block, character=block.character or button.character) for block in script.blocks)
        return replace(script, blocks=tuple(blocks))


def _check_character(button: Button, cast: Sequence[str]) -> None:
    if button.character is not None and button.character not in cast:
        remedy = " (name the study's scene with --scene)" if len(cast) == 1 else ""
        raise InputError(unknown("character", button.character, cast) + remedy, button.location)
