"""HTTP exchanges. This module runs in the hosted process, so one time limit covers lookup, connection and reply."""

from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from ecakit_core.errors import SpeechError

# Bytes: about 18 minutes of speech at 22,050 Hz in base64.
_LARGEST_REPLY = 64 * 2**20
# Seconds. A server that is there accepts a connection long before it has spoken.
_PATIENCE_TO_CONNECT = 5.0
# Bytes of a refusal that are quoted.
_LONGEST_REASON = 300


class Client:
    """Uses no proxy and follows no redirect, so the text goes only where the user said."""

    def __init__(self, secure: bool, host: str, port: int | None, name: str) -> None:
        self._address = (host, port or (443 if secure else 80))
        self._connection = HTTPSConnection if secure else HTTPConnection
        self._name = name

    def exchange(self, path: str, body: bytes | None) -> bytes:
        """Posts the JSON `body`, or gets `path` if there is none."""
        try:
            with closing(self._connection(*self._address, timeout=_PATIENCE_TO_CONNECT)) as connection:
                connection.connect()
                connection.sock.settimeout(None)
                headers = {} if body is None else {"Content-Type": "application/json"}
                connection.request("GET" if body is None else "POST", path, body, headers)
                reply = connection.getresponse()
                if 300 <= reply.status < 400:
                    raise SpeechError(f"{self._name} redirects, which is not followed; use the final address")
                if reply.status != 200:
                    reason = reply.read(_LONGEST_REASON).decode(errors="replace")
                    reason = "".join(filter(str.isprintable, " ".join(reason.split())))
                    raise SpeechError(f"{self._name} answered {reply.status}" + (f": {reason}" if reason else ""))
                if (reply.length or 0) > _LARGEST_REPLY or len(data := reply.read(_LARGEST_REPLY + 1)) > _LARGEST_REPLY:
                    raise SpeechError(f"{self._name} sent more than {_LARGEST_REPLY // 2**20} MiB; divide the speech")
                if reply.length:
                    raise SpeechError(f"{self._name} broke off its reply")
                return data
        except (OSError, HTTPException) as error:
            raise SpeechError(f"no reply from {self._name}: {error!r}") from error
