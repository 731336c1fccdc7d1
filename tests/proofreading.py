"""Reading the manual's XML, TOML, JSON and CSV as ecakit reads a user's."""

import base64
import json
import re
import tomllib
from pathlib import Path

import numpy as np

import ecakit
from ecakit._batch.table import read_table
from ecakit._check import problems
from ecakit._scripts import ScriptReader
from ecakit._settings import Presentation, Settings
from ecakit_avatar import load_skeleton
from ecakit_avatar._looks import read_looks
from ecakit_core.col import Decoder
from ecakit_core.gesticon import read_gesticon
from ecakit_core.rig import JOINTS, PARENTS
from ecakit_core.source import Source
from ecakit_core.speech import Sound, SpeechRequest
from ecakit_registry import Registry
from ecakit_remote._replies import read_utterance, read_voices

ENTRY_POINT_GROUPS = {f"ecakit.{name}" for name in ("interpreters", "compilers", "tts", "translators", "gesticons")}
_BEHAVIOR = re.compile(r"<(speech|gesture|head|face|posture|postureShift|coverbal|constraint|object)\b")
_FML = """<fml-apml><bml><speech id="s"><tm id="a"/>Hello!</speech></bml>
<fml><performative id="p" type="greet" start="s:a"/></fml></fml-apml>"""
# It gives a plan with every field, a warning's included.
_PLANNED = """<bml><speech>Hi <sync id="red"/>you.</speech>
<gesture lexeme="beat"/><gesture lexeme="xyzzy"/><emit>a</emit></bml>"""


def faults(example, path, scene):
    """What the real reader has against an example that is saved at `path`."""
    text = example.text
    if text.startswith("<col "):
        return _col_faults(text)
    if example.language == "json" and '"parts"' not in text:
        return _json_faults(json.loads(text))
    if text.startswith("<gesticon") and "<clip" in text:
        return [] if read_gesticon(Source.from_file(path)) else ["no gestures"]
    if example.language == "csv" and text.startswith("name,"):
        return [item.fault for item in read_table(path, Settings(), Presentation(), ".mp4", print) if item.fault]
    if example.language == "toml" and (found := _toml_faults(tomllib.loads(text), path)) is not None:
        return found
    if example.language == "xml" and _BEHAVIOR.match(text):
        # Behaviors on their own refer to others that are not shown, so they are read and not scheduled.
        script = ScriptReader(Registry(), Settings()).read(Source(f"<bml>{text}</bml>"))
        return list(script.warnings)
    return problems([path], Settings(scene=scene), print)


def _toml_faults(document, path):
    """None for the kinds that `ecakit check` reads."""
    if "project" in document:
        return sorted(set(document["project"]["entry-points"]) - ENTRY_POINT_GROUPS)
    if "looks" in document:
        return [] if read_looks(path).age == document["looks"]["age"] else ["the age is not read"]
    if "bones" in document:
        notices = []
        load_skeleton(path, notify=notices.append)
        return notices
    if "rules" in document or "intentions" in document:
        Path("probe.txt").write_text("The rocket is here." if "rules" in document else _FML)
        return problems([Path("probe.txt")], Settings(rules=(path,)), print)
    return None


def _col_faults(text):
    """The example leaves out all bones but two."""
    bones = (
        f'<bone name="{JOINTS[n]}" parent="{JOINTS[PARENTS[n]]}" offset="0 0.1 0"/>' for n in range(2, len(JOINTS))
    )
    decoder = Decoder()
    _, *frames = decoder.feed(text.replace("<!-- and the other 52 -->", "".join(bones)).encode()) + decoder.close()
    return [] if frames else ["no frames"]


def _json_faults(document):
    match document:
        case [*_]:
            return [] if read_voices(json.dumps(document).encode()) else ["no voices"]
        case {"wav": _}:  # The example cuts its sound short.
            wav = base64.b64encode(Sound(np.zeros(8000, np.int16), 16000).to_wav()).decode()
            _, timed = read_utterance(json.dumps(document | {"wav": wav}).encode(), "Hi")
            return [] if timed else ["no times"]
        case {"markup": _}:
            sent = json.loads(SpeechRequest.from_json(json.dumps(document)).to_json())
            return [] if sent == document else [sent]
    ecakit.render(_PLANNED, "plan.wav", plan="plan.json", avatar="mannequin")
    return sorted(_fields(document) - _fields(json.loads(Path("plan.json").read_bytes())))


def _fields(value, within=""):
    if isinstance(value, list):
        return {field for each in value for field in _fields(each, within)}
    if isinstance(value, dict):
        return {within}.union(*(_fields(each, f"{within}.{key}") for key, each in value.items()))
    return {within}
