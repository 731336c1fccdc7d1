"""The child's side of `hosting`. It imports little, because every engine's start waits for it."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from importlib import import_module
from typing import BinaryIO

from ecakit_core.errors import EcakitError

_LENGTH_BYTES = 8


def send(pipe: BinaryIO, message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES, "big"))
    pipe.write(message)
    pipe.flush()


def receive(pipe: BinaryIO) -> bytes | None:
    """The next message, or None if the other side has gone."""
    header = pipe.read(_LENGTH_BYTES)
    if len(header) < _LENGTH_BYTES:
        return None
    length = int.from_bytes(header, "big")
    message = pipe.read(length)
    return message if len(message) == length else None


def serve(request_handle: int, reply_handle: int) -> None:
    """The first request makes the object, later ones call its methods, and an empty one closes it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _die_with_parent()
    hosted: list[object] = []

    def perform(message: bytes) -> object:
        name, arguments = pickle.loads(message)
        if hosted:
            return getattr(hosted[0], name)(*arguments)
        module, _, factory = name.partition(":")
        hosted.append(getattr(import_module(module), factory)(*arguments))
        return None

    with (
        os.fdopen(_descriptor(request_handle), "rb") as requests,
        os.fdopen(_descriptor(reply_handle), "wb") as replies,
    ):
        while message := receive(requests):
            send(replies, _reply(perform, message))
    if hosted and (close := getattr(hosted[0], "close", None)):
        close()


def _reply(perform: Callable[[bytes], object], message: bytes) -> bytes:
    try:
        try:
            return pickle.dumps(("returned", perform(message)))
        except EcakitError as error:
            return pickle.dumps(("raised", error))
    except Exception as error:  # noqa: BLE001 - whatever an engine raises is the caller's to report
        return pickle.dumps(("failed", (f"{type(error).__name__}: {error}", traceback.format_exc())))


def _descriptor(handle: int) -> int:
    if sys.platform == "win32":
        import msvcrt

        handle = msvcrt.open_osfhandle(handle, os.O_BINARY)
    os.set_inheritable(handle, False)
    return handle


def _die_with_parent() -> None:
    """The parent never writes to our standard input, so anything that happens on it is the parent's end."""
    lifeline = os.dup(0)
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123 - pathlib is slow to import
        os.dup2(nothing.fileno(), 0)
    if sys.platform == "linux":
        import fcntl

        # SIGIO ends the process group even while an engine hangs in C and keeps the thread below from running.
        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
