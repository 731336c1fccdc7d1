"""The stretches of time between a behavior's sync points, and how they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Phase:
    """The seconds up to the sync point `until`.

    It takes `natural` if it can and never less than `least`. Given more time it slows to `slowest`; what is
    left goes to the phases that `wait`, in proportion, or else slows it further. A `rigid` phase never changes.
    """

    until: str
    natural: float
    least: float
    slowest: float = 0.0
    wait: float = 0.0
    rigid: bool = False

    @classmethod
    def hold(cls, until: str, natural: float = 0.0, wait: float = 1.0) -> Self:
        return cls(until, natural, 0.0, wait=wait)

    @classmethod
    def fixed(cls, until: str, seconds: float) -> Self:
        return cls(until, seconds, seconds, rigid=True)


def share_out(phases: Sequence[Phase], total: float) -> list[float]:
    """Each phase's length, when together they must take `total`."""
    lengths = [phase.natural for phase in phases]
    extra = total - sum(lengths)
    if extra < 0:
        # Holds are given up before any movement is hurried.
        slacks = [[(p.natural - p.least) * (bool(p.wait) == holds) for p in phases] for holds in (True, False)]
    else:
        slacks = [[max(phase.slowest - phase.natural, 0) for phase in phases]]
    for slack in slacks:
        if sum(slack) > 0:
            used = max(-sum(slack), min(sum(slack), extra))
            lengths = [length + used * part / sum(slack) for length, part in zip(lengths, slack, strict=True)]
            extra -= used
    for weights in ([phase.wait for phase in phases], lengths, [1.0] * len(phases)):
        if extra > 0 and sum(weights) > 0:
            return [length + extra * weight / sum(weights) for length, weight in zip(lengths, weights, strict=True)]
    return lengths
