"""Finding every problem in some files, without making a frame."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from ecakit._inputs import recording_path
from ecakit._program import Program
from ecakit._recording import Recording
from ecakit._reporter import Reporter
from ecakit._scene import read_scene
from ecakit._scripts import ScriptLike, ScriptReader
from ecakit._session import Session
from ecakit._settings import Settings
from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location
from ecakit_core.feedback import WarningFeedback
from ecakit_registry import Registry


class _Collector(Reporter):
    def __init__(self) -> None:
        self.found: list[tuple[Location, str]] = []

    def warning(self, warning: WarningFeedback) -> None:
        self.found.append((warning.location, f"{warning.message} [{warning.type}]"))


def problems(inputs: Sequence[ScriptLike], settings: Settings, notify: Callable[[str], None]) -> list[str]:
    """Each as `file:line: message`, in that order. Scripts are scheduled with their speech, as they would play."""
    registry, collector = Registry(), _Collector()
    reader = ScriptReader(registry, settings.interpreter)
    scripts: list[Script] = []
    for each in inputs:
        try:
            if path := recording_path(each):
                Recording(path).close()
            elif isinstance(each, Path) and each.suffix.lower() == ".toml":
                read_scene(each)
            else:
                scripts.append(reader.read(each))
        except InputError as error:
            collector.found.append((error.location, error.cause))
    if scripts:
        try:
            with closing(Program(Session(settings, registry, notify), scripts, collector, strict=False)) as program:
                program.finish()
        except InputError as error:
            if not error.location.file:  # A wrong option is not a problem in a file.
                raise
            collector.found.append((error.location, error.cause))
    ordered = sorted(dict.fromkeys(collector.found), key=lambda problem: (problem[0].file, problem[0].line))
    return [location.describe(message) for location, message in ordered]
