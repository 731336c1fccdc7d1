"""How soon a client of `ecakit serve` falls silent after an interruption, on miniaudio's null backend.

python benchmarks/client_silence.py [TRANSLATOR]
"""

import json
import os
import random
import re
import socket
import statistics
import subprocess
import sys
import threading
from contextlib import suppress
from time import monotonic, sleep

import numpy as np

from ecakit import _connect, _playback
from ecakit._reporter import Reporter
from ecakit._server.link import Address
from ecakit._settings import Presentation, Settings
from ecakit_core.soundtrack import RATE

TRIALS = 40
SCRIPT = (
    '<bml id="b{}"><speech id="s"><text>Who knew you were really a lonely lion on a new moon?</text></speech></bml>'
)

# When the device was last given a sample of sound, when it asked for each block, and when a stop was last shown.
loud_until = 0.0
asked: list[float] = []
stop_shown = 0.0


def tapped(blocks):
    global loud_until
    block = next(blocks)
    while True:
        block = blocks.send((yield block))
        asked.append(monotonic())
        if len(loud := np.flatnonzero(np.frombuffer(block, np.int16))):
            loud_until = asked[-1] + loud[-1] / RATE


def watched(moment, *stages, lifted=_connect._lifted):
    global stop_shown
    if any(cue.stop for frame in moment for cue in frame.audio):
        stop_shown = monotonic()
    return lifted(moment, *stages)


def interrupt(port, server):
    chance, silences, frames = random.Random(0), [], []
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall(b"interpreter\n")
        threading.Thread(target=lambda: list(connection.makefile("rb")), daemon=True).start()
        sleep(8)
        for trial in range(TRIALS):
            began = monotonic()
            connection.sendall(SCRIPT.format(trial).encode())
            while loud_until < began:
                sleep(0.01)
            sleep(chance.uniform(0.2, 0.6))
            sent = monotonic()
            connection.sendall(json.dumps({"do": "interrupt", "block": f"b{trial}"}).encode())
            while stop_shown < sent:
                sleep(0.05)
            sleep(0.2)
            silences.append(loud_until - sent)
            frames.append(stop_shown - sent)
    own = [silence - frame for silence, frame in zip(silences, frames, strict=True)]
    for name, times in (
        ("last sample to the device", silences),
        ("frame to the translator", frames),
        ("between them", own),
    ):
        print(
            f"{name}: median {statistics.median(times) * 1e3:.0f} ms, worst {max(times) * 1e3:.0f} ms", file=sys.stderr
        )
    gaps = np.diff(asked[-1000:])
    print(f"between blocks: median {np.median(gaps) * 1e3:.0f} ms, worst {gaps.max() * 1e3:.0f} ms", file=sys.stderr)
    server.terminate()
    os._exit(0)


def main():
    os.environ["ECAKIT_AUDIO"] = "null"
    command = [sys.executable, "-m", "ecakit", "serve", "--port=0", "--tts=espeak", "--avatar=mannequin"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, suppress(KeyboardInterrupt):
        try:
            port = next(int(found[1]) for line in server.stdout if (found := re.match(r"TCP.*:(\d+)", line)))
            start = _playback._start
            _playback._start = lambda device, blocks: start(device, tapped(blocks))
            _connect._lifted = watched
            threading.Thread(target=interrupt, args=[port, server], daemon=True).start()
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            shown = Presentation(translator=(sys.argv[1:] or ["col"])[0], size=(320, 240))
            _connect.connect(Address("127.0.0.1", port, None), (), Settings(), shown, Reporter())
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
