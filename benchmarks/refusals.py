"""The time and memory of each refusal under a cap of 2 GB; with `--under`, of input just within each limit."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import excesses
from ecakit_core.limits import Limit
from excesses import EXCESSES, Excess

CAP = 2 << 30
USUAL = {
    "--help": Excess("--help", "unused", str, ""),
    "a 720p video": Excess("render hi.txt -o out.mp4", "unused", str, ""),
}
UNDER = {
    "text": Excess("plan a.txt", "a.txt", lambda: excesses.prose(Limit.WORDS), ""),
    "behaviors": Excess("plan a.bml", "a.bml", lambda: excesses.nods(Limit.BEHAVIORS), ""),
    "blocks": Excess("plan a.bml", "a.bml", lambda: excesses.blocks(Limit.BLOCKS), ""),
    "duration": Excess("plan a.bml", "a.bml", lambda: excesses.wait(Limit.DURATION), ""),
    "characters": Excess(
        "render hi.txt -o a.colb --scene a.toml", "a.toml", lambda: excesses.scene("characters", Limit.CHARACTERS), ""
    ),
    "objects": Excess(
        "render hi.txt -o a.colb --scene a.toml", "a.toml", lambda: excesses.scene("objects", Limit.OBJECTS), ""
    ),
    "buttons": Excess("check a.csv", "a.csv", lambda: excesses.buttons(Limit.BUTTONS), ""),
    "a 4K still": Excess("render hi.txt -o out.png --at 0 --size 3840x2160", "unused", str, ""),
}


def measure(name: str, case: Excess) -> None:
    """CPU time, since the wall clock would measure the machine's other work."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as said:
        case.write(Path(folder))
        command = ["sh", "-c", f'ulimit -v {CAP >> 10}; exec "$0" -m ecakit {case.command}', sys.executable]
        with subprocess.Popen(command, cwd=folder, stdout=said, stderr=said) as process:
            _, status, usage = os.wait4(process.pid, 0)
        said.seek(0)
        text = said.read()
    right = bool(status) == bool(case.refusal) and case.refusal in text and "Traceback" not in text
    # Linux starts a child's peak at its parent's.
    sign = "≤" if usage.ru_maxrss <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss else " "
    figures = f"{usage.ru_utime + usage.ru_stime:6.2f} s {sign}{usage.ru_maxrss >> 10:5} MB"
    print(f"{name:26}{figures}  {'' if right else f'WRONG: {text[-200:]!r}'}", flush=True)


if __name__ == "__main__":
    cases = UNDER if "--under" in sys.argv else USUAL | EXCESSES
    chosen = [word for word in sys.argv[1:] if word != "--under"]
    for name in chosen or cases:
        measure(name, cases[name])
