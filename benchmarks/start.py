"""How long the command takes to start, with warm caches. Exits with 1 if a target is missed.

The speech cache is off, so eSpeak really speaks. A file is timed until the command has ended.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SENTENCE = "Hello, and welcome to the old mill."
SAY = ["say", SENTENCE, "--tts", "espeak"]


class Case(NamedTuple):
    """The clock stops when the output shows `until`, if that is given. `most` is the target in seconds."""

    name: str
    arguments: list[str]
    most: float | None = None
    until: bytes | None = None


CASES = (
    Case("--help", ["--help"], 0.3),
    Case("plugins", ["plugins"], 0.5),
    Case("say, to its first frame", [*SAY, "--translator", "col", "-o", "-"], 1.5, b"</ecat>"),
    Case("say, a whole .col", [*SAY, "-o", "said.col"], 1.5),
    Case("say, a .png of the first frame", [*SAY, "--at", "0", "-o", "said.png"]),
    Case("say, a whole .mp4", [*SAY, "-o", "said.mp4"]),
)


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(case: Case, folder: str) -> tuple[float, float]:
    """Seconds on the clock, and of CPU for the whole command with its child processes."""
    command = [str(Path(sys.executable).with_name("ecakit")), *case.arguments]
    environment = {**os.environ, "ECAKIT_SPEECH_CACHE_MB": "0"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    cpu, began, seen = cpu_of_children(), time.perf_counter(), None
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        for line in process.stdout or ():
            if seen is None and case.until and case.until in line:
                seen = time.perf_counter()
    if process.returncode or (case.until and seen is None):
        sys.exit(f"{case.name} failed")
    return (seen or time.perf_counter()) - began, cpu_of_children() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-pictures", action="store_true", help="leave out what needs an engine")
    options, missed = parser.parse_args(), False
    print(f"{'':32}{'seconds':>8}{'CPU':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for case in (case for case in CASES if case.most or not options.no_pictures):
            runs = [run(case, folder) for _ in range(options.runs + 1)][1:]  # The first warms the caches.
            seconds, cpu = map(statistics.median, zip(*runs, strict=True))
            verdict = f"  at most {case.most}: {'met' if seconds <= case.most else 'MISSED'}" if case.most else ""
            print(f"{case.name:32}{seconds:8.2f}{cpu:8.2f}{verdict}", flush=True)
            missed |= bool(case.most and seconds > case.most)
    sys.exit(missed)


if __name__ == "__main__":
    main()
