"""From the user's files to a performance."""

import os
from collections.abc import Sequence
from pathlib import Path

from ecakit._live.replay import Replay, open_replay
from ecakit._motions import is_motion, motion_script, to_play
from ecakit._program import Program
from ecakit._recording import EXTENSIONS, Recording
from ecakit._reporter import Reporter
from ecakit._scene import recast, reframed
from ecakit._scripts import ScriptLike, ScriptReader, log_path
from ecakit._session import Session
from ecakit._settings import Settings
from ecakit_core.errors import InputError, Location
from ecakit_core.gesticon import Entry
from ecakit_registry import Registry


def recording_path(script: ScriptLike) -> Path | None:
    """The path, if it is that of a COL file."""
    return Path(script) if isinstance(script, os.PathLike) and Path(script).suffix.lower() in EXTENSIONS else None


def refuse_recordings(inputs: Sequence[ScriptLike], cause: str) -> None:
    for path in filter(None, map(recording_path, inputs)):
        raise InputError(cause, Location(str(path)))


def open_program(
    inputs: Sequence[ScriptLike],
    settings: Settings,
    registry: Registry,
    reporter: Reporter,
    *,
    strict: bool = False,
    live: bool = False,
) -> Program | Replay:
    """Every script is read first, so that a fault in the last is not found after the others have been rendered."""
    if not inputs:
        raise InputError("there is no script")
    if len(inputs) == 1 and (log := log_path(inputs[0])):
        return open_replay(log, settings, registry, reporter)
    refuse_recordings(inputs, "a COL file holds frames and no plan; give the script that it was made from")
    reader = ScriptReader(registry, settings)
    scripts, played = [], list[Entry]()
    for each in inputs:
        if isinstance(each, os.PathLike) and is_motion(each):
            takes = to_play(Path(each), played)
            if len(takes) > 1:
                reporter.notice(f"playing all {len(takes)} takes in turn; name one like this: {each}#TAKE")
            scripts.append(motion_script(takes, reader.new_id()))
            played += takes
        else:
            scripts.append(reader.read(each))
            reader.inventory.expect(scripts[-1])
    session = Session(settings, registry, reporter.notice, live=live, played=played)
    return Program(session, scripts, reporter, strict=strict)


def open_performance(
    inputs: Sequence[ScriptLike],
    settings: Settings,
    registry: Registry,
    reporter: Reporter,
    *,
    strict: bool = False,
    live: bool = False,
) -> Program | Replay | Recording:
    if len(inputs) == 1 and (path := recording_path(inputs[0])):
        return _open_recording(path, settings, reporter)
    refuse_recordings(inputs, "a COL file is a whole performance, and cannot be played with other files")
    return open_program(inputs, settings, registry, reporter, strict=strict, live=live)


def _open_recording(path: Path, settings: Settings, reporter: Reporter) -> Recording:
    recording = Recording(path, reporter)
    compiled_in = ("scene", "gestures", "tts", "voice", "compiler", "interpreter", "mood", "rules")
    unused = [name for name in compiled_in if getattr(settings, name)]
    if unused:
        reporter.notice(f"{path} is already compiled, with its own scene and sound; ignoring: {', '.join(unused)}")
    recording.restage(reframed(recast(recording.stage, settings.avatar, reporter.notice), settings.camera))
    return recording
