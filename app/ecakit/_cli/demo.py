"""`ecakit demo`."""

from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings

_SHOWCASE = Path(__file__).parent.parent / "showcase"
_VIDEO = Path("ecakit-demo.mp4")


def demo(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="Write this file instead of opening a window.")
    ] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="With -o: also write the timing as JSON.")] = None,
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
    """The showcase: a window, or a video where there is no display."""
    from ecakit._cli.terminal import Terminal
    from ecakit._play import NoWindowError, play
    from ecakit._render import render_to

    if output is None and (plan or at is not None):
        raise typer.BadParameter("--plan and --at need a file to write, such as: -o demo.png", param_hint="'-o'")
    scripts, scene = [_SHOWCASE / "showcase.bml"], scene or _SHOWCASE / "showcase.toml"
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
    with Terminal((output or _VIDEO).name) as terminal:
        if output is None:
            try:
                return play(scripts, settings, presentation, terminal, strict=strict)
            except NoWindowError:
                terminal.notice(f"no window can be opened here, so the demo goes to {_VIDEO}")
        render_to(scripts, output or _VIDEO, settings, presentation, terminal, plan=plan, strict=strict)
    print(f"wrote {output or _VIDEO}")
    return None
