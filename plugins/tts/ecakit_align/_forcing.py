"""Forced alignment of English by pocketsphinx, in pieces of bounded length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from ecakit_align._arpabet import from_arpabet, to_arpabet
from ecakit_align._figures import other_readings
from ecakit_align._phones import PATIENCE, Phone, heard_symbol, host_sphinx, timed
from ecakit_align._reading import SpokenWord
from ecakit_align._recording import LONGEST_PIECE, Recording
from ecakit_align._signal import FRAME_RATE
from ecakit_core.speech import Phoneme, SpeechRequest
from ecakit_espeakng import Espeak, is_vowel

AMERICAN = "en-us"
_SILENCE = "SIL"
# Acoustic score for each frame below which the words are not the ones that were said. Right words get about -12,
# or -20 in noise, and wrong ones -45 at best.
_WORST_SCORE = -38.0
# Share of the speech that may lie outside all words: breaths, laughs and noises.
_MOST_UNEXPLAINED = 0.25

# The recognizer's names for a word's sounds, each with the phoneme of eSpeak's that it stands for.
_Pronunciation = list[tuple[str, Phoneme]]


@dataclass(frozen=True, slots=True)
class Passage:
    """Words, and the frames of the recording in which they are said."""

    frames: range
    words: list[SpokenWord]


class Forcer:
    def __init__(self, espeak: Espeak) -> None:
        self._espeak = espeak
        self._host = host_sphinx("Forcer")

    def close(self) -> None:
        self._host.close()

    def force(self, recording: Recording, passage: Passage, text: str) -> list[SpokenWord] | None:
        """`None` if the words are not what is said there. Raises `SpeechError` if an engine fails."""
        frames = recording.trimmed(passage.frames)
        if not len(passage.words) < len(frames) <= 2 * LONGEST_PIECE:
            return None
        spellings = [text[slice(*word.span)] for word in passage.words]
        guesses = [self._guesses(*pair) for pair in zip(passage.words, spellings, strict=True)]
        entries = [_entry(*pair) for pair in zip(spellings, guesses, strict=True)]
        found = self._host.call("align", recording.pcm(frames), entries, timeout=PATIENCE)
        if found is None or found[1] < _WORST_SCORE:
            return None
        words: list[list[Phone]] = found[0]
        unexplained = recording.speech[frames.start : frames.stop].copy()
        most = _MOST_UNEXPLAINED * unexplained.sum()
        for phones in words:
            unexplained[phones[0][1] : phones[-1][2]] = False
        if unexplained.sum() > most:
            return None
        said = [
            (word.span, list(_stressed(phones, own, frames.start)))
            for word, phones, own in zip(passage.words, words, guesses, strict=True)
            if phones[0][0] != _SILENCE
        ]
        tight = recording.tightened([phoneme for _, phonemes in said for phoneme in phonemes])
        return [SpokenWord(span, tuple(next(tight) for _ in phonemes)) for span, phonemes in said]

    def _guesses(self, word: SpokenWord, spelling: str) -> list[_Pronunciation]:
        requests = (SpeechRequest(reading, voice=AMERICAN) for reading in other_readings(spelling))
        readings = [word.phonemes, *(self._espeak.synthesize(request).phonemes for request in requests)]
        return [[(name, phoneme) for phoneme in own for name in to_arpabet(phoneme.symbol)] for own in readings]


def passages(recording: Recording, words: list[SpokenWord]) -> Iterator[Passage]:
    """Cut between roughly placed words: in the longest gaps, or else at the quietest joints."""
    first = start = 0

    def cut(index: int) -> int:
        return min(round((words[index - 1].end + words[index].start) / 2 * FRAME_RATE), len(recording.levels) - 1)

    for index, word in enumerate(words):
        while index > first and (word.end - words[first].start) * FRAME_RATE > LONGEST_PIECE:
            choices = range(first + 1 + (index - first) // 4, index + 1)
            best = max(choices, key=lambda i: (round(words[i].start - words[i - 1].end, 1), -recording.levels[cut(i)]))
            yield Passage(range(start, cut(best)), words[first:best])
            first, start = best, cut(best)
    yield Passage(range(start, len(recording.levels)), words[first:])


def _entry(spelling: str, guesses: list[_Pronunciation]) -> tuple[str, tuple[str, ...]]:
    """What to look up in the dictionary, and what to try if it is not there."""
    form = spelling.replace("’", "'")
    is_plain = form.isascii() and form[:1].isalpha() and form.isprintable() and "(" not in form
    phones = [" ".join(name for name, _ in guess) or "AH" for guess in guesses]
    # Some speakers name an emoji or a sign, and some pass over it.
    optional = [] if any(map(str.isalnum, form)) else [_SILENCE]
    return form if is_plain else "", (*phones, *optional)


def _stressed(phones: Sequence[Phone], guesses: list[_Pronunciation], offset: int) -> Iterator[Phoneme]:
    """The dictionary marks no stress and no weak vowels, so both are taken from the nearest of eSpeak's readings."""
    outline = [_outline(name) for name, _, _ in phones]
    matchers = [SequenceMatcher(None, outline, [_outline(name) for name, _ in own], autojunk=False) for own in guesses]
    nearest = int(np.argmax([matcher.ratio() for matcher in matchers]))
    twins = {
        ours + step: guesses[nearest][theirs + step][1]
        for ours, theirs, size in matchers[nearest].get_matching_blocks()
        for step in range(size)
    }
    for index, phone in enumerate(phones):
        symbol, stressed = heard_symbol(phone), False
        if is_vowel(symbol) and (twin := twins.get(index)):
            stressed = twin.stressed
            symbol = from_arpabet(phone[0] + ("1" if stressed or twin.symbol[0] in "ʌɜ" else "0"))[0]
        yield timed(symbol, phone, offset, stressed)


def _outline(name: str) -> str:
    return "vowel" if name[0] in "AEIOU" else name
