"""Real TTS engines for tests, and the example server that `remote` talks to."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from ecakit_core.errors import PluginError, SpeechError
from ecakit_core.speech import SpeechRequest
from ecakit_registry import Registry

SERVER = Path(__file__).parents[1] / "examples" / "tts_server.py"


def missing(cause):
    """A bare machine may lack a system package or a voice. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(cause)


@contextmanager
def served(name="espeak"):
    """The address of the example server on loopback, which is also in `ECAKIT_TTS_URL` meanwhile."""
    command = [sys.executable, SERVER, name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("ECAKIT_TTS_URL", url)
                yield url
        finally:
            server.terminate()


@contextmanager
def opened(name):
    """An engine that has spoken once."""
    with ExitStack() as stack:
        if name == "remote":
            stack.enter_context(served())
        try:
            tts = stack.enter_context(closing(Registry().tts(name).factory()))
            tts.synthesize(SpeechRequest("Hi"))
        except (PluginError, SpeechError) as error:
            if not any(cause in str(error) for cause in ("apt install", "pip install", "cannot get", "no English")):
                raise
            missing(str(error))
        yield tts
