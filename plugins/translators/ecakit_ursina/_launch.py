"""Prepares the child process for Ursina, which reads its settings as it is imported."""

import sys

from panda3d import core as p3d

from ecakit_core.plugin import Engine, Output
from ecakit_core.stage import Stage
from ecakit_pandafigure import lacks_display, renderers


def launch(stage: Stage, output: Output) -> Engine:
    best, *others = renderers(window=output.window)
    settings = [
        f"load-display {best}",
        *(f"aux-display {other}" for other in others),
        # ecakit plays the sound.
        "audio-library-name null",
        # Some desktops would show a window with alpha as see-through.
        f"alpha-bits {0 if output.window else 8}",
        "depth-bits 0",
    ]
    if lacks_display():
        # Even offscreen, ShowBase tries the pipes that need one. No display has this name.
        settings.append("display-name none")
    p3d.load_prc_file_data("ecakit", "\n".join(settings))
    # Ursina searches the program's folder for assets and runs a settings file from it. That must not be the user's.
    sys.argv[0] = __file__
    from ecakit_ursina._engine import UrsinaEngine

    return UrsinaEngine(stage, output)
