"""Every parser in the fuzzer's table, with absurd numbers in place of its seeds', and with what the fuzzer found."""

import math
import os
import random
import re
import runpy
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pytest

from ecakit_core.errors import EcakitError

TARGETS = runpy.run_path(str(Path(__file__).parents[2] / "fuzz" / "targets.py"))["TARGETS"]
ABSURD = [b"nan", b"NaN", b"inf", b"Infinity", b"1e999", b"1e300", b"-1e300", b"9" * 400, b"9" * 5000]
NUMBER = re.compile(rb"(?<![\w.+/#-])-?\d+(?:\.\d+)?")
TRIES = 400 if os.environ.get("ECAKIT_TEST_FULL") else 12


def largest(value):
    """The size of the largest number anywhere in it. NaN counts as infinite. Bones' numbers are looked up later."""
    if isinstance(value, np.ndarray):
        return largest(float(np.abs(value.astype(float)).max(initial=0)))
    if isinstance(value, float | int):
        return abs(value) if value == value else math.inf
    if is_dataclass(value):
        value = [getattr(value, each.name) for each in fields(value) if each.name not in ("table", "bones")]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return max(map(largest, parts), default=0)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", TARGETS)
def test_no_absurd_number_gets_through(name):
    target, chance = TARGETS[name], random.Random(1)
    seeds, readable = list(target.seeds()), []
    for seed in seeds:
        with suppress(EcakitError):
            readable += [seed] * (largest(target.read(seed)) < 1e15)
    assert readable
    places = [(seed, found, odd) for seed in readable for found in NUMBER.finditer(seed) for odd in ABSURD]
    for seed, found, odd in chance.sample(places, min(TRIES, len(places))):
        with suppress(EcakitError):
            read = target.read(seed[: found.start()] + odd + seed[found.end() :])
            assert largest(read) < 1e15, (seed[max(0, found.start() - 60) : found.start()], odd[:9])


def test_a_wav_with_a_chunk_longer_than_itself_is_refused():
    sound = TARGETS["wav"].seeds()[0]
    with pytest.raises(EcakitError, match="not a WAV file: it is cut short"):
        TARGETS["tts-reply"].read(sound[:36] + b"junk\xff\xff\xff\x7f" + sound[36:])


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        (b'"offsets": [[0.0', b'"offsets": [[1e308', 2),
        (b'"is": "Character"', b'"is": "set", "items": []', 2),
        (b'"id": "s1"', b'"id": "s1", "ties": 5', 4),
    ],
)
def test_a_log_with_a_wrong_value_names_its_line(old, new, line):
    (seed,) = TARGETS["replay"].seeds()
    with pytest.raises(EcakitError, match=f"jsonl:{line}: "):
        TARGETS["replay"].read(seed.replace(old, new, 1))


# A pattern that went back over these would take hours, where it now takes a moment.
@pytest.mark.parametrize(
    ("name", "before", "run", "after"),
    [
        ("phonemes", b"m ", b"9", b"x"),
        ("scene", b"a = b", b"\n", b"?"),
        ("panel-toml", b"", b"\n", b"?"),
        ("gesticon", b"<a", b" ", b"/>"),
        ("bvh", b"ROOT r {\nCHANNELS 1 Xrotation\n}\nMOTION\nFrames", b" ", b"?"),
    ],
)
def test_a_long_run_of_one_character_is_refused_without_a_hang(name, before, run, after):
    with pytest.raises(EcakitError):
        TARGETS[name].read(before + run * 400_000 + after)
