"""Awaiting the end of a script, or of text or sound that is still arriving. Cancelling the wait interrupts."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable, Coroutine
from contextlib import suppress
from itertools import count
from typing import Any

from ecakit._live.clock import Clock
from ecakit._live.desk import Desk
from ecakit._live.results import Handle, Result, result_of
from ecakit._live.session import LiveSession
from ecakit._speech.stream import Stream
from ecakit_core.errors import InputError
from ecakit_core.limits import LiveLimit

SENDER = "python"


class Speaking:
    def __init__(self, session: LiveSession, desk: Desk, clock: Clock) -> None:
        self._session, self._desk, self._clock = session, desk, clock
        self._numbers = count(1)
        self._under_way = 0

    async def script(self, handles: list[Handle]) -> Result:
        try:
            return result_of([await handle for handle in handles])
        except asyncio.CancelledError:
            for handle in reversed(handles):  # Last first, or each would start as the one before it ended.
                handle.interrupt()
            raise

    async def text(self, tokens: AsyncIterable[str], character: str | None) -> Result:
        session, sender = self._session, f"{SENDER}-{next(self._numbers)}"

        async def send(text: str, *, end: bool = False) -> Any:
            if not isinstance(text, str):
                raise InputError(f"the tokens must be text, not {type(text).__name__}")
            with self._desk.logged(sender, {"do": "text", "text": text, "end": end, "character": character}):
                return await self._desk.feeds.text(sender, character, text, end=end)

        async def pump() -> None:
            async for token in tokens:
                await self._clock.until(lambda: len(session.ledger) < LiveLimit.BLOCKS // 2)
                if stream.cancelled:
                    return
                await send(token)
            if not stream.cancelled:
                await send("", end=True)

        await self._after_cancelled()
        stream = await send("")
        with session.watching() as handles:
            try:
                await self._alongside(pump(), tokens, lambda: stream.done)
            except BaseException:
                if self._clock.running:
                    with self._desk.logged(sender, {"do": "interrupt", "blocks": stream.blocks}):
                        stream.cancel()
                raise
            finally:
                if self._clock.running:
                    self._desk.feeds.drop(sender)
        blocks = set(stream.blocks)
        outcomes = [await handle for handle in handles if handle.id in blocks]
        return result_of(outcomes, cut=stream.cancelled or not stream.closed)

    async def audio(self, sound: Any, rate: int, character: str | None, *, audible: bool) -> Result:
        session, sender = self._session, f"{SENDER}-{next(self._numbers)}"
        pieces = sound if isinstance(sound, AsyncIterable) else _alone(sound)

        def send(pcm: Any, *, end: bool = False) -> Stream:
            with self._desk.logged(sender, {"do": "audio", "rate": rate, "end": end, "character": character}):
                opened = self._desk.feeds.audio(sender, character, pcm, rate, audible=audible, end=end)
            assert opened
            return opened

        async def pump() -> None:
            async for piece in pieces:
                samples = stream._samples(piece)
                for at in range(0, len(samples), rate):
                    await self._clock.until(lambda: stream.end - session.time < LiveLimit.AUDIO / 2)
                    if stream.cancelled:
                        return
                    send(samples[at : at + rate])
            if not stream.cancelled:
                send(b"", end=True)

        def over() -> bool:
            return stream.closed and stream.end <= session.time

        await self._after_cancelled()
        stream = send(b"")
        try:
            await self._alongside(pump(), pieces, over)
        except BaseException:
            if self._clock.running and not stream.cancelled:
                # Not as a command, which would also be for a script that is being read to follow this.
                with self._desk.logged(sender, {"do": "interrupt", "character": session.character(character)}):
                    session.interrupt(character=session.character(character))
            raise
        finally:
            if self._clock.running:
                self._desk.feeds.drop(sender)
        return Result(
            (), "FAILED" if self._clock.failure else "INTERRUPTED" if stream.cancelled or not over() else "DONE"
        )

    async def _after_cancelled(self) -> None:
        """A task that has only just been cancelled still has its stream, until its next turn."""
        if self._under_way:
            await asyncio.sleep(0)

    async def _alongside(self, pump: Coroutine[Any, Any, None], source: object, over: Callable[[], bool]) -> None:
        """Pump until it is over. A source that has not run dry is closed, so that a model stops writing."""
        pumping = asyncio.ensure_future(pump)
        self._under_way += 1
        try:
            await self._clock.until(lambda: over() or _failed(pumping))
            if pumping.done() and self._clock.running:
                pumping.result()
        finally:
            self._under_way -= 1
            # Not awaited: a source that is slow to stop must not delay the silence, or the result.
            pumping.cancel()
            pumping.add_done_callback(lambda _: _close(pumping, source))


_closing: set[asyncio.Future[None]] = set()


def _failed(task: asyncio.Future[None]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)


def _close(pumping: asyncio.Future[None], source: object) -> None:
    async def close() -> None:
        with suppress(Exception):
            await getattr(source, "aclose")()  # noqa: B009 - Not every iterable has it.

    if not pumping.cancelled():
        pumping.exception()
    _closing.add(task := asyncio.ensure_future(close()))
    task.add_done_callback(_closing.discard)


async def _alone(sound: object) -> AsyncIterator[object]:
    yield sound
