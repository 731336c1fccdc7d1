"""Feedback on a client's script in the script's own language, where its interpreter has such messages."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial

from ecakit_core.errors import EcakitError
from ecakit_core.feedback import Feedback
from ecakit_core.plugin import Interpreter
from ecakit_core.replies import Replying
from ecakit_core.source import Source
from ecakit_registry import Registry

Replier = Callable[[Feedback], Sequence[str] | None]


class Repliers:
    """Detection reads the whole script and may import a plugin, so call it off the event loop."""

    def __init__(self) -> None:
        self._started: dict[int, Interpreter] = {}
        self._lock = threading.Lock()

    @cached_property
    def _registry(self) -> Registry:
        return Registry()

    def find(self, script: str) -> Replier | None:
        source = Source(script)
        with self._lock, suppress(EcakitError):  # Submitting it tells the client what is wrong.
            plugin = self._registry.interpreter_for(source)
            if id(plugin) not in self._started:
                self._started[id(plugin)] = plugin.factory()
            if isinstance(interpreter := self._started[id(plugin)], Replying):
                return partial(_reply, interpreter, source)
        return None


def _reply(interpreter: Replying, source: Source, feedback: Feedback) -> Sequence[str] | None:
    try:
        lines = interpreter.reply(source, feedback)
        return None if lines is None else [" ".join(line.splitlines()) for line in lines]
    except Exception:  # noqa: BLE001 - It is called between frames, which a faulty plugin must not stop.
        return None
