"""Festival's voices, and its segments as phonemes and words."""

import re
from functools import cached_property
from typing import Literal

from ecakit_align import from_arpabet
from ecakit_core.errors import SpeechError, unknown
from ecakit_core.hosting import Host
from ecakit_core.speech import Phoneme, Sound, Utterance, Voice
from ecakit_espeakng import PlainTts, is_vowel, words_from
from ecakit_festival._session import Segment
from ecakit_festival._spelling import in_ascii

# Seconds to wait for an answer, and more for each character: about 20 times what an idle machine needs.
_PATIENCE = 20.0
_PATIENCE_PER_CHARACTER = 0.1
# A woman, like the default character.
_PREFERRED = "cmu_us_slt_arctic_hts"
_LANGUAGES = {"american": "en-us", "british": "en-gb"}
_GENDERS: dict[str, Literal["female", "male"]] = {"female": "female", "male": "male"}


class Festival(PlainTts):
    engine = "Festival"

    def __init__(self) -> None:
        self._host = Host("ecakit_festival._session:Session", name=self.engine, error=SpeechError)

    @cached_property
    def _voices(self) -> dict[str, Voice]:
        """Only the English ones, as the others have phones that are not ARPAbet."""
        rows = sorted(self._host.call("voices", timeout=_PATIENCE), key=lambda row: (row[0] != _PREFERRED, row))
        return {
            name.lower(): Voice(name, _LANGUAGES.get(dialect, "en"), _GENDERS.get(gender), "adult")
            for name, language, dialect, gender in rows
            if language == "english"
        }

    def voices(self) -> tuple[Voice, ...]:
        return tuple(self._voices.values())

    def close(self) -> None:
        self._host.close()

    def resolve(self, voice: str | None) -> str:
        if not self._voices:
            raise SpeechError("Festival has no English voice; install one, such as festvox-us-slt-hts")
        # A name is never passed on as written, because Festival would run it.
        if found := self._voices.get(voice.strip().lower()) if voice else self.voices()[0]:
            return found.name
        raise SpeechError(f"Festival has {unknown('voice', voice or '', self._voices)}")

    def respell(self, word: str) -> str:
        return in_ascii(word)

    def say(self, text: str, voice: str) -> Utterance:
        segments: list[Segment]
        wav, segments = self._host.call("say", text, voice, timeout=_PATIENCE + _PATIENCE_PER_CHARACTER * len(text))
        sound = Sound.from_wav(wav)
        words = [word.span() for word in re.finditer(r"\S+", text)]
        phonemes, spans = [], []
        start, word = 0.0, 1
        for segment in segments:
            end = min(segment.end, sound.duration)
            symbol = from_arpabet(segment.label)[0] if segment.word else ""
            if symbol and start < end:
                phonemes.append(Phoneme(symbol, start, end, segment.stressed and is_vowel(symbol)))
                # Festival can say a word later than it is written, as the dollars of "$2 million".
                word = min(max(word, segment.word), len(words))
                spans.append(words[word - 1])
            start = max(start, end)
        return Utterance(sound, words_from(text, spans, phonemes), tuple(phonemes))
