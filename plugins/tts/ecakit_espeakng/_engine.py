"""A request's way through eSpeak NG and back to an utterance."""

import espeakng_loader
import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import SpeechError
from ecakit_core.hosting import Host
from ecakit_core.speech import Phoneme, Sound, SpeechRequest, Utterance, Voice, Word
from ecakit_core.xmltext import legal_text
from ecakit_espeakng._edges import words_from
from ecakit_espeakng._markup import Translation
from ecakit_espeakng._messages import Passage, Rendering
from ecakit_espeakng._passages import write_passages
from ecakit_espeakng._phones import CLOSURE, Phone, read_phones
from ecakit_espeakng._signal import cut
from ecakit_espeakng._tokens import Token, tokenize
from ecakit_espeakng._voices import DEFAULT, Catalog
from ecakit_espeakng._words import divide_phrases

# A calm pace that leaves time for gestures. eSpeak's own is 175.
_WORDS_PER_MINUTE = 160
# Seconds to wait for an answer, and more for each character: about 20 times what an idle machine needs.
_PATIENCE = 10.0
_PATIENCE_PER_CHARACTER = 0.002
# In 256ths. An echo up to this strength only blurs a voice; a stronger one is meant as an effect.
_FAINT_ECHO = 15


class Espeak:
    def __init__(self) -> None:
        paths = espeakng_loader.get_library_path(), espeakng_loader.get_data_path()
        self._host = Host("ecakit_espeakng._library:Library", *paths, name="eSpeak NG", error=SpeechError)
        self._catalog = Catalog(lambda: self._host.call("listings", timeout=_PATIENCE))

    def voices(self) -> tuple[Voice, ...]:
        return self._catalog.voices()

    def close(self) -> None:
        self._host.close()

    def synthesize(self, request: SpeechRequest) -> Utterance:
        voice = self._catalog.find(request.voice) if request.voice else DEFAULT
        # eSpeak takes control characters for commands.
        text = legal_text(request.text)
        tokens = tokenize(text)
        if all(token.is_punctuation for token in tokens):
            text, tokens = " " * len(text), []
        markup = Translation(request.markup, len(text), voice, self._catalog)
        samples, rate, phones = self._speak(write_passages(text, tokens, markup.spans))

        margin = round(CLOSURE * rate)
        breaks = [span.start for span in markup.spans if span.is_break]
        spoken = [token.word for token in tokens if not token.is_punctuation] or [(len(text), 0)]
        start, end = 0, max(len(samples), margin) if breaks else margin
        if phones:
            start = min(0, phones[0].start)
            if not any(offset <= spoken[0][0] for offset in breaks):
                start = max(start, _first_sound(samples, phones[0]) - margin)
            if not any(offset >= spoken[-1][1] for offset in breaks):
                end = phones[-1].end + margin
        phonemes = [
            Phoneme(p.symbol, max(0, p.start - start) / rate, (p.end - start) / rate, p.stressed) for p in phones
        ]
        words = _words(request.text, tokens, phones, phonemes)
        sound = Sound(cut(samples, start, end, rate), rate)
        silent = not phones and any(map(str.isalnum, text))
        warnings = (*markup.warnings, *(("eSpeak NG cannot read this text in this voice",) if silent else ()))
        return Utterance(sound, words, tuple(phonemes), "native", warnings)

    def _speak(self, passages: list[tuple[Passage, list[int]]]) -> tuple[NDArray[np.int16], int, list[Phone]]:
        sounds: list[NDArray[np.int16]] = []
        phones: list[Phone] = []
        offset = 0
        for passage, indices in passages:
            timeout = _PATIENCE + _PATIENCE_PER_CHARACTER * len(passage.ssml)
            rendering: Rendering = self._host.call("speak", passage, _WORDS_PER_MINUTE, timeout=timeout)
            samples = _without_faint_echo(rendering)
            own = read_phones(rendering.events, samples, rendering.rate, phones[-1].token if phones else 0)
            # Signs such as "<" have a name but are often passed over, so only real words can claim phones.
            words = zip(indices, passage.words, rendering.transcriptions, strict=True)
            divide_phrases(own, {index: names if any(map(str.isalnum, word)) else [] for index, word, names in words})
            for phone in own:
                phone.start, phone.end = phone.start + offset, phone.end + offset
            if own and phones:
                own[0].start = max(own[0].start, phones[-1].end)
            phones += own
            sounds.append(samples)
            offset += len(samples)
        return np.concatenate(sounds), rendering.rate, phones


def _without_faint_echo(rendering: Rendering) -> NDArray[np.int16]:
    """Undoes eSpeak's feedback of its own output, so that pauses and the closures of stops are silent."""
    samples = np.frombuffer(rendering.pcm, np.int16)
    milliseconds, strength = rendering.echo
    delay = milliseconds * rendering.rate // 1000
    if not delay or strength > _FAINT_ECHO:
        return samples
    dry = samples.astype(np.int32)
    dry[delay:] -= dry[:-delay] * strength >> 8
    return dry.clip(-(2**15), 2**15 - 1).astype(np.int16)


def _first_sound(samples: NDArray[np.int16], phone: Phone) -> int:
    heard = np.flatnonzero(samples[max(0, phone.start) : phone.end])
    return max(0, phone.start) + (int(heard[0]) if len(heard) else 0)


def _words(text: str, tokens: list[Token], phones: list[Phone], phonemes: list[Phoneme]) -> tuple[Word, ...]:
    return words_from(text, [tokens[phone.token].span for phone in phones], phonemes) if tokens else ()
