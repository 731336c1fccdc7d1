"""`ecakit render`."""

from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._cli.writing import Captions, FileOptions, Plan
from ecakit._settings import Presentation, Settings

_OUTPUT = (
    "The file to write: .mp4, .webm, .mov, .gif, .png (a contact sheet), .wav, .vtt, .srt, .glb, .x3d, .bvh, .csv, "
    ".col, .colb or .txt; - prints it."
)


@options.grouped
def render(
    files: options.Files,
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
    """Perform scripts, sound files or a COL recording into a file.

    Several files play one after another. The FILE - is standard input.
    """
    if output is None and presentation.translator is None:
        raise typer.BadParameter("say which file to write, such as: -o out.mp4", param_hint="'-o'")
    FileOptions(plan, captions, at, background).write(
        options.sources(files), output, settings, presentation, strict=strict
    )
