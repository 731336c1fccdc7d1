"""How long an avatar file takes to load in a new process, the first time and from the cache.

Usage: python benchmarks/avatars.py FILE...
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 3
LOAD = """
import sys, time
start = time.perf_counter(), time.process_time()
from ecakit_avatar import load_avatar
load_avatar(sys.argv[1])
print(time.perf_counter() - start[0], time.process_time() - start[1])
"""


def load(file: str, cache: str) -> tuple[float, float]:
    """Seconds by the clock and of CPU, the imports included."""
    environment = os.environ | {"ECAKIT_CACHE": cache}
    done = subprocess.run([sys.executable, "-c", LOAD, file], env=environment, stdout=subprocess.PIPE, check=True)
    wall, cpu = map(float, done.stdout.split())
    return wall, cpu


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print(f"{'seconds, clock (CPU)':36} {'first':>14} {'cached':>14}")
    for file in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as cache:
            first = load(file, cache)
            cached = [
                statistics.median(column) for column in zip(*(load(file, cache) for _ in range(RUNS)), strict=True)
            ]
        print(f"{Path(file).name:36} {first[0]:7.2f} ({first[1]:.2f}) {cached[0]:7.2f} ({cached[1]:.2f})", flush=True)


if __name__ == "__main__":
    main()
