"""What a compiler is given, as JSON that loses nothing.

BML would round its times, and has no words for a stage or an utterance. A value is one of JSON's own, a list for a
tuple, or an object whose `is` names a class of the plugin contracts. Fields that have their defaults are left out.
"""

import base64
import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from ecakit_core.errors import SpeechError
from ecakit_core.limits import Limit
from ecakit_core.rig import Skeleton
from ecakit_core.speech import Sound

_MODULES = ("behavior", "clip", "errors", "expressivity", "form", "gesticon", "plugin", "speech", "stage", "waiting")


@cache
def _classes() -> dict[str, type]:
    """Nothing else is ever made from a log."""
    members = (each for module in _MODULES for each in vars(import_module(f"ecakit_core.{module}")).values())
    return {each.__name__: each for each in members if isinstance(each, type) and is_dataclass(each)}


def encoded(value: Any) -> Any:
    match value:
        case float() if not math.isfinite(value):
            return {"is": "float", "text": str(value)}
        case None | str() | int() | float():
            return value
        case tuple() | list():
            return [encoded(each) for each in value]
        case np.generic() | np.ndarray():
            return encoded(value.tolist())
        case Sound():
            pcm = base64.b64encode(value.samples.astype("<i2").tobytes()).decode()
            return {"is": "Sound", "rate": int(value.rate), "pcm": pcm}
        case SpeechError():
            return {"is": "SpeechError", "message": str(value)}
        case Path():
            return {"is": "Path", "path": str(value.absolute())}
        case frozenset() | set():
            return {"is": "set", "items": encoded(sorted(value))}
        case Mapping():
            return {"is": "mapping", "items": encoded(list(value.items()))}
    if not is_dataclass(value):
        raise TypeError(f"a {type(value).__name__} cannot be logged")
    members = ((each, getattr(value, each.name)) for each in fields(value) if each.init)
    return {"is": type(value).__name__} | {
        each.name: encoded(member)
        for each, member in members
        if not callable(member) and (each.default is MISSING or member != each.default)
    }


def packed(value: Any) -> str:
    """For the gestures, which are half a megabyte that nobody reads."""
    return base64.b64encode(zlib.compress(json.dumps(encoded(value)).encode())).decode()


def unpacked(text: str) -> Any:
    return decoded(json.loads(zlib.decompressobj().decompress(base64.b64decode(text), Limit.LOG_SETTINGS)))


def decoded(value: Any) -> Any:
    """Raises `ValueError`, `TypeError` or `LookupError` for what `encoded` did not make."""
    if isinstance(value, list):
        return tuple(map(decoded, value))
    if isinstance(value, int | float) and not abs(value) <= Limit.NUMBER:
        raise ValueError("an absurd number")
    if not isinstance(value, dict):
        return value
    members = {name: each if name == "seed" else decoded(each) for name, each in value.items() if name != "is"}
    match value["is"]:
        case "float":
            return float(members["text"])
        case "Sound":
            if not isinstance(members["rate"], int) or members["rate"] <= 0:
                raise ValueError("a sound has no rate")
            return Sound(np.frombuffer(base64.b64decode(members["pcm"]), "<i2"), members["rate"])
        case "SpeechError":
            return SpeechError(members["message"])
        case "Skeleton":
            return Skeleton(np.array(members["offsets"]))
        case "Path":
            return Path(members["path"])
        case "set":
            return frozenset(members["items"])
        case "mapping":
            return dict(members["items"])
    return _classes()[value["is"]](**members)
