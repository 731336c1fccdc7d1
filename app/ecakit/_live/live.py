"""The realizer that keeps its own time, for asyncio programs and the server."""

import asyncio
import inspect
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self

from ecakit._live.assets import Assets
from ecakit._live.clock import Clock
from ecakit._live.commands import validated
from ecakit._live.desk import Desk
from ecakit._live.log import Log
from ecakit._live.reading import Reading
from ecakit._live.recorder import RecordingRegistry
from ecakit._live.results import Result
from ecakit._live.session import LiveSession
from ecakit._realizer import Step
from ecakit._reporter import Reporter
from ecakit._settings import Paths, Presentation, Settings, name_or_path, paths
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.frame import Frame
from ecakit_core.stage import Stage

_Path = str | os.PathLike[str]


class Live:
    def __init__(
        self,
        *,
        tts: str | None = None,
        seed: int = 0,
        avatar: _Path | None = None,
        scene: _Path | None = None,
        voice: str | None = None,
        compiler: str | None = None,
        idle: Literal["natural", "none"] = "natural",
        interpreter: str | None = None,
        gestures: Paths = None,
        density: float = 1.0,
        mood: str | None = None,
        rules: Paths = None,
        camera: Literal["auto", "full", "bust", "face"] | None = None,
        fps: float = 60.0,
        log: _Path | None = None,
        assets: Paths = None,
    ) -> None:
        self._settings = Settings(
            tts=tts,
            seed=seed,
            avatar=name_or_path(avatar),
            scene=None if scene is None else Path(scene),
            voice=voice,
            compiler=compiler,
            idle=idle,
            interpreter=interpreter,
            gestures=paths(gestures),
            density=density,
            mood=mood,
            rules=paths(rules),
            camera=camera,
        )
        Presentation(fps=fps)
        self.fps = float(fps)
        self.log = None if log is None else Path(log).absolute()
        self._assets, self._reporter = Assets(paths(assets)), Reporter()
        self._closed = asyncio.Event()

    @property
    def stage(self) -> Stage:
        return self._session.stage

    @property
    def time(self) -> float:
        return self._session.time

    async def __aenter__(self) -> Self:
        loop = asyncio.get_running_loop()
        await asyncio.to_thread(self._open)
        self._clock = Clock(self._session, self.fps, self._log, lambda: self._clock.stop())
        self._desk = Desk(self._session, self._reading, self._check_open)
        self._session.speaker.on_answer = lambda: loop.call_soon_threadsafe(self._clock.settle)
        self._clock.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._closed.set()
        self._session.speaker.on_answer = None
        self._clock.stop()
        self._reading.close()
        await asyncio.to_thread(self._session.close)
        if self._log:
            self._log.write(self.time, "end")
            await asyncio.to_thread(self._log.close)

    async def wait_closed(self) -> None:
        await self._closed.wait()

    async def say(self, script: _Path, character: str | None = None) -> Result:
        handles = await self._desk.submit("python", script, character, trusted=True)
        return Result.of([await handle for handle in handles])

    async def command(self, message: object, sender: str) -> dict[str, Any]:
        ref = {"ref": message["ref"]} if isinstance(message, dict) and "ref" in message else {}
        try:
            self._check_open()
            name, fields = validated(message)
            if not hasattr(self._desk, name):
                raise InputError(f"{name} is not there yet")
            result = getattr(self._desk, name)(sender, **fields)
            result = await result if inspect.isawaitable(result) else result
        except EcakitError as error:
            cause, line = (error.cause, error.location.line) if isinstance(error, InputError) else (str(error), 0)
            return {"kind": "error", **ref, "message": cause, "line": line}
        except Exception as error:
            logging.getLogger("ecakit").exception("a command failed")
            return {"kind": "error", **ref, "message": f"the command failed ({type(error).__name__})", "line": 0}
        more = {"blocks": [handle.id for handle in result]} if isinstance(result, list) else result or {}
        return {"kind": "reply", **ref, **more}

    def drop(self, sender: str) -> None:
        self._desk.drop(sender)

    def subscribe(self, callback: Callable[[Step], None]) -> Callable[[], None]:
        return self._clock.subscribe(callback)

    def snapshot(self) -> tuple[Frame, ...]:
        return self._clock.present.frames()

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise EcakitError("this Live has been closed")

    def _open(self) -> None:
        self._log = Log(self.log, self._reporter.notice) if self.log else None
        registry = RecordingRegistry(self._log, self.fps)
        self._session = LiveSession(self._settings, registry, self._reporter.notice, self._assets)
        self._reading = Reading(self._session, registry, self._settings)
        self._reading.warm_up()
        self._session.speaker.warm_up([each.id for each in self.stage.characters])
