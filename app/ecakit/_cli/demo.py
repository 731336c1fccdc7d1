"""`ecakit demo`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._cli.writing import Captions, FileOptions, Plan
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import unknown

_SHOWCASE = Path(__file__).parent.parent / "showcase"
_VIDEO = Path("ecakit-demo.mp4")
_EXAMPLES = ("directions", "blocks", "weather", "conversation")
# What is said in place of Ada's name by or to a character that has none, such as the user's own model.
_NAMELESS = {'My <sync id="name"/>name is Ada': 'I am <sync id="name"/>your character', "Hi, Ada": "Hi"}


def _folder(name: str) -> Path:
    """A wheel has the examples inside the showcase's folder, and a checkout has them at its top."""
    if name not in _EXAMPLES:
        raise typer.BadParameter(unknown("example", name, _EXAMPLES), param_hint="'NAME'")
    packed = _SHOWCASE / name
    return packed if packed.is_dir() else _SHOWCASE.parents[2] / "examples" / name


@options.grouped
def demo(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", hidden=True)] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="Write this file instead of opening a window.")
    ] = None,
    plan: Plan = None,
    captions: Captions = None,
    at: options.At = None,
    *,
    settings: Settings,
    presentation: Presentation,
    background: options.Background = None,
    strict: options.Strict = False,
) -> None:
    """The showcase: a window, or a video where there is no display.

    With a NAME, that example instead: directions, blocks, weather or conversation.
    """
    from ecakit._cli.terminal import Terminal
    from ecakit._play import NoWindowError, play
    from ecakit_core.source import Source

    stem = _SHOWCASE / "showcase" if name is None else _folder(name.lower()) / name.lower()
    settings = replace(settings, scene=settings.scene or stem.with_suffix(".toml"))
    script = Source.from_file(stem.with_suffix(".bml"))
    scripts = [replace(script, text=_said_of(_first_person(settings), script.text))]
    file_options = FileOptions(plan, captions, at, background)
    if output is None:
        file_options.refuse()
        try:
            play(scripts, settings, presentation, Terminal(), strict=strict)
            return
        except NoWindowError:
            Terminal().notice(f"no window can be opened here, so the demo goes to {_VIDEO}")
    file_options.write(scripts, output or _VIDEO, settings, presentation, strict=strict)
    if str(output) != "-":
        print(f"wrote {output or _VIDEO}")


def _first_person(settings: Settings) -> str | None:
    """The name of the built-in person who plays the first character, if one does."""
    from ecakit._scene.staging import DEFAULT_AVATAR, scene_of
    from ecakit_avatar import AVATARS

    avatar = settings.avatar or scene_of(settings).roles[0].avatar or DEFAULT_AVATAR
    return avatar.title() if avatar in AVATARS and avatar != "mannequin" else None


def _said_of(person: str | None, script: str) -> str:
    """The scripts were written for Ada."""
    if person:
        return script.replace("Ada", person)
    for named, nameless in _NAMELESS.items():
        script = script.replace(named, nameless)
    return script
