"""An engine in a process of its own, for those that keep global state or crash as they end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ecakit_core.errors import OutputError
from ecakit_core.frame import Frame
from ecakit_core.hosting import Host
from ecakit_core.plugin import Output, ReadBack
from ecakit_core.stage import Stage

# Seconds for one call. A large first picture on a busy CPU takes several.
_PATIENCE = 60.0
# Seconds to start, which may include building a character for the first time.
_START_PATIENCE = 300.0


class HostedEngine:
    """The `Engine` that `factory(stage, output)` makes in a child process. `target` names it as `module:factory`.

    A child that dies or hangs raises `OutputError`, with `name` in the message, and so does every later call.
    """

    def __init__(self, target: str, stage: Stage, output: Output, *, name: str, timeout: float = _PATIENCE) -> None:
        self._host = Host(target, stage, output, name=name, error=OutputError, start_timeout=_START_PATIENCE)
        self._timeout = timeout
        self._name = name
        self._ended = ""
        try:
            # Starts the child, so that an engine that cannot open fails here.
            self.apply(())
        except BaseException:
            self.close()
            raise

    def apply(self, frames: Sequence[Frame]) -> None:
        # ecakit plays an engine's sound, so the samples need not be copied to the child.
        silent = [replace(frame, audio=tuple(replace(cue, sound=None) for cue in frame.audio)) for frame in frames]
        self._call("apply", silent)

    def picture(self) -> NDArray[np.uint8]:
        return cast("NDArray[np.uint8]", self._call("picture"))

    def present(self) -> bool:
        return bool(self._call("present"))

    def read_back(self) -> ReadBack:
        return cast(ReadBack, self._call("read_back"))

    def close(self) -> None:
        self._ended = f"{self._name} has been closed"
        self._host.close()

    def _call(self, method: str, *arguments: object) -> Any:
        if self._ended:
            raise OutputError(self._ended)
        try:
            return self._host.call(method, *arguments, timeout=self._timeout)
        except OutputError as error:
            # The host would start a new child, which has forgotten the pose and the objects' places.
            self._ended = str(error)
            raise
