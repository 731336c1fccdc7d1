"""What a TTS engine is asked for, and what it gives back."""

import base64
import io
import json
import wave
from dataclasses import asdict, dataclass, field
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import InputError

__all__ = ["Markup", "Phoneme", "Sound", "SpeechRequest", "Utterance", "Voice", "Word"]


@dataclass(frozen=True, slots=True)
class Markup:
    """An SSML element over `text[start:end]`, kept beside the text so that the text is never read as markup.

    Elements are listed in document order, outer before inner, and nest properly. A `break` covers no text.
    """

    tag: str
    start: int
    end: int
    attributes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class SpeechRequest:
    """Plain text to speak. With no `voice` the engine uses its default."""

    text: str
    markup: tuple[Markup, ...] = ()
    voice: str | None = None

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            fields = json.loads(text)
            markup = tuple(
                Markup(span["tag"], span["start"], span["end"], tuple((k, v) for k, v in span.get("attributes", ())))
                for span in fields.get("markup", ())
            )
            return cls(fields["text"], markup, fields.get("voice"))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"not a speech request: {error!r}") from error


@dataclass(frozen=True, slots=True)
class Voice:
    """A voice that an engine offers. `language` is a BCP 47 tag."""

    name: str
    language: str
    gender: Literal["female", "male"] | None = None
    age: Literal["child", "adult", "old"] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Sound:
    """Mono 16-bit samples, `rate` of them a second."""

    samples: NDArray[np.int16] = field(repr=False)
    rate: int

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sound) and self.rate == other.rate and np.array_equal(self.samples, other.samples)

    def __hash__(self) -> int:
        return hash((self.rate, len(self.samples)))

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate

    def to_wav(self) -> bytes:
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(self.samples.astype("<i2").tobytes())
        return buffer.getvalue()

    @classmethod
    def from_wav(cls, data: bytes) -> Self:
        try:
            with wave.open(io.BytesIO(data)) as file:
                if (file.getnchannels(), file.getsampwidth()) != (1, 2) or file.getframerate() <= 0:
                    raise InputError("the sound must be a mono 16-bit WAV")
                return cls(np.frombuffer(file.readframes(file.getnframes()), "<i2"), file.getframerate())
        except (wave.Error, EOFError, ValueError, RuntimeError) as error:  # The last is for a chunk that is too long.
            raise InputError(f"not a WAV file: {str(error) or 'it is cut short'}") from error


@dataclass(frozen=True, slots=True)
class Word:
    """A spoken word. `text` is the request's `text[span[0]:span[1]]`; times are seconds into the sound."""

    text: str
    span: tuple[int, int]
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Phoneme:
    """An IPA symbol without stress marks. A stop starts at its closure. Silence is a gap between phonemes."""

    symbol: str
    start: float
    end: float
    stressed: bool = False


@dataclass(frozen=True, slots=True)
class Utterance:
    """A spoken text. Words and phonemes are in time order and do not overlap.

    `timing` says whether the engine reported the times or they were aligned afterwards.
    `warnings` name the parts of the request that the engine could not honor.
    """

    sound: Sound
    words: tuple[Word, ...]
    phonemes: tuple[Phoneme, ...]
    timing: Literal["native", "aligned"] = "native"
    warnings: tuple[str, ...] = ()

    def time_at(self, offset: int) -> float:
        """When a mark at this character offset is reached: at the start of its word, or the end of the last one."""
        for word in self.words:
            if offset < word.span[1]:
                return word.start
        return self.words[-1].end if self.words else 0.0

    def to_json(self) -> str:
        fields = {
            "wav": base64.b64encode(self.sound.to_wav()).decode(),
            "words": [asdict(word) for word in self.words],
            "phonemes": [asdict(phoneme) for phoneme in self.phonemes],
            "timing": self.timing,
            "warnings": self.warnings,
        }
        return json.dumps(fields, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            fields = json.loads(text)
            return cls(
                Sound.from_wav(base64.b64decode(fields["wav"])),
                tuple(Word(w["text"], (w["span"][0], w["span"][1]), w["start"], w["end"]) for w in fields["words"]),
                tuple(Phoneme(p["symbol"], p["start"], p["end"], p.get("stressed", False)) for p in fields["phonemes"]),
                fields.get("timing", "native"),
                tuple(fields.get("warnings", ())),
            )
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"not an utterance: {error!r}") from error
