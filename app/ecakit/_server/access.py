"""Who may use the server: the token, and the hosts and origins that a browser may name."""

import hmac
import ipaddress
import re
import secrets
import socket
from collections.abc import Sequence
from urllib.parse import urlsplit

from ecakit_core.errors import InputError

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::\d{1,5})?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def check_token(token: str) -> None:
    if not re.fullmatch(r"[!-~]{1,256}", token):
        raise InputError("a token is up to 256 letters, digits and signs of ASCII, with no space")


class Access:
    """`address` is the number that `host` stands for. `origins` are other sites whose pages are let in."""

    def __init__(self, host: str, address: str, token: str | None, origins: Sequence[str] = ()) -> None:
        self._local = ipaddress.ip_address(address).is_loopback
        if token is not None:
            check_token(token)
        elif not self._local:
            example = secrets.token_urlsafe(16).lstrip("-")
            raise InputError(f"other machines can reach {host or address}, so it needs a token: add --token {example}")
        self.token = token
        self.origins = tuple(map(_origin, origins))
        self._names = {"localhost", host.lower(), *(urlsplit(origin).hostname for origin in self.origins)}
        if not self._local:
            machine = socket.gethostname().lower()
            self._names |= {machine, machine.partition(".")[0], machine.partition(".")[0] + ".local"}

    def accepts_token(self, given: str | None) -> bool:
        return self.token is None or hmac.compare_digest((given or "").encode(errors="replace"), self.token.encode())

    def accepts_host(self, header: str) -> bool:
        """A stranger can point a name of theirs at this machine, and their page would then count as ours."""
        if not (found := _HOST.fullmatch(header.lower())):
            return False
        name = found[1] or found[2]
        try:
            return ipaddress.ip_address(name).is_loopback or not self._local
        except ValueError:
            return name in self._names

    def accepts_origin(self, origin: str | None, host: str) -> bool:
        """Programs name no origin. A browser names the site of the page that asks."""
        return origin is None or origin.lower() in (f"http://{host.lower()}", *self.origins)


def _origin(given: str) -> str:
    scheme, _, host = given.lower().removesuffix("/").partition("://")
    if scheme not in _USUAL_PORTS or not _HOST.fullmatch(host):
        raise InputError(f'an origin is a site with no path, such as http://localhost:5173, not "{given}"')
    return f"{scheme}://{host.removesuffix(_USUAL_PORTS[scheme])}"
