"""What `ecakit batch` gains from warm workers and from all cores, against one `ecakit render` for each text.

Usage: batch.py [FORMAT [ITEMS]], by default colb and 40. The speech cache is off. Run it on a quiet machine.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Separate renders cost the same each, so a few stand for all.
SEPARATE = 4


def timed(folder: str, *commands: str) -> tuple[float, float]:
    """Wall and CPU seconds."""
    began, before = time.perf_counter(), os.times()
    for command in commands:
        line = [sys.executable, "-m", "ecakit", *command.split(), "--tts", "espeak", "--size", "640x360"]
        if (ended := subprocess.run(line, cwd=folder, capture_output=True, text=True)).returncode:
            sys.exit(ended.stderr)
    return time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])


def main() -> None:
    kind = sys.argv[1] if len(sys.argv) > 1 else "colb"
    count = max(SEPARATE, int(sys.argv[2]) if len(sys.argv) > 2 else 40)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    os.environ["ECAKIT_SPEECH_CACHE_MB"] = "0"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "texts").mkdir()
        for n in range(count):
            Path(folder, "texts", f"{n}.txt").write_text(f"The old mill has stood by the river for {n + 20} years.")
        renders = [f"render texts/{n}.txt -o {n}.{kind}" for n in range(SEPARATE)]
        timed(folder, renders[0])  # It may have to build the avatar.
        wall, cpu = timed(folder, *renders)
        rows = {
            "separate renders": (wall * count / SEPARATE, cpu * count / SEPARATE),
            "batch, 1 worker": timed(folder, f"batch texts -o one -f {kind} -j 1"),
            f"batch, {cores} cores": timed(folder, f"batch texts -o all -f {kind}"),
            "nothing left to do": timed(folder, f"batch texts -o all -f {kind}"),
        }
    print(f"{count} texts to .{kind}")
    for name, (wall, cpu) in rows.items():
        print(f"{name:20} {wall:6.1f} s, {cpu:6.1f} s of CPU")
    separate, one, every, _ = (wall for wall, _ in rows.values())
    print(
        f"{cores} cores are {one / every:.2f} times as fast as one worker, and {separate / every:.1f} times as renders"
    )


if __name__ == "__main__":
    main()
