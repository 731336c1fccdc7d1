"""The errors that users see, and the places in their files that errors point to."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

__all__ = ["NOWHERE", "EcakitError", "InputError", "Location", "OutputError", "PluginError", "SpeechError", "unknown"]

# A longer list of choices is no longer read; the nearest match is what helps.
_MOST_CHOICES = 12


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a user's file. Lines count from 1; 0 means the whole file."""

    file: str = ""
    line: int = 0

    def describe(self, cause: str) -> str:
        """`hello.bml:4: cause`, without the parts that are not known."""
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {cause}" if place else cause


NOWHERE = Location()


class EcakitError(Exception):
    """A failure whose message is written for the user."""


class InputError(EcakitError):
    """A script, scene, stream or argument cannot be used."""

    def __init__(self, cause: str, location: Location = NOWHERE) -> None:
        super().__init__(cause, location)
        self.cause = cause
        self.location = location

    def __str__(self) -> str:
        return self.location.describe(self.cause)


class PluginError(EcakitError):
    """A plugin is missing, broken, ambiguous or lacks its engine."""


class SpeechError(EcakitError):
    """One text could not be spoken. The engine can still be used for the next."""


class OutputError(EcakitError):
    """A file, window or picture could not be made."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """`no gesture "wafe"; did you mean "wave"?`, or the choices when none is near."""
    choices = {choice.lower(): choice for choice in known}
    cause = f'no {kind} "{name}"'
    if near := get_close_matches(name.lower(), choices, n=1):
        return f'{cause}; did you mean "{choices[near[0]]}"?'
    if not choices:
        return cause
    listed = list(choices.values())
    return f"{cause}; there is {', '.join(listed[:_MOST_CHOICES])}{', ...' if len(listed) > _MOST_CHOICES else ''}"
