"""Finding every problem in some files, without making a frame."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ecakit._batch.table import is_table, read_table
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
from ecakit._scene.visemes import read_visemes
from ecakit._scripts import ScriptLike, ScriptReader
from ecakit._session import Session
from ecakit._settings import Presentation, Settings
from ecakit._toml_kinds import toml_kind
from ecakit._waiting import check_waiting
from ecakit_avatar.authoring import check_avatar
from ecakit_core.behavior import Script
from ecakit_core.errors import EcakitError, InputError, Location
from ecakit_core.feedback import WarningFeedback
from ecakit_core.gesticon import Entry
from ecakit_core.source import Source
from ecakit_registry import Registry

_Problem = tuple[Location, str]
# An interpreter reads its rules with its first script.
_TEXT = "Hello."
_FML = '<fml-apml><bml><speech id="s">Hello.</speech></bml><fml/></fml-apml>'


class _Collector(Reporter):
    def __init__(self) -> None:
        self.found: list[_Problem] = []

    def warning(self, warning: WarningFeedback) -> None:
        self.found.append((warning.location, f"{warning.message} [{warning.type}]"))


def problems(inputs: Sequence[ScriptLike], settings: Settings, notify: Callable[[str], None]) -> list[str]:
    """Each as `file:line: message`, in that order. Scripts are scheduled with their speech, as they would play."""
    found = dict.fromkeys(_found(inputs, settings, Registry(), notify))
    return [place.describe(message) for place, message in sorted(found, key=lambda each: (each[0].file, each[0].line))]


def _found(
    inputs: Sequence[ScriptLike], settings: Settings, registry: Registry, notify: Callable[[str], None]
) -> list[_Problem]:
    collector = _Collector()
    reader = ScriptReader(registry, settings)
    panels = PanelScripts(reader, lambda: ScriptReader(registry, replace(settings, interpreter="text")))
    scripts: list[Script] = []
    warnings: list[WarningFeedback] = []
    for each in inputs:
        try:
            if path := recording_path(each):
                Recording(path).close()
            elif isinstance(each, Path) and is_table(each):
                collector.found += _table_faults(each, settings, registry, notify)
            elif isinstance(each, Path) and is_panel(each):
                read, faults = panels.read(each, notify)
                scripts += read
                collector.found += [(fault.location, fault.cause) for fault in faults]
            elif isinstance(each, Path) and each.suffix.lower() == ".toml":
                warnings += _toml_faults(each, settings, registry, notify)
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
    return [panels.placed(*problem) for problem in collector.found]


def _toml_faults(
    path: Path, settings: Settings, registry: Registry, notify: Callable[[str], None]
) -> list[WarningFeedback]:
    """The lesser faults. Raises `InputError` for any other."""
    match kind := toml_kind(path):
        case "visemes":
            read_visemes(path)
        case "avatar":
            check_avatar(path)
        case "waiting":
            check_waiting(path, settings, registry, notify)
        case "rules" | "lexicon":
            reader = ScriptReader(registry, replace(settings, rules=(*settings.rules, path), interpreter=None))
            scripts = (_TEXT, _FML) if kind == "lexicon" else (_TEXT,)
            return [warning for script in scripts for warning in reader.read(script).warnings]
        case "scene":
            own = read_gestures(read_scene(path).gestures)
            check_waiting(path, settings, registry, notify)
            return gesture_faults(own, replace(settings, scene=path), registry, notify)
    return []


def _table_faults(path: Path, settings: Settings, registry: Registry, notify: Callable[[str], None]) -> list[_Problem]:
    """Each row's script is checked under that row's conditions."""
    found: list[_Problem] = []
    for item in read_table(path, settings, Presentation(), ".mp4", notify):
        try:
            if item.fault:
                found.append((item.place, re.sub(rf"^{re.escape(item.place.file)}:\d+: ", "", item.fault)))
            else:
                found += [item.placed(*each) for each in _found([item.script], item.settings, registry, notify)]
        except EcakitError as error:
            found.append((item.place, str(error)))
    return found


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
