"""Every parser that we wrote, as a function of bytes, with seeds from our own fixtures, samples and manual.

A target may return anything or raise `EcakitError`. The tests use this table too, so it does not import atheris.
"""

import base64
import json
import re
import shutil
import struct
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
sys.path.append(str(ROOT / "tests"))  # For the models that the tests build.


class Target(NamedTuple):
    read: Callable[[bytes], object]
    seeds: Callable[[], Iterable[bytes]]


def named(name):
    """Imported at the first call, so that a run instruments only what its target uses."""
    module, _, member = name.partition(":")
    return getattr(import_module(module), member)


@cache
def _folder():
    folder = TemporaryDirectory(prefix="ecakit-fuzz-")
    shutil.copy(FIXTURES / "panel.txt", folder.name)  # The panels name it.
    return folder


def saved(data, suffix):
    (path := Path(_folder().name, f"input{suffix}")).write_bytes(data)
    return path


def source(data):
    return named("ecakit_core.source:Source").from_bytes(data, "input")


def of_file(reader, suffix):
    return lambda data: named(reader)(saved(data, suffix))


def fixtures(*patterns):
    return lambda: [path.read_bytes() for pattern in patterns for path in sorted(FIXTURES.glob(pattern))]


def manual(pattern):
    """The manual's examples that have this in them."""
    pages = (page.read_text("utf-8") for page in sorted((ROOT / "docs").rglob("*.md")))
    examples = (found[2] for page in pages for found in re.finditer(r"^```(\w*)\n(.*?)^```", page, re.M | re.S))
    return [each.encode() for each in examples if re.search(pattern, each)]


@cache
def _registry():
    return named("ecakit_registry:Registry")()


@cache
def _context():
    known = {"characters": ("ada", "ben"), "objects": ("bluebox", "ball"), "density": 1.0}
    return named("ecakit_core.source:Context")(gestures=_registry().gestures(print), **known)


@cache
def _interpreter(name):
    return _registry().interpreter(name).factory()


def script(name, data, rules=()):
    """Whatever is read must also be written, as `ecakit convert` does."""
    given = replace(source(data), context=replace(_context(), rules=rules))
    _registry().interpreter(name).detect(given)
    read = _interpreter(name).interpret(given)
    named("ecakit_core.bml:write_bml")(read.blocks)
    return read


def scripts(name):
    samples = [text.encode() for text in _registry().interpreter(name).samples().values()]
    others = [*fixtures("*.bml", "*.murml")(), *manual(r"\A\s*(<|\[\w+\] |[A-Z]\w+\()")]
    return samples + [
        each for each in others if _registry().interpreter_for(source(each)) is _registry().interpreter(name)
    ]


def with_rules(name, data):
    return script(name, next(iter(_registry().interpreter(name).samples().values())).encode(), (source(data),))


def col(data):
    decoder = named("ecakit_core.col:Decoder")()
    return [*decoder.feed(data[: len(data) // 2]), *decoder.feed(data[len(data) // 2 :]), *decoder.close()]


def log(data):
    read = named("ecakit._live.logfile:LogFile")(saved(data, ".jsonl"))
    return read.duration, read.stage, list(read.calls())


def replay(data):
    settings, reporter = named("ecakit._settings:Settings")(), named("ecakit._reporter:Reporter")()
    reporter.notice = lambda message: None
    played = named("ecakit._live.replay:open_replay")(saved(data, ".jsonl"), settings, _registry(), reporter)
    for time in (0.2, 0.5, 1.0):
        played.advance(time)
        frames = played.frames()
    return frames, played.plan.to_json()


def messages(data):
    splitter = named("ecakit._server.splitter:Splitter")()
    pieces = [*splitter.feed(data[: len(data) // 2]), *splitter.feed(data[len(data) // 2 :]), *splitter.close()]
    commands = (named("ecakit._server.messages:parse_json")(each) for each in pieces if each.startswith(b"{"))
    return list(map(named("ecakit._live.commands:validated"), commands))


def waiting(data):
    return named("ecakit_core.waiting:read_waiting")(named("ecakit_core.tomltable:Table").parse(source(data)))


def motion(data):
    return named("ecakit_avatar.clips:load_clip")(saved(data, ".bvh"))


def motions():
    rig, lines = import_module("ecakit_core.rig"), ["HIERARCHY"]

    def write(joint):
        offset = named("ecakit_avatar._mannequin:MANNEQUIN_SKELETON").offsets[joint]
        lines.append(
            f"{'JOINT' if joint else 'ROOT'} {rig.JOINTS[joint]}\n{{\nOFFSET {' '.join(f'{x:.2f}' for x in offset)}"
        )
        lines.append("CHANNELS 3 Zrotation Xrotation Yrotation")
        for child, parent in enumerate(rig.PARENTS):
            if parent == joint and not rig.JOINTS[child][2:-1].startswith(rig.FINGERS):
                write(child)
        lines.append("}")

    write(0)
    row = "1 2 3 " * sum(line.startswith("CHANNELS") for line in lines)
    return ["\n".join([*lines, "MOTION", "Frames: 2", "Frame Time: 0.04", row, row]).encode()]


def gltfs():
    (gltf := named("model_files:Gltf")()).animate("rotation", [0, 1], [[0, 0, 0, 1], [0, 1, 0, 0]])
    gltf.paint(named("model_files:data_uri")(named("model_files:picture")()))
    text = gltf.text()
    vrm = json.loads(text) | {"extensions": {"VRM": {"humanoid": {"humanBones": [{"bone": "hips", "node": 0}]}}}}
    seeds = [text, gltf.binary(), json.dumps(vrm)]
    for name, packed in json.loads((FIXTURES / "meshopt.json").read_bytes()).items():
        size, document = len(data := base64.b64decode(packed["packed"])), json.loads(text)
        how = {"buffer": 1, "byteLength": size, "byteStride": packed["stride"], "count": packed["count"]}
        document["buffers"].append({"byteLength": size, "uri": named("model_files:data_uri")(data)})
        document["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": how | {"mode": packed["mode"]}}
        seeds.append(json.dumps(document | {"name": name}))
    return [each if isinstance(each, bytes) else each.encode() for each in seeds]


def x3ds():
    tests = (ROOT / "tests" / "avatar" / "test_files_x3d.py").read_text("utf-8")
    scenes = re.findall(r'"""(\s*<.*?)"""', tests, re.S)
    return [f"<X3D version='4.0'><Scene>{re.sub(r'{.*?}', '', each)}</Scene></X3D>".encode() for each in scenes]


def sounds():
    return [(FIXTURES / "frozen.audio" / "tone.wav").read_bytes()]


def utterances():
    spoken = {"words": [{"text": "Hi", "span": [0, 2], "start": 0.0, "end": 0.01}]}
    spoken |= {"phonemes": [{"symbol": "h", "start": 0.0, "end": 0.01}], "wav": base64.b64encode(sounds()[0]).decode()}
    return [json.dumps(spoken).encode(), *sounds()]


def aiffs():
    common = struct.pack(">4sIHIHHQ", b"COMM", 18, 1, 4, 16, 16397, 22050 << 49)
    return [b"FORM\0\0\0\0AIFF" + common + struct.pack(">4sIII4h", b"SSND", 16, 0, 0, 0, 900, 0, -900)]


_LANGUAGES = sorted(each.name for each in entry_points(group="ecakit.interpreters") if each.dist.name == "ecakit")
_MODEL = of_file("ecakit_avatar._files:read_model", ".model")

TARGETS = {
    **{name: Target(partial(script, name), partial(scripts, name)) for name in _LANGUAGES},
    "gesticon": Target(lambda data: named("ecakit_core.gesticon:read_gesticon")(source(data)), fixtures("gesticon*")),
    "scene": Target(
        of_file("ecakit._scene:read_scene", ".toml"),
        lambda: fixtures("scene.toml")() + manual(r"\[(objects|characters)\."),
    ),
    "rules": Target(partial(with_rules, "text"), fixtures("rules.toml")),
    "lexicon": Target(partial(with_rules, "fml"), fixtures("lexicon-1.toml")),
    "waiting": Target(waiting, fixtures("waiting-1.toml")),
    "visemes": Target(of_file("ecakit._scene.visemes:read_visemes", ".toml"), fixtures("visemes.toml")),
    "looks": Target(of_file("ecakit_avatar._looks:read_looks", ".toml"), fixtures("looks.toml")),
    "mapping": Target(
        lambda data: named("ecakit_avatar._retarget.mapping:read_overrides")(source(data)), fixtures("figure.gltf.toml")
    ),
    "panel-csv": Target(of_file("ecakit._panel:read_panel", ".csv"), fixtures("panel.csv")),
    "panel-toml": Target(of_file("ecakit._panel:read_panel", ".toml"), fixtures("panel.toml")),
    "phonemes": Target(of_file("ecakit_align._phonemefiles:read_phonemes", ".txt"), fixtures("phonemes/*")),
    "col": Target(col, fixtures("*.col")),
    "colb": Target(col, fixtures("*.colb")),
    "col-1": Target(
        lambda data: list(named("ecakit_core.col._original:read_original")(source(data))),
        lambda: [b'<ecat><audio name="a.aiff"/><joints><joint name="l_elbow" m00="1" m11="1.0"/></joints></ecat>'],
    ),
    "log": Target(log, fixtures("session.jsonl")),
    "replay": Target(replay, fixtures("session.jsonl")),
    "messages": Target(
        messages,
        lambda: (
            [*manual(r'"do"'), b'{"do": "retime", "block": "b", "behavior": "g", "sync": "end", "time": 2}\n<bml/>Hi\n']
        ),
    ),
    "streamed-text": Target(
        lambda data: list(named("ecakit._talk.cuts:cuts")(source(data).text)), partial(scripts, "text")
    ),
    "bvh": Target(motion, motions),
    "gltf": Target(_MODEL, gltfs),
    "x3d": Target(_MODEL, x3ds),
    "ace": Target(of_file("ecakit_avatar._files.ace:read_ace", ".txt"), fixtures("ace_figure.*")),
    "wav": Target(of_file("ecakit_align._soundfiles:read_sound", ".wav"), sounds),
    "aiff": Target(lambda data: named("ecakit_pyttsx3._aiff:read_aiff")(data), aiffs),
    "tts-reply": Target(lambda data: named("ecakit_remote._replies:read_utterance")(data, "Hi"), utterances),
}
