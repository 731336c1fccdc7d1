"""One character: its queue of blocks, and the acts and sounds that they come to."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ecakit_core.behavior import Behavior
from ecakit_core.errors import SpeechError
from ecakit_core.frame import Event
from ecakit_core.speech import Sound, Utterance
from ecakit_motor._intents import Act, Holding, Speaking
from ecakit_motor._layers.strokes import looks_of
from ecakit_motor._life.queue import Queue
from ecakit_motor._life.resumption import rest_of
from ecakit_motor._life.run import Run
from ecakit_motor._performer import Performer
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.claims import Claim
from ecakit_motor._sketch.behaviors import Sketcher
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._sounds import Sounds
from ecakit_motor._world.outlook import Outlook

FULL_VOLUME = 100.0


def derive_seed(seed: int, *numbers: int) -> int:
    return int(np.random.SeedSequence([seed, *numbers]).generate_state(1)[0])


class Actor:
    """`troupe` has every character's body, for a behavior such as handing over moves two. `events` await a frame."""

    def __init__(
        self, name: str, sketcher: Sketcher, troupe: Mapping[str, Performer], sounds: Sounds, seed: int
    ) -> None:
        self._name, self._sketcher, self._troupe, self._seed = name, sketcher, troupe, seed
        self.performer, self.sounds = troupe[name], sounds
        self.queue = Queue()
        self.events: list[Event] = []

    def sketch(self, behavior: Behavior, speech: Utterance | SpeechError | None, outlook: Outlook) -> Sketch | Refusal:
        try:
            return self._sketcher.sketch(behavior, speech, outlook)
        except Refusal as refusal:
            return refusal

    def perform(self, run: Run, now: float, until: float) -> float:
        """Give the body an act for each of the run's claims, in place of those whose times have changed.

        Those that start after `until` are left for later. Returns the first of their starts.
        """
        later = math.inf
        added: list[Act[Any]] = []
        removed: list[Act[Any]] = []
        for number, (name, claim) in enumerate(run.claims.items()):
            known, acts = run.acts.get(name, (None, []))
            sketch = claim.sketch
            if known is claim or not (sketch.intent or sketch.deed or acts) or name in run.over:
                continue
            if not known and claim.times["start"] > until:
                later = min(later, claim.times["start"])
            else:
                removed += acts
                # Deriving one takes a while, and a gaze or an expression is the same with any.
                plain = isinstance(sketch.intent, Holding) and not (sketch.intent.clips or sketch.deed or sketch.lead)
                seed = 0 if plain else derive_seed(self._seed, run.serial, number)
                own = [act := _act(run, claim, seed), *looks_of(act)] if sketch.intent else []
                own += [act for deed, times in sketch.deeds(claim.times) for act in deed.acts(times, seed)]
                run.acts[name] = claim, own
                added += own
        self._change(now, added, removed)
        return later

    def withdraw(self, run: Run, name: str, now: float) -> None:
        """Take back what a behavior has still to do. A shift that has begun is kept, as the base that it makes.

        What is left of its deeds brings acts of its own.
        """
        if name in run.sounding:
            self.sounds.stop(run.sounding.pop(name))
        claim, acts = run.acts.pop(name, (None, []))
        left = self.performer.sight.world.cut((run.serial, name), now, begun=name in run.passed)
        base = claim.sketch.intent if claim and name in run.passed else None
        undone = [act for act in acts if not (act.intent is base and isinstance(base, Holding) and base.shift)]
        seed = derive_seed(self._seed, run.serial, list(run.claims).index(name)) if left and name in run.claims else 0
        self._change(now, [act for deed, times in left for act in deed.acts(times, seed)], undone)

    def _change(self, now: float, added: Sequence[Act[Any]], removed: Sequence[Act[Any]]) -> None:
        def of(name: str, acts: Iterable[Act[Any]]) -> list[Act[Any]]:
            return [act for act in acts if (act.character or self._name) == name]

        for name in dict.fromkeys(act.character or self._name for act in (*added, *removed)):
            self._troupe[name].change(now, of(name, added), of(name, removed))

    def voice(self, run: Run, name: str, time: float) -> None:
        """Sound a speech from the place that it has reached at `time`."""
        utterance = run.speech[name]
        assert isinstance(utterance, Utterance)
        sound, rate = utterance.sound, utterance.sound.rate
        if ramp := run.ramps.get(name):
            gains = np.interp(np.arange(len(sound.samples)) / rate, *ramp) / FULL_VOLUME
            sound = Sound((sound.samples * gains).round().astype(np.int16), rate)
        if skipped := max(round((time - run.claims[name].times["start"]) * rate), 0):
            sound = Sound(sound.samples[skipped:], rate)
        if name in run.sounding:
            self.sounds.stop(run.sounding[name])
        run.sounding[name] = self.sounds.start(f"{run.block.id}-{name}", time, sound, time)


def _act(run: Run, claim: Claim, seed: int) -> Act[Any]:
    intent, times = claim.sketch.intent, claim.sketch.own_times(claim.times)
    if isinstance(intent, Speaking) and (skip := run.skips.get(claim.name)):
        return Act(rest_of(intent, skip), {"start": times["start"] + skip, "end": times["end"]}, seed)
    assert intent
    return Act(intent, times, seed, chunked=bool(run.block.chunk_after) or True in run.follows.values())
