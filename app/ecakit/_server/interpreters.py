"""Clients in the role of interpreter, which send scripts and commands and get the feedback."""

import asyncio
import json
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from ecakit import Live, Step
from ecakit._server.clients import Client
from ecakit._server.messages import Json
from ecakit._server.pace import Pace
from ecakit._server.replies import Replier
from ecakit_core.errors import Location
from ecakit_core.feedback import BlockProgress, Feedback, WarningFeedback
from ecakit_core.limits import ServerLimit

FEEDBACK_FORMS = ("xml", "json", "none")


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
        self.pace = Pace()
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

    def leave(self) -> None:
        self._live.drop(self.name)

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
