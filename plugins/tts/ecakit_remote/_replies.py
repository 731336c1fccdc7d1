"""A server's replies, checked against the speech contract. Each reader raises `InputError`."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ecakit_core.errors import InputError
from ecakit_core.speech import Phoneme, Sound, Utterance, Voice, Word

# Samples a second, from the telephone's to the studio's.
_RATES = range(8000, 192001)
# Seconds by which rounding may make times overlap or pass the end. They are then moved.
_ROUNDING = 0.011
# Characters: a diphthong with all its modifiers.
_LONGEST_SYMBOL = 12


def read_voices(data: bytes) -> tuple[Voice, ...]:
    entries = _parsed(data)
    if not isinstance(entries, list):
        raise InputError("the voices must be a JSON list")
    voices = []
    for entry in entries:
        match entry:
            case {"name": str(name), "language": str(language)} if name:
                voices.append(Voice(name, language, entry.get("gender"), entry.get("age")))
            case _:
                raise InputError('each voice must have a "name" and a "language"')
        if voices[-1].gender not in (None, "female", "male") or voices[-1].age not in (None, "child", "adult", "old"):
            raise InputError('a voice\'s "gender" must be female or male, and its "age" child, adult or old')
    return tuple(voices)


def read_utterance(data: bytes, text: str) -> tuple[Utterance, bool]:
    """Also says whether it has times. Without both words and phonemes, it has neither."""
    if data.startswith(b"RIFF"):
        utterance, timed = Utterance(Sound.from_wav(data), (), ()), False
    else:
        fields = _parsed(data)
        if not isinstance(fields, dict):
            raise InputError("it must be a JSON object or a WAV file")
        warnings = fields.get("warnings", [])
        if not isinstance(warnings, list) or not all(isinstance(warning, str) for warning in warnings):
            raise InputError('"warnings" must be a list of strings')
        timed = "words" in fields and "phonemes" in fields
        utterance = Utterance.from_json(json.dumps(fields if timed else fields | {"words": [], "phonemes": []}))
    if utterance.sound.rate not in _RATES:
        raise InputError(f"the sound must have {_RATES[0]} to {_RATES[-1]} samples a second")
    if utterance.timing not in ("native", "aligned"):
        raise InputError('"timing" must be "native" or "aligned"')
    _check_words(utterance.words, text)
    for phoneme in utterance.phonemes:
        if not isinstance(phoneme.symbol, str) or not 0 < len(phoneme.symbol) <= _LONGEST_SYMBOL:
            raise InputError('each phoneme\'s "symbol" must be one IPA symbol')
    duration = utterance.sound.duration
    words = tuple(replace(word, start=a, end=b) for word, a, b in _times(utterance.words, duration, "words"))
    phonemes = tuple(
        Phoneme(p.symbol, a, b, bool(p.stressed)) for p, a, b in _times(utterance.phonemes, duration, "phonemes")
    )
    return replace(utterance, words=words, phonemes=phonemes), timed


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not JSON: {error}") from error


def _check_words(words: Sequence[Word], text: str) -> None:
    done = 0
    for number, word in enumerate(words, 1):
        first, last = word.span
        if (
            not (type(first) is type(last) is int and done <= first < last <= len(text))
            or word.text != text[first:last]
        ):
            raise InputError(f'the "span" of word {number} is not where its text is; count code points, in order')
        done = last


def _times(items: Sequence[Any], duration: float, kind: str) -> list[tuple[Any, float, float]]:
    """Each item that takes any time, with its start and end."""
    timed = []
    done = 0.0
    for item in items:
        numbers = all(type(time) in (int, float) for time in (item.start, item.end))
        if not (numbers and done - _ROUNDING <= item.start <= item.end <= duration + _ROUNDING):
            raise InputError(f"the times of the {kind} must be seconds, in order and within the sound")
        start, end = float(max(item.start, done)), float(min(item.end, duration))
        if start < end:
            timed.append((item, start, end))
            done = end
    return timed
