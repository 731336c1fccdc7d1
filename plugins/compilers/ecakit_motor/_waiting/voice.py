"""A character's speech as others hear it: where its phrases start, its accents and its pauses."""

import heapq
import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from ecakit_motor._intents import Act, Speaking

_PAUSE = 0.16  # Seconds of silence by which a pause is known. A stream is always told further ahead than this.


class Cue(NamedTuple):
    """`value` is the end of a phrase, or the strength of an accent."""

    time: float
    order: int
    kind: Literal["phrase", "accent", "pause"]
    value: float
    act: Act[Speaking]


class Voice:
    """`until` is the end of the last phrase that has begun."""

    def __init__(self) -> None:
        self.until = -math.inf
        self._cues: list[Cue] = []
        self._order = itertools.count()

    @property
    def due(self) -> float:
        return self._cues[0].time if self._cues else math.inf

    def change(self, now: float, added: Sequence[Act[Any]], removed: Collection[Act[Any]]) -> None:
        if any(cue.act in removed for cue in self._cues):
            self._cues = sorted(cue for cue in self._cues if cue.act not in removed)
            self.until = min(self.until, now)
        for act in (act for act in added if isinstance(act.intent, Speaking)):
            origin = act.times["start"]
            for start, end in _phrases(act):
                if end > now:
                    heapq.heappush(self._cues, Cue(start, next(self._order), "phrase", end, act))
                    heapq.heappush(self._cues, Cue(end + _PAUSE, next(self._order), "pause", end, act))
            for time, strength in act.intent.accents:
                if origin + time >= now:
                    heapq.heappush(self._cues, Cue(origin + time, next(self._order), "accent", strength, act))

    def cues(self, now: float) -> Iterator[Cue]:
        while self.due <= now:
            cue = heapq.heappop(self._cues)
            if cue.kind == "phrase":
                self.until = max(self.until, cue.value)
            # The pieces of a stream follow each other, and only the last ends in a pause.
            if cue.kind != "pause" or cue.value >= self.until:
                yield cue


def _phrases(act: Act[Speaking]) -> list[list[float]]:
    phrases: list[list[float]] = []
    origin = act.times["start"]
    for phoneme in act.intent.utterance.phonemes:
        start, end = origin + phoneme.start, origin + phoneme.end
        if phrases and start < phrases[-1][1] + _PAUSE:
            phrases[-1][1] = end
        else:
            phrases.append([start, end])
    return phrases
