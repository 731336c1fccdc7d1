"""The columns of a table that stand for options of `ecakit render`."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecakit._settings import Presentation, Settings
from ecakit_core.errors import InputError

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
# Three digits after the mark may be a thousand, and an exponent has lost digits.
_WHOLE = re.compile(r"\+?(\d{1,30})([.,]0{1,2})?")
_SIZE = re.compile(r"(\d{1,9})\s*[xX×,]\s*(\d{1,9})")
_FILE = re.compile(r".*[/\\].*|.+\.[a-z]\w{1,4}", re.IGNORECASE)


def path_in(folder: Path, written: str) -> Path:
    return folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111 - Path's raises for an unknown user.


def _word(written: str, _: Path) -> str:
    return written.lower()


def _whole(written: str, _: Path) -> int:
    if found := _WHOLE.fullmatch(written):
        return int(found[1])
    raise InputError(f'it must be a whole number from 0 up, in plain digits, not "{written}"')


def _number(written: str, _: Path) -> float:
    if _NUMBER.fullmatch(plain := written.replace("−", "-")):
        return float(plain.replace(",", "."))
    raise InputError(f'it must be a number, not "{written}"')


def _size(written: str, _: Path) -> tuple[int, int]:
    if found := _SIZE.fullmatch(written):
        return int(found[1]), int(found[2])
    raise InputError(f'it must be a width and a height in pixels, such as 1280x720, not "{written}"')


def _name_or_file(written: str, folder: Path) -> str:
    return str(path_in(folder, written)) if _FILE.fullmatch(written) else written.lower()


def _voice(written: str, folder: Path) -> str:
    """Voices' names have slashes and dots too."""
    return str(path) if os.path.isfile(path := path_in(folder, written)) else written  # noqa: PTH113 - Path's raises.


def _paths(written: str, folder: Path) -> tuple[Path, ...]:
    return tuple(path_in(folder, each.strip()) for each in re.split(r"[;\n]", written) if each.strip())


_SETTINGS: dict[str, Callable[[str, Path], Any]] = {
    "voice": _voice,
    "avatar": _name_or_file,
    "scene": lambda written, folder: path_in(folder, written),
    "mood": _word,
    "idle": _word,
    "camera": _word,
    "density": _number,
    "seed": _whole,
    "gestures": _paths,
    "rules": _paths,
    "tts": _word,
    "interpreter": _word,
    "compiler": _word,
}
_PRESENTATION: dict[str, Callable[[str, Path], Any]] = {
    "background": _name_or_file,
    "orbit": _number,
    "size": _size,
    "fps": _number,
    "at": _number,
    "translator": _word,
}
CONDITIONS = (*_SETTINGS, *_PRESENTATION)


def under(
    condition: str, written: str, folder: Path, settings: Settings, presentation: Presentation
) -> tuple[Settings, Presentation]:
    """The choices with one cell over them. Paths start at `folder`. Raises `InputError`."""
    if condition in _SETTINGS:
        return replace(settings, **{condition: _SETTINGS[condition](written, folder)}), presentation
    return settings, replace(presentation, **{condition: _PRESENTATION[condition](written, folder)})


def label(condition: str, written: str) -> str:
    """What a cell adds to a made-up name."""
    if (parse := (_SETTINGS | _PRESENTATION)[condition]) in (_whole, _number):
        with suppress(InputError):  # However a spreadsheet spells the number, the name stays.
            return condition + str(parse(written, Path())).removesuffix(".0").replace("-", "minus")
    return path_in(Path(), written).stem if _FILE.fullmatch(written) else written
