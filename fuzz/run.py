"""Fuzz one parser with atheris: `python fuzz/run.py TARGET [SECONDS [FOLDER]]`. With no target, list them.

Anything but an `EcakitError` is a finding, and so is an input that takes too long or too much memory. The first input
of each finding is saved in FOLDER, beside the corpus, and the run goes on. Needs `pip install atheris`.
"""

import os
import random
import re
import resource
import signal
import sys
import tempfile
import traceback
import warnings
from contextlib import suppress
from pathlib import Path

import atheris
from targets import ROOT, TARGETS

from ecakit_core.errors import EcakitError

_HANG = 3.0  # Seconds of CPU. Instrumented code is several times slower than the 2 s that are promised.
_MEMORY = 2 << 30
_TOKEN = re.compile(rb"""-?\d[\d.]*|"[^"\n]*"|<[^<>]*>|[\w:]+""")
_ODD = [
    *b'nan inf -1 0 1e308 -1e308 1e-320 1e9 "" " " "nan" [] {} [[]] null true \xc2\xb2 \\ud800'.split(),
    b"9" * 5000,
]


class Hang(BaseException):
    """Not an `Exception`, which a parser might catch."""


def hang(*_):
    raise Hang


def mutate(data, largest, seed):
    """Random bytes seldom get past an XML or TOML parser, so most changes are to whole tokens."""
    chance, tokens = random.Random(seed), list(_TOKEN.finditer(data))
    if not tokens or chance.random() < 0.3:
        return atheris.Mutate(data, largest)
    old, other = chance.choice(tokens), chance.choice(chance.choice(seeds_tokens) or [b""])
    odd = chance.choice(_ODD)
    quoted = b'"' + odd.strip(b'"') + b'"' if old[0].startswith(b'"') else odd
    new = chance.choice([b"", odd, quoted, other, other, old[0] + other, old[0] * chance.choice([2, 2, 2, 1500])])
    return (data[: old.start()] + new + data[old.end() :])[:largest]


def attempt(data):
    signal.setitimer(signal.ITIMER_VIRTUAL, _HANG)
    try:
        target.read(data)
    except EcakitError:
        pass
    except (Exception, Hang) as error:  # noqa: BLE001 - These are what is looked for.
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        frames = traceback.extract_tb(error.__traceback__)
        last = [each for each in frames if "ecakit" in each.filename or "targets" in each.filename][-1]
        kind = f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
        if kind not in found:
            found.add(kind)
            (folder / kind).write_bytes(data)
            print(f"FINDING {folder / kind}: {str(error)[:200]}", flush=True)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    print(*TARGETS)
    sys.exit(len(sys.argv) > 1)
name, seconds, place = [*sys.argv[1:], *[None, "25", Path(tempfile.gettempdir(), "ecakit-fuzz")][len(sys.argv) - 1 :]]
target, folder, found = TARGETS[name], Path(place, name), set()
(corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
with atheris.instrument_imports(include=[path.name for path in (*ROOT.glob("*/ecakit*"), *ROOT.glob("*/*/ecakit*"))]):
    seeds = list(target.seeds())
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
        with suppress(EcakitError):
            target.read(seed)
seeds_tokens = [_TOKEN.findall(seed) for seed in seeds]
warnings.simplefilter("error", RuntimeWarning)  # numpy's, which a user would see with a line of our code.
signal.signal(signal.SIGVTALRM, hang)
resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
flags = f"-max_total_time={seconds} -max_len=65536 -len_control=0 -timeout=60 -print_final_stats=1".split()
atheris.Setup([sys.argv[0], *flags, f"-artifact_prefix={folder}{os.sep}", str(corpus)], attempt, custom_mutator=mutate)
atheris.Fuzz()
