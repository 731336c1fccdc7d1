"""The child process's way in."""

import atexit
import os

from ecakit_core.errors import OutputError
from ecakit_core.plugin import Output
from ecakit_core.stage import Stage
from ecakit_drawing.director import Director


def start(stage: Stage, output: Output) -> Director:
    # Ogre crashes if Python frees its objects in the wrong order, and holds nothing that outlives the process.
    atexit.register(os._exit, 0)
    if not output.window:
        # Ogre would go through an X server if it saw one, which may be remote or gone.
        os.environ.pop("DISPLAY", None)
    try:
        from ecakit_ogre._scene import Scene
    except ImportError as error:
        raise OutputError(f"Ogre cannot be loaded ({error}); install the system package of that library") from None
    return Director(Scene, stage, output)
