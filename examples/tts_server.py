"""Serves an installed TTS plugin to the TTS `remote`, on this computer only.

python examples/tts_server.py espeak --port 8765
ECAKIT_TTS_URL=http://127.0.0.1:8765 ecakit render examples/hello.bml --tts remote -o hello.mp4
"""

import argparse
import contextlib
import json
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, HTTPServer

from ecakit_core.errors import EcakitError, InputError, SpeechError
from ecakit_core.plugin import Tts
from ecakit_core.speech import SpeechRequest
from ecakit_registry import Registry

# Bytes: hours of speech.
LARGEST_REQUEST = 2**20


class Server(HTTPServer):
    """Answers one request at a time, as a TTS expects."""

    tts: Tts


class Handler(BaseHTTPRequestHandler):
    server: Server
    # Seconds that a silent client may keep the others waiting.
    timeout = 10

    def do_GET(self) -> None:
        if self.path != "/voices":
            return self.reply(404, "there is GET /voices and POST /synthesize")
        try:
            return self.reply(200, json.dumps([asdict(voice) for voice in self.server.tts.voices()]))
        except SpeechError as error:
            return self.reply(503, str(error))

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > LARGEST_REQUEST:
            return self.reply(413, f"Content-Length must be at most {LARGEST_REQUEST}")
        body = self.rfile.read(int(length))
        if self.path != "/synthesize":
            return self.reply(404, "there is GET /voices and POST /synthesize")
        # A web page cannot send this type to another site unasked.
        if self.headers.get_content_type() != "application/json":
            return self.reply(415, "Content-Type must be application/json")
        try:
            return self.reply(200, self.server.tts.synthesize(SpeechRequest.from_json(body.decode())).to_json())
        except (InputError, UnicodeDecodeError, TypeError, AttributeError) as error:
            return self.reply(400, str(error))
        except SpeechError as error:
            return self.reply(422, str(error))

    def reply(self, status: int, text: str) -> None:
        body = text.encode(errors="backslashreplace")
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if status == 200 else "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve a TTS plugin over HTTP on 127.0.0.1.")
    parser.add_argument("tts", help="the plugin's name, such as espeak or piper")
    parser.add_argument("--port", type=int, default=0, help="by default, any free one")
    options = parser.parse_args()
    try:
        tts = Registry().tts(options.tts).factory()
        server = Server(("127.0.0.1", options.port), Handler)
    except (EcakitError, OSError) as error:
        raise SystemExit(str(error)) from None
    with server, contextlib.closing(tts), contextlib.suppress(KeyboardInterrupt):
        server.tts = tts
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
