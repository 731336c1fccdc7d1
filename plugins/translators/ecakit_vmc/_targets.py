"""Where each character is sent."""

import os
import re
import socket
from typing import Any, NamedTuple

from ecakit_core.errors import OutputError

_SETTING = "ECAKIT_VMC_TARGET"
# The protocol's own port for a receiver.
_HOST, _PORT = "127.0.0.1", 39539
_LAST_PORT = 65535
_ADDRESS = re.compile(r"(?P<alone>\d{1,9})|(?:\[(?P<six>[^]]+)]|(?P<host>[^\s:/]*))(?::(?P<port>\d{1,9}))?")


class Target(NamedTuple):
    name: str
    family: socket.AddressFamily
    address: Any


def targets(count: int) -> list[Target]:
    """A receiver takes one body, so a character beyond those listed gets the port after the one before."""
    listed = [_parsed(part.strip()) for part in os.environ.get(_SETTING, "").split(",") if part.strip()]
    listed = listed or [(_HOST, _PORT)]
    while len(listed) < count:
        listed.append((listed[-1][0], listed[-1][1] + 1))
    return [_resolved(*each) for each in listed[:count]]


def _parsed(text: str) -> tuple[str, int]:
    if not (found := _ADDRESS.fullmatch(text)):
        raise OutputError(f'{_SETTING} must be a host and a port, such as {_HOST}:{_PORT}, not "{text}"')
    return found["six"] or found["host"] or _HOST, int(found["alone"] or found["port"] or _PORT)


def _resolved(host: str, port: int) -> Target:
    if not 0 < port <= _LAST_PORT:
        raise OutputError(f"{_SETTING} needs a port from 1 to {_LAST_PORT}, not {port}")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
    except (OSError, UnicodeError):
        raise OutputError(f'{_SETTING} names the host "{host}", which cannot be found; try its IP address') from None
    # Most receivers listen on IPv4 only, while "localhost" often means IPv6 first.
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return Target(f"{host}:{port}", family, address)
