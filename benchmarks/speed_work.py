"""The work that speed.py gives both sides, and the TTS plugin `timed`, which times words without synthesizing them."""

import random
import re
from typing import NamedTuple

import numpy as np

from ecakit_core.plugin import TtsPlugin, hookimpl
from ecakit_core.speech import Phoneme, Sound, SpeechRequest, Utterance, Voice, Word

FPS = 60
PERIOD = 4 * FPS  # Frames from one request of a character to its next.
WORDS, WORD_EVERY, WORD_LASTS = 13, 0.27, 0.25  # Seconds.
_RATE = 8000
_VOCABULARY = """hello there the box you are looking for is over on left right we found a small map behind old mill
please bring both of them back before five my brother will show how it works when visitors come in with their
children and ask about every room that was built from stone near this bridge so maybe just wait here"""
# Beats, emblems, iconics, metaphorics and deictics, with one hand and with two.
_GESTURES = """beat beat_palm_up chop beat_finger beat_parallel count_3 wave shrug thumbs_up stop ok welcome big small
circle height offer contrast together grow reject me you point_up"""
_SOUNDS = dict(zip("abcdefghijklmnopqrstuvwxyz", "æbkdɛfɡhɪʒklmnɔpkɹstʌvwsjz", strict=True))
_SILENCE = np.zeros(round(WORDS * WORD_EVERY * _RATE), np.int16)


class Request(NamedTuple):
    """The gesture's stroke falls on the word numbered `stressed`. `gaze` is a point from the character's feet."""

    frame: int
    character: int
    words: list[str]
    stressed: int
    gesture: str
    left: bool
    gaze: tuple[float, float, float]


def requests(characters: int, frames: int) -> list[Request]:
    """No sentence and no gaze comes twice, and the characters' requests are spread evenly over each period."""
    chance, vocabulary, gestures = random.Random(1), _VOCABULARY.split(), _GESTURES.split()
    return [
        Request(
            start + character * PERIOD // characters,
            character,
            chance.choices(vocabulary, k=WORDS),
            chance.randrange(3, 8),
            chance.choice(gestures),
            chance.random() < 0.5,
            (chance.uniform(-1.5, 1.5), chance.uniform(1, 1.9), chance.uniform(1.5, 3)),
        )
        for start in range(0, frames, PERIOD)
        for character in range(characters)
    ]


def timed(text: str) -> Utterance:
    """A phoneme for each letter, and silence for the sound."""
    words, phonemes = [], []
    for number, word in enumerate(re.finditer("[a-z]+", text)):
        start, each = number * WORD_EVERY, WORD_LASTS / len(word[0])
        words.append(Word(text=word[0], span=word.span(), start=start, end=start + WORD_LASTS))
        phonemes += [Phoneme(_SOUNDS[c], start + n * each, start + (n + 1) * each) for n, c in enumerate(word[0])]
    return Utterance(sound=Sound(_SILENCE, _RATE), words=tuple(words), phonemes=tuple(phonemes))


PREPARED: dict[str, Utterance] = {}
"""By their text, the utterances that were made before the clock started."""


class _Timed:
    def synthesize(self, request: SpeechRequest) -> Utterance:
        return PREPARED.pop(request.text)

    def voices(self) -> list[Voice]:
        return [Voice("timed", "en")]

    def close(self) -> None:
        pass


@hookimpl
def ecakit_tts() -> TtsPlugin:
    return TtsPlugin(summary="Timed words with no sound", factory=_Timed, capabilities=frozenset({"native-timing"}))
