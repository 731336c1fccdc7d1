"""What is sent to eSpeak's hosted process, and what comes back."""

from typing import NamedTuple

# Seconds of one speech, in any engine. An hour is 160 MB, which passes through memory several times.
LONGEST_SOUND = 3600
TOO_LONG = "this speech lasts more than an hour; divide it into several"


class Event(NamedTuple):
    """A mark is passed or a phoneme starts. A phoneme without a name is a pause."""

    is_mark: bool
    name: str
    sample: int


class Passage(NamedTuple):
    """SSML for one voice. `words` are to be transcribed one by one; `pause` asks for a pause at the end."""

    ssml: str
    voice: str
    words: list[str]
    pause: bool


class Rendering(NamedTuple):
    """`pcm` is mono 16-bit in the machine's byte order. `transcriptions` has the phonemes of each word alone.

    `echo` is the voice's: its delay in milliseconds, and its strength in 256ths.
    """

    pcm: bytes
    rate: int
    events: list[Event]
    transcriptions: list[list[str]]
    echo: tuple[int, int]


class Listing(NamedTuple):
    """A language or a variant. Each language tag comes with its priority, where the lowest is the best."""

    file: str
    languages: list[tuple[str, int]]
    gender: int
