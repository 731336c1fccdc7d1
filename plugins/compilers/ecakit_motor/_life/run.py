"""What is known of one block: what it waits for, its times, and how far it has come."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from ecakit_core.behavior import ANTICIPATORS, Behavior, Block, Interrupt, Speech
from ecakit_core.errors import SpeechError
from ecakit_core.feedback import BehaviorTiming, Prediction, SyncProgress, WarningFeedback
from ecakit_core.speech import Utterance
from ecakit_motor._intents import Act
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.claims import Claim
from ecakit_motor._schedule.scheduler import Loss
from ecakit_motor._sketch.sketch import Sketch

# Sums of the same seconds in another order differ in their last digits, which must not reorder events.
_DIGITS = 7
# Seconds. A word that is cut off at its very start was not said, so it is due after all else at that moment.
_JUST_AFTER = 3e-7

Spoken = dict[str, Utterance | SpeechError]
Kind = Literal["start", "sync", "sound", "word", "end", "stage"]


class Event(NamedTuple):
    """The block's `start` or `end`; or a behavior's `sync`, the start of its `sound`, or a `word` by `number`.

    At `stage` the body is told of more of a long block.
    """

    time: float
    kind: Kind
    behavior: str
    sync: str
    number: int
    due: float
    turn: float

    @classmethod
    def at(cls, time: float, kind: Kind, behavior: str = "", sync: str = "", number: int = 0) -> "Event":
        due = time + _JUST_AFTER if kind == "word" else time
        return cls(time, kind, behavior, sync, number, due, round(due, _DIGITS))


class Ramp(NamedTuple):
    """A parameter's way from one value to another, at seconds from its behavior's start."""

    seconds: tuple[float, float]
    values: tuple[float, float]


@dataclass(eq=False)
class Run:
    """One that has `started` and is not `scheduled` is suspended. One that is `staged` has given the body its acts.

    The block's own offsets count from `origin`, which is its `start` until a pause moves it.
    The dictionaries are by behavior unless they say otherwise.
    """

    block: Block
    character: str
    serial: int
    pending: bool = False
    paused: bool = False
    scheduled: bool = False
    staged: bool = False
    started: bool = False
    ended: bool = False
    start: float = 0.0
    origin: float = 0.0
    end: float = 0.0
    suspended_at: float = 0.0
    follows: dict["Run", bool] = field(default_factory=dict)  # True if it follows as a chunk.
    refers: frozenset[str] = frozenset()  # See `references`.
    awaited: dict[int, str] = field(default_factory=dict)  # Speech behaviors by ticket.
    speech: Spoken = field(default_factory=dict)
    amendment: Block | None = None
    amended_speech: Spoken = field(default_factory=dict)
    sketches: dict[str, Sketch | Refusal] = field(default_factory=dict)
    watched: dict[str, frozenset[str] | None] = field(default_factory=dict)  # What a sketch depends on; None is all.
    claims: dict[str, Claim] = field(default_factory=dict)
    acts: dict[str, tuple[Claim, list[Act[Any]]]] = field(default_factory=dict)
    ousts: dict[str, list[tuple["Run", str]]] = field(default_factory=dict)  # Whose part it takes when it starts.
    handovers: dict[str, tuple[int, float]] = field(default_factory=dict)  # Which run takes its retraction, and when.
    passed: dict[str, dict[str, float]] = field(default_factory=dict)  # The sync points that were reported.
    over: set[str] = field(default_factory=set)  # Ended, or never to start.
    said: dict[str, int] = field(default_factory=dict)  # The next word.
    skips: dict[str, float] = field(default_factory=dict)  # Seconds into its sound that a resumed speech goes on.
    ramps: dict[str, Ramp] = field(default_factory=dict)
    sounding: dict[str, str] = field(default_factory=dict)  # Cue names.
    coming: deque[Event] = field(default_factory=deque)
    edition: int = 0  # Counts the changes to what is coming.
    predicted: Prediction | None = None
    held_as: str = ""
    warned: set[tuple[str, str]] = field(default_factory=set)

    def behavior(self, name: str) -> Behavior | None:
        return next((each for each in self.block.behaviors if each.id == name), None)

    def unfinished(self) -> dict[str, Claim]:
        return {name: claim for name, claim in self.claims.items() if name not in self.over}

    def forgo(self, name: str) -> None:
        """Wait no longer for a behavior's speech, nor to replace it."""
        self.awaited = {ticket: behavior for ticket, behavior in self.awaited.items() if behavior != name}
        if self.amendment:
            others = tuple(each for each in self.amendment.behaviors if each.id != name)
            self.amendment = replace(self.amendment, behaviors=others)

    def prediction(self) -> Prediction:
        timings = []
        for behavior in self.block.behaviors:
            if times := {**self.passed.get(behavior.id, {}), **dict(self._to_come(behavior))}:
                syncs = tuple((sync, time - self.start) for sync, time in times.items())
                timings.append(BehaviorTiming(behavior.id, behavior.kind, syncs))
        return Prediction(self.block.id, self.start, self.end, tuple(timings), self.character)

    def find_end(self, now: float) -> float:
        return max([now, self.start, *(self._end_of(name) for name in self.unfinished())])

    def events(self, now: float) -> deque[Event]:
        """All that is still to come, in order."""
        events = []
        for behavior in sorted(self.block.behaviors, key=lambda each: not isinstance(each, Interrupt)):
            own = [Event.at(max(time, now), "sync", behavior.id, sync) for sync, time in self._to_come(behavior)]
            if own and isinstance(utterance := self.speech.get(behavior.id), Utterance):
                own[-1:-1] = self._speaking(behavior.id, utterance, now)
            events += own
        events.sort(key=attrgetter("turn"))
        first = [] if self.started else [Event.at(self.start, "start")]
        return deque([*first, *events, Event.at(self.end, "end")])

    def sync_times(self) -> dict[tuple[str | None, str], float]:
        """By behavior and sync point; the block's own have no behavior."""
        times: dict[tuple[str | None, str], float] = {(None, "start"): self.start, (None, "end"): self.end}
        for name, claim in self.claims.items():
            times |= {(name, sync): time for sync, time in (claim.times | self.passed.get(name, {})).items()}
        return times

    def passing(self, behavior: str, sync: str, time: float) -> SyncProgress:
        """Take note of a sync point, and give its report."""
        self.passed.setdefault(behavior, {})[sync] = time
        if sync == "end":
            self.over.add(behavior)
        return SyncProgress(self.block.id, behavior, sync, time - self.start, time, self.character)

    def warning(self, loss: Loss) -> WarningFeedback:
        owner, refusal = loss.owner, loss.refusal
        if isinstance(owner, Behavior):
            name, subject = f"{self.block.id}:{owner.id}", f'{owner.kind} "{owner.id}"'
        else:
            name, subject = self.block.id, "constraint"
        message = f"{subject}: {refusal}{f' ({loss.outcome})' if loss.outcome else ''}"
        location = next((place for place in (refusal.location, owner.location) if place.line), self.block.location)
        return WarningFeedback(name, refusal.type, message, location, self.character)

    def _end_of(self, name: str) -> float:
        end = self.claims[name].times["end"]
        return min(end, self.handovers[name][1]) if name in self.handovers else end

    def _to_come(self, behavior: Behavior) -> Iterator[tuple[str, float]]:
        """Of the sync points that BML gives it."""
        claim, passed = self.claims.get(behavior.id), self.passed.get(behavior.id, {})
        if claim and behavior.id not in self.over:
            for sync, time in claim.times.items():
                if sync not in passed and (sync in behavior.syncs or isinstance(behavior, Speech)):
                    yield sync, self._end_of(behavior.id) if sync == "end" else time

    def _speaking(self, name: str, utterance: Utterance, now: float) -> Iterator[Event]:
        start = self.claims[name].times["start"]
        if name not in self.sounding:
            yield Event.at(max(start + self.skips.get(name, 0.0), now), "sound", name)
        for number in range(self.said.get(name, 0), len(utterance.words)):
            if (word := utterance.words[number]).start < utterance.sound.duration:
                yield Event.at(max(start + word.start, now), "word", name, number=number)


def references(block: Block) -> frozenset[str]:
    """The other blocks whose times it refers to, and its anticipators as `anticipators:name`."""
    refs = [tie.ref for behavior in block.behaviors for tie in behavior.ties]
    refs += [ref for rule in block.constraints for ref in (rule.anchor, *rule.refs)]
    names = (f"{ref.block}:{ref.behavior}" if ref.block == ANTICIPATORS else ref.block for ref in refs)
    return frozenset(name for name in names if name and name != block.id)
