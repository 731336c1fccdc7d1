"""A transcript as eSpeak reads it aloud, which gives each word its sounds and something to compare a recording to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ecakit_align._signal import FRAME_RATE, Floats, levels, mel_spectra, resample
from ecakit_core.speech import Markup, Phoneme, SpeechRequest, Word
from ecakit_espeakng import Espeak, tokenize

# Words that are read at once. Only their spectra are kept, so a long transcript's sound is never all in memory.
_BATCH = 200
# Signs that eSpeak passes over when they stand alone, and that English speakers read aloud.
_SIGNS = {"<": "less than", ">": "greater than"}


@dataclass(frozen=True, slots=True)
class SpokenWord:
    """The word at `span` in the transcript, with at least one phoneme."""

    span: tuple[int, int]
    phonemes: tuple[Phoneme, ...]

    @property
    def start(self) -> float:
        return self.phonemes[0].start

    @property
    def end(self) -> float:
        return self.phonemes[-1].end

    def word(self, text: str) -> Word:
        return Word(text[slice(*self.span)], self.span, self.start, self.end)


@dataclass(frozen=True, slots=True)
class Reading:
    words: list[SpokenWord]
    levels: Floats
    spectra: Floats


def read_aloud(espeak: Espeak, text: str, voice: str) -> Reading:
    """Raises `SpeechError`. `text` must not be empty."""
    words: list[SpokenWord] = []
    all_levels, spectra = [], []
    frames = 0
    for first, last in _batches(text):
        batch = text[first:last]
        signs = tuple(
            Markup("sub", *token.word, (("alias", alias),))
            for token in tokenize(batch)
            if is_english(voice) and (alias := _SIGNS.get(batch[slice(*token.word)]))
        )
        utterance = espeak.synthesize(SpeechRequest(batch, signs, voice))
        starts = np.array([phoneme.start for phoneme in utterance.phonemes])
        for word in utterance.words:
            own = utterance.phonemes[slice(*np.searchsorted(starts, (word.start, word.end)))]
            if own:
                span = (first + word.span[0], first + word.span[1])
                words.append(SpokenWord(span, tuple(shifted(phoneme, frames / FRAME_RATE) for phoneme in own)))
        samples = resample(utterance.sound)
        all_levels.append(levels(samples))
        spectra.append(mel_spectra(samples))
        frames += len(spectra[-1])
    return Reading(words, np.concatenate(all_levels), np.concatenate(spectra))


def _batches(text: str) -> Iterator[tuple[int, int]]:
    first = count = 0
    for token in tokenize(text):
        count += 1
        ends_clause = token.word[1] < token.end
        if count >= (_BATCH if ends_clause else 2 * _BATCH):
            yield first, token.end
            first, count = token.end, 0
    if count or not first:
        yield first, len(text)


def shifted(phoneme: Phoneme, seconds: float) -> Phoneme:
    # Rounded, so that neighbors that were shifted by different sums still meet exactly.
    return replace(phoneme, start=round(phoneme.start + seconds, 6), end=round(phoneme.end + seconds, 6))


def is_english(language: str) -> bool:
    return re.split("[-_+]", language.lower())[0] in ("", "en")
