"""A client's side of the TCP port, for `ecakit play --connect`."""

import json
import re
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any

from ecakit._server.access import check_token
from ecakit._server.backlog import Backlog, Moment
from ecakit_core.col import Decoder, Header, XmlEncoder
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.limits import ServerLimit

# Seconds without a byte after which the server counts as gone. It sends frames even when nothing moves.
_SILENCE = 5.0
# Seconds between tries to connect.
_RETRY = 0.5
_USUAL_PORT = 8643
_CHUNK = 1 << 16
_ADDRESS = re.compile(r"(?:tcp://)?(?:\[([0-9A-Fa-f:.]+)\]|([A-Za-z0-9_.-]{0,253}))(?::(\d{1,5}))?")


def printable(text: object) -> str:
    """A server's words, with nothing that a terminal would obey."""
    return "".join(each if each.isprintable() else "?" for each in str(text))


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    token: str | None

    @classmethod
    def parse(cls, text: str, token: str | None) -> "Address":
        found = _ADDRESS.fullmatch(f":{text}" if text.isdecimal() else text)
        if not text or not found or not 0 < (port := int(found[3] or _USUAL_PORT)) < 1 << 16:
            raise InputError(f'give the TCP address that ecakit serve printed, such as 127.0.0.1:8643, not "{text}"')
        if token is not None:
            check_token(token)
        return cls(found[1] or found[2] or "127.0.0.1", port, token)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def open(self, role: str) -> socket.socket:
        try:
            connection = socket.create_connection((self.host, self.port), _SILENCE)
        except UnicodeError:
            raise InputError(f'"{self.host}" is not the name of a host') from None
        with suppress(OSError):  # Reading will tell.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sendall(f"{role}{f' token={self.token}' if self.token else ''}\n".encode())
        return connection


def json_lines(connection: socket.socket, start: bytes = b"") -> Iterator[dict[str, Any]]:
    with connection.makefile("rb") as lines:
        while line := start + (b"" if start.endswith(b"\n") else lines.readline(ServerLimit.LARGEST_QUEUE)):
            start = b""
            try:
                yield dict(json.loads(line))
            except (ValueError, TypeError, RecursionError):
                raise InputError("what answers there is not ecakit's TCP port") from None


class FrameLink:
    """Receives in a thread of its own, so that the sound never waits for a picture, and reconnects.

    Its frames' times start at 0 and run forward, even if the server starts again. `hear` gets each at once.
    """

    def __init__(self, address: Address, notify: Callable[[str], None], hear: Callable[[Moment], None]) -> None:
        self._address, self._notify, self._hear = address, notify, hear
        self._news = threading.Condition()
        self._header: Header | None = None
        self._backlog = Backlog()
        self._fault: EcakitError | None = None
        self._last: Moment = ()
        self._playing: dict[tuple[str, str], float] = {}
        self._missed = False
        self._closed = threading.Event()
        threading.Thread(target=self._run, name="ecakit-link", daemon=True).start()

    def take(self, wait: float) -> tuple[Header | None, list[Moment]]:
        """The latest header, and the frames for it since the last call. Raises what retrying cannot mend."""
        with self._news:
            if not (moments := self._backlog.take()) and not self._fault:
                self._news.wait(wait)
                moments = self._backlog.take()
            if self._fault:
                raise self._fault
            return self._header, moments

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                with closing(self._address.open("translator col=binary")) as connection:
                    self._receive(connection)
                cause = "it has closed the connection"
            except OSError as error:
                cause = (error.strerror or str(error)).lower()
            except EcakitError as error:
                self._fault = EcakitError(f"{self._address}: {printable(error)}")
                return
            self._silence()
            if not self._missed and not self._closed.is_set():
                self._notify(f"waiting for the server at {self._address}: {cause}")
            self._missed = True
            self._closed.wait(_RETRY)

    def _receive(self, connection: socket.socket) -> None:
        data = connection.recv(_CHUNK)
        if data.startswith(b"{"):
            refusal = next(json_lines(connection, data))
            raise (ConnectionError if refusal.get("retry") else InputError)(printable(refusal.get("message")))
        if data.startswith(b"HTTP/"):
            raise InputError("this is an HTTP port; give the TCP address that ecakit serve printed")
        decoder, cast, shift = Decoder(""), [], None
        moment: list[Frame] = []
        while data and not self._closed.is_set():
            for item in decoder.feed(data):
                if isinstance(item, Header):
                    cast = [character.id for character in item.stage.characters]
                    resumed = self._last[0].time + 1 / item.fps if self._last else 0.0
                    self._begin(item)
                    continue
                if item.character != cast[len(moment)]:
                    raise InputError("its frames do not come for each character in turn")
                shift = item.time - resumed if shift is None else shift
                moment.append(replace(item, time=item.time - shift))
                if len(moment) == len(cast):
                    self._deliver(moment)
                    moment = []
            data = connection.recv(_CHUNK)

    def _begin(self, header: Header) -> None:
        if self._missed:
            self._notify(f"connected to {self._address}")
        self._missed = False
        with self._news:
            if self._header is None or _written(header) != _written(self._header):
                self._header, self._backlog = header, Backlog()

    def _deliver(self, moment: Moment) -> None:
        self._hear(moment)
        self._last, time = moment, moment[0].time
        for frame in moment:
            for cue in frame.audio:
                self._playing[frame.character, cue.name] = time + (cue.sound.duration if cue.sound else 0.0)
        self._playing = {key: end for key, end in self._playing.items() if end > time}
        with self._news:
            self._backlog.add(moment)
            self._news.notify()

    def _silence(self) -> None:
        """No stop could reach the sounds that are playing, and reconnecting starts them again."""

        def stopped(frame: Frame) -> Frame:
            stops = tuple(AudioCue(name, stop=True) for who, name in self._playing if who == frame.character)
            return replace(frame, audio=stops, objects=(), events=())

        if self._playing:
            self._deliver([stopped(frame) for frame in self._last])


def _written(header: Header) -> bytes:
    """Skeletons are arrays, so headers are compared as text."""
    return XmlEncoder(header).start()
