"""A whole TTS made from an engine that can only say a plain sentence.

Rate, pitch, volume and emphasis are applied to the finished sound, so a marked word keeps its place in the
melody of its sentence, and they work alike in every engine.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import Literal

import numpy as np

from ecakit_core.errors import SpeechError
from ecakit_core.speech import Phoneme, Sound, SpeechRequest, Utterance, Voice, Word
from ecakit_espeakng._edges import trim
from ecakit_espeakng._messages import LONGEST_SOUND, TOO_LONG
from ecakit_espeakng._phones import CLOSURE
from ecakit_espeakng._sentences import Division, Item, Style
from ecakit_espeakng._signal import resample, restyle
from ecakit_espeakng._tokens import is_punctuation

# Samples a second of a silence that no voice has a part in.
_SILENT_RATE = 22050
# Characters. A longer word is an address or a key, and would be spelled out for minutes.
_LONGEST_WORD = 400


class PlainTts(ABC):
    """`engine` is its name in messages."""

    engine: str
    timing: Literal["native", "aligned"] = "native"

    @abstractmethod
    def voices(self) -> Sequence[Voice]:
        """The default first."""

    @abstractmethod
    def resolve(self, voice: str | None) -> str:
        """What `say` calls a voice, which is then ready. Raises `SpeechError` if there is none of this name."""

    @abstractmethod
    def respell(self, word: str) -> str:
        """A word with its punctuation, in a form that the engine reads as text. It may become several, or none."""

    @abstractmethod
    def say(self, text: str, voice: str) -> Utterance:
        """One sentence of respelled words, with one space between them."""

    def synthesize(self, request: SpeechRequest) -> Utterance:
        voices = {request.voice: self.resolve(request.voice)}
        division = Division(request, self.engine, self.voices)
        pieces: list[tuple[float, Utterance]] = []
        pause = duration = 0.0
        for sentence in division.sentences:
            pause += sentence.pause
            if not sentence.items:
                continue
            name = sentence.items[0].style.voice
            if name not in voices:
                try:
                    voices[name] = self.resolve(name)
                except SpeechError as error:
                    division.warn(str(error))
                    voices[name] = voices[request.voice]
            if piece := self._piece(request.text, sentence.items, voices[name], division.warn):
                pieces.append((pause, piece))
                duration, pause = duration + pause + piece.sound.duration, 0.0
            if duration > LONGEST_SOUND:
                break
        if duration + pause > LONGEST_SOUND:
            raise SpeechError(TOO_LONG)
        return Utterance(*_join(pieces, pause), self.timing, tuple(division.warnings))

    def _piece(self, text: str, items: list[Item], voice: str, warn: Callable[[str], None]) -> Utterance | None:
        if any(len(item.said) > _LONGEST_WORD for item in items):
            raise SpeechError(f"{self.engine} cannot say a word of over {_LONGEST_WORD} characters; put spaces in it")
        respelled = [replace(item, said=" ".join(self.respell(item.said).split())) for item in items]
        kept = [item for item in respelled if item.said]
        sentence = " ".join(item.said for item in kept)
        spoken = None
        if not all(character == " " or is_punctuation(character) for character in sentence):
            spoken = trim(self.say(sentence, voice))
            for warning in spoken.warnings:
                warn(warning)
        offsets = list(accumulate(len(item.said) + 1 for item in kept))
        words, styles = [], []
        for index, group in groupby(spoken.words if spoken else (), lambda w: bisect_right(offsets, w.span[0])):
            own, item = list(group), kept[index]
            words.append(Word(text[slice(*item.span)], item.span, own[0].start, own[-1].end))
            styles.append(item.style)
        heard = {word.span for word in words}
        if lost := [text[slice(*i.span)] for i in items if i.span not in heard and any(map(str.isalnum, i.said))]:
            warn(f'{self.engine} cannot read "{" ".join(lost)}" in this voice')
        return _styled(replace(spoken, words=tuple(words)), styles) if spoken and words else None


def _styled(piece: Utterance, styles: list[Style]) -> Utterance:
    """Each word in its style, which lasts until the next word starts."""
    factors = np.array([(style.rate, style.pitch, style.volume) for style in styles], float)
    if (factors == 1).all():
        return piece
    samples, rate = piece.sound.samples, piece.sound.rate
    owners = np.searchsorted([word.start * rate for word in piece.words[1:]], np.arange(len(samples)))
    speed, pitch, volume = factors[owners].T
    # The margins are not speech, and stay as long as they are.
    speed[: round(piece.words[0].start * rate)] = speed[round(piece.words[-1].end * rate) :] = 1
    styled, places = restyle(samples, rate, speed, pitch, volume)
    words, phonemes = _retimed(piece, lambda time: float(places[min(round(time * rate), len(samples))]) / rate)
    return replace(piece, sound=Sound(styled, rate), words=words, phonemes=phonemes)


def _retimed(piece: Utterance, move: Callable[[float], float]) -> tuple[tuple[Word, ...], tuple[Phoneme, ...]]:
    return (
        tuple(replace(word, start=move(word.start), end=move(word.end)) for word in piece.words),
        tuple(replace(phoneme, start=move(phoneme.start), end=move(phoneme.end)) for phoneme in piece.phonemes),
    )


def _join(pieces: list[tuple[float, Utterance]], tail: float) -> tuple[Sound, tuple[Word, ...], tuple[Phoneme, ...]]:
    """Each piece after its pause, and `tail` seconds after the last. The pieces' own margins count toward these."""
    rate = max((piece.sound.rate for _, piece in pieces), default=_SILENT_RATE)
    parts = []
    words: list[Word] = []
    phonemes: list[Phoneme] = []
    length, spoken = 0, 0.0
    for pause, piece in pieces:
        start = max(length, round((spoken + pause - piece.words[0].start) * rate))
        parts += [np.zeros(start - length, np.int16), resample(piece.sound.samples, piece.sound.rate, rate)]
        own_words, own_phonemes = _retimed(piece, (start / rate).__add__)
        words += own_words
        phonemes += own_phonemes
        length, spoken = start + len(parts[-1]), words[-1].end
    end = round((spoken + (tail if pieces else max(tail, CLOSURE))) * rate)
    parts.append(np.zeros(max(0, end - length), np.int16))
    return Sound(np.concatenate(parts), rate), tuple(words), tuple(phonemes)
