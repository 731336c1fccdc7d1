"""PML's times, truths and references."""

from collections.abc import Mapping
from typing import TypeVar

from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit
from ecakit_cues import Arguments

_T = TypeVar("_T")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def seconds(given: Mapping[str, str], name: str, location: Location) -> float:
    """From milliseconds; 0 if there is none."""
    text = given.get(name, "")
    milliseconds = Arguments([(name, text)], location).number(name.lower(), 0, 1000 * Limit.TIME) or 0.0
    if milliseconds < 100 and not milliseconds.is_integer():
        raise InputError(f'{name}="{text}" looks like seconds; PML counts milliseconds', location)
    return milliseconds / 1000


def truth(given: Mapping[str, str], name: str, location: Location, *, default: bool) -> bool:
    if name in given and given[name].lower() not in _TRUTHS:
        raise InputError(f'{name}="{given[name]}" must be true or false', location)
    return _TRUTHS.get(given.get(name, "").lower(), default)


def needed(given: Mapping[str, str], name: str, location: Location) -> str:
    if name not in given:
        raise InputError(f'it needs {name}="..."', location)
    return given[name]


def look_up(name: str, defined: Mapping[str, _T]) -> _T | None:
    """Letter case only matters where it tells two ids apart."""
    if name in defined:
        return defined[name]
    return next((value for each, value in defined.items() if each.lower() == name.lower()), None)
