"""The two roles, whatever carries their bytes. Each client has its own queue, so that none waits for another."""

import asyncio
import json
import socket
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ecakit import Live, Step
from ecakit._server import limits
from ecakit._server.backlog import Backlog
from ecakit._server.replies import Replier
from ecakit._server.sendable import sendable
from ecakit_core.col import BinaryEncoder, Header, XmlEncoder
from ecakit_core.errors import EcakitError, InputError, Location
from ecakit_core.feedback import BlockProgress, Feedback, WarningFeedback
from ecakit_core.frame import Event
from ecakit_core.limits import ServerLimit

Json = dict[str, Any]
Send = Callable[[bytes], Awaitable[None]]

ROLES = ("interpreter", "translator")
ENCODERS: dict[str, type[XmlEncoder | BinaryEncoder]] = {"xml": XmlEncoder, "binary": BinaryEncoder}
FEEDBACK_FORMS = ("xml", "json", "none")


class FullError(EcakitError):
    """There is no room for another client."""


def error(message: str) -> Json:
    return {"kind": "error", "message": message}


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text, parse_constant=_no_number)
    except json.JSONDecodeError as fault:
        raise InputError(f"this is not JSON: {fault.msg} at line {fault.lineno}, column {fault.colno}") from None
    except (ValueError, RecursionError):
        raise InputError("this is not JSON in UTF-8 with ordinary numbers and nesting") from None


def _no_number(name: str) -> None:
    raise ValueError(name)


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


class Translator(Client):
    def __init__(self, live: Live, form: str) -> None:
        super().__init__()
        self._encoder = ENCODERS[form](Header(live.stage, live.fps), sounds=True)
        self._start = [self._encoder.start()]
        self._backlog = Backlog()
        self._backlog.add(live.snapshot())
        self._events = {each.id: deque[Event]() for each in live.stage.characters}

    def take(self, step: Step) -> None:
        if not self._overflowed:
            self._backlog.add(step.frames)
            self._overflowed = (
                self._backlog.overflowing or sum(map(len, self._events.values())) > ServerLimit.LONGEST_QUEUE
            )
        self._wake.set()

    def _due(self, last: bool) -> Iterable[bytes]:
        start, self._start = self._start, []
        frames = [sendable(frame, self._events[frame.character]) for moment in self._backlog.take() for frame in moment]
        data = b"".join([*start, self._encoder.encode(frames), self._encoder.finish() if last else b""])
        return [data] if data else []


class Watcher(Client):
    """Hears all feedback, and knows which of the blocks that it asked for have yet to end."""

    def __init__(self, live: Live, name: str) -> None:
        super().__init__()
        self.name = name
        self._live = live
        self._open: set[str] = set()
        self._ended: set[str] | None = None

    def take(self, step: Step) -> None:
        for message in step.feedback:
            self._hear(message)
            if isinstance(message, BlockProgress) and message.sync == "end":
                self._open.discard(message.block)
                if self._ended is not None:
                    self._ended.add(message.block)

    @property
    def waiting(self) -> bool:
        return bool(self._open)

    async def command(self, message: Any) -> Json:
        self._ended = set()  # A block may end before its reply is here.
        reply = await self._live.command(message, self.name)
        if reply["kind"] == "reply" and message["do"] == "submit":
            self._open |= set(reply["blocks"]) - self._ended
        self._ended = None
        return reply

    async def settled(self, gone: Callable[[], bool]) -> None:
        while self._open and not self._ending and not gone():
            await asyncio.sleep(1 / self._live.fps)

    def _hear(self, message: Feedback) -> None:
        raise NotImplementedError


class Requester(Watcher):
    """An HTTP request that waits for its blocks."""

    def __init__(self, live: Live, name: str) -> None:
        super().__init__(live, name)
        self.heard: deque[Feedback] = deque(maxlen=ServerLimit.LONGEST_QUEUE)

    def _hear(self, message: Feedback) -> None:
        self.heard.append(message)


class Interpreter(Watcher):
    def __init__(self, live: Live, name: str, form: str) -> None:
        super().__init__(live, name)
        self.form = form
        self.pace = limits.Pace()
        self._lines: list[bytes] = []
        self._size = 0
        self._repliers: dict[str, Replier] = {}
        self._held: list[Feedback] | None = None

    async def submit(self, script: str, replier: Replier | None) -> None:
        """With a `replier`, feedback waits until the script's blocks are known, since some of it may be on them."""
        held: list[Feedback] = []
        self._held = held if replier else None
        try:
            reply = await self.command({"do": "submit", "script": script})
        finally:
            self._held = None
        if replier:
            self._repliers |= dict.fromkeys(reply.get("blocks", ()), replier)
        for message in held:
            self._hear(message)
        if self.form == "json":
            self.reply(reply)
        elif reply["kind"] == "error":
            where = Location("<script>", reply.get("line") or 0)
            self._answer(WarningFeedback("", "PARSING_FAILURE", reply["message"], where), replier)
        elif replier and not reply["blocks"]:
            for line in replier(WarningFeedback("", "CANNOT_CREATE_BEHAVIOR", "nothing in it can be performed")) or ():
                self._queue(line)

    def reply(self, reply: Json) -> None:
        self._queue(json.dumps(reply))

    def tell(self, message: Feedback) -> None:
        self._queue(message.to_json() if self.form == "json" else message.to_xml().replace("\n", "&#10;"))

    def _hear(self, message: Feedback) -> None:
        if self._held is not None:
            self._held.append(message)
            return
        block = message.id.partition(":")[0] if isinstance(message, WarningFeedback) else message.block
        self._answer(message, self._repliers.get(block))
        if isinstance(message, BlockProgress) and message.sync == "end":
            self._repliers.pop(block, None)

    def _answer(self, message: Feedback, replier: Replier | None) -> None:
        if replier is None or (lines := replier(message)) is None:
            self.tell(message)
            return
        for line in lines:
            self._queue(line)

    def _queue(self, line: str) -> None:
        if self.form == "none":
            return
        self._size += len(line)
        # A reply echoes its `ref`, which may be as long as a message.
        self._overflowed |= len(self._lines) >= ServerLimit.LONGEST_QUEUE or self._size > ServerLimit.LARGEST_QUEUE
        if not self._overflowed:
            self._lines.append(line.encode(errors="replace"))
        self._wake.set()

    def _due(self, last: bool) -> Iterable[bytes]:
        lines, self._lines, self._size = self._lines, [], 0
        return lines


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
            if isinstance(client, Interpreter):
                self.live.drop(client.name)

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
