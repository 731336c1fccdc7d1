"""Recorded or hand-made motion on the common rig, and how a gesticon refers to a piece of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ecakit_core.rig import Skeleton
from ecakit_core.rotation import Floats

__all__ = ["PARTS", "Clip", "Excerpt"]

_ARMS = ("LEFT_ARM", "RIGHT_ARM")
PARTS = {
    "WHOLEBODY": frozenset({"HEAD", "TORSO", *_ARMS, "LEGS"}),
    "UPPERBODY": frozenset({"HEAD", "TORSO", *_ARMS}),
    "ARMS": frozenset(_ARMS),
    **{part: frozenset({part}) for part in ("HEAD", "TORSO", *_ARMS, "LEGS")},
}
"""The names by which a clip is masked, with the five parts that each stands for."""


@dataclass(frozen=True, eq=False)
class Clip:
    """Frames at `rate` a second of a performer with the proportions of `skeleton`, in any unit. +Y is up.

    `rotations` (n, 54, 4) are each relative to the parent joint, and `root` (n, 3) is the root's place. The floor's
    height, the first place and the first facing are as they were recorded. `missing` are joints that it has not.
    """

    skeleton: Skeleton
    rate: float
    rotations: Floats = field(repr=False)
    root: Floats = field(repr=False)
    missing: frozenset[str] = frozenset()

    @property
    def duration(self) -> float:
        return (len(self.root) - 1) / self.rate


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A take of a motion file from `start` to `end`. All times are seconds in the take.

    `syncs` are those of `strokeStart`, `stroke` and `strokeEnd` that are given; the others are found from the motion.
    `parts` are those that it moves, before any `mirror`. One that may `loop` fills whatever time it is given.
    In a compiler's settings `load` gives the whole take, or raises `InputError`; call it only for a clip in use.
    """

    file: Path
    take: str | None = None
    start: float = 0.0
    end: float | None = None
    syncs: tuple[tuple[str, float], ...] = ()
    parts: frozenset[str] = PARTS["WHOLEBODY"]
    loop: bool = False
    mirror: bool = False
    load: Callable[[], Clip] | None = field(default=None, compare=False, repr=False)
