"""Milliseconds from a request to the first moving frame, and the worst gap between frames, through `ecakit serve`.

Usage: latency.py [ENGINE...]; by default eSpeak NG and Piper. Run it on a quiet machine.

One TCP client on loopback sends plain text, and another receives the frames, 60 a second, while the server writes a
log. The character has no idle motion, so the first frame that differs from the one before the request is the answer.
Each sentence is said twice: the second time it is in the speech cache, which is a temporary one.
"""

import asyncio
import base64
import json
import os
import random
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

import ecakit
from ecakit_core.col import Decoder
from ecakit_core.frame import Frame
from ecakit_core.speech import Sound

SENTENCES = [
    "Hello, and welcome back.",
    "Yes, that is right.",
    "The museum opens at nine.",
    "Could you say that again, please?",
    "Your train leaves from platform four.",
    "I think we should try the other way.",
    "No, I have never been there.",
    "Thank you, that helps me a lot.",
    "The old mill stands just below the bridge.",
    "Let me show you how it works.",
    "It will rain a little in the afternoon.",
]
# Milliseconds that a median may be.
TARGETS = {"espeak": 50, "piper": 500, "cached": 50}
# Of a quaternion's part or a face weight: far above rounding, and below what an eye could see.
STILL = 1e-4


class Client:
    def __init__(self, answers: asyncio.StreamReader, commands: asyncio.StreamWriter) -> None:
        self._answers, self._commands = answers, commands
        self.frames: list[tuple[float, Frame]] = []

    async def watch(self, col: asyncio.StreamReader) -> None:
        decoder = Decoder("")
        while data := await col.read(1 << 20):
            now = perf_counter()
            self.frames += [(now, item) for item in decoder.feed(data) if isinstance(item, Frame)]

    async def send(self, do: str, **fields: object) -> dict[str, Any]:
        self._commands.write(json.dumps({"do": do, **fields}).encode() + b"\n")
        return await self.answer("reply")

    async def answer(self, kind: str) -> dict[str, Any]:
        while (message := json.loads(await self._answers.readline()))["kind"] != kind:
            if message["kind"] in ("error", "warningFeedback"):
                sys.exit(message["message"])
        return dict(message)

    async def rest(self) -> None:
        await self.send("interrupt")
        await asyncio.sleep(0.3)
        while len(self.frames) < 20 or any(moved(self.frames[-1][1], frame) for _, frame in self.frames[-20:]):
            await asyncio.sleep(0.1)
        await asyncio.sleep(random.random() / 60)  # A request comes at any point between two frames.
        del self.frames[:-1]

    async def wait_for(self, sentence: str) -> tuple[float, float]:
        """Milliseconds to the first moving frame, and of the worst gap until then."""
        await self.rest()
        still, began = self.frames[-1][1], perf_counter()
        await self.send("submit", script=sentence)
        while not (times := [time for time, frame in self.frames if moved(still, frame)]):
            await asyncio.sleep(0.05)
        return 1000 * (times[0] - began), self.worst_gap(until=times[0])

    def worst_gap(self, until: float = np.inf) -> float:
        return 1000 * max(b - a for a, b in pairwise(time for time, _ in self.frames if time <= until))


def moved(a: Frame, b: Frame) -> bool:
    return bool(max(abs(a.rotations - b.rotations).max(), abs(a.face - b.face).max()) > STILL)


@asynccontextmanager
async def served(engine: str, folder: Path) -> AsyncIterator[Client]:
    options = f"serve --port 0 --idle none --avatar mannequin --tts {engine}".split()
    files = ["--log", str(folder / f"{engine}.jsonl"), "--assets", str(folder)]
    command = sys.executable, "-m", "ecakit", *options, *files
    server = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        assert server.stdout
        while not (line := (await server.stdout.readline()).decode()).startswith("TCP"):
            if not line:
                sys.exit("the server did not start")
        host, port = line.split()[1].split(":")
        answers, commands = await asyncio.open_connection(host, port, limit=1 << 24)
        col, role = await asyncio.open_connection(host, port)
        commands.write(b"interpreter feedback=json\n")
        role.write(b"translator col=binary\n")
        client = Client(answers, commands)
        watching = asyncio.ensure_future(client.watch(col))
        yield client
        watching.cancel()
    finally:
        if server.returncode is None:
            server.terminate()
        await server.wait()


async def latencies(client: Client, engine: str) -> bool:
    met = True
    for name in (engine, "cached"):
        waits, gaps = zip(*[await client.wait_for(sentence) for sentence in SENTENCES], strict=True)
        median, target = statistics.median(waits), TARGETS.get(name)
        figures = f"median {median:.0f} ms, first {waits[0]:.0f}, worst {max(waits):.0f}; worst gap {max(gaps):.0f} ms"
        print(f"  {name + ' sentence':<34}{figures}" + (f"   (target: median under {target})" if target else ""))
        met &= median < (target or np.inf)
    return met


async def gaps(client: Client, sound: Sound) -> None:
    text, pcm = " ".join(SENTENCES), base64.b64encode(sound.samples.tobytes()).decode()
    recorded = f'<bml><speech id="s" ref="talk.wav"><text>{text}</text></speech></bml>'
    nod = '<bml composition="APPEND">' + "".join(f'<head id="h{n}" lexeme="NOD" start="{n}"/>' for n in range(3))
    loads: dict[str, tuple[str, dict[str, object]]] = {
        "a paragraph": ("submit", {"script": text}),
        "a recording to align": ("submit", {"script": recorded}),
        "a script of 400 blocks": ("submit", {"script": f"{nod}</bml>" * 400}),
        "a check of that script": ("check", {"script": f"{nod}</bml>" * 400}),
        "a stream of sound": ("audio", {"pcm": pcm[:800_000], "rate": sound.rate, "end": True}),
        "nothing": ("note", {"text": "rest"}),
    }
    for name, (command, fields) in loads.items():
        await client.rest()
        await client.send(command, **fields)
        if command == "submit":
            await client.answer("blockProgress")
        await asyncio.sleep(2.0)
        print(f"  {'worst gap with ' + name:<42}{client.worst_gap():.0f} ms")


async def main(engines: list[str], folder: Path) -> bool:
    os.environ["ECAKIT_CACHE"] = str(folder / "cache")
    os.environ.pop("ECAKIT_SPEECH_CACHE_MB", None)
    ecakit.render(" ".join(SENTENCES), folder / "talk.wav", tts="espeak", avatar="mannequin", density=0)
    met = True
    for engine in engines:
        print(engine)
        async with served(engine, folder) as client:
            met &= await latencies(client, engine)
            await gaps(client, Sound.from_wav((folder / "talk.wav").read_bytes()))
    return met


if __name__ == "__main__":
    random.seed(1)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if asyncio.run(main(sys.argv[1:] or ["espeak", "piper"], Path(scratch))) else "a target was missed")
