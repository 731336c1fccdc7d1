"""The loopback server of the translator's page."""

import json
import secrets
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import SimpleQueue
from socketserver import TCPServer
from typing import Any

from ecakit_viewer import CDN, is_bundled, static_file
from ecakit_web._feed import Feed

_PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css"}
# Bytes: the joints of a large crowd.
_LONGEST_REPORT = 16 << 20
# Seconds between looks for the order to stop.
_POLL = 0.05


class Site(ThreadingHTTPServer):
    """Its `address` holds a secret, so no other page or user can watch or answer. The page's words go to `reports`."""

    def __init__(self, glb: bytes, feed: Feed) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.glb, self.feed, self.secret = glb, feed, secrets.token_urlsafe(12)
        self.reports = SimpleQueue[dict[str, Any]]()
        self.address = f"http://127.0.0.1:{self.server_address[1]}/{self.secret}/"
        threading.Thread(target=self.serve_forever, args=(_POLL,), daemon=True).start()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's also looks up the machine's name, which can take seconds.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # A page may be closed at any moment.
            super().handle_error(request, client_address)

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Site
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if (name := self._name()) is None:
            return
        if name == "stream":
            self._stream()
        elif (body := self._file(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._begin(_TYPES.get(Path(name).suffix, "application/octet-stream"), len(body))
            self.wfile.write(body)

    def do_POST(self) -> None:
        if (name := self._name()) is None:
            return
        with suppress(ValueError):
            length = int(self.headers.get("Content-Length", ""))
            wanted = name == "report" and 0 < length <= _LONGEST_REPORT
            if wanted and isinstance(report := json.loads(self.rfile.read(length)), dict):
                self._begin("text/plain", 0)
                self.server.reports.put(report)
                return
        self.send_error(HTTPStatus.BAD_REQUEST)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is the user's."""

    def _name(self) -> str | None:
        """The path after the secret, or None if the request was refused."""
        port = self.server.server_address[1]
        secret, _, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        ours = self.headers.get("Host") in (f"127.0.0.1:{port}", f"localhost:{port}")
        if ours and secrets.compare_digest(secret.encode(), self.server.secret.encode()):
            return name or "index.html"
        self.send_error(HTTPStatus.FORBIDDEN, explain="Open the whole address that ecakit printed")
        return None

    def _file(self, name: str) -> bytes | None:
        if name in ("index.html", "page.js"):
            return (_PAGE / name).read_bytes()
        return self.server.glb if name == "stage.glb" else static_file(name)

    def _begin(self, kind: str, length: int | None) -> None:
        scripts = "'self'" if is_bundled() else f"'self' {CDN}"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Security-Policy", f"default-src 'self'; img-src data:; script-src {scripts}")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Referrer-Policy", "no-referrer")
        self.send_header("Cache-Control", "no-store")
        if length is not None:
            self.send_header("Content-Length", str(length))
        self.end_headers()

    def _stream(self) -> None:
        outbox = self.server.feed.join()
        try:
            self._begin("application/octet-stream", None)
            while (data := outbox.get()) is not None:
                self.wfile.write(data)
        finally:
            self.server.feed.leave(outbox)
