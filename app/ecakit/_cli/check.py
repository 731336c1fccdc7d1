"""`ecakit check`."""

import sys

import typer

from ecakit._cli import options
from ecakit._settings import Settings


def check(
    files: options.Files,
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
    strict: options.Strict = False,
) -> None:
    """List the problems in scripts, scenes, gesticons or COL files.

    Each is printed as file:line: message. The exit status is 1 if there are any, with or without --strict.
    """
    from ecakit._check import problems
    from ecakit._cli.terminal import Terminal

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
    found = problems(options.sources(files), settings, Terminal().notice)
    if found:
        print(*found, sep="\n")
        raise typer.Exit(1)
    print("no problems found", file=sys.stderr)
