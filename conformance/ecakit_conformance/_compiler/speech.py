"""What a compiler does with speech."""

import numpy as np

from ecakit_conformance._check import Failure, early_or_late
from ecakit_conformance._compiler.subject import LEAD, CompilerSubject
from ecakit_conformance._compiler.take import EXACT, STEP
from ecakit_conformance._compiler.voice import speak
from ecakit_conformance._references import reference_blocks
from ecakit_core.behavior import Speech
from ecakit_core.errors import SpeechError
from ecakit_core.rig import FACE_INDEX

# Seconds. Lips may lead the sound, as real ones do, by more than they may trail it.
_LIPS_AHEAD, _LIPS_BEHIND = 0.08, 0.045
# Seconds either way that are searched for a better fit: less than a syllable.
_REACH = 0.16
# The least difference in the mouth's opening, in face weights, between an open vowel and closed lips.
_ARTICULATION = 0.1
_OPENING = {"jawOpen": 1, "viseme_aa": 1, "viseme_PP": -1, "mouthClose": -1}
_SLOW_ENGINE = 0.6  # Seconds.


def sound(subject: CompilerSubject) -> str:
    count = 0
    for block, take in subject.takes("speech"):
        for speech in (each for each in block.behaviors if isinstance(each, Speech)):
            spoken, where = speak(speech.text), f'in "{block.id}"'
            cues = [(time, cue) for time, cue in take.cues if not cue.stop and cue.sound == spoken.sound]
            if len(cues) != 1:
                raise Failure(f"{where}, {len(cues)} cues carry the sound of {speech.id}; exactly one frame must")
            (time, cue), start, end = cues[0], take.sync(speech.id, "start"), take.sync(speech.id, "end")
            # The cue's own offset may make up for a step, but not for more: the first words would be lost.
            for lag in (time - cue.offset - start, time - start):
                if abs(lag) > EXACT:
                    raise Failure(f"{where}, the sound is {early_or_late(lag)} for the speech's reported start")
            if not spoken.words[-1].end - EXACT <= end - start <= spoken.sound.duration + EXACT:
                raise Failure(
                    f"{where}, the speech lasts {end - start:.2f} s but its sound {spoken.sound.duration:.2f} s"
                )
            stops = [at for at, other in take.cues if other.stop and other.name == cue.name]
            if stops and stops[0] < start + spoken.words[-1].end - EXACT:
                raise Failure(f"{where}, the sound is stopped before its last word is over")
            count += 1
    return f"{count} sounds are cued once, at their speeches' reported starts (limit {EXACT * 1000:.0f} ms)"


def lips(subject: CompilerSubject) -> str:
    block = reference_blocks()["speech-lips"]
    take, speech = subject.take(block), block.behaviors[0]
    assert isinstance(speech, Speech)
    opening = sum(sign * take.faces[:, FACE_INDEX[name]] for name, sign in _OPENING.items())
    phonemes = speak(speech.text).phonemes
    middles = take.sync(speech.id, "start") + np.array([(each.start + each.end) / 2 for each in phonemes])
    vowels = np.array([each.symbol == "a" for each in phonemes])

    def articulation(lag: float) -> float:
        seen = np.interp(middles + lag, take.times, opening)
        return float(seen[vowels].mean() - seen[~vowels].mean())

    # The middle of the shifts that fit nearly best, because lips that hold each shape fit a range of them.
    lags = np.arange(-_REACH, _REACH + STEP / 4, STEP / 2)
    fits = np.array([articulation(lag) for lag in lags])
    if fits.max() < _ARTICULATION:
        raise Failure("the lips do not follow the phonemes: the mouth is no more open on a than on p, b and m")
    near = np.abs(lags - lags[fits.argmax()]) <= _REACH / 2
    lag = float(lags[near & (fits >= 0.9 * fits.max())].mean())
    limits = f"(limits {early_or_late(-_LIPS_AHEAD)} and {early_or_late(_LIPS_BEHIND)})"
    if not -_LIPS_AHEAD <= lag <= _LIPS_BEHIND:
        raise Failure(f"the lips are {early_or_late(lag)} for the phonemes {limits}")
    return f"the mouth opens on a and shuts on p, b and m, {early_or_late(lag)} {limits}"


def late(subject: CompilerSubject) -> str:
    block = reference_blocks()["speech"]
    take = subject.perform(block.id, [(LEAD, block)], delay=_SLOW_ENGINE)
    miss = take.span(block.id)[0] - LEAD - _SLOW_ENGINE
    if abs(miss) > EXACT:
        raise Failure(f"a block starts {early_or_late(miss)} when its speech is slow to come; it waits for deliver()")
    actions = (LEAD, block), (LEAD + _SLOW_ENGINE / 2, block.id)
    cut = subject.perform("interrupted before its speech came", actions, delay=_SLOW_ENGINE, seconds=1.5)
    cut.span(block.id)
    if any(not cue.stop for _, cue in cut.cues):
        raise Failure("speech that is delivered after its block was interrupted is played; ignore it")
    return "a block waits for its speech, and speech that comes after an interruption is ignored"


def failed(subject: CompilerSubject) -> str:
    block = reference_blocks()["speech"]
    take = subject.perform("its speech failed", [(LEAD, block)], voice=lambda _: SpeechError("the engine has stopped"))
    take.span(block.id)
    if not take.warnings:
        raise Failure("a SpeechError that is delivered gives no warning")
    return "a SpeechError gives a warning, and the block still starts and ends"
