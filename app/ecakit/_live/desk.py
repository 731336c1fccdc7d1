"""Carrying out commands. Those from Python come here too, so that all are checked and logged alike."""

import base64
import inspect
import logging
import reprlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ecakit._live import limits
from ecakit._live.commands import validated
from ecakit._live.feeds import Feeds
from ecakit._live.log import Log
from ecakit._live.reading import Reading
from ecakit._live.results import Handle
from ecakit._live.session import LiveSession
from ecakit._scripts import ScriptLike
from ecakit_core.errors import EcakitError, InputError

Json = dict[str, Any]

# Those that are the session's methods of the same name, with the same arguments.
_PASSED_ON = ("pause", "resume", "activate", "retime", "anticipate")


class Desk:
    def __init__(self, session: LiveSession, reading: Reading, log: Log | None, check_open: Callable[[], None]) -> None:
        self.feeds = Feeds(session)
        self._session, self._reading, self._log, self._check_open = session, reading, log, check_open
        # How often each character has been told to stop everything.
        self._stops = dict.fromkeys((each.id for each in session.stage.characters), 0)

    async def command(self, message: object, sender: str) -> Json:
        """For input that nobody vouches for."""
        given: Json = message if isinstance(message, dict) else {}
        ref = {"ref": given["ref"]} if "ref" in given else {}
        try:
            try:
                name, fields = validated(message)
            except InputError:
                with self.logged(sender, {"invalid": reprlib.repr(message)}):
                    raise
            with self.logged(sender, {"do": name, **fields}, given.get("label")) as reply:
                result = self._do(sender, name, fields)
                reply |= (await result if inspect.isawaitable(result) else result) or {}
        except Exception as error:
            if not isinstance(error, EcakitError):
                logging.getLogger("ecakit").exception("a command failed")
            return {"kind": "error", **ref, **self._fault(error)}
        return {"kind": "reply", **ref, **reply}

    def call(self, sender: str, name: str, fields: Json) -> None:
        """For a command that needs no wait. Raises `EcakitError`."""
        name, fields = validated({"do": name, **fields})
        with self.logged(sender, {"do": name, **fields}):
            self._do(sender, name, fields)

    @contextmanager
    def logged(self, sender: str, command: Json, label: str | None = None) -> Iterator[Json]:
        """Gives the reply, to be filled in."""
        self._check_open()
        # The sound itself is with the compiler's calls.
        command = {name: value for name, value in command.items() if name != "pcm" and value is not None}
        who, reply = {"sender": sender, **({"label": label} if label else {})}, Json()
        self._write("input", **who, command=command)
        try:
            yield reply
        except Exception as error:
            self._write("error", **who, **self._fault(error))
            raise
        if reply:
            self._write("reply", **who, **reply)

    async def submit(
        self,
        script: ScriptLike,
        character: str | None = None,
        interpreter: str | None = None,
        priority: float | None = None,
        *,
        trusted: bool = False,
    ) -> list[Handle]:
        session, stops = self._session, dict(self._stops)
        speaker = session.character(character)
        read = await self._reading.read(script, interpreter, character, trusted=trusted)
        self._check_open()
        handles = session.perform(read, character, priority)
        # An interruption that came while the script was being read is for it too.
        for block in reversed(read.blocks):
            name = block.character if block.character in stops else speaker
            if stops[name] != self._stops[name]:
                session.interrupt(block.id)
        return handles

    async def amend(self, script: ScriptLike, *, trusted: bool = False) -> None:
        read = await self._reading.read(script, None, None, trusted=trusted)
        self._check_open()
        self._session.ledger.excuse(read)
        self._session.amend(read)

    def _do(self, sender: str, name: str, fields: Json) -> Any:
        session = self._session
        if "time" in fields:
            fields = {**fields, "time": float(fields["time"])}
            limits.check_time(fields["time"], session.time)
        if name in _PASSED_ON:
            return getattr(session, name)(**fields)
        if name.endswith("_object"):
            return getattr(session.stagehand, name)(**fields)
        character = fields.get("character")
        match name:
            case "submit":
                return self._submit(fields)
            case "check":
                return self._check(fields)
            case "amend":
                return self.amend(fields["script"])
            case "interrupt":
                self._interrupt(sender, fields.get("block"), fields.get("behavior"), character)
            case "text":
                return self._text(sender, character, fields.get("text", ""), fields.get("end", False))
            case "audio":
                return self._audio(sender, character, fields)
            case "state":
                session.set_state(fields["state"], character)
            case "hear":
                session.hear(fields["talking"], character)
            case "hold":
                joints = {name: (float(x), float(y), float(z)) for name, (x, y, z) in fields.get("joints", {}).items()}
                face = {name: float(weight) for name, weight in fields.get("face", {}).items()}
                session.hold(session.character(character), joints, face)
        return None

    async def _submit(self, fields: Json) -> Json:
        return {"blocks": [handle.id for handle in await self.submit(**fields)]}

    async def _check(self, fields: Json) -> Json:
        return {"problems": await self._reading.problems(fields["script"], fields.get("interpreter"))}

    def _interrupt(self, sender: str, block: str | None, behavior: str | None, character: str | None) -> None:
        self._session.interrupt(block, behavior, character=character)
        for name in self._stops:
            self._stops[name] += block is None and character in (None, name)
        self.feeds.drop(sender, only_cut=True)  # It knows, so whatever it sends next is new.

    async def _text(self, sender: str, character: str | None, text: str, end: bool) -> Json:
        stream = await self.feeds.text(sender, character, text, end=end)
        return {"blocks": stream.blocks, **({"interrupted": True} if stream.cancelled else {})}

    def _audio(self, sender: str, character: str | None, fields: Json) -> Json:
        try:
            pcm = base64.b64decode(fields.get("pcm", ""), validate=True)
        except ValueError:
            raise InputError('the "pcm" of audio must be text in base64') from None
        rate = int(fields["rate"]) if "rate" in fields else None
        audible, end = fields.get("audible", True), fields.get("end", False)
        stream = self.feeds.audio(sender, character, pcm, rate, audible=audible, end=end)
        return {"interrupted": True} if stream and stream.cancelled else {}

    def _fault(self, error: Exception) -> Json:
        if not isinstance(error, EcakitError):
            return {"message": f"the command failed ({type(error).__name__}); this is a fault in ecakit", "line": 0}
        cause, line = (error.cause, error.location.line) if isinstance(error, InputError) else (str(error), 0)
        return {"message": self._session.assets.without_folders(cause), "line": line}

    def _write(self, kind: str, /, **members: Any) -> None:
        if self._log:
            self._log.write(self._session.time, kind, **members)
