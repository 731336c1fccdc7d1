"""The TCP port: a client states its role in one line, and then sends scripts or gets COL."""

import asyncio
import json
import re
from contextlib import suppress
from functools import partial

from ecakit._server.access import Access
from ecakit._server.clients import ROLES, Clients, FullError, converse, tune
from ecakit._server.interpreters import FEEDBACK_FORMS, Interpreter
from ecakit._server.messages import error, parse_json
from ecakit._server.pace import Pace
from ecakit._server.replies import Repliers
from ecakit._server.splitter import Splitter
from ecakit._server.translators import ENCODERS, Translator
from ecakit_core.errors import InputError, unknown
from ecakit_core.limits import ServerLimit
from ecakit_core.source import Source

_OPTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "interpreter": {"feedback": FEEDBACK_FORMS},
    "translator": {"col": tuple(ENCODERS)},
}
_STATE_ROLE = 'the first line must be the role, "interpreter" or "translator"'
# Bytes in the line with the role.
_LONGEST_ROLE = 1024
# Bytes split at a time. Splitting the worst of them takes a few milliseconds, for which the frames wait.
_BITE = 4096
# Seconds for which a refused client's input is read. Closing on unread input would discard the reason for it.
_LAST_WORDS = 1.0
# Seconds for which an interpreter that has sent all is still told of its blocks. One may be paused for ever.
_LONGEST_LINGER = 600.0
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


class TcpPort:
    def __init__(self, clients: Clients, access: Access) -> None:
        self._clients, self._access = clients, access
        self._repliers = Repliers()
        self._writers: set[asyncio.StreamWriter] = set()
        self._strangers: list[asyncio.StreamWriter] = []

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._writers.add(writer)
        tune(writer.transport)
        try:
            try:
                await self._play_role(*await self._role(reader, writer), reader, writer)
            except (InputError, FullError) as refusal:
                await _refuse(refusal, reader, writer)
            writer.close()
            await asyncio.wait_for(writer.wait_closed(), ServerLimit.PATIENCE)
        except OSError:  # It has gone, or has stopped reading.
            writer.transport.abort()
        finally:
            self._writers.remove(writer)
            writer.close()

    async def close(self) -> None:
        for writer in self._writers:
            writer.transport.abort()
        for _ in range(100):
            if self._writers:
                await asyncio.sleep(0.01)

    async def _role(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[str, dict[str, str]]:
        if len(self._strangers) >= ServerLimit.MOST_CLIENTS:  # So the silent cannot keep anyone out.
            self._strangers.pop(0).transport.abort()
        self._strangers.append(writer)
        line = b""
        try:
            async with asyncio.timeout(ServerLimit.PATIENCE):
                while (byte := await reader.read(1)) not in b"\n\0" or (byte and not line.strip()):
                    line += byte
                    if len(line) > _LONGEST_ROLE or line.lstrip() in (b"<", b"{"):
                        raise InputError(_STATE_ROLE)
        except TimeoutError:
            raise InputError(f"{_STATE_ROLE}, within {ServerLimit.PATIENCE:g} seconds") from None
        finally:
            with suppress(ValueError):
                self._strangers.remove(writer)
        role, options = _read_role(line.decode("utf-8-sig", "replace"))
        if not self._access.accepts_token(options.get("token")):
            raise InputError(f'the token is wrong or missing; send "{role} token=TOKEN"')
        return role, options

    async def _play_role(
        self, role: str, options: dict[str, str], reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        live = self._clients.live
        if role == "translator":
            translator = Translator(live, options.get("col", "xml"))
            with self._clients.joined(translator):
                await translator.pump(partial(_send, writer, b""))
        else:
            interpreter = Interpreter(live, self._clients.new_name("tcp"), options.get("feedback", "xml"))
            with self._clients.joined(interpreter):
                await converse(interpreter, partial(_send, writer, b"\n"), self._listen(interpreter, reader, writer))

    async def _listen(self, client: Interpreter, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        splitter = Splitter()
        # All that has come is taken, since the reader would discard it once the client has left.
        while data := await reader.read(ServerLimit.LARGEST_MESSAGE):
            for bite in (data[start : start + _BITE] for start in range(0, len(data), _BITE)):
                for message in splitter.feed(bite):
                    await _obey(client, message, self._repliers)
                    await client.pace.charge(messages=1)
                await client.pace.charge(size=len(bite))
        for message in splitter.close():
            await _obey(client, message, self._repliers)
        self._clients.live.drop(client.name)
        with suppress(TimeoutError):
            await asyncio.wait_for(client.settled(writer.is_closing), _LONGEST_LINGER)


def _read_role(line: str) -> tuple[str, dict[str, str]]:
    """Anything else ends the connection, so a web page's request is never read as far as its body."""
    role, *words = line.split() or [""]
    if words and words[-1].startswith("HTTP/"):
        raise InputError("this port is for TCP clients; HTTP has the other port that the server printed")
    if (role := role.lower()) not in ROLES:
        raise InputError(_STATE_ROLE)
    options = {}
    for name, _, value in (word.partition("=") for word in words):
        if name != "token":
            if name not in _OPTIONS[role]:
                raise InputError(unknown("option", name, [*_OPTIONS[role], "token"]))
            if (value := value.lower()) not in _OPTIONS[role][name]:
                raise InputError(unknown(f"form of {name}", value, _OPTIONS[role][name]))
        options[name] = value
    return role, options


async def _obey(client: Interpreter, message: bytes, repliers: Repliers) -> None:
    """Raises `InputError` for what is no text at all, lest the rest of it be spoken."""
    text = Source.from_bytes(message, "").text if message.startswith(b"<") else _plain_text(message)
    if message.startswith(b"{"):
        try:
            client.reply(await client.command(parse_json(text)))
        except InputError as fault:
            client.reply(error(fault.cause))
        return
    await client.submit(text, await asyncio.to_thread(repliers.find, text) if client.form == "xml" else None)


def _plain_text(message: bytes) -> str:
    with suppress(UnicodeError):
        if not _CONTROL.search(text := message.decode()):
            return text.strip()
    raise InputError("this is not text in UTF-8")


async def _send(writer: asyncio.StreamWriter, ending: bytes, data: bytes) -> None:
    writer.write(data + ending)
    await writer.drain()


async def _refuse(refusal: Exception, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    again = {"retry": True} if isinstance(refusal, FullError) else {}
    await asyncio.wait_for(_send(writer, b"\n", json.dumps(error(str(refusal)) | again).encode()), _LAST_WORDS)
    writer.write_eof()
    pace = Pace()
    async with asyncio.timeout(_LAST_WORDS):
        while data := await reader.read(_BITE):
            await pace.charge(size=len(data))
