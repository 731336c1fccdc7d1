"""Input just past each limit, or absurd, and the line that refuses it. benchmarks/refusals.py times these too."""

import base64
import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ecakit_core.limits import Limit

FIXTURES = Path(__file__).parent / "fixtures"


class Excess(NamedTuple):
    """`content` makes the `file`: its text, or a number of zero bytes."""

    command: str
    file: str
    content: Callable[[], str | int]
    refusal: str

    def write(self, folder):
        (folder / "hi.txt").write_text("Hi.")
        with (folder / self.file).open("w") as file:
            file.truncate(content) if isinstance(content := self.content(), int) else file.write(content)


def lines(pattern, count):
    return "".join(pattern.format(n=n, x=n % 30, z=-(n // 30)) + "\n" for n in range(count))


def prose(characters):
    return ("The quick brown fox, they say, jumps over a lazy dog. Nobody knows why!\n\n" * characters)[:characters]


def nods(count):
    return "<bml>\n" + lines('<head id="h{n}" lexeme="NOD" start="{n}"/>', count) + "</bml>"


def blocks(count):
    return lines('<bml id="b{n}" composition="APPEND"><head id="h" lexeme="NOD"/></bml>', count)


def scene(kind, count):
    return lines(f"[{kind}.n{{n}}]\nposition = [{{x}}, 0, {{z}}]", count)


def buttons(count):
    return "label,text\n" + lines("Button {n},Number {n}.", count)


def wait(seconds):
    return f'<bml>\n<wait id="w" duration="{seconds}"/></bml>'


def bvh(joints, frames, nested=False):
    joint = "JOINT j {{\nOFFSET 0 1 0\n" + ("" if nested else "}}")
    head = f"HIERARCHY\nROOT r {{\nCHANNELS 1 Xrotation\n{lines(joint, joints)}}}\n"
    return f"{head}MOTION\nFrames: {frames}\nFrame Time: 0.01\n" + "0\n" * frames


def changed(fixture, old, new):
    before, found, after = (FIXTURES / fixture).read_text().rpartition(old)
    assert found
    return before + new + after


def log_with_bomb():
    start, setup, *_ = (FIXTURES / "session.jsonl").read_text().splitlines()
    bomb = base64.b64encode(zlib.compress(b" " * (Limit.LOG_SETTINGS + 1), 1)).decode()
    return f"{start}\n{json.dumps(json.loads(setup) | {'settings': bomb})}\n"


def _script(file, content, refusal):
    return Excess(f"render {file} -o out.wav", file, content, refusal)


def _given(option, file, content, refusal):
    return Excess(f"render hi.txt -o out.wav {option} {file}", file, content, refusal)


def _option(words, refusal):
    return Excess(f"render hi.txt -o out.png {words}", "unused", str, refusal)


_FILM = 3 << 30
_DOTTED = "a." * 100_000 + "a = 1"
_SPEECH = '<bml>\n<speech id="s"><text>{}</text></speech></bml>'

EXCESSES = {
    "a film as a script": _script("a.bml", lambda: _FILM, "a.bml: the limit is 32 MB"),
    "a film as a motion": _script("a.bvh", lambda: _FILM, "a.bvh: the limit is 128 MB"),
    "a film as a glTF motion": _script("a.glb", lambda: _FILM, "a.glb: the file is larger than 1 GB"),
    "a film as a model": _given("--avatar", "a.glb", lambda: _FILM, "a.glb: the file is larger than 1 GB"),
    "a film as a log": _script("a.jsonl", lambda: _FILM, "a.jsonl: this is not the log"),
    "a film as COL": _script("a.col", lambda: _FILM, "a.col:"),
    "a file with no end": Excess("plan /dev/zero", "unused", str, "/dev/zero: the limit is 32 MB"),
    "text": _script("a.txt", lambda: prose(Limit.WORDS + 1), "a.txt:6849: the limit is 250,000 characters"),
    "spoken text": _script("a.bml", lambda: _SPEECH.format("word " * 50_001), "a.bml:2: the limit is 250,000 spoken"),
    "XML": _script("a.bml", lambda: "<bml/>" + " " * Limit.MARKUP, "a.bml:1: the limit is 8,000,000 characters"),
    "elements": _script("a.bml", lambda: f"<bml>{'<a/>' * Limit.ELEMENTS}</bml>", "a.bml: the limit is 150,000"),
    "XML nesting": _script(
        "a.bml", lambda: "<bml>\n" + "<required>" * 100, "a.bml:2: elements are nested more than 100"
    ),
    "behaviors": _script("a.bml", lambda: nods(Limit.BEHAVIORS + 1), "a.bml:5002: the limit is 5,000 behaviors"),
    "calls": _script(
        "a.txt", lambda: "Wait(1)" + "&Wait(1)" * Limit.BEHAVIORS, "a.txt:1: the limit is 5,000 behaviors"
    ),
    "blocks": _script("a.bml", lambda: blocks(Limit.BLOCKS + 1), "a.bml:10001: the limit is 10,000 blocks"),
    "duration": _script(
        "a.bml", lambda: wait(43201), "a.bml:2: the performance would last 43201 s, and the limit is 12"
    ),
    "a time of NaN": Excess("plan a.bml --strict", "a.bml", lambda: wait("NaN"), "a number from 0 to 86400"),
    "characters": _given(
        "--scene", "a.toml", lambda: scene("characters", 1001), "a.toml:2001: the limit is 1,000 char"
    ),
    "objects": _given("--scene", "a.toml", lambda: scene("objects", 1001), "a.toml:2001: the limit is 1,000 objects"),
    "a late infinity": _given(
        "--scene", "a.toml", lambda: scene("objects", 999) + "size = inf", "a.toml:1999: size must"
    ),
    "TOML": _given("--scene", "a.toml", lambda: "#" * (Limit.TOML + 1), "a.toml: the limit is 1,000,000 characters"),
    "TOML nesting": _given("--rules", "a.toml", lambda: "\na = " + "[" * 101, "a.toml:2: the limit is 100 levels"),
    "a dotted key in a scene": _given("--scene", "a.toml", lambda: _DOTTED, "a.toml:1: the limit is 100 levels"),
    "a dotted key in a mapping": _given("--avatar", "a.toml", lambda: _DOTTED, "a.toml:1: the limit is 100 levels"),
    "a gesticon": _given("--gestures", "a.xml", lambda: " " * (Limit.MARKUP + 1), "a.xml: the limit is 8,000,000"),
    "buttons": Excess("check a.csv", "a.csv", lambda: buttons(2001), "a.csv:2002: the limit is 2,000 buttons"),
    "BVH joints": _script("a.bvh", lambda: bvh(Limit.JOINTS, 2), "a.bvh:6001: the limit is 2,000 joints"),
    "BVH nesting": _script("a.bvh", lambda: bvh(100, 2, nested=True), "a.bvh:301: the limit is 100 levels"),
    "BVH frames": _script("a.bvh", lambda: bvh(999, 8001), "a.bvh: the limit is 8,000,000 joints times frames"),
    "COL's time": _script(
        "a.col", lambda: changed("frozen-objects.col", '<ecat t="', '<ecat t="99999'), "a.col: the limit is 43,200"
    ),
    "a log's time": _script(
        "a.jsonl", lambda: changed("session.jsonl", '{"time": ', '{"time": 1e300, "x": '), "of the log is damaged"
    ),
    "a log that unpacks": _script("a.jsonl", log_with_bomb, "a.jsonl:2: this line of the log is damaged"),
    "picture size": _option("--size 8193x100", "from 16 to 8192"),
    "frame rate": _option("--fps nan", "fps must be from 1 to 1000"),
    "a still's time": _option("--at 1e9", "from 0 up to 43200"),
    "orbit": _option("--orbit 1e300", "orbit must be a number of degrees"),
}
