"""A client in the role of translator, which gets the frames as COL."""

from collections import deque
from collections.abc import Iterable

from ecakit import Live, Step
from ecakit._server.backlog import Backlog
from ecakit._server.clients import Client
from ecakit._server.sendable import sendable
from ecakit_core.col import BinaryEncoder, Header, XmlEncoder
from ecakit_core.frame import Event
from ecakit_core.limits import ServerLimit

ENCODERS: dict[str, type[XmlEncoder | BinaryEncoder]] = {"xml": XmlEncoder, "binary": BinaryEncoder}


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
