"""Frame cost and memory after hours of conversation, against those at ten minutes. Exits with 1 past 10% more.

Both windows get the same requests at 60 fps. Before and between them every request is new, and frames are few.
A shared machine changes its pace, so a fixed piece of work is timed all through each window to allow for that.
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

os.environ.update(OPENBLAS_NUM_THREADS="1", ECAKIT_SPEECH_CACHE_MB="0")

import numpy as np
from steadiness_work import SCENE, Conversation

import ecakit

EARLY, WINDOW = 600, 120  # Seconds.
FPS, FPS_BETWEEN = 60, 0.5
YARDSTICK_EVERY = 20  # Frames.
MOST_GROWTH = 1.1


class Window(NamedTuple):
    """`frame` and `yardstick` are CPU microseconds. `objects` counts those that the collector tracks, by type."""

    frame: float
    yardstick: float
    megabytes: float
    objects: Counter[str]


def resident_megabytes() -> float:
    if (status := Path("/proc/self/statm")).exists():
        return int(status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1e3


def yardstick() -> float:
    began = time.process_time()
    for number in range(100):
        np.sin(np.arange(number)).sum()
    return time.process_time() - began


def measure(conversation: Conversation) -> Window:
    began, yardsticks, frames = time.process_time(), [], 0
    for frames, _ in enumerate(conversation.frames(WINDOW, FPS, seed=0), 1):
        if frames % YARDSTICK_EVERY == 0:
            yardsticks.append(yardstick())
    spent, megabytes = time.process_time() - began - sum(yardsticks), resident_megabytes()
    gc.collect()
    objects = Counter(type(each).__qualname__ for each in gc.get_objects())
    window = Window(1e6 * spent / frames, 1e6 * float(np.mean(yardsticks)), megabytes, objects)
    figures = window.frame, window.yardstick, window.megabytes, objects.total()
    print(f"{conversation.realizer.time / 60:14.0f}" + "".join(f"{each:14.0f}" for each in figures), flush=True)
    return window


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--windows", type=int, default=2, help="how many to measure, with the first and the last")
    options = parser.parse_args()
    print("".join(f"{name:>14}" for name in ("minutes", "µs a frame", "µs yardstick", "MB resident", "objects")))
    windows = []
    with tempfile.TemporaryDirectory() as folder:
        (scene := Path(folder, "two.toml")).write_text(SCENE)
        with ecakit.Realizer(tts="espeak", scene=scene, seed=1) as realizer:
            conversation = Conversation(realizer)
            for seed, start in enumerate(np.linspace(EARLY - WINDOW, 3600 * options.hours, options.windows), 1):
                for _ in conversation.frames(start - realizer.time, FPS_BETWEEN, seed):
                    pass
                windows.append(measure(conversation))
    first, last = windows[0], windows[-1]
    print(f"\nTurns: {dict(conversation.turns)}\nWarnings: {dict(conversation.warnings)}")
    print(f"Objects that there are more of: {dict((last.objects - first.objects).most_common(8))}\n")
    cost, memory = last.frame / first.frame * first.yardstick / last.yardstick, last.megabytes / first.megabytes
    for name, growth in (("Frame cost, at the same pace of the machine", cost), ("Memory", memory)):
        print(f"{name}: {growth - 1:+.1%}, {'met' if growth <= MOST_GROWTH else 'MISSED'}")
    sys.exit(max(cost, memory) > MOST_GROWTH)


if __name__ == "__main__":
    main()
