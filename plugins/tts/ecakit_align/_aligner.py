"""Times for a whole recording, with its transcript, its phoneme file, or nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from ecakit_align._forcing import AMERICAN, Forcer, Passage, passages
from ecakit_align._loudness import Dynamics, follow_loudness
from ecakit_align._phones import PATIENCE, Phone, has_sphinx, heard_symbol, host_sphinx, timed
from ecakit_align._reading import Reading, SpokenWord, is_english, read_aloud, shifted
from ecakit_align._recording import LONGEST_PIECE, Recording
from ecakit_align._signal import FRAME_RATE
from ecakit_align._warping import match_phonemes, match_sound
from ecakit_core.errors import SpeechError
from ecakit_core.speech import Phoneme, Sound, Utterance, Word
from ecakit_espeakng import Espeak, tokenize

# DTW's distance as a share of chance. Right transcripts get 0.6 to 0.83, and wrong ones 0.8 to 1. Under the lower
# limit its word counts for more than that of pocketsphinx, which rejects some robotic voices.
_SURELY_FITS, _PERHAPS_FITS = 0.75, 0.84
# Seconds by which a phoneme file may outlast its sound. Some engines' last phoneme does.
_OVERHANG = 0.25
# Frames round a recognized phone in which there must be speech. A stop's closure has none of its own.
_NEARBY = 2


class Aligner:
    """Starts eSpeak and pocketsphinx when they are first needed, and keeps them until `close`.

    An engine that fails or hangs gives a warning in the result, and a cruder method takes its place.
    """

    def __init__(self) -> None:
        self._espeak = Espeak()
        self._forcer = Forcer(self._espeak)
        self._recognizer = host_sphinx("Recognizer")

    def align(self, sound: Sound, text: str, language: str = "en") -> Utterance:
        """The words of `text` and their phonemes, at their times in the sound. `language` is a BCP 47 tag."""
        warnings: list[str] = []
        reading = self._read(text, language, warnings)
        if reading is None:
            heard = self.recognize(sound)
            words = _spread(text, heard.phonemes, sound.duration)
            return _utterance(sound, words, heard.phonemes, [*warnings, *heard.warnings])
        recording = Recording(sound)
        if not recording.speech.any():
            warnings.append("there is no speech in the sound")
            return _utterance(sound, _spread(text, (), sound.duration), (), warnings)
        spoken = self._place(recording, reading, text, is_english(language) and has_sphinx(), warnings)
        phonemes = [phoneme for word in spoken for phoneme in word.phonemes]
        return _utterance(sound, [word.word(text) for word in spoken], phonemes, warnings)

    def recognize(self, sound: Sound) -> Utterance:
        """Phonemes from the sound alone, and no words. In noise they only follow the loudness."""
        recording = Recording(sound)
        phonemes: list[Phoneme] = []
        warnings: list[str] = []
        for piece in recording.pieces():
            levels = recording.levels[piece.start : piece.stop]
            dynamics, frames = Dynamics.of(levels), recording.trimmed(piece)
            if frames and not warnings and not dynamics.is_noisy and has_sphinx():
                try:
                    phonemes += self._recognize(recording, frames)
                    continue
                except SpeechError as error:
                    warnings.append(f"{error}; the mouth only follows the loudness")
            phonemes += [shifted(phoneme, piece.start / FRAME_RATE) for phoneme in follow_loudness(levels, dynamics)]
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
            reading = read_aloud(self._espeak, text, AMERICAN if language.lower() in ("", "en") else language)
        except SpeechError as error:
            warnings.append(f"the times of the words are guessed: {error}")
            return None
        if not reading.words:
            warnings.append(f'the times of the words are guessed: eSpeak NG cannot read them as "{language}"')
            return None
        return reading

    def _recognize(self, recording: Recording, frames: range) -> list[Phoneme]:
        phones: list[Phone] = self._recognizer.call("recognize", recording.pcm(frames), timeout=PATIENCE)
        speech = recording.speech[frames.start :]
        heard = [phone for phone in phones if speech[max(0, phone[1] - _NEARBY) : phone[2] + _NEARBY].any()]
        return list(recording.tightened([timed(name, p, frames.start) for p in heard if (name := heard_symbol(p))]))

    def _place(
        self, recording: Recording, reading: Reading, text: str, can_force: bool, warnings: list[str]
    ) -> list[SpokenWord]:
        """DTW stands in where pocketsphinx finds nothing, and shows where a long recording can be cut for it."""
        whole = range(len(recording.levels))
        is_short = len(recording.trimmed(whole)) <= LONGEST_PIECE
        rough, distance = ([], 0.0) if is_short else match_sound(reading, recording)
        placed: list[SpokenWord] = []
        rejected: list[Passage] = []
        done = 0
        try:
            if can_force:
                for passage in [Passage(whole, reading.words)] if is_short else passages(recording, rough):
                    forced = self._forcer.force(recording, passage, text)
                    placed += forced or passage.words
                    rejected += [] if forced else [passage]
                    done += len(passage.words)
                if not rejected:
                    return placed
        except SpeechError as error:
            warnings.append(f"{error}; the times are less exact")
        if is_short:
            placed, distance = match_sound(reading, recording)
        partly = 0 < sum(len(passage.words) for passage in rejected) < done
        if partly or distance > (_SURELY_FITS if rejected else _PERHAPS_FITS):
            where = f" after {rejected[0].frames.start / FRAME_RATE:.0f} s" if partly else ""
            warnings.append(f"the transcript does not seem to fit the sound{where}, so lips and sync points may be off")
        return placed + rough[done:]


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
