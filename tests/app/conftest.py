import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from ecakit._cli import main

HELLO = """<bml id="b1">
  <speech id="s1"><text>Meet <sync id="bob"/>Bob.</text></speech>
  <gesture id="g1" lexeme="beat" stroke="s1:bob"/>
</bml>"""
FAULTY = """<bml id="b1">
  <head id="h1" lexeme="NOD"/>
  <gesture id="g2" lexeme="[red]wafe"/>
</bml>"""


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def fixtures():
    return Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with hello.bml and faulty.bml in it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hello.bml").write_text(HELLO)
    (tmp_path / "faulty.bml").write_text(FAULTY)
    return tmp_path


@pytest.fixture
def run(folder, monkeypatch, capfd):
    """Runs a command line in this process, with the mannequin. A traceback fails the test."""

    def run(line):
        words = line.split()
        if words[0] in ("demo", "play", "render", "plan", "check", "gestures") and "--avatar" not in words:
            words += ["--avatar", "mannequin"]
        monkeypatch.setattr(sys, "argv", ["ecakit", *words])
        handler = signal.getsignal(signal.SIGTERM)
        try:
            with pytest.raises(SystemExit) as ended:
                main()
        finally:
            signal.signal(signal.SIGTERM, handler)
        return Result(ended.value.code or 0, *capfd.readouterr())

    return run


@pytest.fixture
def no_display(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a display")
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
