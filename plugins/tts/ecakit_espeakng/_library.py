"""Calls into eSpeak NG. This module runs in the hosted process, and keeps numpy out of it for a quick start."""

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
from ecakit_espeakng._messages import LONGEST_SOUND, TOO_LONG, Event, Listing, Passage, Rendering
from ecakit_espeakng._structures import Callback, CEvent, CVoice, list_voices, read_events

_SYNCHRONOUS = 2
_PHONEME_EVENTS_IN_IPA = 0x0003
_DO_NOT_EXIT = 0x8000
_UTF8_SSML = 0x01 | 0x10
_END_PAUSE = 0x1000
_CHARACTER_POSITIONS = 1
_UTF8 = 1
_IPA_WITH_SPACES = 0x02 | ord(" ") << 8
_RATE = 1
# Milliseconds of sound for each callback. A buffer has room for one event in 5 ms, and drops the rest.
_BUFFER = 1000
# Bytes. The library cuts longer paths at 160, and adds the names of its files to them.
_LONGEST_PATH = 120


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
            library.espeak_ListVoices.restype = ctypes.POINTER(ctypes.POINTER(CVoice))
            wanted = ctypes.create_string_buffer(b"variant")
            variants = ctypes.byref(CVoice(languages=ctypes.addressof(wanted)))
            return list_voices(library, None), list_voices(library, variants)

    def speak(self, passage: Passage, words_per_minute: int) -> Rendering:
        pcm = bytearray()
        events: list[Event] = []
        text = passage.ssml.encode()
        flags = _UTF8_SSML | (_END_PAUSE if passage.pause else 0)
        _, library, rate, loaded = self._take_ahead(passage.voice) or self._voiced(passage.voice)
        with loaded:
            most_bytes = 2 * rate * LONGEST_SOUND

            def collect(samples: int | None, count: int, found: "ctypes._Pointer[CEvent]") -> bool:
                if samples:
                    pcm.extend(ctypes.string_at(samples, 2 * count))
                events.extend(read_events(found))
                return len(pcm) > most_bytes

            callback = Callback(collect)
            library.espeak_SetSynthCallback(callback)
            library.espeak_SetParameter(_RATE, words_per_minute, 0)
            size = ctypes.c_size_t(len(text) + 1)
            status = library.espeak_Synth(text, size, 0, _CHARACTER_POSITIONS, 0, flags, None, None)
            if len(pcm) > most_bytes:
                raise SpeechError(TOO_LONG)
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


def _transcribe(library: ctypes.CDLL, word: str) -> list[str]:
    """The phonemes of the word's first clause, which for a word is nearly always all of it."""
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    text = ctypes.c_char_p(word.encode())
    phonemes: bytes | None = library.espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _IPA_WITH_SPACES)
    return (phonemes or b"").decode(errors="ignore").split()
