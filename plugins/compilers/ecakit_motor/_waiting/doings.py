"""The acts that one habit has given a body."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ecakit_motor._intents import Act, Holding
from ecakit_motor._performer import Performer
from ecakit_motor._waiting.engagements import is_gaze

TURNING = 0.65  # Seconds for the head to follow the eyes, unhurried.
_ROUNDING = 1e-9  # Seconds.


def glance(intent: Holding, start: float, relax: float) -> Act[Holding]:
    return Act(intent, {"start": start, "ready": start + TURNING, "relax": relax, "end": relax + TURNING}, 0)


class Doings:
    def __init__(self, performer: Performer) -> None:
        self._performer = performer
        self._acts: list[Act[Any]] = []

    def add(self, now: float, acts: Sequence[Act[Any]]) -> None:
        self._acts = [*(act for act in self._acts if act.times["end"] > now), *acts]
        if acts:
            self._performer.change(now, acts, intended=False)

    def drop(self, now: float, lasting: float = 0.0) -> None:
        """A look that has begun ends, rather than never having been, so the next sets out from where it is.

        It may go on for `lasting` seconds.
        """
        relax = now + lasting
        gone = [act for act in self._acts if act.times["relax" if is_gaze(act) else "end"] > relax + _ROUNDING]
        self._acts = []
        if gone:
            begun = [act for act in gone if is_gaze(act) and act.times["start"] < now]
            cut = [replace(act, times={**act.times, "relax": relax, "end": relax + TURNING}) for act in begun]
            self._performer.change(now, cut, gone, intended=False)
