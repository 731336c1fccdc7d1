"""`ecakit demo`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import unknown

_SHOWCASE = Path(__file__).parent.parent / "showcase"
_VIDEO = Path("ecakit-demo.mp4")
_EXAMPLES = ("directions", "blocks", "weather", "conversation")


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
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="With -o: also write the timing as JSON.")] = None,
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
    from ecakit._render import render_to
    from ecakit_avatar import AVATARS
    from ecakit_core.source import Source

    if output is None and (plan or at is not None or background is not None):
        raise typer.BadParameter(
            "--plan, --background and --at need a file to write, such as: -o demo.png", param_hint="'-o'"
        )
    stem = _SHOWCASE / "showcase" if name is None else _folder(name.lower()) / name.lower()
    script = Source.from_file(stem.with_suffix(".bml"))
    if name is None and settings.avatar in AVATARS and settings.avatar != "mannequin":
        script = replace(script, text=script.text.replace("Ada", str(settings.avatar).title()))
    scripts = [script]
    settings = replace(settings, scene=settings.scene or stem.with_suffix(".toml"))
    presentation = replace(presentation, at=at, background=background)
    with Terminal((output or _VIDEO).name) as terminal:
        if output is None:
            try:
                return play(scripts, settings, presentation, terminal, strict=strict)
            except NoWindowError:
                terminal.notice(f"no window can be opened here, so the demo goes to {_VIDEO}")
        render_to(scripts, output or _VIDEO, settings, presentation, terminal, plan=plan, strict=strict)
    print(f"wrote {output or _VIDEO}")
    return None
