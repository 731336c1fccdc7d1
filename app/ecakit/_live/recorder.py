"""Recording at the compiler's boundary. A compiler has no clock and does no IO, so its calls decide every frame."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, cast

from ecakit._live.encoding import packed
from ecakit._live.log import FORMAT, VERSION, Log
from ecakit_core.feedback import Feedback
from ecakit_core.frame import Frame
from ecakit_core.plugin import Compiler, CompilerPlugin, CompilerSettings, SpeechJob
from ecakit_core.stage import Stage
from ecakit_registry import Registry


class RecordingRegistry(Registry):
    """Its compiler writes to the log, if there is one. `spare` then makes another like it, which does not."""

    spare: Callable[[], Compiler]

    def __init__(self, log: Log | None, fps: float) -> None:
        super().__init__()
        self._log, self._fps = log, fps

    def compiler(self, name: str) -> CompilerPlugin:
        plugin = super().compiler(name)

        def factory(stage: Stage, settings: CompilerSettings) -> Compiler:
            self.spare = partial(plugin.factory, stage, settings)
            if not self._log:
                return self.spare()
            self._log.write(0.0, "start", format=FORMAT, version=VERSION, ecakit=version("ecakit"), fps=self._fps)
            self._log.write(0.0, "setup", compiler=name, stage=_from_anywhere(stage), settings=packed(settings))
            return cast(Compiler, _Recorder(self.spare(), self._log))

        return replace(plugin, factory=factory)


def _from_anywhere(stage: Stage) -> Stage:
    characters = tuple(
        replace(each, avatar=str(Path(each.avatar).absolute())) if os.path.isfile(each.avatar) else each  # noqa: PTH113
        for each in stage.characters
    )
    return replace(stage, characters=characters)


class _Recorder:
    """Forwards any method, so that a contract that grows is logged with no change here.

    A call is `shown` if it came before the frame at its time was made; otherwise it first shows in the next.
    """

    def __init__(self, compiler: Compiler, log: Log) -> None:
        self._compiler, self._log = compiler, log
        self._time, self._framed = 0.0, False

    def advance(self, time: float) -> Sequence[Feedback]:
        self._time, self._framed = time, self._framed and time == self._time
        return self._compiler.advance(time)

    def frames(self) -> Sequence[Frame]:
        self._framed = True
        return self._compiler.frames()

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._compiler, name)
        return partial(self._call, name, member) if callable(member) else member

    def _call(self, name: str, method: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        result = method(*arguments, **options)  # One that is refused has changed nothing.
        jobs = [each for each in result if isinstance(each, SpeechJob)] if isinstance(result, list | tuple) else []
        extras = {"options": tuple(options.items()), "tickets": [job.ticket for job in jobs], "shown": not self._framed}
        given = tuple(dict(each) if isinstance(each, dict) else each for each in arguments)
        self._log.write(self._time, "call", method=name, arguments=given, **{k: v for k, v in extras.items() if v})
        return result
