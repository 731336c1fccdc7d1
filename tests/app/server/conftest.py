"""Real `ecakit serve` processes on free ports, and clients for them."""

import http.client
import json
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager

import pytest

from ecakit_core.col import Decoder

# Seconds after which a test that waits has failed.
TIMEOUT = 60


class Peer:
    def __init__(self, port, greeting, buffer=None):
        self.socket = socket.socket()
        if buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        self.socket.settimeout(TIMEOUT)
        self.socket.connect(("127.0.0.1", port))
        self.file = self.socket.makefile("rb")
        self.stream = self._decoded()
        self.send(greeting)

    def send(self, data):
        text = json.dumps(data) if isinstance(data, dict) else data
        self.socket.sendall(text if isinstance(text, bytes) else text.encode())

    def until(self, **wanted):
        """The next JSON message with these fields."""
        return next(each for each in map(json.loads, self.file) if wanted.items() <= each.items())

    def frame(self, suits=lambda frame: True):
        deadline = time.monotonic() + TIMEOUT  # Frames never cease, so the socket's timeout would not end the wait.
        while not (hasattr(item := next(self.stream), "time") and suits(item)):
            assert time.monotonic() < deadline, "no such frame came"
        return item

    def close(self):
        self.file.close()
        self.socket.close()

    def _decoded(self):
        decoder = Decoder()
        while data := self.file.read1():
            yield from decoder.feed(data)
        yield from decoder.close()


class Server:
    def __init__(self, *options, limits=None):
        lowered = "".join(f"ServerLimit.{name} = {value}; " for name, value in (limits or {}).items())
        start = f"from ecakit_core.limits import ServerLimit; {lowered}import ecakit._cli as c; c.main()"
        usual = "serve", "--port=0", "--avatar=mannequin", "--fps=30"
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, "-c", start, *usual, *options], stdout=subprocess.PIPE, stderr=self._errors, text=True
        )
        self.printed = "".join(self.process.stdout.readline() for _ in range(4))
        self.peers = ExitStack()
        assert "TCP" in self.printed, self.stop()
        self.port, *_, self.tcp = map(int, re.findall(r":(\d+)", self.printed))

    def join(self, greeting, **options):
        return self.peers.enter_context(closing(Peer(self.tcp, greeting, **options)))

    def request(self, path, body=None, method=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)) as connection:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
        response.json = json.loads(response.body) if response.headers.get_content_type() == "application/json" else 0
        return response

    def stop(self):
        """Its status and what it wrote on standard error."""
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.communicate(timeout=TIMEOUT)
        finally:
            self.process.kill()
        self._errors.seek(0)
        return self.process.returncode, self._errors.read()


@contextmanager
def _serving(*options, **more):
    server = Server(*options, **more)
    try:
        yield server
    finally:
        server.peers.close()
        _, errors = server.stop()
    assert "Traceback" not in errors


@pytest.fixture
def serving():
    return _serving


@pytest.fixture(scope="package")
def _shared():
    with _serving("--origin=https://lab.example") as server:
        yield server


@pytest.fixture
def server(_shared):
    """At rest: what the last test began has ended."""
    _shared.request("/api/interrupt", "")
    _shared.request("/api/submit?wait=true", "<bml/>")
    with _shared.peers:
        yield _shared
