"""MURML hand shapes, such as `BSfist (ThExt) (FBstr p)`, as the 20 angles of a hand."""

import re

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.rotation import Floats
from ecakit_motor._refusal import Refusal
from ecakit_motor._tables import read_table

_TABLE = read_table("hands")
_THUMBS = {name: np.radians(angles) for name, angles in _TABLE["thumbs"].items()}
_BENDS = {name: np.radians(angles) for name, angles in _TABLE["fingers"].items()}


def _shape(thumb: str | list[float], *fingers: str | list[float]) -> Floats:
    rows = [(_THUMBS, thumb), *((_BENDS, finger) for finger in fingers)]
    return np.array([table[row] if isinstance(row, str) else np.radians(row) for table, row in rows])


_SHAPES = {name: _shape(*rows) for name, rows in _TABLE["shapes"].items()}
_SHAPES |= {alias: _SHAPES[name] for alias, name in _TABLE["aliases"].items()}
_BY_LOWER = {name.lower(): shape for name, shape in _SHAPES.items()}

_THUMB_SYMBOLS = {"thext": "out", "thacr": "across", "thcpart": "opposed"}
_BEND_SYMBOLS = {f"fb{name}": name for name in _BENDS} | {"fbstr": "straight"}
_FINGERS = {"p": [1], "m": [2], "r": [3], "l": [4], "all": [1, 2, 3, 4], "ll": [1, 2, 3, 4]}
_CLOSED = {"c": 1.35, "no": 1.05, "o": 0.6, "wo": 0.3}  # How much of a bend is left at each degree of opening.
_MODIFIERS = ("ThExt", "ThAcr", "ThCpart", "FBstr", "FBangle", "FBround", "FBbent", "FBroll", "FBstiff")


def hand_shape(value: str) -> Floats:
    """The angles (20,). Brackets only help the reader: each modifier runs to the next."""
    base, *words = re.findall(r"[^\s()]+", value) or [""]
    if base.lower() not in _BY_LOWER:
        raise Refusal(unknown("hand shape", base, _SHAPES))
    shape = _BY_LOWER[base.lower()].copy()
    modifiers: list[list[str]] = []
    for word in words:
        if word.lower() in _THUMB_SYMBOLS or word.lower() in _BEND_SYMBOLS:
            modifiers.append([word.lower()])
        elif modifiers and (word.lower() in _FINGERS or word.lower() in _CLOSED):
            modifiers[-1].append(word.lower())
        else:
            raise Refusal(unknown("hand shape symbol", word, [*_MODIFIERS, *_FINGERS, *_CLOSED]))
    for symbol, *arguments in modifiers:
        closed = next((_CLOSED[word] for word in arguments if word in _CLOSED), 1.0)
        if symbol == "thcpart":
            shape[0] = _THUMBS["opposed"] + (_THUMBS["pinching"] - _THUMBS["opposed"]) * (closed - _CLOSED["o"]) / 0.75
        elif symbol in _THUMB_SYMBOLS:
            shape[0] = _THUMBS[_THUMB_SYMBOLS[symbol]]
        else:
            fingers = [finger for word in arguments for finger in _FINGERS.get(word, [])] or _FINGERS["all"]
            shape[fingers, 1:] = closed * _BENDS[_BEND_SYMBOLS[symbol]][1:]
    return shape.ravel()
