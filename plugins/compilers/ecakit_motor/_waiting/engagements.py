"""What scripts have a character doing, which its habits must keep clear of."""

import math
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from ecakit_motor._arms.reach import resting_arm
from ecakit_motor._body import Body
from ecakit_motor._intents import Act, Holding
from ecakit_motor._layers.looks import PARTS
from ecakit_motor._sketch.sketch import ARM_NAMES


def is_gaze(act: Act[Any]) -> bool:
    return isinstance(act.intent, Holding) and not act.intent.parts.keys().isdisjoint(PARTS)


class Engagements:
    """`acts` are the intended ones that are under way or to come, and `ended` is when the last was over.

    `kept` are the parts that shifts have set for good, with `clip` for a posture that loops one.
    """

    def __init__(self, body: Body) -> None:
        self.acts: list[Act[Any]] = []
        self.ended = -math.inf
        self.kept: dict[str, Holding] = {}
        self._rest = resting_arm(body)

    def change(self, now: float, added: Sequence[Act[Any]], removed: Collection[Act[Any]]) -> None:
        if any(act.times["start"] < now for act in self.acts if act in removed):
            self.ended = now
        self.acts = [*(act for act in self.acts if act not in removed), *added]

    def catch_up(self, now: float) -> None:
        for act in sorted((act for act in self.acts if act.times["end"] <= now), key=lambda act: act.times["start"]):
            self.acts.remove(act)
            self.ended = max(self.ended, act.times["end"])
            if isinstance(act.intent, Holding) and act.intent.shift:
                self._keep(act.intent)

    def during(self, start: float, end: float) -> list[Act[Any]]:
        return [act for act in self.acts if act.times["start"] <= end and act.times["end"] > start]

    def _keep(self, shift: Holding) -> None:
        if shift.at_ease:
            self.kept.pop("clip", None)
        if shift.clips:
            self.kept["clip"] = shift
        for part, value in shift.parts.items():
            part = "gaze" if part in PARTS else part
            usual = np.array_equal(value, self._rest) if part in ARM_NAMES else part != "gaze" and not value.any()
            if usual:
                self.kept.pop(part, None)
            else:
                self.kept[part] = shift
