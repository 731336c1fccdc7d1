"""A block's life in the compiler: waiting for speech, scheduled, started, ended."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ecakit_core.behavior import Behavior, Block, Speech
from ecakit_core.errors import SpeechError
from ecakit_core.feedback import BehaviorTiming, BlockProgress, Prediction, SyncProgress, WarningFeedback
from ecakit_core.speech import Utterance
from ecakit_motor._intents import Act
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.claims import Claim
from ecakit_motor._schedule.scheduler import Loss
from ecakit_motor._sketch.sketch import Sketch


@dataclass(eq=False)
class Run:
    """`start` is None until it is scheduled. `edition` counts its schedules, so that stale events are known."""

    block: Block
    character: str
    serial: int
    awaited: dict[int, str] = field(default_factory=dict)  # Speech behaviors by ticket.
    speech: dict[str, Utterance | SpeechError] = field(default_factory=dict)
    sketches: dict[str, Sketch | Refusal] = field(default_factory=dict)
    claims: dict[str, Claim] = field(default_factory=dict)
    acts: list[Act[Any]] = field(default_factory=list)
    start: float | None = None
    end: float = 0.0
    edition: int = 0
    started: bool = False
    sounding: dict[str, str] = field(default_factory=dict)  # Cue names by speech behavior.
    underway: list[str] = field(default_factory=list)  # Behaviors that have started and not ended.
    warned: set[tuple[str, str]] = field(default_factory=set)

    def prediction(self) -> Prediction:
        start = self.start or 0.0
        timings = tuple(
            BehaviorTiming(behavior.id, behavior.kind, tuple((sync, time - start) for sync, time in times))
            for behavior, times in self._reported()
        )
        return Prediction(self.block.id, start, self.end, timings, self.character)

    def progress(self) -> list[BlockProgress | SyncProgress]:
        """All of it, in time order."""
        points = [self.passing(behavior.id, sync, time) for behavior, times in self._reported() for sync, time in times]
        # Sums of the same seconds in another order differ in their last digits, which must not reorder events.
        points.sort(key=lambda point: round(point.global_time, 7))
        start, end = self.start or 0.0, self.end
        name, character = self.block.id, self.character
        return [BlockProgress(name, "start", start, character), *points, BlockProgress(name, "end", end, character)]

    def sync_times(self) -> dict[tuple[str | None, str], float]:
        """By behavior and sync point; the block's own have no behavior."""
        own: dict[tuple[str | None, str], float] = {(None, "start"): self.start or 0.0, (None, "end"): self.end}
        return own | {(name, sync): time for name, claim in self.claims.items() for sync, time in claim.times.items()}

    def passing(self, behavior: str, sync: str, time: float) -> SyncProgress:
        return SyncProgress(self.block.id, behavior, sync, time - (self.start or 0.0), time, self.character)

    def warning(self, loss: Loss) -> WarningFeedback:
        owner, refusal = loss.owner, loss.refusal
        if isinstance(owner, Behavior):
            name, subject = f"{self.block.id}:{owner.id}", f'{owner.kind} "{owner.id}"'
        else:
            name, subject = self.block.id, "constraint"
        message = f"{subject}: {refusal}{f' ({loss.outcome})' if loss.outcome else ''}"
        location = next((place for place in (refusal.location, owner.location) if place.line), self.block.location)
        return WarningFeedback(name, refusal.type, message, location, self.character)

    def _reported(self) -> Iterator[tuple[Behavior, list[tuple[str, float]]]]:
        """Each scheduled behavior with the sync points that BML gives it."""
        for behavior in self.block.behaviors:
            if claim := self.claims.get(behavior.id):
                times = claim.times.items()
                yield behavior, [(s, t) for s, t in times if s in behavior.syncs or isinstance(behavior, Speech)]
