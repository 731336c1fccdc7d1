"""A speech's recording with its times: from a phoneme file, else from its transcript, else from the sound alone.

`ecakit_align` is imported only when there is a recording, since it is slow to load.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import file_digest
from pathlib import Path
from typing import TYPE_CHECKING

from ecakit._speech.cache import SpeechCache, key_of
from ecakit._speech.files import SOUND_SUFFIXES, files_beside, named_file, sound_file
from ecakit._speech.fingerprints import code_fingerprint
from ecakit_core.behavior import Block, Script, Speech
from ecakit_core.errors import EcakitError, InputError, Location
from ecakit_core.source import Source
from ecakit_core.speech import Phoneme, Utterance

if TYPE_CHECKING:
    from ecakit_align import Aligner

_SCRIPT_SUFFIXES = (".bml", ".xml", ".murml", ".txt")
# A file of these kinds beside a sound is as likely to be a script, a plan or a transcript.
_SHARED_SUFFIXES = (*_SCRIPT_SUFFIXES, ".json", ".tsv")


def is_sound(path: Path) -> bool:
    if path.suffix.lower() in SOUND_SUFFIXES:
        return True
    # Looking into a pipe would use up its start.
    if path.suffix.lower() in _SCRIPT_SUFFIXES or not os.path.isfile(path):  # noqa: PTH113 - Path's can raise.
        return False
    import ecakit_align

    return ecakit_align.is_sound(path)


def script_for(sound: Path, block: str) -> Script:
    """A script that speaks a sound file. Raises `InputError` if it or its transcript cannot be read."""
    from ecakit_align import read_sound

    place = Location(str(sound))
    read_sound(sound)
    transcripts = files_beside(sound.name, (".txt",), place)
    text = " ".join(Source.from_file(transcripts[0]).text.split()) if transcripts else ""
    return Script((Block(block, (Speech(id="s1", text=text, recording=sound.name, location=place),), location=place),))


def files_of(speech: Speech) -> list[Path]:
    """The sound, and the phoneme file or transcript that the user gave with it. No output may replace them."""
    if speech.recording is None:
        return []
    sound = sound_file(speech.recording, speech.location)
    direct = Path(speech.location.file) == sound
    transcripts = files_beside(speech.recording, (".txt",), speech.location) if direct else []
    return [sound, *transcripts, *([named_file(speech.phonemes, speech.location)] if speech.phonemes else [])]


class Recordings:
    def __init__(self, cache: SpeechCache) -> None:
        self._cache = cache
        self._aligner: Aligner | None = None

    def hear(self, speech: Speech, language: str, warn: Callable[[str], None]) -> Utterance:
        """Raises `EcakitError` if the sound is of no use. A phoneme file that is of none only gives a warning."""
        from ecakit_align import Aligner, read_sound

        path = _checked(sound_file(speech.recording or "", speech.location))
        phonemes = next(_phoneme_files(speech, warn), None)
        key = self._key(path, speech.text, language, phonemes) if self._cache.limit else ""
        if utterance := self._cache.get(key):
            return utterance
        sound = read_sound(path)
        self._aligner = self._aligner or Aligner()
        if phonemes is not None:
            utterance = self._aligner.with_phonemes(sound, phonemes, speech.text, language)
        elif speech.text:
            utterance = self._aligner.align(sound, speech.text, language)
        else:
            utterance = self._aligner.recognize(sound)
        self._cache.put(key, utterance)
        return utterance

    def close(self) -> None:
        if self._aligner:
            self._aligner.close()
            self._aligner = None

    @cached_property
    def _fingerprint(self) -> str:
        return code_fingerprint(["ecakit_align"], "ecakit", ["pocketsphinx", "miniaudio", "espeakng_loader"])

    def _key(self, path: Path, text: str, language: str, phonemes: tuple[Phoneme, ...] | None) -> str:
        try:
            with path.open("rb") as file:
                content = file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise InputError(f"the file cannot be read: {error.strerror}", Location(str(path))) from None
        return key_of(self._fingerprint, content, text, language, repr(phonemes))


def _checked(path: Path) -> Path:
    """A device or a pipe might never end."""
    if not os.path.isfile(path):  # noqa: PTH113 - Path's raises for a name that is too long.
        cause = "this is not an ordinary file" if os.path.lexists(path) else "there is no such file"
        raise InputError(cause, Location(str(path)))
    return path


def _phoneme_files(speech: Speech, warn: Callable[[str], None]) -> Iterator[tuple[Phoneme, ...]]:
    """The content of each that can be read, the one that the speech names first."""
    from ecakit_align import PHONEME_SUFFIXES, read_phonemes

    named = [named_file(speech.phonemes, speech.location)] if speech.phonemes else []
    for path in dict.fromkeys([*named, *files_beside(speech.recording or "", PHONEME_SUFFIXES, speech.location)]):
        try:
            yield read_phonemes(_checked(path))
        except EcakitError as error:
            if path in named or path.suffix.lower() not in _SHARED_SUFFIXES:
                warn(f"the phoneme file is not used: {error}")
