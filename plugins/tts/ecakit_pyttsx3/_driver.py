"""pyttsx3 itself. This module runs in the hosted process, since it prints, hangs, and takes over eSpeak's library."""

import ctypes
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import espeakng_loader
import pyttsx3

from ecakit_core.errors import SpeechError

# A calm pace that leaves time for gestures. pyttsx3's own is 200.
_WORDS_PER_MINUTE = 165
_GLANCE = 0.001  # Seconds.


class Listing(NamedTuple):
    """A voice in its driver's own words."""

    id: str
    name: str
    language: str
    gender: str
    age: str


class Driver:
    def __init__(self) -> None:
        if sys.platform not in ("win32", "darwin"):
            _provide_espeak()
        self._engine = pyttsx3.init()
        self._default = self._engine.getProperty("voice")
        self._errors: list[str] = []
        self._engine.connect("error", lambda exception, name=None: self._errors.append(str(exception)))

    def voices(self) -> list[Listing]:
        """The system's default first."""
        return [
            Listing(*map(str, (v.id, str(v.name).strip(), next(iter(v.languages or ()), ""), v.gender, v.age)))
            for v in sorted(self._engine.getProperty("voices"), key=lambda voice: voice.id != self._default)
        ]

    def say(self, text: str, voice: str) -> bytes:
        """The contents of a WAV or AIFF file."""
        self._errors.clear()
        with tempfile.TemporaryDirectory(prefix="ecakit-") as folder:
            path = Path(folder, "speech.aiff" if sys.platform == "darwin" else "speech.wav")
            self._engine.setProperty("voice", voice)
            self._engine.setProperty("rate", _WORDS_PER_MINUTE)
            self._engine.save_to_file(text, str(path))
            self._let_espeak_settle()
            self._engine.runAndWait()
            if self._errors or not path.exists():
                raise SpeechError(f"pyttsx3 failed: {'; '.join(self._errors) or 'it wrote no sound'}")
            return path.read_bytes()

    def _let_espeak_settle(self) -> None:
        """eSpeak counts as playing while it takes in a setting, and pyttsx3 would then cancel the sentence."""
        if binding := sys.modules.get("pyttsx3.drivers._espeak"):
            self._engine.proxy.setBusy(False)  # Before the first sentence, the settings are still queued.
            while binding.IsPlaying():
                time.sleep(_GLANCE)


def _provide_espeak() -> None:
    """Where the system has no eSpeak, loads our copy under the name that pyttsx3 will ask for."""
    try:
        ctypes.CDLL("libespeak-ng.so.1")
    except OSError:
        ctypes.CDLL(espeakng_loader.get_library_path())
        # A relative path, because the library cuts long ones.
        os.chdir(Path(espeakng_loader.get_data_path()).parent)
        os.environ["ESPEAK_DATA_PATH"] = "."
