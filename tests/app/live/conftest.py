import asyncio
import importlib
import sys

import pytest

import ecakit

# An engine that never says the same twice, and that waits, fails or crashes on request.
VOICE = """
import re, threading
import numpy as np
from ecakit_core.plugin import TtsPlugin, hookimpl
from ecakit_core.speech import Phoneme, Sound, Utterance, Word

go_on, asked = threading.Event(), []

class Whim:
    def voices(self):
        return ()

    def synthesize(self, request):
        asked.append(request)
        if request.text.startswith("Slow"):
            go_on.wait(30)
        if request.text.startswith("Crash"):
            raise ZeroDivisionError
        random = np.random.default_rng()
        pace = 700 if request.text == "Endless." else random.uniform(0.06, 0.08)
        found = list(re.finditer(r"\\w+", request.text))
        words = tuple(Word(word[0], word.span(), n * pace, (n + 1) * pace) for n, word in enumerate(found))
        samples = random.integers(-9000, 9000, round(8000 * pace * len(words)) + 1).astype(np.int16)
        return Utterance(Sound(samples, 8000), words, tuple(Phoneme("a", word.start, word.end) for word in words))

    def close(self):
        pass

@hookimpl
def ecakit_tts():
    return TtsPlugin(summary="Test", factory=Whim)
"""


@pytest.fixture
def whim(folder, monkeypatch):
    info = folder / "site" / "whim_voice-1.0.dist-info"
    info.mkdir(parents=True)
    (info.parent / "whim_voice.py").write_text(VOICE)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: whim-voice\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[ecakit.tts]\nwhim = whim_voice\n")
    monkeypatch.syspath_prepend(info.parent)
    module = importlib.import_module("whim_voice")
    yield module
    module.go_on.set()
    del sys.modules["whim_voice"]


@pytest.fixture
def with_live(whim):
    """Runs `story(live, steps)` in an open Live, and gives its result and the steps up to the close."""

    def run(story, **options):
        async def main():
            async with ecakit.Live(**{"tts": "whim", "avatar": "mannequin", "density": 0} | options) as live:
                steps = [ecakit.Step(live.time, live.snapshot(), ())]
                live.subscribe(steps.append)
                result = await story(live, steps)
            return result, steps

        return asyncio.run(asyncio.wait_for(main(), 60))

    return run
