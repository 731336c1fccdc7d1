"""Writing a session's log: JSON Lines, each with the realizer's time, the wall clock's and a kind."""

import json
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from queue import SimpleQueue
from time import time as wall_clock
from typing import Any

from ecakit._live.encoding import encoded
from ecakit._scripts import LOG_EXTENSION
from ecakit._settings import megabytes_in
from ecakit_core.errors import OutputError
from ecakit_core.limits import Limit

FORMAT = "ecakit-log"
VERSION = 1

_SETTING = "ECAKIT_LOG_MB"


class Log:
    """Lines are encoded and written on a thread, so a slow disk holds up no frame. Each is flushed at once."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        if path.suffix.lower() != LOG_EXTENSION:
            raise OutputError(f"cannot write a log to {path}: its name must end in {LOG_EXTENSION}")
        self.path, self._notify = path.absolute(), notify
        self._room = megabytes_in(_SETTING, Limit.LOG_MB, "0 for no limit") or math.inf
        try:
            with suppress(FileExistsError):
                path.parent.mkdir(parents=True)
            self._file = path.open("xb", buffering=0)
        except FileExistsError:
            raise OutputError(f"{path} exists, and a log is never overwritten; choose another name") from None
        except OSError as error:
            raise OutputError(f"cannot write a log to {path}: {error.strerror}") from None
        self._entries: SimpleQueue[tuple[float, float, str, dict[str, Any]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._write_all, name="ecakit-log", daemon=True)
        self._thread.start()

    def write(self, time: float, kind: str, /, **members: Any) -> None:
        """The members must not change afterwards."""
        self._entries.put((time, wall_clock(), kind, members))

    def close(self) -> None:
        """Waits for the disk."""
        self._entries.put(None)
        self._thread.join()

    def _write_all(self) -> None:
        try:
            with self._file:
                while entry := self._entries.get():
                    self._append(_line(*entry))
        except (OSError, TypeError, OutputError) as error:
            cause = getattr(error, "strerror", None) or error
            self._notify(f"the log {self.path} ends here, and the session goes on without it: {cause}")
            while entry and (entry := self._entries.get()):
                pass

    def _append(self, line: bytes) -> None:
        """The whole line or none of it, so that what is there can always be replayed."""
        if (start := self._file.tell()) + len(line) > self._room:
            raise OutputError(f"it has reached its limit of {self._room / 1e6:g} MB, which {_SETTING} sets")
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError:
            self._file.truncate(start)
            raise


def _line(time: float, wall: float, kind: str, members: dict[str, Any]) -> bytes:
    clock = datetime.fromtimestamp(wall).astimezone().isoformat(timespec="milliseconds")
    if kind == "feedback":
        members = {"message": json.loads(members["message"].to_json())}
    elif kind in ("call", "setup"):
        members = {name: encoded(value) for name, value in members.items()}
    text = json.dumps({"time": time, "wall": clock, "kind": kind, **members}, ensure_ascii=False, default=str)
    # Half a surrogate pair comes out as JSON's own escape. Some readers take the other three for ends of lines.
    for sign in "\x85\u2028\u2029":
        text = text.replace(sign, f"\\u{ord(sign):04x}")
    return text.encode(errors="backslashreplace") + b"\n"
