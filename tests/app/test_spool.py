"""A long script's speech waits on disk."""

import tempfile
import tracemalloc

import numpy as np

from ecakit._speech.spool import Spool
from ecakit_core.speech import Sound, Utterance


def speeches():
    for seed in range(40):
        yield Utterance(Sound(np.random.default_rng(seed).integers(-9999, 9999, 250_000, np.int16), 22050), (), ())


def test_twenty_megabytes_come_back_whole_and_are_not_on_the_heap():
    spool = Spool()
    tracemalloc.start()
    kept = [spool.keep(each) for each in speeches()]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 3e6 and kept == list(speeches())


def test_with_nowhere_to_write_the_speech_stays_in_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    spool = Spool()
    assert [spool.keep(each) for each in speeches()] == list(speeches())
