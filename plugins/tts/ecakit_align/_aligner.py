"""Times for a whole recording, with its transcript, its phoneme file, or nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ecakit_align._loudness import Dynamics, follow_loudness, smoothed, speech_frames
from ecakit_align._phones import Phone, aligned_word, dictionary_entry, has_sphinx, heard_symbol, host_sphinx, timed
from ecakit_align._reading import Reading, SpokenWord, read_aloud, shifted
from ecakit_align._signal import FRAME_RATE, HOP, Floats, Samples, levels, mel_spectra, resample
from ecakit_align._warping import match_phonemes, match_sound
from ecakit_core.errors import SpeechError
from ecakit_core.speech import Phoneme, Sound, Utterance, Word
from ecakit_espeakng import Espeak, tokenize

# Frames that the recognizer gets at once. Its memory grows with the length times the number of words.
_LONGEST_PIECE = 20 * FRAME_RATE
# Seconds to wait for one piece: about 20 times what an idle machine needs.
_PATIENCE = 30.0
# Frames of a pause that the recognizer gets on each side of the words. More would skew its idea of the voice.
_LEAD_IN = 30
# Acoustic score for each frame below which the words that were found are not the ones that were said.
_WORST_SCORE = -40.0
# Share of the speech that may lie outside all words: breaths, laughs and noises.
_MOST_UNEXPLAINED = 0.25
# Seconds by which a phoneme file may outlast its sound. Some engines' last phoneme does.
_OVERHANG = 0.25
_AMERICAN = "en-us"
_MISFIT = "the transcript does not seem to fit the sound, so lips and sync points may be off"


class Aligner:
    """Starts eSpeak and pocketsphinx when they are first needed, and keeps them until `close`.

    An engine that fails or hangs gives a warning in the result, and a cruder method takes its place.
    """

    def __init__(self) -> None:
        self._espeak = Espeak()
        self._forcer = host_sphinx("Forcer")
        self._recognizer = host_sphinx("Recognizer")

    def align(self, sound: Sound, text: str, language: str = "en") -> Utterance:
        """The words of `text` and their phonemes, at their times in the sound. `language` is a BCP 47 tag."""
        warnings: list[str] = []
        reading = self._read(text, language, warnings)
        if reading is None:
            heard = self.recognize(sound)
            words = _spread(text, heard.phonemes, sound.duration)
            return _utterance(sound, words, heard.phonemes, [*warnings, *heard.warnings])
        samples = resample(sound)
        loudness = levels(samples)
        speech = speech_frames(loudness)
        if not speech.any():
            return _utterance(
                sound, _spread(text, (), sound.duration), (), [*warnings, "there is no speech in the sound"]
            )

        can_force = re.split("[-_]", language.lower())[0] == "en" and has_sphinx()
        spoken = None
        try:
            if can_force and len(loudness) <= _LONGEST_PIECE:
                can_force = False
                spoken = self._force(samples, speech, range(len(loudness)), reading.words, text)
        except SpeechError as error:
            warnings.append(f"{error}; the times are less exact")
        fits = spoken is not None
        if spoken is None:
            spoken, fits = match_sound(reading, mel_spectra(samples), loudness)
        if can_force:
            spoken = self._refine(samples, loudness, spoken, text, warnings)
        if not fits:
            warnings.append(_MISFIT)
        phonemes = [phoneme for word in spoken for phoneme in word.phonemes]
        return _utterance(sound, [word.word(text) for word in spoken], phonemes, warnings)

    def recognize(self, sound: Sound) -> Utterance:
        """Phonemes from the sound alone, and no words. In noise they only follow the loudness."""
        samples = resample(sound)
        loudness = levels(samples)
        phonemes: list[Phoneme] = []
        warnings: list[str] = []
        for piece in _pieces(loudness):
            own = loudness[piece.start : piece.stop]
            dynamics, speech = Dynamics.of(own), speech_frames(own)
            if not speech.any():
                continue
            if not warnings and not dynamics.is_noisy and has_sphinx():
                frames = _trimmed(range(len(own)), speech)
                pcm = samples[(piece.start + frames.start) * HOP : (piece.start + frames.stop) * HOP].tobytes()
                try:
                    phones: list[Phone] = self._recognizer.call("recognize", pcm, timeout=_PATIENCE)
                except SpeechError as error:
                    warnings.append(f"{error}; the mouth only follows the loudness")
                else:
                    speech = speech[frames.start :]
                    phonemes += [
                        timed(symbol, phone, piece.start + frames.start)
                        for phone in phones
                        if (symbol := heard_symbol(phone)) and speech[max(0, phone[1] - 2) : phone[2] + 2].any()
                    ]
                    continue
            phonemes += [shifted(phoneme, piece.start / FRAME_RATE) for phoneme in follow_loudness(own, dynamics)]
        return _utterance(sound, (), phonemes, warnings)

    def with_phonemes(self, sound: Sound, phonemes: Sequence[Phoneme], text: str, language: str = "en") -> Utterance:
        """The given phonemes, as far as the sound goes, and the words of `text` at the times that they imply."""
        warnings: list[str] = []
        if phonemes and phonemes[-1].end > sound.duration + _OVERHANG:
            ends = f"the phonemes go on until {phonemes[-1].end:.2f} s, but the sound ends at {sound.duration:.2f} s"
            warnings.append(f"{ends}; are they for another recording?")
        phonemes = _utterance(sound, (), phonemes, ()).phonemes
        if phonemes and (reading := self._read(text, language, warnings)):
            words = [word.word(text) for word in match_phonemes(reading, phonemes)]
        else:
            words = _spread(text, phonemes, sound.duration)
        return _utterance(sound, words, phonemes, warnings)

    def close(self) -> None:
        self._espeak.close()
        self._forcer.close()
        self._recognizer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _read(self, text: str, language: str, warnings: list[str]) -> Reading | None:
        if all(token.is_punctuation for token in tokenize(text)):
            return None
        try:
            # The recognizer's dictionary is American, while eSpeak's plain "en" is British.
            reading = read_aloud(self._espeak, text, _AMERICAN if language.lower() in ("", "en") else language)
        except SpeechError as error:
            warnings.append(f"the times of the words are guessed: {error}")
            return None
        if not reading.words:
            warnings.append(f'the times of the words are guessed: eSpeak NG cannot read them as "{language}"')
            return None
        return reading

    def _force(
        self, samples: Samples, speech: NDArray[np.bool_], frames: range, words: list[SpokenWord], text: str
    ) -> list[SpokenWord] | None:
        """`None` if the words are not what is said in these frames."""
        frames = _trimmed(frames, speech)
        if not 0 < len(frames) <= 2 * _LONGEST_PIECE or len(words) > len(frames):
            return None
        pcm = samples[frames.start * HOP : frames.stop * HOP].tobytes()
        found = self._forcer.call("align", pcm, [dictionary_entry(word, text) for word in words], timeout=_PATIENCE)
        if found is None or found[1] < _WORST_SCORE:
            return None
        unexplained = speech[frames.start : frames.stop].copy()
        most = _MOST_UNEXPLAINED * unexplained.sum()
        for phones in found[0]:
            unexplained[phones[0][1] : phones[-1][2]] = False
        if unexplained.sum() > most:
            return None
        return [aligned_word(word, phones, frames.start) for word, phones in zip(words, found[0], strict=True)]

    def _refine(
        self, samples: Samples, loudness: Floats, rough: list[SpokenWord], text: str, warnings: list[str]
    ) -> list[SpokenWord]:
        """A long recording is cut between the roughly placed words, and each piece is aligned on its own."""
        speech = speech_frames(loudness)
        refined: list[SpokenWord] = []
        try:
            for frames, words in _passages(rough, smoothed(loudness)):
                refined += self._force(samples, speech, frames, words, text) or words
        except SpeechError as error:
            warnings.append(f"{error}; the times are less exact")
        return refined + rough[len(refined) :]


def _trimmed(frames: range, speech: NDArray[np.bool_]) -> range:
    loud = np.flatnonzero(speech[frames.start : frames.stop])
    return frames[max(0, loud[0] - _LEAD_IN) : loud[-1] + _LEAD_IN] if len(loud) else frames[:0]


def _pieces(loudness: Floats) -> Iterator[range]:
    """Cut at the quietest frames."""
    start, half = 0, _LONGEST_PIECE // 2
    while len(loudness) - start > _LONGEST_PIECE:
        # Never near the end, where it would leave a scrap too short to judge.
        choices = loudness[start + half : min(start + _LONGEST_PIECE, len(loudness) - half // 2)]
        stop = start + half + int(np.argmin(np.convolve(choices, np.ones(_LEAD_IN), "valid"))) + _LEAD_IN // 2
        yield range(start, stop)
        start = stop
    yield range(start, len(loudness))


def _passages(words: list[SpokenWord], loudness: Floats) -> Iterator[tuple[range, list[SpokenWord]]]:
    """Cut in the longest gaps between words, or else at the quietest joints."""
    first = start = 0

    def cut(index: int) -> int:
        return min(round((words[index - 1].end + words[index].start) / 2 * FRAME_RATE), len(loudness) - 1)

    for index, word in enumerate(words):
        if index > first and (word.end - words[first].start) * FRAME_RATE > _LONGEST_PIECE:
            choices = range(first + 1 + (index - first) // 4, index + 1)
            best = max(choices, key=lambda i: (round(words[i].start - words[i - 1].end, 1), -loudness[cut(i)]))
            yield range(start, cut(best)), words[first:best]
            first, start = best, cut(best)
    yield range(start, len(loudness)), words[first:]


def _spread(text: str, phonemes: Sequence[Phoneme], duration: float) -> list[Word]:
    """The last resort: each word gets a share of the speech by its length."""
    spans = [token.word for token in tokenize(text) if not token.is_punctuation]
    start, end = (phonemes[0].start, phonemes[-1].end) if phonemes else (0.0, duration)
    letters = np.cumsum([0, *(last - first for first, last in spans)])
    times = (start + (end - start) * letters / max(1, letters[-1])).tolist()
    return [Word(text[slice(*span)], span, times[index], times[index + 1]) for index, span in enumerate(spans)]


def _utterance(sound: Sound, words: Sequence[Word], phonemes: Sequence[Phoneme], warnings: Sequence[str]) -> Utterance:
    """Keeps everything in order and within the sound, where rounding to frames has not."""
    kept_phonemes: list[Phoneme] = []
    for phoneme in phonemes:
        start, end = max(phoneme.start, kept_phonemes[-1].end if kept_phonemes else 0), min(phoneme.end, sound.duration)
        if start < end:
            kept_phonemes.append(replace(phoneme, start=start, end=end))
    kept_words: list[Word] = []
    for word in words:
        start = min(max(word.start, kept_words[-1].end if kept_words else 0), sound.duration)
        kept_words.append(replace(word, start=start, end=min(max(word.end, start), sound.duration)))
    return Utterance(sound, tuple(kept_words), tuple(kept_phonemes), "aligned", tuple(warnings))
