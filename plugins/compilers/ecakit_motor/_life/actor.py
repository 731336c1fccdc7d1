"""One character: its queue of blocks, and the acts and sounds that they come to."""

from typing import Any

import numpy as np

from ecakit_core.behavior import Behavior
from ecakit_core.errors import SpeechError
from ecakit_core.speech import Sound, Utterance
from ecakit_motor._intents import Act, Holding, Speaking
from ecakit_motor._layers.strokes import looks_of
from ecakit_motor._life.resumption import rest_of
from ecakit_motor._life.run import Run
from ecakit_motor._performer import Performer
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.claims import Claim
from ecakit_motor._sketch.behaviors import Sketcher
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._sounds import Sounds

FULL_VOLUME = 100.0


def derive_seed(seed: int, *numbers: int) -> int:
    return int(np.random.SeedSequence([seed, *numbers]).generate_state(1)[0])


class Actor:
    def __init__(self, sketcher: Sketcher, performer: Performer, sounds: Sounds, seed: int) -> None:
        self._sketcher, self.performer, self.sounds, self._seed = sketcher, performer, sounds, seed
        self.queue: list[Run] = []

    def sketch(self, behavior: Behavior, speech: Utterance | SpeechError | None) -> Sketch | Refusal:
        try:
            return self._sketcher.sketch(behavior, speech)
        except Refusal as refusal:
            return refusal

    def perform(self, run: Run, now: float) -> None:
        """Give the body an act for each of the run's claims, in place of those whose times have changed."""
        added: list[Act[Any]] = []
        removed: list[Act[Any]] = []
        for number, (name, claim) in enumerate(run.claims.items()):
            known, acts = run.acts.get(name, (None, []))
            if known is not claim and claim.sketch.intent and name not in run.over:
                removed += acts
                act = _act(run, claim, derive_seed(self._seed, run.serial, number))
                run.acts[name] = claim, [act, *looks_of(act)]
                added += run.acts[name][1]
        if added:
            self.performer.change(now, added, removed)

    def withdraw(self, run: Run, name: str, now: float) -> None:
        """Take back what a behavior has still to do. A shift that has begun is kept, as the base that it makes."""
        if name in run.sounding:
            self.sounds.stop(run.sounding.pop(name))
        _, acts = run.acts.pop(name, (None, []))
        undone = [
            act for act in acts if not (isinstance(act.intent, Holding) and act.intent.shift and name in run.passed)
        ]
        if undone:
            self.performer.change(now, removed=undone)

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
    intent, times = claim.sketch.intent, claim.times
    if isinstance(intent, Speaking) and (skip := run.skips.get(claim.name)):
        return Act(rest_of(intent, skip), {"start": times["start"] + skip, "end": times["end"]}, seed)
    assert intent
    return Act(intent, times, seed, chunked=bool(run.block.chunk_after) or True in run.follows.values())
