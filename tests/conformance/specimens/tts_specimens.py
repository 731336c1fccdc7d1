"""Speech engines with one mistake each, and last one that is crude but right."""

import re
from dataclasses import replace

import numpy as np
from wrapping import Wrapper, altered, wrapped

from ecakit_core.errors import SpeechError
from ecakit_core.plugin import TtsPlugin
from ecakit_core.speech import Phoneme, Sound, Utterance, Voice, Word


def changing(field, change):
    def alter(utterance):
        return replace(utterance, **{field: change(getattr(utterance, field))})

    return altered("tts", "espeak", "synthesize", alter)


def shifted(field, seconds):
    return changing(field, lambda all: tuple(replace(x, start=x.start + seconds, end=x.end + seconds) for x in all))


def late_phonemes():
    return shifted("phonemes", 0.1)


def early_phonemes():
    return shifted("phonemes", -0.1)


def late_words():
    return shifted("words", 0.1)


def even_phonemes():
    def spread(phonemes):
        edges = np.linspace(phonemes[0].start, phonemes[-1].end, len(phonemes) + 1)
        return tuple(replace(each, start=edges[n], end=edges[n + 1]) for n, each in enumerate(phonemes))

    return changing("phonemes", spread)


def arpabet():
    return changing("phonemes", lambda phonemes: tuple(replace(each, symbol="AH0") for each in phonemes))


def byte_spans():
    class Bytes(Wrapper):
        def synthesize(self, request):
            spoken = self.inner.synthesize(request)
            spans = [tuple(len(request.text[:at].encode()) for at in word.span) for word in spoken.words]
            return replace(spoken, words=tuple(replace(w, span=s) for w, s in zip(spoken.words, spans, strict=True)))

    return wrapped("tts", "espeak", Bytes)


def chokes_on_nothing():
    return changing("words", lambda words: (words[0], *words[1:]))


def ignored_markup():
    class Plain(Wrapper):
        def synthesize(self, request):
            return self.inner.synthesize(replace(request, markup=()))

    return wrapped("tts", "espeak", Plain)


class Beeper:
    """A beep for each word, with one vowel."""

    def synthesize(self, request):
        if request.voice not in (None, "beep"):
            raise SpeechError(f"no voice {request.voice}")
        words, time = [], 0.0
        for found in re.finditer(r"\S+", request.text):
            words.append(Word(found[0], found.span(), time, time + 0.06 * len(found[0])))
            time = words[-1].end + 0.07
        clock = np.arange(round(time * 16000)) / 16000
        loud = sum((clock >= word.start) & (clock < word.end) for word in words)
        sound = Sound((9000 * loud * np.sin(2000 * clock)).astype(np.int16), 16000)
        phonemes = tuple(Phoneme("a", word.start, word.end) for word in words)
        return Utterance(sound, tuple(words), phonemes, warnings=tuple(each.tag for each in request.markup))

    def voices(self):
        return [Voice("beep", "und")]

    def close(self):
        pass


def beeper():
    return TtsPlugin(summary="Beeps", factory=Beeper)
