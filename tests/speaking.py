"""Real TTS engines for tests, and the example server that `remote` talks to."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ecakit_core.errors import PluginError, SpeechError
from ecakit_core.speech import SpeechRequest
from ecakit_registry import Registry

SERVER = Path(__file__).parents[1] / "examples" / "tts_server.py"


def missing(cause):
    """A bare machine may lack a system package or a voice. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(cause)


@contextmanager
def served(name="espeak"):
    """The address of the example server on loopback, which is also in `ECAKIT_TTS_URL` meanwhile."""
    command = [sys.executable, SERVER, name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("ECAKIT_TTS_URL", url)
                yield url
        finally:
            server.terminate()


@contextmanager
def opened(name):
    """An engine that has spoken once."""
    with ExitStack() as stack:
        if name == "remote":
            stack.enter_context(served())
        try:
            tts = stack.enter_context(closing(Registry().tts(name).factory()))
            tts.synthesize(SpeechRequest("Hi"))
        except (PluginError, SpeechError) as error:
            if not any(cause in str(error) for cause in ("apt install", "pip install", "cannot get", "no English")):
                raise
            missing(str(error))
        yield tts


@contextmanager
def mock_server(answer):
    """The address of a server on loopback, which passes the handler of each request to `answer`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            # The client hangs up on replies that it refuses.
            with suppress(ConnectionError):
                answer(self)

        do_HEAD = do_POST = do_GET

        def reply(self, body, status=200, **headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            """Keeps the test's output clean."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
