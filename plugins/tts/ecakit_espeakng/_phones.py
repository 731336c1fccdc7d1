"""eSpeak's events as stretches of sound, corrected to when the mouth makes each one."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ecakit_espeakng import _ipa
from ecakit_espeakng._messages import Event

# Sample values up to this are silence. eSpeak's pauses are zeros, with a short filter tail.
_QUIET = 40
# Seconds that lips or tongue are shut before a stop that follows a pause; also the most silence at either end.
CLOSURE = 0.05
# Seconds. At its slowest rate eSpeak's closures stay below this, so a longer silence is a pause.
_LONGEST_CLOSURE = 0.13
# Seconds of closure for a voice whose echo fills the silence: the usual length in the others.
_HIDDEN_CLOSURE = 0.042
# Seconds. A voiceless stop with less silence before it than this has its closure hidden.
_SHORTEST_CLOSURE = 0.01
# The share of a vowel that goes to a consonant which eSpeak renders as the vowel's ending.
_CODA_SHARE = 1 / 3
# The share of a phone that a short p, b or m after it may take, which leaves the phone still there.
_MOST_LENT = 2 / 3


@dataclass(slots=True)
class Phone:
    """Times are in samples. `token` is the index of the last mark before it."""

    symbol: str
    start: int
    end: int
    stressed: bool
    token: int


def read_phones(events: list[Event], samples: NDArray[np.int16], rate: int, first_token: int) -> list[Phone]:
    """In time order and never overlapping. A first stop can start before the sound does."""
    phones = _from_events(events, len(samples), first_token)
    for before, phone in zip((None, *phones), phones, strict=False):
        follows_pause = before is None or before.end < phone.start
        if before is not None and not follows_pause:
            if phone.start == phone.end:
                phone.start = before.end = before.end - round(_CODA_SHARE * (before.end - before.start))
            elif _ipa.is_stop(phone.symbol):
                phone.start = before.end = phone.start - _closure(phone, before, samples, rate)
            if phone.symbol[0] in "pbm" and (missing := round(CLOSURE * rate) - (phone.end - phone.start)) > 0:
                # The "b" of "elbow" gets 20 ms, which is less than a frame. Real lips close during the "l".
                phone.start = before.end = before.end - min(missing, round(_MOST_LENT * (before.end - before.start)))
        elif _ipa.is_stop(phone.symbol) or phone.symbol.startswith("m"):
            phone.start -= round(CLOSURE * rate)
            if before is not None:
                phone.start = max(phone.start, before.end)
    return [phone for phone in phones if phone.start < phone.end]


def _from_events(events: list[Event], length: int, token: int) -> list[Phone]:
    named: list[tuple[str, int, int]] = []
    sample = 0
    for event in events:
        if event.is_mark:
            token = int(event.name)
        else:
            sample = min(max(sample, event.sample), length)
            named.append((event.name, sample, token))
    phones: list[Phone] = []
    for (name, start, token), (_, end, _) in pairwise((*named, ("", length, 0))):
        match _ipa.symbols(name):
            case (symbol,) if _ipa.is_modifier(symbol):
                if phones and phones[-1].end == start:
                    phones[-1].symbol += "" if symbol in phones[-1].symbol else symbol
                    phones[-1].end = end
            case (symbol, *codas):
                phones.append(Phone(symbol, start, end, _ipa.is_stressed(name), token))
                phones += (Phone(coda, end, end, False, token) for coda in codas)
    return phones


def _closure(stop: Phone, before: Phone, samples: NDArray[np.int16], rate: int) -> int:
    """A stop's event marks its burst, and the silent closure is at the end of the phone before."""
    window = samples[max(before.start, stop.start - round(_LONGEST_CLOSURE * rate)) : stop.start]
    loud = np.flatnonzero((window > _QUIET) | (window < -_QUIET))
    silence = len(window) - 1 - int(loud[-1]) if len(loud) else 0
    if _ipa.is_voiceless_stop(stop.symbol) and silence < _SHORTEST_CLOSURE * rate:
        return min(round(_HIDDEN_CLOSURE * rate), (before.end - before.start) // 2)
    return silence
