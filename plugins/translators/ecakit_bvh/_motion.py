"""One skeleton and its frames as BVH's text."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile

import numpy as np

from ecakit_core.frame import Frame
from ecakit_core.rig import JOINTS, PARENTS, Skeleton
from ecakit_core.rotation import Floats
from ecakit_takes import euler_angles

UNITS_PER_METER = 100
# The order that BVH began with, and that every reader takes.
_ORDER = "ZXY"
# Meters from a last joint to its tip, by part of its name. They only give the bone a length to draw.
_TIPS = {"eyeball": (0, 0, 0.02), "midtarsal": (0, 0, 0.06)}
# A finger's last bone, as a share of the one before it.
_FINGERTIP = 0.8
# Bytes of rows that wait in memory, and then on disk: the file gives their number before the first.
_IN_MEMORY = 1_000_000


class Motion:
    def __init__(self, skeleton: Skeleton, fps: float) -> None:
        self._skeleton, self._fps = skeleton, fps
        self._rows = SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="ascii")  # noqa: SIM115 - Open until `close`.
        self._count = 0
        self._angles: Floats = np.zeros((len(JOINTS), 3))

    def add(self, frame: Frame) -> None:
        self._angles = _nearest(np.degrees(euler_angles(frame.rotations, _ORDER)), self._angles)
        self._rows.write(_numbers(np.concatenate([frame.root * UNITS_PER_METER, self._angles.ravel()])) + "\n")
        self._count += 1

    def write(self, path: Path) -> None:
        timing = "MOTION", f"Frames: {self._count}", f"Frame Time: {1 / self._fps:.8f}"
        with path.open("w", encoding="ascii") as file:
            print("HIERARCHY", *self._joint(0), *timing, sep="\n", file=file)
            self._rows.seek(0)
            shutil.copyfileobj(self._rows, file)

    def close(self) -> None:
        self._rows.close()

    def _joint(self, joint: int) -> Iterator[str]:
        """The rig lists its joints depth first, which is the order of BVH's channels too."""
        name, offset = JOINTS[joint], self._skeleton.offsets[joint]
        turns = " ".join(f"{axis}rotation" for axis in _ORDER)
        # Readers disagree on whether the root's offset is added to its position, so it has none.
        inner = [f"OFFSET {_numbers(offset * UNITS_PER_METER * bool(joint))}"]
        inner.append(f"CHANNELS 3 {turns}" if joint else f"CHANNELS 6 Xposition Yposition Zposition {turns}")
        inner += [line for child, parent in enumerate(PARENTS) if parent == joint for line in self._joint(child)]
        if joint not in PARENTS:
            tip = next((np.array(tip) for part, tip in _TIPS.items() if part in name), offset * _FINGERTIP)
            inner += ["End Site", "{", f"\tOFFSET {_numbers(tip * UNITS_PER_METER)}", "}"]
        yield from (f"{'JOINT' if joint else 'ROOT'} {name}", "{", *(f"\t{line}" for line in inner), "}")


def _nearest(angles: Floats, before: Floats) -> Floats:
    """Of all the degrees (joints, 3) that give the same turns, the nearest, since editors interpolate each angle."""
    both = np.array([angles, angles * [1, -1, 1] + 180])
    steps = (both - before + 180) % 360 - 180
    nearest: Floats = before + steps[np.abs(steps).sum(-1).argmin(0), np.arange(len(angles))]
    return nearest


def _numbers(values: Floats) -> str:
    return " ".join(f"{value:z.4f}" for value in values.tolist())
