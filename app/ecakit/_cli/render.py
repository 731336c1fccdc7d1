"""`ecakit render`."""

from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings

_OUTPUT = "The file to write: .mp4, .png (a contact sheet), .wav, .vtt, .srt, .col, .colb or .txt; - prints it."


def render(
    files: options.Files,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT", help=_OUTPUT)] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the timing as JSON.")] = None,
    captions: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write .vtt or .srt captions.")] = None,
    at: options.At = None,
    scene: options.Scene = None,
    gestures: options.Gestures = None,
    avatar: options.Avatar = None,
    voice: options.Voice = None,
    tts: options.Tts = None,
    interpreter: options.Interpreter = None,
    compiler: options.Compiler = None,
    seed: options.Seed = 0,
    idle: options.Idle = "natural",
    camera: options.Camera = None,
    orbit: options.Orbit = 0.0,
    size: options.Size = None,
    fps: options.Fps = None,
    translator: options.Translator = None,
    strict: options.Strict = False,
) -> None:
    """Perform scripts, sound files or a COL recording into a file.

    Several files play one after another. The FILE - is standard input.
    """
    from ecakit._cli.terminal import Terminal
    from ecakit._render import render_to

    if output is None and translator is None:
        raise typer.BadParameter("say which file to write, such as: -o out.mp4", param_hint="'-o'")
    if str(output) == "-":
        output, translator = None, translator or "text"
    settings = Settings(
        tts=tts,
        seed=seed,
        avatar=avatar,
        scene=scene,
        voice=voice,
        compiler=compiler,
        idle=idle,
        interpreter=interpreter,
        camera=camera,
        gestures=tuple(gestures or ()),
    )
    presentation = Presentation(translator=translator, fps=fps, size=options.parse_size(size), at=at, orbit=orbit)
    with Terminal(output.name if output else None) as terminal:
        scripts = options.sources(files)
        render_to(scripts, output, settings, presentation, terminal, plan=plan, captions=captions, strict=strict)
