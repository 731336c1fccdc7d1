"""`ecakit play`."""

from ecakit._cli import options
from ecakit._settings import Presentation, Settings


def play(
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
    orbit: options.Orbit = 0.0,
    size: options.Size = None,
    fps: options.Fps = None,
    translator: options.Translator = None,
    strict: options.Strict = False,
) -> None:
    """Perform scripts, or a COL recording, in a window with sound.

    Several files play one after another. The FILE - is standard input.
    """
    from ecakit import _play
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
    presentation = Presentation(translator=translator, fps=fps, size=options.parse_size(size), orbit=orbit)
    _play.play(options.sources(files), settings, presentation, Terminal(), strict=strict)
