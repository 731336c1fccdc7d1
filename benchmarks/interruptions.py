"""The limits of human motion around seeded interruptions, by a measuring tool that is given as an argument.

    python benchmarks/interruptions.py measure_motion.py [COUNT [FIRST_SEED]]

Each take is a block of speech, gesture, gaze and face. At a random frame it is interrupted in one of six ways.
The tool has `Take` and `faults`, and is shown every frame at 60 fps until well after the last change.
"""

import importlib.util
import random
import sys
from pathlib import Path
from types import ModuleType

import numpy as np

import ecakit
from ecakit_core.feedback import BlockStatus
from ecakit_core.gesticon import read_gesticon
from ecakit_core.rig import JOINTS
from ecakit_core.rotation import to_matrix
from ecakit_core.source import Source

ROOT = Path(__file__).parent.parent
FPS = 60
AFTERMATH = 1.6  # Seconds; longer than any way back to rest.
WAYS = ("block", "behavior", "everything", "replace", "urgent", "pause")
TEXTS = (
    'Well, <sync id="w"/>maybe not.',
    'The mill is <sync id="w"/>by the bridge.',
    'Stop <sync id="w"/>that, please.',
)
TARGETS = ("1 1.3 2", "-1.5 1.7 1", "0.3 0.4 1.2", "-0.4 2.4 1.5")
FILES = sorted((ROOT / "plugins" / "gesticons" / "ecakit_gestures").glob("*.xml"))
GESTURES = [entry.name for file in FILES for entry in read_gesticon(Source.from_file(file))]


def block(name: str, dice: random.Random, composition: str = "MERGE") -> str:
    hands = (
        f'gesture lexeme="{dice.choice(GESTURES)}"'
        if dice.random() < 0.85
        else f'pointing target="{dice.choice(TARGETS)}"'
    )
    others = (
        f'<gaze id="z" target="{dice.choice(TARGETS)}"/>',
        '<head id="h" lexeme="SHAKE"/>',
        '<faceLexeme id="f" lexeme="JOY"/>',
    )
    speech = f'<speech id="s"><text>{dice.choice(TEXTS)}</text></speech>'
    body = f'{speech}<{hands} id="g" stroke="s:w"/>{dice.choice(others)}'
    return f'<bml id="{name}" composition="{composition}">{body}</bml>'


def resumes(step: ecakit.Step) -> bool:
    return any(isinstance(message, BlockStatus) and message.status == "RESUMED" for message in step.feedback)


def interrupted(realizer: ecakit.Realizer, seed: int) -> list[ecakit.Step]:
    dice, steps = random.Random(seed), [realizer.step(0)]

    def play(seconds: float) -> None:
        steps.extend(realizer.step(1 / FPS) for _ in range(round(seconds * FPS)))

    realizer.submit(block("first", dice))
    play(dice.uniform(0.05, 2.2))
    match WAYS[seed % len(WAYS)]:
        case "block":
            realizer.interrupt("first")
        case "behavior":
            realizer.interrupt("first", "g")
        case "everything":
            realizer.interrupt()
        case "replace":
            realizer.submit(block("second", dice, "REPLACE"))
        case "urgent":
            realizer.submit(block("second", dice), priority=1)
        case "pause":
            realizer.pause()
            play(dice.uniform(0.02, 1.0))
            realizer.resume()
    while realizer.busy and WAYS[seed % len(WAYS)] == "urgent" and not any(map(resumes, steps[-6:])):
        play(0.1)
    play(AFTERMATH)
    realizer.interrupt()
    realizer.step(5)
    return steps


def faults(tool: ModuleType, realizer: ecakit.Realizer, steps: list[ecakit.Step]) -> list[str]:
    rotations = np.array([step.frames[0].rotations for step in steps], float)
    world, places = realizer.stage.characters[0].skeleton.pose(rotations, np.array([s.frames[0].root for s in steps]))
    arrays = to_matrix(rotations), to_matrix(world), places
    by_joint = [dict(zip(JOINTS, array.swapaxes(0, 1), strict=True)) for array in arrays]
    times = np.array([step.time for step in steps]) - steps[0].time
    found: list[str] = tool.faults(tool.Take(times, *by_joint, [], []))
    return found


def main(path: str, count: str = "1000", first: str = "0") -> int:
    spec = importlib.util.spec_from_file_location("measuring_tool", path)
    if not spec or not spec.loader:
        raise SystemExit(f"{path} is not a Python file")
    spec.loader.exec_module(tool := importlib.util.module_from_spec(spec))
    failed = 0
    with ecakit.Realizer(tts="espeak", seed=1) as realizer:
        for seed in range(int(first), int(first) + int(count)):
            if found := faults(tool, realizer, interrupted(realizer, seed)):
                failed += 1
                print(f"seed {seed} ({WAYS[seed % len(WAYS)]}): {'; '.join(found)}", flush=True)
    print(f"{int(count) - failed} of {count} interruptions keep within the limits")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
