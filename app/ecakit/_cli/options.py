"""The arguments and options that several commands share."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

import typer

from ecakit._settings import CAMERAS, Presentation, Settings
from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit, check_count

if TYPE_CHECKING:
    from ecakit_core.source import Source


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if found := re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", text):
        return int(found[1]), int(found[2])
    raise InputError(f'size must be a width and a height in pixels, such as 1280x720, not "{text}"')


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


def _checked_by(check: Callable[[Any], object]) -> Callable[[Any], Any]:
    """An option's callback that makes a value outside the library's limits a usage error."""

    def callback(value: Any) -> Any:
        with _as_usage_error():
            check(value)
        return value

    return callback


def _option(text: str, metavar: str, check: Callable[[Any], object] | None = None) -> Any:
    return typer.Option(help=text, metavar=metavar, show_default=False, callback=check and _checked_by(check))


def sources(files: Sequence[Path]) -> list[Path | Source]:
    """The files, with standard input in place of `-`."""
    return [standard_input() if str(file) == "-" else file for file in files]


def standard_input() -> Source:
    from ecakit_core.source import Source

    data = sys.stdin.buffer.read(Limit.TEXT_FILE + 1)
    check_count(len(data), Limit.TEXT_FILE, "bytes in a script", Location("<stdin>"))
    return Source.from_bytes(data, "<stdin>")


Files = Annotated[list[Path], typer.Argument(metavar="FILE", hidden=True, readable=False)]
Interpreter = Annotated[str | None, _option("The scripts' language. Default: detected from their content.", "NAME")]
Compiler = Annotated[str | None, _option("The compiler. Default: motor.", "NAME")]
Tts = Annotated[str | None, _option("The speech engine. Default: the most natural one installed.", "NAME")]
Voice = Annotated[str | None, _option('A name from "ecakit voices", or words such as "fr female".', "VOICE")]
Translator = Annotated[str | None, _option("The engine or file writer; see: ecakit plugins.", "NAME")]
Avatar = Annotated[
    str | None, _option("A built-in person, mannequin, or a .glb, .gltf, .vrm, .fbx or .x3d file.", "NAME|FILE")
]
Scene = Annotated[Path | None, _option("A TOML file of characters, objects and the camera.", "FILE")]
Gestures = Annotated[
    list[Path] | None,
    _option("Your own gestures: a gesticon, a motion file (.bvh, .glb), or a folder of them. Repeatable.", "PATH"),
]
Seed = Annotated[int, _option("Varies blinks and gestures, repeatably. Default: 0.", "N", lambda v: Settings(seed=v))]
Idle = Annotated[
    str,
    _option(
        "Automatic movement: natural, none, or levels such as blink=1,sway=0.5. Default: natural.",
        "STYLE",
        lambda v: Settings(idle=v),
    ),
]
Camera = Annotated[
    str | None,
    _option("What the camera frames. Default: the scene's, or auto.", "|".join(CAMERAS), lambda v: Settings(camera=v)),
]
Density = Annotated[
    float,
    _option("How much plain text gestures: 0 is never, 2 is most. Default: 1.", "N", lambda v: Settings(density=v)),
]
Mood = Annotated[str | None, _option("Plain text's mood: happy, excited, calm, serious, sad or angry.", "NAME")]
Rules = Annotated[list[Path] | None, _option("Rules for plain text, or an FML lexicon, in TOML. Repeatable.", "FILE")]
Orbit = Annotated[
    float,
    _option("Turn the picture round the subject; 90 is a side view.", "DEGREES", lambda v: Presentation(orbit=v)),
]
Fps = Annotated[
    float | None, _option("Frames a second. Default: 30, or 60 in a window.", "N", lambda v: Presentation(fps=v))
]
Size = Annotated[
    str | None, _option("The picture in pixels. Default: 1280x720.", "WxH", lambda v: Presentation(size=parse_size(v)))
]
CellOrbit = Annotated[
    float,
    _option("0 is from the front, 90 from the side. Default: 20.", "DEGREES", lambda v: Presentation(orbit=v)),
]
CellSize = Annotated[
    str | None, _option("Each gesture's picture. Default: 300x300.", "WxH", lambda v: Presentation(size=parse_size(v)))
]
At = Annotated[
    float | None, _option("Make one still at this time, as a .png.", "SECONDS", lambda v: Presentation(at=v))
]
Background = Annotated[
    str | None,
    _option("A color, an image file, transparent or studio. Default: studio; transparent for .webm and .mov.", "WHAT"),
]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on any warning.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _settings(
    scene: Scene = None,
    gestures: Gestures = None,
    avatar: Avatar = None,
    voice: Voice = None,
    tts: Tts = None,
    interpreter: Interpreter = None,
    compiler: Compiler = None,
    seed: Seed = 0,
    idle: Idle = "natural",
    camera: Camera = None,
    density: Density = 1.0,
    mood: Mood = None,
    rules: Rules = None,
) -> Settings:
    return Settings.among(locals())


def _presentation(
    orbit: Orbit = 0.0, size: Size = None, fps: Fps = None, translator: Translator = None
) -> Presentation:
    return Presentation(translator=translator, fps=fps, size=parse_size(size), orbit=orbit)


_GROUPS: dict[str, Callable[..., object]] = {"settings": _settings, "presentation": _presentation}


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command all the options that make up its parameters `settings` and `presentation`, in their place."""
    own = _parameters(command)
    groups = {each.name: _parameters(_GROUPS[each.name]) for each in own if each.name in _GROUPS}

    @wraps(command)
    def run(**given: Any) -> None:
        for name, members in groups.items():
            given[name] = _GROUPS[name](**{each.name: given.pop(each.name) for each in members})
        command(**given)

    flat = [member for each in own for member in groups.get(each.name, [each])]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    hints = get_type_hints(function, include_extras=True)
    parameters = inspect.signature(function).parameters.values()
    return [each.replace(kind=each.KEYWORD_ONLY, annotation=hints[each.name]) for each in parameters]
