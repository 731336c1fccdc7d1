"""How blocks end, as things to await."""

import asyncio
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ecakit_core.feedback import WarningFeedback

Status = Literal["DONE", "INTERRUPTED", "REVOKED", "FAILED"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a block ended: `DONE`, `INTERRUPTED`, `REVOKED` before it began, or `FAILED`, which the warnings explain.

    `spoken` is its text up to the last word that was begun. `start` and `end` are on the realizer's clock.
    """

    block: str
    status: Status
    spoken: str
    start: float
    end: float
    warnings: tuple[WarningFeedback, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """How each block of a script or a streamed text ended."""

    blocks: tuple[Outcome, ...]
    status: Status

    @property
    def spoken(self) -> str:
        """What the listener heard."""
        return " ".join(outcome.spoken for outcome in self.blocks if outcome.spoken)

    @property
    def warnings(self) -> tuple[WarningFeedback, ...]:
        return tuple(warning for outcome in self.blocks for warning in outcome.warnings)


def result_of(blocks: Iterable[Outcome], *, cut: bool = False) -> Result:
    """`cut` says that more was meant to follow."""
    outcomes = tuple(blocks)
    statuses = {outcome.status for outcome in outcomes} | ({"REVOKED"} if cut else set())
    if "FAILED" in statuses:
        return Result(outcomes, "FAILED")
    if statuses <= {"DONE"}:
        return Result(outcomes, "DONE")
    return Result(outcomes, "REVOKED" if statuses == {"REVOKED"} else "INTERRUPTED")


class Handle:
    """A block, from `Live.submit`. Awaiting it gives its `Outcome`; cancelling that wait leaves it playing."""

    def __init__(self, block: str, interrupt: Callable[["Handle"], None]) -> None:
        self.id = block
        self._interrupt = interrupt
        self._began = asyncio.Event()
        self._ended = asyncio.Event()
        self._outcome: Outcome | None = None

    @property
    def outcome(self) -> Outcome | None:
        """None until it has ended."""
        return self._outcome

    async def started(self) -> None:
        """Wait until it starts. One that never plays starts and ends at the same moment."""
        await self._began.wait()

    def interrupt(self) -> None:
        """It is ignored once the block has ended."""
        self._interrupt(self)

    def __await__(self) -> Generator[Any, None, Outcome]:
        yield from self._ended.wait().__await__()
        assert self._outcome
        return self._outcome

    def _tell(self, outcome: Outcome | None) -> None:
        """It has started, and with an `outcome` it has ended."""
        self._outcome = outcome
        self._began.set()
        if outcome:
            self._ended.set()

    def __repr__(self) -> str:
        return f"<Handle {self.id}: {self._outcome.status if self._outcome else 'not ended'}>"
