"""`ecakit play`."""

from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings


def play(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", hidden=True, readable=False)] = None,
    microphone: Annotated[bool, typer.Option("--microphone", help="Move the lips to the microphone instead.")] = False,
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
    """Perform scripts, sound files or a COL recording in a window with sound.

    Several files play one after another. The FILE - is standard input.
    """
    from ecakit import _play
    from ecakit._cli.terminal import Terminal

    if bool(files) == microphone:
        raise typer.BadParameter("give either the files to play or --microphone", param_hint="'FILE'")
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
    presentation = Presentation(translator=translator, fps=fps, size=options.parse_size(size), orbit=orbit)
    if files:
        _play.play(options.sources(files), settings, presentation, Terminal(), strict=strict)
    else:
        _play.follow_microphone(settings, presentation, Terminal())
