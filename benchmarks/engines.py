"""Frames a second at 1280x720 for each installed engine, or for those named, drawing the showcase offscreen.

A frame is `apply` and `picture`; the frames are compiled beforehand. Each engine is measured twice: in the showcase's
scene, and with the character alone before the default camera.
"""

import statistics
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import ecakit
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, TranslatorPlugin
from ecakit_core.stage import Stage
from ecakit_registry import Registry

SHOWCASE = Path(str(files("ecakit") / "showcase"))
# Frames a second of the performance. Few, so that a short run samples all of its poses.
SAMPLING = 4
# The first pictures compile shaders and upload textures.
WARM_UP = 3


def showcase() -> tuple[Stage, list[Sequence[Frame]]]:
    with ecakit.Realizer(scene=SHOWCASE / "showcase.toml", tts="espeak") as realizer:
        realizer.submit(SHOWCASE / "showcase.bml")
        moments: list[Sequence[Frame]] = []
        while realizer.busy:
            moments.append(realizer.step(1 / SAMPLING).frames)
        return realizer.stage, moments


def measure(plugin: TranslatorPlugin, stage: Stage, moments: list[Sequence[Frame]]) -> float:
    """The median frame's rate."""
    seconds = []
    with closing(plugin.factory(stage, Output(size=(1280, 720)))) as engine:
        for frames in moments:
            start = time.perf_counter()
            engine.apply(frames)
            engine.picture()
            seconds.append(time.perf_counter() - start)
    return 1 / statistics.median(seconds[WARM_UP:])


def main() -> None:
    registry = Registry()
    installed = [listing.name for listing in registry.listings("translator") if listing.available]
    engines = [name for name in installed if "picture" in registry.translator(name).capabilities]
    stage, moments = showcase()
    print(f"{'engine':12}{'default camera':>16}{'showcase':>10}")
    for name in sys.argv[1:] or engines:
        try:
            alone, staged = (measure(registry.translator(name), s, moments) for s in (Stage(stage.characters), stage))
        except ecakit.EcakitError as error:
            print(f"{name:12}{error}")
        else:
            print(f"{name:12}{alone:16.1f}{staged:10.1f}", flush=True)


if __name__ == "__main__":
    main()
