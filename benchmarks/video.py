"""How long `ecakit render` takes, as a whole command, for one character who speaks and gestures.

    python benchmarks/video.py [--seconds 60] [OPTION...]   a 720p .mp4, and its CPU time by stage
    python benchmarks/video.py --streaming [.EXT...]        time and memory for a script and one ten times as long

An OPTION goes to `ecakit render`, such as `--camera bust`. The speech is eSpeak's and is not cached. It needs Linux.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from compile_minute import HANDS, SENTENCES

# Seconds from one sentence to the next, which leaves hardly a pause.
PACE = 3.75
KINDS = (".mp4", ".webm", ".gif", ".col", ".bvh", ".csv", ".glb", ".x3d")
# The pictures are small and few and the figure plain, to be quick. Kept, they would still add 50 MB.
SMALL = ("--size", "160x90", "--avatar", "mannequin", "--fps", "3")


class Run(NamedTuple):
    wall: float
    cpu: float
    peak_megabytes: float
    file_megabytes: float


def write_script(folder: Path, seconds: float) -> Path:
    behaviors = [
        f'<speech id="s{n}" start="{n * PACE}"><text>{SENTENCES[n % 4]}</text></speech>'
        f'<{HANDS[n % 4]} id="g{n}" stroke="s{n}:w"/>'
        f'<gaze target="{n % 3 - 1} 1.4 2" start="s{n}:w" end="s{n}:end"/>'
        for n in range(max(round(seconds / PACE), 1))
    ]
    (path := folder / "talk.bml").write_text(f"<bml>{''.join(behaviors)}</bml>")
    return path


def render(script: Path, output: Path, *options: str, program: tuple[str, ...] = ("-m", "ecakit")) -> Run:
    command = [sys.executable, *program, "render", str(script), "-o", str(output), "--tts", "espeak", *options]
    # As a user would run it, with no limit on numpy's threads.
    unlimited = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    start = time.perf_counter()
    with subprocess.Popen(command, env=unlimited | {"ECAKIT_SPEECH_CACHE_MB": "0"}) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    wall = time.perf_counter() - start
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3, output.stat().st_size / 1e6)


def command_with_stages(report: Path) -> None:
    """The command itself, with a clock on each stage. It leaves their CPU seconds in `report`."""
    import runpy

    from ecakit._output.video import VideoWriter
    from ecakit_pandafigure import StudioEngine

    spent: Counter[str] = Counter()

    def clock(owner: type, method: str, stage: str) -> None:
        inner = getattr(owner, method)

        def clocked(*arguments: Any) -> Any:
            start = time.thread_time()
            result = inner(*arguments)
            spent[stage] += time.thread_time() - start
            return result

        setattr(owner, method, clocked)

    def first(*arguments: Any, inner: Any = VideoWriter.__init__, **named: Any) -> None:
        spent["before the first picture: start, speech, compiling, the camera's rehearsal"] = time.thread_time()
        inner(*arguments, **named)

    def last(writer: VideoWriter, inner: Any = VideoWriter._finish) -> None:
        for thread in Path("/proc/self/task").iterdir():
            with suppress(OSError):  # A thread may end meanwhile.
                seconds = int((thread / "schedstat").read_text().split()[0]) / 1e9
                if (thread / "comm").read_text().startswith("llvmpipe"):
                    spent["painting, on llvmpipe's threads"] += seconds
                elif int(thread.name) != os.getpid():
                    spent["color conversion, sound and x264, on their threads"] += seconds
        inner(writer)

    clock(StudioEngine, "apply", "posing: hair, morphs and skinning")
    clock(StudioEngine, "picture", "setting up triangles, and reading back")
    VideoWriter.__init__, VideoWriter._finish = first, last
    try:
        runpy.run_module("ecakit", run_name="__main__")
    finally:
        report.write_text(json.dumps(spent))


def real_time(folder: Path, seconds: float, options: list[str]) -> None:
    import av

    video, report = folder / "talk.mp4", folder / "stages.json"
    # The first run may have to download and build the character, and compile the shaders.
    render(write_script(folder, 1), folder / "first.png", "--at", "0", *options)
    run = render(write_script(folder, seconds), video, *options, program=(__file__, "--stages", str(report)))
    with av.open(str(video)) as file:
        frames, length = file.streams.video[0].frames, file.duration / av.time_base
    print(f"{length:.1f} s of video, {frames} frames, {run.file_megabytes:.1f} MB")
    print(f"{run.wall:6.1f} s of wall time: {length / run.wall:.2f} times as fast as real time")
    print(f"{run.cpu:6.1f} s of CPU: {run.cpu / run.wall:.2f} cores busy, {run.peak_megabytes:.0f} MB at the peak")
    stages = json.loads(report.read_text())
    for stage, cpu in (stages | {"the rest": run.cpu - sum(stages.values()), "in all": run.cpu}).items():
        print(f"{1000 * cpu / frames:6.1f} ms a frame  {stage}")


def streaming(folder: Path, seconds: float, kinds: list[str]) -> None:
    """The `.wav` is the measure: it holds what the compiler and the voice need, with no frame kept."""
    headings = "".join(f"{f'{n * seconds:g} s: CPU s':>16}{'peak MB':>9}" for n in (1, 10))
    print(f"{'':6}{headings}{'file MB':>9}")
    for kind in kinds or (".wav", *KINDS):
        options = SMALL if kind in KINDS[:3] else SMALL[2:4]
        short, long = (render(write_script(folder, n * seconds), folder / f"talk{kind}", *options) for n in (1, 10))
        figures = "".join(f"{run.cpu:16.1f}{run.peak_megabytes:9.0f}" for run in (short, long))
        print(f"{kind:6}{figures}{long.file_megabytes:9.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, help="the script's length: 60, or 30 with --streaming")
    parser.add_argument("--streaming", action="store_true")
    given, rest = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        if given.streaming:
            streaming(Path(folder), given.seconds or 30, rest)
        else:
            real_time(Path(folder), given.seconds or 60, rest)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--stages"]:
        stages_report = Path(sys.argv[2])
        del sys.argv[1:3]
        command_with_stages(stages_report)
    else:
        main()
