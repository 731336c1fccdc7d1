"""An engine in a child process: what reaches it, and what its death looks like."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from ecakit_avatar import load_avatar
from ecakit_core.errors import OutputError
from ecakit_core.frame import AudioCue
from ecakit_core.plugin import Output
from ecakit_core.speech import Sound
from ecakit_core.stage import Character, Stage
from ecakit_drawing import HostedEngine, starting_frame

ENGINE = """
import os, time

class Engine:
    def __init__(self, stage, output):
        pass
    def apply(self, frames):
        self.frames = frames
    def read_back(self):
        return self.frames
    def picture(self):
        os._exit(3)
    def present(self):
        time.sleep(60)
"""


@pytest.fixture
def engine(tmp_path, monkeypatch):
    (tmp_path / "frail_engine.py").write_text(ENGINE)
    monkeypatch.syspath_prepend(tmp_path)
    with closing(HostedEngine("frail_engine:Engine", Stage(()), Output(), name="Frail")) as hosted:
        yield hosted


def test_frames_arrive_with_their_cues_and_without_the_samples(engine):
    cue = AudioCue("hello", 0.5, sound=Sound(np.zeros(100, np.int16), 8000))
    engine.apply([replace(starting_frame(Character("bob", load_avatar("mannequin").skeleton)), audio=(cue,))])
    [frame] = engine.read_back()
    assert frame.audio == (cue,) and frame.audio[0].sound is None


@pytest.mark.parametrize(("method", "cause"), [("picture", "exit status 3"), ("present", "did not answer")])
def test_a_child_that_dies_or_hangs_is_an_error_and_is_not_started_again(engine, method, cause):
    if method == "present":
        engine._timeout = 0.1  # Only now, as a busy machine can take longer than that over any call.
    with pytest.raises(OutputError, match=f"Frail .*{cause}"):
        getattr(engine, method)()
    with pytest.raises(OutputError, match=cause):
        engine.read_back()
