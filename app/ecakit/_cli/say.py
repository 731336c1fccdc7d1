"""`ecakit say`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._cli.writing import Captions, FileOptions, Plan
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import InputError

_OUTPUT = "Write this file instead of opening a window: any kind that render writes."
_TEXT_FILES = (".txt", ".md", ".json")


@options.grouped
def say(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", hidden=True)],
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT", help=_OUTPUT)] = None,
    plan: Plan = None,
    captions: Captions = None,
    at: options.At = None,
    *,
    settings: Settings,
    presentation: Presentation,
    background: options.Background = None,
    strict: options.Strict = False,
) -> None:
    """Speak a text with gestures, gaze and expressions, in a window or into a file.

    Tags and emoji add your own: ecakit say "[wave] Hello! That is *great* news 🙂"

    The TEXT - is standard input, and the name of a .txt, .md or .json file stands for what is in it.
    """
    from ecakit._cli.terminal import Terminal
    from ecakit._play import play
    from ecakit_core.source import Source

    file_options = FileOptions(plan, captions, at, background)
    if output is None:
        file_options.refuse()
    text = " ".join(words)
    script: Path | Source = Source(text, "<text>")
    if text == "-":
        script = options.standard_input()
    elif os.path.isfile(text) and Path(text).suffix:  # noqa: PTH113 - Path's raises for long text.
        if Path(text).suffix.lower() not in _TEXT_FILES:
            raise InputError(f"say speaks text, and {text} is a file of another kind; use ecakit play or ecakit render")
        script = Path(text)
    settings = replace(settings, interpreter=settings.interpreter or "text")
    if output is None:
        play([script], settings, presentation, Terminal(), strict=strict)
    else:
        file_options.write([script], output, settings, presentation, strict=strict)
