"""Speech with exactly known times, so that a compiler is checked without a TTS engine."""

import re
from functools import cache

import numpy as np

from ecakit_core.speech import Phoneme, Sound, Utterance, Word

_RATE = 8000  # Samples a second.
_PITCH = 200  # Hertz.
# Seconds, at an easy pace. Vowels vary, so that the lips fit them at only one shift.
_CONSONANT, _VOWELS = 0.07, (0.09, 0.17, 0.12, 0.14, 0.1)
_SILENCE, _COMMA = 0.11, 0.23
_SPELLED = {"c": "k", "g": "ɡ", "q": "k", "r": "ɹ", "x": "s", "y": "j"}


@cache
def speak(text: str) -> Utterance:
    """One phoneme for each letter, and a hum for each word."""
    words: list[Word] = []
    phonemes: list[Phoneme] = []
    time = _SILENCE
    for written in re.finditer(r"\w+", text):
        start = time
        for letter in written[0].lower():
            symbol = _SPELLED.get(letter, letter) if "a" <= letter <= "z" else "e"
            length = _VOWELS[len(phonemes) % len(_VOWELS)] if symbol in "aeiou" else _CONSONANT
            phonemes.append(Phoneme(symbol, time, time + length))
            time += length
        words.append(Word(written[0], written.span(), start, time))
        time += _COMMA if text[written.end() :].startswith(",") else 0
    clock = np.arange(round((time + _SILENCE) * _RATE)) / _RATE
    voiced = np.any([(clock >= word.start) & (clock < word.end) for word in words], axis=0)
    samples = (8000 * voiced * np.sin(2 * np.pi * _PITCH * clock)).astype(np.int16)
    return Utterance(Sound(samples, _RATE), tuple(words), tuple(phonemes))
