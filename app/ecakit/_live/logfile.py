"""Reading a session's log, which a kill may have cut short anywhere."""

import json
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from ecakit._live.encoding import decoded, unpacked
from ecakit._live.log import FORMAT, VERSION
from ecakit._settings import Presentation
from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit
from ecakit_core.plugin import CompilerSettings
from ecakit_core.stage import Character, Stage

# Bytes. It says what the file is, so no more than this is read of one that is not a log.
_FIRST_LINE = 4096


@dataclass(frozen=True, slots=True)
class Call:
    """One to the compiler. `tickets` are those of the jobs that it gave. See the recorder for `shown`."""

    line: int
    time: float
    method: str
    arguments: tuple[Any, ...]
    options: dict[str, Any]
    tickets: tuple[int, ...]
    shown: bool


class LogFile:
    """It is read through once for its `duration`. The calls hold all the sound, so they are read when they are due."""

    def __init__(self, path: Path) -> None:
        self.path, self.duration, self.whole, self._length = path, 0.0, False, math.inf
        entries = self._entries()
        line, start = next(entries, (0, {}))
        if start.get("format") != FORMAT:
            raise InputError('this is not the log of a live session; "ecakit serve --log" makes one', self._at(0))
        if start.get("version") != VERSION:
            cause = f"this log is of version {start.get('version')}, and only {VERSION} can be read; upgrade ecakit"
            raise InputError(cause, self._at(line))
        with self._reading(line):
            self.made_by, self.fps = str(start["ecakit"]), float(Presentation(fps=start["fps"]).fps or "")
        line, setup = next(entries, (0, {}))
        if setup.get("kind") != "setup":
            raise InputError("this log was cut short before its session began, and holds nothing", self._at(0))
        with self._reading(line):
            self.compiler = str(setup["compiler"])
            self.stage: Stage = decoded(setup["stage"])
            self.settings: CompilerSettings = unpacked(setup["settings"])
            if not (isinstance(self.stage, Stage) and isinstance(self.settings, CompilerSettings)):
                raise TypeError("no stage")
            if not self.stage.characters or not all(isinstance(each, Character) for each in self.stage.characters):
                raise TypeError("no characters")
        for line, entry in entries:
            with self._reading(line):
                if not 0 <= entry["time"] <= self.duration + Limit.DURATION:
                    raise ValueError("no time")
                self.duration, self.whole = max(self.duration, float(entry["time"])), entry["kind"] == "end"
        self._length = line  # A session that is still running adds more.

    def calls(self) -> Iterator[Call]:
        for line, entry in self._entries():
            if entry.get("kind") == "call":
                with self._reading(line):
                    given = decoded(entry["arguments"]), dict(decoded(entry.get("options", [])))
                    tickets, shown = tuple(entry.get("tickets", ())), bool(entry.get("shown"))
                    call = Call(line, float(entry["time"]), str(entry["method"]), *given, tickets, shown)
                yield call

    def _entries(self) -> Iterator[tuple[int, dict[str, Any]]]:
        try:
            with self.path.open("rb") as file:
                lines = chain([file.readline(_FIRST_LINE)], iter(partial(file.readline, Limit.LOG_LINE), b""))
                for line, text in enumerate(lines, 1):
                    if line > self._length:
                        return
                    try:
                        entry = json.loads(text)
                    except (ValueError, RecursionError):
                        entry = None
                    if isinstance(entry, dict):
                        yield line, entry
                    elif line == 1 or not text.endswith(b"\n"):
                        return
                    elif text.strip():
                        raise self._damaged(line)
        except FileNotFoundError:
            raise InputError("there is no such file", self._at(0)) from None
        except OSError as error:
            raise InputError(f"the file cannot be read: {error.strerror}", self._at(0)) from None

    @contextmanager
    def _reading(self, line: int) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError, InputError, zlib.error):
            raise self._damaged(line) from None

    def _damaged(self, line: int) -> InputError:
        return InputError("this line of the log is damaged; the lines before it replay by themselves", self._at(line))

    def _at(self, line: int) -> Location:
        return Location(str(self.path), line)
