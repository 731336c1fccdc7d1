"""What a busy character's frame costs in ecakit and in TalkingHead, side by side. docs/performance.md has the method.

Needs Node and `npm install` in this folder, which `make bench` sees to. Exits with 1 if a target is missed.
"""

import argparse
import cProfile
import json
import os
import pstats
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

os.environ.update(OPENBLAS_NUM_THREADS="1", ECAKIT_SPEECH_CACHE_MB="0")

import numpy as np
from speed_work import FPS, PERIOD, PREPARED, WORD_EVERY, WORD_LASTS, Request, requests, timed

import ecakit
from ecakit_core.feedback import WarningFeedback
from ecakit_core.rig import FACE_INDEX, JOINT_INDEX

# By the number of characters, the periods of 4 s that warm up and those that count. Node's compiler needs the first.
PERIODS = {1: (30, 60), 100: (2, 3), 200: (2, 3)}
SPACING, ROW = 2.0, 20  # Meters between characters, and characters side by side.
WATCHED_EVERY = 7  # Frames.
# What every character must at least have done: a range of radians at an elbow and at the head, and of a viseme.
LEAST_MOVEMENT = {"elbow": 0.2, "head": 0.02, "viseme": 0.2}


class Result(NamedTuple):
    """The CPU milliseconds of each frame, with its requests, and how far the stillest character moved."""

    characters: int
    frames: list[float]
    movement: dict[str, float]

    @property
    def each(self) -> float:
        """Microseconds for one character's frame."""
        return 1000 * float(np.mean(self.frames)) / self.characters

    @property
    def p99(self) -> float:
        return float(np.percentile(self.frames, 99))


def place(character: int) -> np.ndarray:
    return SPACING * np.array([character % ROW, 0, -(character // ROW)])


def script(request: Request) -> str:
    words = [f'<sync id="w"/>{word}' if n == request.stressed else word for n, word in enumerate(request.words)]
    mode = ' mode="LEFT_HAND"' if request.left else ""
    target = " ".join(f"{value:.3f}" for value in place(request.character) + request.gaze)
    return (
        f'<bml><speech id="s"><text>{" ".join(words)}</text></speech>'
        f'<gesture id="g" lexeme="{request.gesture}"{mode} stroke="s:w"/>'
        f'<gaze id="z" target="{target}" start="0" end="2"/></bml>'
    )


def run_ecakit(characters: int, folder: Path, idle: str, profile: cProfile.Profile | None) -> Result:
    warm, counted = (PERIOD * periods for periods in PERIODS.get(characters, PERIODS[100]))
    due: dict[int, list[tuple[str, str]]] = {}
    for request in requests(characters, warm + counted):
        due.setdefault(request.frame, []).append((script(request), f"c{request.character}"))
        PREPARED[" ".join(request.words)] = timed(" ".join(request.words))
    scene = folder / "crowd.toml"
    scene.write_text("".join(f"[characters.c{n}]\nposition = {place(n).tolist()}\n" for n in range(characters)))
    joints = [JOINT_INDEX[name] for name in ("l_elbow", "r_elbow", "skullbase")]
    costs, turns, mouths = [], [], []
    with ecakit.Realizer(tts="timed", scene=scene, seed=1, idle=idle) as realizer:
        for frame in range(warm + counted):
            if profile and frame >= warm:
                profile.enable()
            began = time.process_time()
            for text, character in due.get(frame, ()):
                realizer.submit(text, character)
            step = realizer.step(1 / FPS)
            costs.append(1000 * (time.process_time() - began))
            if profile:
                profile.disable()
            if warnings := [each for each in step.feedback if isinstance(each, WarningFeedback)]:
                sys.exit(f"ecakit left some of the work out: {warnings[0].message}")
            if frame >= warm and frame % WATCHED_EVERY == 0:
                turns.append(np.array([each.rotations[joints] for each in step.frames]))
                mouths.append(np.array([each.face[FACE_INDEX["viseme_aa"]] for each in step.frames]))
    angles = 2 * np.arccos(np.minimum(np.abs((np.array(turns) * turns[0]).sum(-1)), 1)).max(0)
    movement = {"elbow": angles[:, :2].max(1).min(), "head": angles[:, 2].min(), "viseme": np.ptp(mouths, axis=0).min()}
    return Result(characters, costs[warm:], movement)


def run_talkinghead(characters: int, folder: Path) -> Result:
    if not (model := folder / "human.glb").exists():
        ecakit.render('<bml><wait duration="0.1"/></bml>', model, tts="timed")
    warm, counted = (PERIOD * periods for periods in PERIODS.get(characters, PERIODS[100]))
    work = {"model": str(model), "characters": characters, "warm": warm, "counted": counted, "fps": FPS}
    work |= {"wordEvery": WORD_EVERY, "wordLasts": WORD_LASTS, "watchedEvery": WATCHED_EVERY}
    work["requests"] = [request._asdict() for request in requests(characters, warm + counted)]
    command = ["node", str(Path(__file__).with_suffix(".mjs"))]
    return Result(characters, **json.loads(subprocess.check_output(command, input=json.dumps(work).encode())))


def install_tts(folder: Path) -> None:
    """A plugin is found through its distribution's metadata, so this run gets some."""
    (metadata := folder / "timed-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: timed\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[ecakit.tts]\ntimed = speed_work\n")
    sys.path.append(str(folder))


def show(side: str, result: Result) -> Result:
    frames = (np.median(result.frames), result.p99, max(result.frames))
    print(f"{side:12}{result.characters:11}{result.each:21.1f}" + "".join(f"{ms:13.2f}" for ms in frames), flush=True)
    for part, least in LEAST_MOVEMENT.items():
        if not result.movement[part] >= least:
            sys.exit(f"in {side} a character's {part} moved by only {result.movement[part]:.3f}")
    return result


def judge(ours: dict[int, Result], theirs: dict[int, Result]) -> bool:
    targets = [
        (f"With {count}, a character-frame over TalkingHead's", ours[count].each / theirs[count].each, most)
        for count, most in ((1, 1), (100, 1 / 3))
        if count in theirs
    ]
    if 200 in ours:
        targets.append(("With 200, milliseconds a frame at the 99th percentile", ours[200].p99, 1000 / FPS))
    for name, figure, most in targets:
        print(f"{name:56}{figure:7.2f}, at most {most:5.2f}: {'met' if figure <= most else 'MISSED'}")
    return all(figure <= most for _, figure, most in targets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("characters", nargs="*", type=int, default=list(PERIODS), help="the sizes of crowd to try")
    parser.add_argument("--alone", action="store_true", help="leave TalkingHead out")
    parser.add_argument("--idle", default="natural", help="as for ecakit itself, such as listening=0")
    parser.add_argument("--profile", metavar="FILE", help="profile ecakit alone, and keep the statistics in this file")
    options = parser.parse_args()
    profile = cProfile.Profile() if options.profile else None
    ours, theirs = {}, {}
    print(f"{'':12}{'characters':>11}{'µs a character-frame':>21}{'median ms':>13}{'99th, ms':>13}{'worst ms':>13}")
    with tempfile.TemporaryDirectory() as name:
        install_tts(folder := Path(name))
        for count in options.characters:
            ours[count] = show("ecakit", run_ecakit(count, folder, options.idle, profile))
            if not (options.alone or profile):
                theirs[count] = show("TalkingHead", run_talkinghead(count, folder))
    print()
    if profile:
        profile.dump_stats(options.profile)
        pstats.Stats(profile).strip_dirs().sort_stats("cumulative").print_stats(60)
    elif not judge(ours, theirs):
        sys.exit(1)


if __name__ == "__main__":
    main()
