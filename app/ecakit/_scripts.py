"""Reading scripts, in whichever language."""

import os
import re
import threading
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from ecakit._gesticon import all_gestures
from ecakit._inventory import Inventory
from ecakit._motions import is_motion
from ecakit._scene import scene_of
from ecakit._scene.reader import Scene
from ecakit._script_limits import check_script, check_source
from ecakit._settings import Settings
from ecakit._speech.recordings import is_sound, script_for
from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location
from ecakit_core.plugin import Interpreter, InterpreterPlugin
from ecakit_core.replies import Replying
from ecakit_core.source import Context, Source
from ecakit_registry import Registry

ScriptLike = str | os.PathLike[str] | Source

LOG_EXTENSION = ".jsonl"

_NUMBERED = re.compile(r"block(\d{1,9})")


def log_path(script: ScriptLike) -> Path | None:
    """The path, if it is that of a live session's log."""
    return Path(script) if isinstance(script, os.PathLike) and Path(script).suffix.lower() == LOG_EXTENSION else None


class ScriptReader:
    """Reads the scripts of one performance, so that a block with no id gets one that no earlier block has."""

    def __init__(self, registry: Registry, settings: Settings) -> None:
        self._registry, self._settings = registry, settings
        self._chosen = None if settings.interpreter is None else registry.interpreter(settings.interpreter)
        self._started: dict[int, Interpreter] = {}
        self._shared: dict[int, tuple[Interpreter, threading.Lock]] = {}
        self._last_number = 0
        self._reserved: str | None = None

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self._scene)

    @cached_property
    def _scene(self) -> Scene:
        return scene_of(self._settings)

    @cached_property
    def context(self) -> Context:
        """As at the start. Each script is also told of what the `inventory` has by then."""
        settings, scene = self._settings, self._scene
        return Context(
            # The session tells the user of broken packages.
            gestures=all_gestures(self._registry, (*scene.gestures, *settings.gestures), lambda _: None),
            characters=tuple(role.id for role in scene.roles),
            objects=tuple(each.id for each in scene.objects),
            seed=int(settings.seed),
            density=float(settings.density),
            mood=settings.mood,
            rules=tuple(map(Source.from_file, settings.rules)),
        )

    def read(self, script: ScriptLike, *, speaker: str | None = None, before: Sequence[str] = ()) -> Script:
        """`speaker` and `before` are those of `Context`."""
        if isinstance(script, os.PathLike) and is_sound(Path(script)):
            return script_for(Path(script), self._reserved or self.new_id())
        if log_path(script):
            cause = "this is the log of a live session and no script; render, play or plan it by itself"
            raise InputError(cause, Location(str(script)))
        if is_motion(script):
            cause = "this is a motion file and no script; render or play it, or give it as gestures for a script to use"
            raise InputError(cause, Location(str(script)))
        context = replace(self.inventory.informed(self.context), speaker=speaker, before=tuple(before))
        source = replace(_source(script), block_id=self._reserved or f"block{self._last_number + 1}", context=context)
        check_source(source, plain=self._settings.interpreter == "text")
        result = self._interpret(self._chosen or self._registry.interpreter_for(source), source)
        check_script(result)
        numbers = [int(found[1]) for block in result.blocks if (found := _NUMBERED.fullmatch(block.id))]
        if any(block.id.startswith(source.block_id) for block in result.blocks):
            self._last_number += 1
        self._last_number = max([self._last_number, *numbers])
        return result

    def fork(self, partner: Self | None = None) -> Self:
        """A reader with interpreters of its own, for another thread. Those that reply are shared with a `partner`."""
        other = copy(self)
        other._shared = partner._shared if partner else {}
        other.context, other.inventory, other._started = self.context, self.inventory, {}
        return other

    def for_one(self, block: str, interpreter: str | None = None) -> Self:
        """This reader for one script, in which a block that has no id gets `block`."""
        other = copy(self)
        other._reserved = block
        other._chosen = self._chosen if interpreter is None else self._registry.interpreter(interpreter)
        return other

    def new_id(self) -> str:
        self._last_number += 1
        return f"block{self._last_number}"

    def _interpret(self, plugin: InterpreterPlugin, source: Source) -> Script:
        if id(plugin) not in self._started:  # The registry keeps every descriptor alive, so their ids are not reused.
            self._started[id(plugin)] = plugin.factory()
        if not isinstance(own := self._started[id(plugin)], Replying):
            return own.interpret(source)
        # A language of messages remembers earlier ones, as PML does its definitions.
        shared, lock = self._shared.setdefault(id(plugin), (own, threading.Lock()))
        with lock:
            return shared.interpret(source)


def _source(script: object) -> Source:
    if isinstance(script, Source):
        return script
    if isinstance(script, str):
        return Source(script)
    if isinstance(script, os.PathLike):
        return Source.from_file(Path(script))
    raise InputError(f"a script is text or a pathlib.Path, not {type(script).__name__}")
