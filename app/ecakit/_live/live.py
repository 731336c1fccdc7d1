"""The realizer that keeps its own time, for asyncio programs and the server."""

import os
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from ecakit._live.assets import Assets
from ecakit._live.commands import validated
from ecakit._live.results import Handle, Result
from ecakit._live.running import Running
from ecakit._live.speaking import SENDER
from ecakit._realizer import Step
from ecakit._settings import Paths, Presentation, Settings, paths
from ecakit_core.errors import EcakitError
from ecakit_core.feedback import Feedback
from ecakit_core.frame import Frame
from ecakit_core.stage import Stage

_Path = str | os.PathLike[str]
_Pcm = bytes | bytearray | memoryview | NDArray[Any]


class Live:
    """A realizer that makes `fps` frames a second inside `async with`. Use it from its event loop only.

    `translator` shows it, with sound: a plugin's name, or `auto` for the best window. `log` is a new `.jsonl` file,
    which `ecakit render` replays. `assets` are the only folders whose files `command` and streamed text may name.
    The other options and methods are those of `Realizer`. Bad input raises `EcakitError`, except in `command`.
    """

    def __init__(
        self,
        *,
        tts: str | None = None,
        seed: int = 0,
        avatar: _Path | None = None,
        scene: _Path | None = None,
        voice: str | None = None,
        compiler: str | None = None,
        idle: str = "natural",
        interpreter: str | None = None,
        gestures: Paths = None,
        density: float = 1.0,
        mood: str | None = None,
        rules: Paths = None,
        camera: Literal["auto", "full", "bust", "face"] | None = None,
        fps: float = 60.0,
        translator: str | None = None,
        log: _Path | None = None,
        assets: Paths = None,
    ) -> None:
        self._settings = Settings.among(locals())
        Presentation(fps=fps)  # Raises for a rate outside the limits.
        self._fps, self._translator, self._assets = float(fps), translator, Assets(paths(assets))
        self._log = None if log is None else Path(log).absolute()
        self._opened: Running | None = None

    async def __aenter__(self) -> Self:
        if self._opened:
            raise EcakitError("a Live can be opened only once; make another")
        self._opened = await Running.start(self._settings, self._fps, self._log, self._assets, self._translator)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.close()

    @property
    def stage(self) -> Stage:
        """The characters with their skeletons, the objects and the camera, as they were at time 0."""
        return self._running.session.stage

    @property
    def time(self) -> float:
        """The latest frame's time, in seconds from the start."""
        return self._running.session.time

    @property
    def fps(self) -> float:
        return self._fps

    async def say(
        self, script: _Path | AsyncIterable[str], character: str | None = None, *, priority: int | None = None
    ) -> Result:
        """Perform a script's text, the file at a `Path`, or tokens as they come, and wait for the end.

        Cancelling the wait interrupts it. A `priority` is for scripts, not for tokens.
        """
        if isinstance(script, AsyncIterable):
            if priority is not None:
                raise EcakitError("streamed text takes no priority; interrupt or pause what is playing first")
            return await self._running.speaking.text(script, character)
        return await self._running.speaking.script(await self.submit(script, character, priority=priority))

    async def say_audio(
        self, sound: _Pcm | AsyncIterable[_Pcm], rate: int, character: str | None = None, *, audible: bool = True
    ) -> Result:
        """Speak mono sound, whole or in pieces as `Stream.push` takes them, and wait until it has played.

        Cancelling the wait interrupts the character. If it is not `audible`, only the lips move.
        """
        return await self._running.speaking.audio(sound, rate, character, audible=audible)

    async def submit(self, script: _Path, character: str | None = None, *, priority: int | None = None) -> list[Handle]:
        """Schedule a script, and give a handle for each of its blocks without waiting for them."""
        desk = self._running.desk
        _, fields = validated({"do": "submit", "script": "", "character": character, "priority": priority})
        with desk.logged(SENDER, {"do": "submit", **fields, "script": script}) as reply:
            handles = await desk.submit(script, character, None, priority, trusted=True)
            reply["blocks"] = [handle.id for handle in handles]
        return handles

    async def amend(self, script: _Path) -> None:
        """Change the playing blocks that have the ids of this script's."""
        desk = self._running.desk
        with desk.logged(SENDER, {"do": "amend", "script": script}):
            await desk.amend(script, trusted=True)

    def interrupt(self, block: str | None = None, behavior: str | None = None, *, character: str | None = None) -> None:
        """End a behavior, a block, or everything. It shows in the next frame."""
        self._call("interrupt", block=block, behavior=behavior, character=character)

    def pause(self, block: str | None = None) -> None:
        self._call("pause", block=block)

    def resume(self, block: str | None = None) -> None:
        self._call("resume", block=block)

    def activate(self, block: str) -> None:
        self._call("activate", block=block)

    def retime(self, block: str, behavior: str, sync: str, time: float) -> None:
        self._call("retime", block=block, behavior=behavior, sync=sync, time=time)

    def anticipate(self, name: str, sync: str, time: float) -> None:
        self._call("anticipate", name=name, sync=sync, time=time)

    def hold(
        self,
        character: str | None = None,
        joints: Mapping[str, Sequence[float]] | None = None,
        face: Mapping[str, float] | None = None,
    ) -> None:
        self._call("hold", character=character, joints=joints, face=face)

    def add_object(
        self,
        name: str,
        position: Iterable[float],
        *,
        shape: str = "box",
        size: float | Iterable[float] = 0.1,
        color: str | Iterable[float] | None = None,
        visible: bool = True,
    ) -> None:
        self._call("add_object", name=name, position=position, shape=shape, size=size, color=color, visible=visible)

    def move_object(self, name: str, position: Iterable[float], seconds: float = 0.0) -> None:
        self._call("move_object", name=name, position=position, seconds=seconds)

    def show_object(self, name: str) -> None:
        self._call("show_object", name=name)

    def hide_object(self, name: str) -> None:
        self._call("hide_object", name=name)

    def set_state(
        self, state: Literal["idle", "listening", "thinking", "speaking"], character: str | None = None
    ) -> None:
        self._call("state", state=state, character=character)

    def hear(self, talking: bool, character: str | None = None) -> None:
        self._call("hear", talking=talking, character=character)

    def note(self, text: str) -> None:
        """Write a remark in the log."""
        self._call("note", text=text)

    async def command(self, message: object, sender: str = SENDER) -> dict[str, Any]:
        """Carry out a JSON command that nobody vouches for. Bad input gets an answer of the kind `error`."""
        return await self._running.desk.command(message, sender)

    def drop(self, sender: str) -> None:
        """A sender of commands has gone: close its streams of text and sound."""
        if self._running.clock.running:
            self._running.desk.feeds.drop(sender)

    def subscribe(self, callback: Callable[[Step], None]) -> Callable[[], None]:
        """Have `callback`, which must not block, called with every frame. Gives the call that ends that."""
        return self._running.clock.subscribe(callback)

    def feedback(self) -> AsyncIterator[Feedback]:
        """Every message from now until the close, for `async for`."""
        return self._running.clock.feedback()

    def snapshot(self) -> tuple[Frame, ...]:
        """The present for a translator that joins now: poses, every object, and a cue for each sound that plays."""
        return self._running.clock.present.frames()

    async def wait_closed(self) -> None:
        """Wait until the frames end, as when the user closes the window. Raises `EcakitError` if something failed."""
        await self._running.wait()

    @property
    def _running(self) -> Running:
        if not self._opened:
            raise EcakitError('this Live is not open; use it in "async with"')
        return self._opened

    def _call(self, command: str, **fields: object) -> None:
        # A tracker's numbers are often numpy's, and it may use the same array again before the log has them.
        plain = {
            key: each.tolist() if isinstance(each, np.ndarray | np.generic) else each for key, each in fields.items()
        }
        plain |= {key: tuple(each) for key, each in plain.items() if isinstance(each, list)}
        self._running.desk.call(SENDER, command, plain)
