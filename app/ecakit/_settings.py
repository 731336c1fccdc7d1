"""The user's choices, and their limits. The command and the Python interface share both."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Self, cast

from ecakit_core.errors import InputError, unknown
from ecakit_core.limits import Limit
from ecakit_core.waiting import CHANNELS

_IDLES = ("natural", "none")
CAMERAS = ("auto", "full", "bust", "face")

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None

# Times the usual number of automatic gestures. The arms have no time for more.
_DENSEST = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What decides the frames. `None` leaves a choice to the scene, or to what is installed."""

    tts: str | None = None
    seed: int = 0
    avatar: str | None = None
    scene: str | Path | None = None
    voice: str | None = None
    compiler: str | None = None
    idle: str = "natural"
    interpreter: str | None = None
    camera: str | None = None
    gestures: tuple[Path, ...] = ()
    density: float = 1.0
    mood: str | None = None
    rules: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise InputError(f"the seed must be a whole number from 0 up, not {self.seed!r}")
        idle_levels(self.idle)
        if self.camera is not None and self.camera not in CAMERAS:
            raise InputError(unknown("camera preset", str(self.camera), CAMERAS))
        if not (_finite(self.density) and 0 <= self.density <= _DENSEST):
            raise InputError(f"density must be a number from 0 to {_DENSEST}, not {self.density!r}")
        if not isinstance(self.mood, str | None):
            raise InputError(f'a mood is a name such as "happy", not {self.mood!r}')

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """From the `locals()` of a function whose parameters have the fields' names, and hold what a user gave."""
        given = {name: arguments[name] for name in cls.__slots__ if name in arguments}
        readers: dict[str, Callable[[Any], Any]] = {
            "avatar": _name_or_path,
            "scene": _path,
            "gestures": paths,
            "rules": paths,
        }
        return cls(**given | {name: read(given[name]) for name, read in readers.items() if name in given})


@dataclass(frozen=True, slots=True, kw_only=True)
class Presentation:
    """What is made of the frames. `None` leaves a choice to the kind of output."""

    translator: str | None = None
    fps: float | None = None
    size: tuple[int, int] | None = None
    at: float | None = None
    orbit: float = 0.0
    background: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        if self.fps is not None and not (_finite(self.fps) and 1 <= self.fps <= Limit.FPS):
            raise InputError(f"fps must be from 1 to {Limit.FPS}, not {self.fps!r}")
        if self.size is not None and not _fits(self.size):
            sides = f"from {Limit.SMALLEST_SIDE} to {Limit.LARGEST_SIDE}"
            raise InputError(f"size must be a width and a height {sides}, not {self.size!r}")
        if self.at is not None and not (_finite(self.at) and 0 <= self.at <= Limit.DURATION):
            raise InputError(f"at must be a time in seconds from 0 up to {Limit.DURATION}, not {self.at!r}")
        if not _finite(self.orbit):
            raise InputError(f"orbit must be a number of degrees, not {self.orbit!r}")
        if not isinstance(self.background, str | os.PathLike | None):
            raise InputError(f'background must be a color, an image file or "transparent", not {self.background!r}')


def idle_levels(idle: str) -> dict[str, float]:
    """The channels that `idle` sets: it is a style, levels such as `sway=0.5`, or both, with commas between."""
    if not isinstance(idle, str):
        raise InputError(f'idle must be text such as "natural", "none" or "blink=1,sway=0.5", not {idle!r}')
    levels: dict[str, float] = {}
    for item in re.split(r"\s*,\s*|\s+", re.sub(r"\s*=\s*", "=", idle.strip().strip(",").lower())):
        name, equals, level = item.partition("=")
        if name in CHANNELS:
            if not re.fullmatch(r"0+\.?\d*|\.\d+|1\.?0*", level):
                raise InputError(f'{name} needs a level from 0 to 1, as in {name}=0.5; not "{item}"')
            levels[name] = float(level)
        elif equals:
            raise InputError(unknown("idle channel", name, CHANNELS))
        elif name not in _IDLES:
            raise InputError(f"{unknown('idle style', name, _IDLES)} (or give levels, as in blink=1,sway=0.5)")
        elif name == "none":
            levels = dict.fromkeys(CHANNELS, 0.0) | levels
    return levels


def paths(given: Paths) -> tuple[Path, ...]:
    """One path, several or none."""
    several = [given] if isinstance(given, str | os.PathLike) else given or ()
    try:
        return tuple(map(Path, several))
    except TypeError:
        raise InputError(f"expected a path or a list of paths, not {given!r}") from None


def _path(given: str | os.PathLike[str] | None) -> Path | None:
    if not isinstance(given, str | os.PathLike | None):
        raise InputError(f"expected a path, not {given!r}")
    return None if given is None else Path(given)


def _name_or_path(given: str | os.PathLike[str] | None) -> str | None:
    if not isinstance(given, str | os.PathLike | None):
        raise InputError(f"expected a name or a path, not {given!r}")
    return None if given is None else os.fspath(given)


def megabytes_in(variable: str, default: float, zero: str) -> int:
    """The size that an environment variable gives, in bytes. `zero` says what none means."""
    text = os.environ.get(variable, "").strip()
    with suppress(ValueError):
        if _finite(size := float(text or default)) and size >= 0:
            return round(1e6 * size)
    raise InputError(f'{variable} must be a number of megabytes, or {zero}; not "{text}"')


def _finite(value: object) -> bool:
    return isinstance(value, Real) and -Limit.NUMBER < cast(float, value) < Limit.NUMBER


def _fits(size: object) -> bool:
    if not isinstance(size, tuple | list) or len(size) != 2:
        return False
    return all(isinstance(side, Integral) and Limit.SMALLEST_SIDE <= int(side) <= Limit.LARGEST_SIDE for side in size)
