"""The system's voices by name, and their sound aligned with the text."""

from functools import cached_property
from typing import Literal

from ecakit_align import Aligner
from ecakit_core.errors import InputError, SpeechError, unknown
from ecakit_core.hosting import Host
from ecakit_core.speech import Sound, Utterance, Voice
from ecakit_espeakng import PlainTts
from ecakit_pyttsx3._aiff import read_aiff

# Seconds to wait for an answer, and more for each character: time enough to say it aloud.
_PATIENCE = 15.0
_PATIENCE_PER_CHARACTER = 0.1
# Windows reads angle brackets as XML, and macOS and eSpeak read square ones as commands and phonemes.
_BRACKETS = str.maketrans("<>[]", "  ()")
_AGES: dict[str, Literal["child", "adult", "old"]] = {"child": "child", "adult": "adult", "senior": "old"}
# Years at which a voice stops being a child's, and starts being old.
_GROWN, _OLD = 14, 65


class SystemVoices(PlainTts):
    engine = "pyttsx3"
    timing = "aligned"

    def __init__(self) -> None:
        self._host = Host("ecakit_pyttsx3._driver:Driver", name=self.engine, error=SpeechError)
        self._aligner = Aligner()

    @cached_property
    def _voices(self) -> dict[str, Voice]:
        """By the driver's id, which also names a voice whose own name is taken."""
        voices: dict[str, Voice] = {}
        for key, name, language, gender, age in self._host.call("voices", timeout=_PATIENCE):
            taken = any(voice.name.lower() == name.lower() for voice in voices.values())
            tag = language.replace("_", "-").lower() or "und"
            voices[key] = Voice(key if taken else name, tag, _gender(gender), _age(age))
        return voices

    def voices(self) -> tuple[Voice, ...]:
        return tuple(self._voices.values())

    def close(self) -> None:
        self._host.close()
        self._aligner.close()

    def resolve(self, voice: str | None) -> str:
        for key, known in self._voices.items():
            if not voice or voice.strip().lower() in (known.name.lower(), key.lower()):
                return key
        raise SpeechError(f"pyttsx3 has {unknown('voice', voice or '', (known.name for known in self.voices()))}")

    def respell(self, word: str) -> str:
        return word.translate(_BRACKETS)

    def say(self, text: str, voice: str) -> Utterance:
        data: bytes = self._host.call("say", text, voice, timeout=_PATIENCE + _PATIENCE_PER_CHARACTER * len(text))
        try:
            sound = read_aiff(data) if data.startswith(b"FORM") else Sound.from_wav(data)
            if not sound.samples.any():
                return Utterance(sound, (), ())
            return self._aligner.align(sound, text, self._voices[voice].language)
        except InputError as error:
            raise SpeechError(f"the sound from pyttsx3 cannot be used: {error}") from error


def _gender(word: str) -> Literal["female", "male"] | None:
    """From `Female`, or macOS's `VoiceGenderFemale`."""
    return "female" if "female" in word.lower() else "male" if "male" in word.lower() else None


def _age(word: str) -> Literal["child", "adult", "old"] | None:
    """From Windows's words, or a number of years."""
    if word.isdecimal() and (years := int(word)):
        return "child" if years < _GROWN else "adult" if years < _OLD else "old"
    return _AGES.get(word.lower())
