"""Clients of either role, whatever carries their bytes. Each has its own queue, so that none waits for another."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from ecakit import Live, Step
from ecakit_core.errors import EcakitError
from ecakit_core.limits import ServerLimit

Send = Callable[[bytes], Awaitable[None]]

ROLES = ("interpreter", "translator")


class FullError(EcakitError):
    """There is no room for another client."""


def tune(transport: asyncio.BaseTransport) -> None:
    with suppress(OSError):  # It has gone already.
        connection = transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, ServerLimit.SEND_BUFFER)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


class Client:
    """Takes each step without waiting. `pump` sends what that has queued."""

    def __init__(self) -> None:
        self._wake = asyncio.Event()
        self._ending = self._overflowed = False

    def take(self, step: Step) -> None:
        raise NotImplementedError

    def end(self) -> None:
        """Have `pump` return once it has sent the rest."""
        self._ending = True
        self._wake.set()

    def leave(self) -> None:
        """It has gone. Most leave nothing behind."""

    async def pump(self, send: Send) -> None:
        """Raises `TimeoutError` for a client that does not read."""
        while not self._overflowed:
            self._wake.clear()
            ending = self._ending
            for data in self._due(ending):
                async with asyncio.timeout(ServerLimit.PATIENCE + len(data) / ServerLimit.SLOWEST_LINK):
                    await send(data)
            if ending:
                return
            await self._wake.wait()
        raise TimeoutError

    def _due(self, last: bool) -> Iterable[bytes]:
        raise NotImplementedError


class Clients:
    """Everyone who is connected."""

    def __init__(self, live: Live) -> None:
        self.live = live
        self._present: set[Client] = set()
        self._count = 0

    def __len__(self) -> int:
        return len(self._present)

    def new_name(self, way: str) -> str:
        """What the log calls a connection."""
        self._count += 1
        return f"{way}{self._count}"

    @contextmanager
    def joined(self, client: Client) -> Iterator[None]:
        if len(self._present) >= ServerLimit.MOST_CLIENTS:
            raise FullError(f"the server has its {ServerLimit.MOST_CLIENTS} clients; close one and try again")
        self._present.add(client)
        unsubscribe = self.live.subscribe(client.take)
        try:
            yield
        finally:
            unsubscribe()
            self._present.remove(client)
            client.leave()

    def end(self) -> None:
        for client in self._present:
            client.end()


async def converse(client: Client, send: Send, listen: Awaitable[None]) -> None:
    """Sends to a client while `listen` reads from it. Either one's end is the end of both."""
    listening = asyncio.ensure_future(listen)
    listening.add_done_callback(lambda _: client.end())
    try:
        await client.pump(send)
    except ConnectionError:  # It has sent and left, and what it sent still counts.
        client.end()
        await listening
    finally:
        listening.cancel()
        if listening.done() and not listening.cancelled():
            listening.result()
