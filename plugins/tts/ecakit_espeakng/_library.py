"""eSpeak NG's C interface. This module runs in the hosted process, and keeps numpy out of it for a quick start."""

import _ctypes
import ctypes
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ecakit_core.errors import SpeechError

_SYNCHRONOUS = 2
_PHONEME_EVENTS_IN_IPA = 0x0003
_DO_NOT_EXIT = 0x8000
_UTF8_SSML = 0x01 | 0x10
_END_PAUSE = 0x1000
_CHARACTER_POSITIONS = 1
_UTF8 = 1
_IPA_WITH_SPACES = 0x02 | ord(" ") << 8
_RATE = 1
_MARK_EVENT = 3
_PHONEME_EVENT = 7
# Milliseconds of sound for each callback. A buffer has room for one event in 5 ms, and drops the rest.
_BUFFER = 1000
# Bytes. The library cuts longer paths at 160, and adds the names of its files to them.
_LONGEST_PATH = 120
# Seconds of sound from one call. An hour is 160 MB, which passes through memory several times.
_LONGEST_SOUND = 3600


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


class _Name(ctypes.Union):
    _fields_ = (("pointer", ctypes.c_char_p), ("inline", ctypes.c_char * 8))


class _Event(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int) for name in ("type", "id", "position", "length", "milliseconds", "sample")),
        ("user", ctypes.c_void_p),
        ("name", _Name),
    )


class _Voice(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("languages", ctypes.c_void_p),
        ("file", ctypes.c_char_p),
        ("gender", ctypes.c_ubyte),
        ("age", ctypes.c_ubyte),
        ("variant", ctypes.c_ubyte),
        ("internal", ctypes.c_ubyte),
        ("score", ctypes.c_int),
        ("spare", ctypes.c_void_p),
    )


_Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(_Event))


class _Voiced(NamedTuple):
    """The library, newly loaded and with a voice. Leaving `loaded` unloads it."""

    voice: str
    library: ctypes.CDLL
    rate: int
    loaded: ExitStack


class Library:
    """Loads the library anew for each call: nothing else clears its state, which changes every later sound.

    That and finding the voice are a third of a sentence's time, so they are done ahead for the last voice.
    """

    def __init__(self, library: str, data: str) -> None:
        self._library = library
        self._data = data
        self._ahead: _Voiced | None = None
        self._loading: threading.Thread | None = None
        self._shortcut: tempfile.TemporaryDirectory[str] | None = None
        if len(os.fsencode(data)) > _LONGEST_PATH:
            self._shortcut = tempfile.TemporaryDirectory(prefix="ecakit-")
            link = Path(self._shortcut.name, "espeak-ng-data")
            try:
                link.symlink_to(data, target_is_directory=True)
            except OSError:
                shutil.copytree(data, link)
            self._data = str(link)

    def close(self) -> None:
        self._take_ahead(None)
        if self._shortcut is not None:
            self._shortcut.cleanup()

    def _voiced(self, voice: str) -> _Voiced:
        with ExitStack() as loaded:
            library, rate = loaded.enter_context(self._loaded())
            if library.espeak_SetVoiceByName(voice.encode()):
                raise SpeechError(f'eSpeak NG cannot load the voice "{voice}"; choose another')
            return _Voiced(voice, library, rate, loaded.pop_all())

    def _load_ahead(self, voice: str) -> None:
        def load() -> None:
            with suppress(SpeechError):  # The next call meets it again.
                self._ahead = self._voiced(voice)

        self._loading = threading.Thread(target=load)
        self._loading.start()

    def _take_ahead(self, voice: str | None) -> _Voiced | None:
        """What was loaded ahead, if it has this voice. Otherwise it is unloaded."""
        if self._loading:
            self._loading.join()
        ahead, self._ahead = self._ahead, None
        if ahead and ahead.voice != voice:
            ahead.loaded.close()
            return None
        return ahead

    @contextmanager
    def _loaded(self) -> Iterator[tuple[ctypes.CDLL, int]]:
        library = ctypes.CDLL(self._library)
        try:
            options = _PHONEME_EVENTS_IN_IPA | _DO_NOT_EXIT
            rate = library.espeak_Initialize(_SYNCHRONOUS, _BUFFER, os.fsencode(self._data), options)
            if rate <= 0:
                raise SpeechError(f"eSpeak NG cannot read its data in {self._data}; reinstall espeakng-loader")
            try:
                # It seeds its breath noise from the clock.
                library.espeak_ng_SetRandSeed(ctypes.c_long(1))
                yield library, rate
            finally:
                library.espeak_Terminate()
        finally:
            if sys.platform == "win32":
                _ctypes.FreeLibrary(library._handle)
            else:
                _ctypes.dlclose(library._handle)

    def listings(self) -> tuple[list[Listing], list[Listing]]:
        """The languages, and the variants that change how any of them sounds."""
        self._take_ahead(None)
        with self._loaded() as (library, _):
            library.espeak_ListVoices.restype = ctypes.POINTER(ctypes.POINTER(_Voice))
            wanted = ctypes.create_string_buffer(b"variant")
            variants = ctypes.byref(_Voice(languages=ctypes.addressof(wanted)))
            return _listed(library, None), _listed(library, variants)

    def speak(self, passage: Passage, words_per_minute: int) -> Rendering:
        pcm = bytearray()
        events: list[Event] = []
        text = passage.ssml.encode()
        flags = _UTF8_SSML | (_END_PAUSE if passage.pause else 0)
        _, library, rate, loaded = self._take_ahead(passage.voice) or self._voiced(passage.voice)
        with loaded:
            most_bytes = 2 * rate * _LONGEST_SOUND

            def collect(samples: int | None, count: int, found: "ctypes._Pointer[_Event]") -> bool:
                if samples:
                    pcm.extend(ctypes.string_at(samples, 2 * count))
                events.extend(_events(found))
                return len(pcm) > most_bytes

            callback = _Callback(collect)
            library.espeak_SetSynthCallback(callback)
            library.espeak_SetParameter(_RATE, words_per_minute, 0)
            size = ctypes.c_size_t(len(text) + 1)
            status = library.espeak_Synth(text, size, 0, _CHARACTER_POSITIONS, 0, flags, None, None)
            if len(pcm) > most_bytes:
                raise SpeechError("this speech lasts more than an hour; divide it into several")
            if status:
                raise SpeechError(f"eSpeak NG could not speak this text (its error {status})")
            transcriptions = [_transcribe(library, word) for word in passage.words]
        rendering = Rendering(bytes(pcm), rate, events, transcriptions, self._echo(passage.voice))
        self._load_ahead(passage.voice)
        return rendering

    def _echo(self, voice: str) -> tuple[int, int]:
        variant = Path(self._data, "voices", "!v", voice.partition("+")[2])
        found = variant.is_file() and re.search(rb"^echo\s+(\d+)\s+(\d+)", variant.read_bytes(), re.MULTILINE)
        return (int(found[1]), int(found[2])) if found else (0, 0)


def _events(found: "ctypes._Pointer[_Event]") -> Iterator[Event]:
    index = 0
    while (event := found[index]).type:
        if event.type == _MARK_EVENT:
            yield Event(True, event.name.pointer.decode(), event.sample)
        elif event.type == _PHONEME_EVENT:
            # Eight bytes can end in the middle of a letter.
            yield Event(False, event.name.inline.decode(errors="ignore"), event.sample)
        index += 1


def _transcribe(library: ctypes.CDLL, word: str) -> list[str]:
    """The phonemes of the word's first clause, which for a word is nearly always all of it."""
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    text = ctypes.c_char_p(word.encode())
    phonemes: bytes | None = library.espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _IPA_WITH_SPACES)
    return (phonemes or b"").decode(errors="ignore").split()


def _listed(library: ctypes.CDLL, like: object) -> list[Listing]:
    listings = []
    for pointer in library.espeak_ListVoices(like):
        if not pointer:
            break
        voice = pointer.contents
        languages = []
        # A priority byte and a string for each language, until a priority of zero.
        address = voice.languages
        while priority := ctypes.string_at(address, 1)[0]:
            tag = ctypes.string_at(address + 1)
            languages.append((tag.decode(), priority))
            address += len(tag) + 2
        listings.append(Listing(voice.file.decode().replace("\\", "/"), languages, voice.gender))
    return listings
