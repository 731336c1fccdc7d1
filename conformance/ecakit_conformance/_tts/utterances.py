"""That each part of an utterance is well formed."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ecakit_conformance._check import Failure, expect_type
from ecakit_conformance._tts.subject import TtsSubject
from ecakit_core.speech import Phoneme, Utterance, Word

# Seconds by which times may overlap or overrun through rounding.
_ROUNDING = 0.002
# Samples a second, from the telephone to the studio.
_RATES = (8000, 192000)
# Of 32767. Speech that peaks below this is 40 dB down, and not heard at a usual volume.
_AUDIBLE = 327
# Seconds for a word on average, at twice and a quarter of a brisk talker's pace.
_PACE = (0.12, 1.2)
# Capitals and digits are ARPAbet or SAMPA, and the rest are stress marks and the names of pauses.
_NOT_IPA = re.compile(r"[A-Z0-9ˈˌ'\s_@#]|^(sil|sp|pau|)$")


def sound(subject: TtsSubject) -> str:
    for text, utterance in subject.spoken.items():
        check_sound(utterance)
        samples, rate = utterance.sound.samples, utterance.sound.rate
        if np.abs(samples.astype(int)).max(initial=0) < _AUDIBLE:
            raise Failure("the sound is silent or nearly so; scale samples from -1..1 by 32767 before converting them")
        if not _PACE[0] <= utterance.sound.duration / len(text.split()) <= _PACE[1]:
            length = f"{len(text.split())} words last {utterance.sound.duration:.2f} s"
            raise Failure(f"{length}; the rate of {rate} is probably not the samples' own")
    return f"it is audible, mono and 16-bit, at {rate} samples a second"


def check_sound(utterance: Utterance) -> None:
    samples, rate = expect_type(utterance.sound.samples, np.ndarray, "Sound.samples"), utterance.sound.rate
    if samples.dtype != np.int16 or samples.ndim != 1:
        raise Failure(f"the samples are {samples.dtype} {samples.shape}, not one channel of int16")
    if not _RATES[0] <= rate <= _RATES[1]:
        raise Failure(f"the sound's rate is {rate}; it is in samples a second")


def words(subject: TtsSubject) -> str:
    for text, utterance in subject.spoken.items():
        check_words(text, utterance)
        for written in re.finditer(r"\w+", text):
            owners = [
                word for word in utterance.words if word.span[0] < written.end() and written.start() < word.span[1]
            ]
            if not owners:
                raise Failure(f'no word covers "{written[0]}" in "{text}", so a mark there would fall at the next')
            if len(owners[0].text.split()) > 1:
                raise Failure(f'"{owners[0].text}" is given as one word, so a mark inside it would fall at its start')
    return f"all {sum(len(each.words) for each in subject.spoken.values())} words map back to the text, in order"


def check_words(text: str, utterance: Utterance) -> None:
    for word in utterance.words:
        start, end = word.span
        if 0 <= start < end <= len(text) and text[start:end] == word.text:
            continue
        guesses = {
            "spans count characters, not bytes": text.encode(errors="replace")[start:end].decode(errors="replace"),
            "a span's end is one past its last character": text[start : end + 1],
            "spans count from 0": text[start - 1 : end - 1],
            "a span is a start and an end, not a length": text[start : start + end],
        }
        cause = next(
            (cause for cause, guess in guesses.items() if guess == word.text), "give the text as it was written"
        )
        raise Failure(
            f"the word {word.text!r} has the span {word.span}, where the text has {text[start:end]!r}; {cause}"
        )
    for before, after in pairwise(utterance.words):
        if after.span[0] < before.span[0] or after.span == before.span:
            raise Failure(
                f"the span of {after.text!r} does not follow that of {before.text!r}; search on from the last"
            )
    check_times("word", utterance.words, utterance)


def phonemes(subject: TtsSubject) -> str:
    for text, utterance in subject.spoken.items():
        if not utterance.phonemes:
            raise Failure(f'"{text}" has no phonemes, so the lips would not move')
        for phoneme in utterance.phonemes:
            if _NOT_IPA.search(phoneme.symbol):
                raise Failure(f'the phoneme "{phoneme.symbol}" is not IPA without stress marks; silence is a gap')
        check_times("phoneme", utterance.phonemes, utterance)
    return f"all {sum(len(each.phonemes) for each in subject.spoken.values())} phonemes are IPA, in order"


def check_times(what: str, items: Sequence[Word | Phoneme], utterance: Utterance) -> None:
    duration, reached = utterance.sound.duration, 0.0
    for item in items:
        name = (
            f'the {what} "{item.text if isinstance(item, Word) else item.symbol}" ({item.start:.3f} to {item.end:.3f})'
        )
        if not -_ROUNDING <= item.start <= item.end <= duration + _ROUNDING:
            unit = "; times are seconds, not milliseconds or samples" if items[-1].end > 100 * duration else ""
            raise Failure(f"{name} does not run forward within the sound's {duration:.3f} s{unit}")
        if item.start < reached - _ROUNDING:
            raise Failure(f"{name} starts before the {what} before it has ended")
        reached = item.end
