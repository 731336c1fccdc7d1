"""When everything happens, gathered from the feedback and the speech. Times are on the output's clock."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from ecakit._labels import label_of
from ecakit_core.behavior import Block
from ecakit_core.feedback import (
    BehaviorTiming,
    BlockProgress,
    BlockStatus,
    Emission,
    Feedback,
    Prediction,
    WarningFeedback,
    WordProgress,
)
from ecakit_core.plugin import SpeechJob
from ecakit_core.speech import Phoneme, Utterance, Word

_ROUNDING = 1e-6  # Seconds.
_SAME_TAKE = 0.001  # Seconds that a word may be from its planned time without having been said anew.

_Said = TypeVar("_Said", Word, Phoneme)


@dataclass(frozen=True, slots=True)
class PlannedBehavior:
    """`label` says what it is in a word or so: the lexeme, the target or the text."""

    id: str
    kind: str
    label: str
    syncs: dict[str, float]
    words: tuple[Word, ...] = ()
    phonemes: tuple[Phoneme, ...] = ()

    @property
    def start(self) -> float:
        return min(self.syncs.values())

    @property
    def end(self) -> float:
        return max(self.syncs.values())

    @property
    def aside(self) -> str:
        """The label in brackets, to follow the id in a picture; nothing if the id or the words already say it."""
        return "" if self.kind == "speech" or self.label.lower() in ("", self.id.lower()) else f" ({self.label})"


@dataclass(frozen=True, slots=True)
class PlannedBlock:
    id: str
    character: str
    start: float
    end: float
    behaviors: tuple[PlannedBehavior, ...]


@dataclass(slots=True)
class _Take:
    """A stretch of one speech, as far as a pause or the end. Its sound would have begun at `origin`."""

    origin: float
    start: float
    end: float = math.inf

    def of(self, parts: Iterable[_Said], end: float) -> Iterator[_Said]:
        end = min(end, self.end)
        for part in parts:
            if self.start - _ROUNDING <= self.origin + part.start < end:
                yield replace(part, start=self.origin + part.start, end=min(self.origin + part.end, end))


class Plan:
    def __init__(self, first_character: str) -> None:
        self.blocks: list[PlannedBlock] = []
        self.warnings: list[WarningFeedback] = []
        self.emissions: list[Emission] = []
        self.end = 0.0
        self._first_character = first_character
        # An id is only unique among the blocks that have not ended, since files may use the same ids.
        self._playing: dict[str, int] = {}
        self._labels: dict[tuple[str, str], str] = {}
        self._speech: dict[tuple[str, str], tuple[tuple[Word, ...], tuple[Phoneme, ...]]] = {}
        self._takes: dict[tuple[str, str], list[_Take]] = {}
        self._predictions: dict[str, Prediction] = {}

    def expect(self, blocks: Iterable[Block]) -> None:
        self._labels = {(block.id, each.id): label_of(each) for block in blocks for each in block.behaviors}

    def hear(self, job: SpeechJob, utterance: Utterance) -> None:
        self._speech[job.block, job.behavior] = utterance.words, utterance.phonemes

    def note(self, message: Feedback) -> None:
        if isinstance(message, WarningFeedback):
            self.warnings.append(message)
        elif isinstance(message, Emission):
            self.emissions.append(message)
        elif isinstance(message, Prediction):
            self._predict(message)
        elif isinstance(message, WordProgress):
            self._follow(message)
        elif isinstance(message, BlockStatus) and message.status == "PAUSED":
            for (block, _), takes in self._takes.items():
                if block == message.block:
                    takes[-1].end = min(takes[-1].end, message.global_time)
        elif isinstance(message, BlockProgress) and message.sync == "end" and message.block in self._playing:
            index = self._playing.pop(message.block)
            self.blocks[index] = _ended(self.blocks[index], message.global_time, message.status)
            self.end = max(self.end, message.global_time)
            del self._predictions[message.block]
            self._takes = {key: takes for key, takes in self._takes.items() if key[0] != message.block}

    def to_json(self) -> str:
        blocks = [
            {"id": b.id, "character": b.character, **_span(b), "behaviors": [_behavior_json(x) for x in b.behaviors]}
            for b in self.blocks
        ]
        warnings = [
            {"id": w.id, "type": w.type, "message": w.message, "file": w.location.file, "line": w.location.line}
            for w in self.warnings
        ]
        emissions = [
            {"id": f"{e.block}:{e.behavior}", "character": e.character, "time": _seconds(e.global_time), "data": e.data}
            for e in self.emissions
        ]
        return json.dumps({"blocks": blocks, "warnings": warnings, "emissions": emissions}, indent=2) + "\n"

    def _predict(self, message: Prediction) -> None:
        behaviors = tuple(self._behavior(message, timing) for timing in message.behaviors if timing.syncs)
        character = message.character or self._first_character
        block = PlannedBlock(message.block, character, message.global_start, message.global_end, behaviors)
        index = self._playing.setdefault(block.id, len(self.blocks))
        self.blocks[index : index + 1] = [block]
        self._predictions[block.id] = message

    def _follow(self, word: WordProgress) -> None:
        """A suspended speech says some of its words again, which only their reports tell."""
        key = word.block, word.behavior
        words = self._speech.get(key, ((), ()))[0]
        if word.index < len(words) and word.block in self._predictions:
            take = _Take(word.global_time - words[word.index].start, word.global_time)
            takes = self._takes.setdefault(key, [_Take(take.origin, -math.inf)])
            if abs(takes[-1].origin - take.origin) > _SAME_TAKE:
                takes.append(take)
                self._predict(self._predictions[word.block])

    def _behavior(self, prediction: Prediction, timing: BehaviorTiming) -> PlannedBehavior:
        key = prediction.block, timing.id
        syncs = {sync: prediction.global_start + time for sync, time in timing.syncs}
        behavior = PlannedBehavior(timing.id, timing.kind, self._labels.get(key, ""), syncs)
        if timing.kind != "speech":
            return behavior
        words, phonemes = self._speech.get(key, ((), ()))
        takes = self._takes.get(key) or [_Take(behavior.start, -math.inf)]
        return replace(
            behavior,
            words=tuple(each for take in takes for each in take.of(words, behavior.end)),
            phonemes=tuple(each for take in takes for each in take.of(phonemes, behavior.end)),
        )


def _ended(block: PlannedBlock, end: float, status: str | None) -> PlannedBlock:
    """The block as it really played, which is less than was predicted if another replaced it."""
    if status not in ("INTERRUPTED", "REVOKED") and end > block.end - _ROUNDING:
        return replace(block, end=end)
    behaviors = tuple(_cut(behavior, end) for behavior in block.behaviors if behavior.start < end)
    return replace(block, start=min(block.start, end), end=end, behaviors=behaviors)


def _cut(behavior: PlannedBehavior, end: float) -> PlannedBehavior:
    reached = {sync: time for sync, time in behavior.syncs.items() if time <= end}
    return replace(
        behavior,
        syncs={**reached, "end": min(behavior.end, end)},
        words=tuple(replace(each, end=min(each.end, end)) for each in behavior.words if each.start < end),
        phonemes=tuple(replace(each, end=min(each.end, end)) for each in behavior.phonemes if each.start < end),
    )


def _seconds(time: float) -> float:
    return round(float(time), 6)


def _span(part: PlannedBlock | Word | Phoneme) -> dict[str, float]:
    return {"start": _seconds(part.start), "end": _seconds(part.end)}


def _behavior_json(behavior: PlannedBehavior) -> dict[str, object]:
    syncs = {sync: _seconds(time) for sync, time in behavior.syncs.items()}
    fields: dict[str, object] = {"id": behavior.id, "type": behavior.kind, "label": behavior.label, "syncs": syncs}
    if behavior.kind == "speech":
        fields["words"] = [{"text": word.text, **_span(word)} for word in behavior.words]
        fields["phonemes"] = [{"symbol": phoneme.symbol, **_span(phoneme)} for phoneme in behavior.phonemes]
    return fields
