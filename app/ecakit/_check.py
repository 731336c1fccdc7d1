"""Finding every problem in some files, without making a frame."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ecakit._gesticon import read_gestures
from ecakit._inputs import recording_path
from ecakit._motions import is_motion
from ecakit._panel import is_panel
from ecakit._panel.scripts import PanelScripts
from ecakit._program import Program
from ecakit._recording import Recording
from ecakit._rehearsal import Rehearsal
from ecakit._reporter import Reporter
from ecakit._scene import read_scene, scene_of
from ecakit._scene.visemes import is_viseme_map, read_visemes
from ecakit._scripts import ScriptLike, ScriptReader
from ecakit._session import Session
from ecakit._settings import Settings
from ecakit._waiting import check_waiting, is_waiting_rules
from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location
from ecakit_core.feedback import WarningFeedback
from ecakit_core.gesticon import Entry
from ecakit_core.source import Source
from ecakit_registry import Registry


class _Collector(Reporter):
    def __init__(self) -> None:
        self.found: list[tuple[Location, str]] = []

    def warning(self, warning: WarningFeedback) -> None:
        self.found.append((warning.location, f"{warning.message} [{warning.type}]"))


def problems(inputs: Sequence[ScriptLike], settings: Settings, notify: Callable[[str], None]) -> list[str]:
    """Each as `file:line: message`, in that order. Scripts are scheduled with their speech, as they would play."""
    registry, collector = Registry(), _Collector()
    reader = ScriptReader(registry, settings)
    panels = PanelScripts(reader, lambda: ScriptReader(registry, replace(settings, interpreter="text")))
    scripts: list[Script] = []
    warnings: list[WarningFeedback] = []
    for each in inputs:
        toml = each if isinstance(each, Path) and each.suffix.lower() == ".toml" else None
        try:
            if path := recording_path(each):
                Recording(path).close()
            elif isinstance(each, Path) and is_panel(each):
                read, faults = panels.read(each, notify)
                scripts += read
                collector.found += [(fault.location, fault.cause) for fault in faults]
            elif toml and is_viseme_map(toml):
                read_visemes(toml)
            elif toml and is_waiting_rules(toml):
                check_waiting(toml, settings, registry, notify)
            elif toml:
                own = read_gestures(read_scene(toml).gestures)
                warnings += gesture_faults(own, replace(settings, scene=toml), registry, notify)
                check_waiting(toml, settings, registry, notify)
            elif isinstance(each, Path) and _holds_gestures(each):
                warnings += gesture_faults(read_gestures([each]), settings, registry, notify)
            else:
                scripts.append(reader.read(each))
                reader.inventory.expect(scripts[-1])
        except InputError as error:
            collector.found.append((error.location, error.cause))
    for warning in warnings:
        collector.warning(warning)
    if scripts:
        try:
            with closing(Program(Session(settings, registry, notify), scripts, collector, strict=False)) as program:
                program.finish()
        except InputError as error:
            if not error.location.file:  # A wrong option is not a problem in a file.
                raise
            collector.found.append((error.location, error.cause))
    found = (panels.placed(*problem) for problem in collector.found)
    ordered = sorted(dict.fromkeys(found), key=lambda problem: (problem[0].file, problem[0].line))
    return [location.describe(message) for location, message in ordered]


def _holds_gestures(path: Path) -> bool:
    return is_motion(path) or (path.suffix.lower() == ".xml" and Source.from_file(path).root_name() == "gesticon")


def gesture_faults(
    entries: Sequence[Entry], settings: Settings, registry: Registry, notify: Callable[[str], None]
) -> list[WarningFeedback]:
    """What the compiler has against each gesture. The scene matters, since a gesture may point at its objects."""
    if not entries:
        return []
    rehearsal = Rehearsal(scene_of(settings), settings, registry, notify)
    return [warning for entry in entries for warning in rehearsal.faults(entry)]
