"""`ecakit render`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings

_OUTPUT = (
    "The file to write: .mp4, .webm, .mov, .gif, .png (a contact sheet), .wav, .vtt, .srt, .glb, .x3d, .bvh, .csv, "
    ".col, .colb or .txt; - prints it."
)


@options.grouped
def render(
    files: options.Files,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT", help=_OUTPUT)] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the timing as JSON.")] = None,
    captions: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write .vtt or .srt captions.")] = None,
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
    from ecakit._cli.terminal import Terminal
    from ecakit._render import render_to

    if output is None and presentation.translator is None:
        raise typer.BadParameter("say which file to write, such as: -o out.mp4", param_hint="'-o'")
    if str(output) == "-":
        output, presentation = None, replace(presentation, translator=presentation.translator or "text")
    presentation = replace(presentation, at=at, background=background)
    with Terminal(output.name if output else None) as terminal:
        scripts = options.sources(files)
        render_to(scripts, output, settings, presentation, terminal, plan=plan, captions=captions, strict=strict)
