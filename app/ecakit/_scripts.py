"""Reading scripts, in whichever language."""

import os
import re
from dataclasses import replace
from pathlib import Path

from ecakit._motions import is_motion
from ecakit._speech.recordings import is_sound, script_for
from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location
from ecakit_core.plugin import Interpreter, InterpreterPlugin
from ecakit_core.source import Source
from ecakit_registry import Registry

ScriptLike = str | os.PathLike[str] | Source

_NUMBERED = re.compile(r"block(\d{1,9})")


class ScriptReader:
    """Reads the scripts of one performance, so that a block with no id gets one that no earlier block has."""

    def __init__(self, registry: Registry, interpreter: str | None) -> None:
        self._registry = registry
        self._chosen = None if interpreter is None else registry.interpreter(interpreter)
        self._started: dict[int, Interpreter] = {}
        self._last_number = 0

    def read(self, script: ScriptLike) -> Script:
        if isinstance(script, os.PathLike) and is_sound(Path(script)):
            return script_for(Path(script), self.new_id())
        if is_motion(script):
            cause = "this is a motion file and no script; render or play it, or give it as gestures for a script to use"
            raise InputError(cause, Location(str(script)))
        source = replace(_source(script), block_id=f"block{self._last_number + 1}")
        result = self._interpreter(self._chosen or self._registry.interpreter_for(source)).interpret(source)
        numbers = [int(found[1]) for block in result.blocks if (found := _NUMBERED.fullmatch(block.id))]
        if any(block.id.startswith(source.block_id) for block in result.blocks):
            self._last_number += 1
        self._last_number = max([self._last_number, *numbers])
        return result

    def new_id(self) -> str:
        self._last_number += 1
        return f"block{self._last_number}"

    def _interpreter(self, plugin: InterpreterPlugin) -> Interpreter:
        if id(plugin) not in self._started:  # The registry keeps every descriptor alive, so their ids are not reused.
            self._started[id(plugin)] = plugin.factory()
        return self._started[id(plugin)]


def _source(script: object) -> Source:
    if isinstance(script, Source):
        return script
    if isinstance(script, str):
        return Source(script)
    if isinstance(script, os.PathLike):
        return Source.from_file(Path(script))
    raise InputError(f"a script is text or a pathlib.Path, not {type(script).__name__}")
