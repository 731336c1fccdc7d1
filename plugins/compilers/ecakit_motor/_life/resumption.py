"""Where a suspended block takes up again: at the start of its phrase, with time for the hands to get there."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ecakit_core.behavior import Speech
from ecakit_core.speech import Sound, Utterance
from ecakit_motor._intents import Holding, Speaking
from ecakit_motor._life.run import Run
from ecakit_motor._schedule.claims import Claim

# Seconds.
_PAUSE = 0.14  # Between words, from which they are heard as two phrases.
_LONGEST_REPEAT = 4.0  # A listener does not want to hear more again, however long the phrase.
_WORDLESS_REPEAT = 1.0  # For a recording whose words are not known.
_ONSET = 0.05  # Kept before a word, whose first sound may begin before its reported time.
_LONGEST_LEAD = 0.8  # That the voice waits for a hand to come up again.
_LATEST = 0.25  # A movement that would be over later than this after its time is dropped.

_PHRASE_ENDS = frozenset(",.;:!?…—。，、！？")


class _Phrase(NamedTuple):
    speech: str
    word: int
    skip: float
    time: float


def spent(run: Run, now: float) -> list[str]:
    """The behaviors that are under way and have done what they are for, so that they need not come again."""
    names, phrase = [], _broken_phrase(run, now)
    for name, claim in run.unfinished().items():
        intent, times = claim.sketch.intent, claim.times
        if phrase and times.get("stroke", -math.inf) >= phrase.time:
            continue  # Its word will be said again.
        if isinstance(intent, Speaking):
            done = _last_word(claim, intent)
        elif isinstance(intent, Holding) and intent.shift:
            done = times["start"]
        else:
            untimed = "strokeEnd" in times and claim.pinned.isdisjoint(("relax", "end"))
            done = times["strokeEnd"] if untimed else times.get("relax", times["end"])
        if name in run.passed and done <= now:
            names.append(name)
    return names


def resume(run: Run, now: float) -> list[str]:
    """Move its times to the present. Returns the behaviors for which it is now too late."""
    claims, stopped = run.unfinished(), run.suspended_at
    strokes = [claim for claim in claims.values() if "strokeStart" in claim.times]
    broken = [claim.times["strokeStart"] for claim in strokes if claim.times["strokeEnd"] > stopped]
    point, longest_lead = min([stopped, *broken]), math.inf
    if phrase := _broken_phrase(run, stopped):
        run.said[phrase.speech], run.skips[phrase.speech] = phrase.word, phrase.skip
        point, longest_lead = phrase.time, _LONGEST_LEAD
    ahead = [claim for claim in strokes if claim.times["stroke"] >= point]
    lead = max([0.0, *(_from(claim, point)["strokeStart"] - claim.times["strokeStart"] for claim in ahead)])
    shift = now + min(lead, longest_lead) - point
    run.origin += shift
    run.handovers.clear()
    missed = []
    for name, claim in run.claims.items():
        moved = replace(claim, times={sync: time + shift for sync, time in claim.times.items()})
        if name in claims and claim.sketch.intent and not isinstance(claim.sketch.intent, Speaking):
            times = _from(moved, now)
            if "strokeStart" in times and times["relax"] > moved.times["relax"] + _LATEST:
                missed.append(name)
            moved.times = times
        run.claims[name] = moved
    return missed


def rest_of(speaking: Speaking, skip: float) -> Speaking:
    """What follows the first `skip` seconds, with times that count from there."""
    whole = speaking.utterance
    utterance = replace(
        whole,
        sound=Sound(whole.sound.samples[round(skip * whole.sound.rate) :], whole.sound.rate),
        words=tuple(replace(w, start=w.start - skip, end=w.end - skip) for w in whole.words if w.start >= skip),
        phonemes=tuple(replace(p, start=p.start - skip, end=p.end - skip) for p in whole.phonemes if p.end > skip),
    )
    return Speaking(utterance, tuple((time - skip, size) for time, size in speaking.accents if time >= skip))


def _from(claim: Claim, start: float) -> dict[str, float]:
    """Its times if it may not begin before `start`. Holds give way, and movements keep their pace."""
    times = {"start": max(claim.times["start"], start)}
    for (before, sync), phase in zip(pairwise(claim.sketch.syncs), claim.sketch.phases, strict=True):
        length = phase.least if phase.wait else min(phase.natural, claim.times[sync] - claim.times[before])
        times[sync] = max(claim.times[sync], times[before] + length)
    return times


def _last_word(claim: Claim, speaking: Speaking) -> float:
    words = speaking.utterance.words
    return claim.times["start"] + words[-1].end if words else claim.times["end"]


def _broken_phrase(run: Run, stopped: float) -> _Phrase | None:
    for name, claim in run.unfinished().items():
        speech, intent, start = run.behavior(name), claim.sketch.intent, claim.times["start"]
        if (
            isinstance(speech, Speech)
            and isinstance(intent, Speaking)
            and name in run.passed
            and stopped < _last_word(claim, intent)
        ):
            word, skip = _phrase_start(speech.text, intent.utterance, max(stopped - start, run.skips.get(name, 0.0)))
            return _Phrase(name, word, skip, start + skip)
    return None


def _phrase_start(text: str, utterance: Utterance, reached: float) -> tuple[int, float]:
    """The number of the first word of the phrase that was broken off, and the seconds to skip."""
    words = utterance.words
    if not words:
        return 0, max(reached - _WORDLESS_REPEAT, 0.0)
    first = next((n for n, word in enumerate(words) if word.end > reached), len(words) - 1)
    while first and words[first - 1].start > reached - _LONGEST_REPEAT:
        before, word = words[first - 1], words[first]
        between = text[before.span[1] - 1 : word.span[0]]
        if word.start - before.end > _PAUSE or not _PHRASE_ENDS.isdisjoint(between):
            break
        first -= 1
    return first, max(words[first].start - _ONSET, words[first - 1].end) if first else 0.0
