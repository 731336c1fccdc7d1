"""MURML hand shapes, such as `BSfist (ThExt) (FBstr p)`, as the 20 angles of a hand."""

import re

import numpy as np

from ecakit_core.rotation import Floats
from ecakit_motor._forms.reading import Reading
from ecakit_motor._refusal import Refusal
from ecakit_motor._tables import read_table

_TABLE = read_table("hands")
_THUMBS = {name: np.radians(angles) for name, angles in _TABLE["thumbs"].items()}
_BENDS = {name: np.radians(angles) for name, angles in _TABLE["fingers"].items()}


def _shape(thumb: str | list[float], *fingers: str | list[float]) -> Floats:
    rows = [(_THUMBS, thumb), *((_BENDS, finger) for finger in fingers)]
    return np.array([table[row] if isinstance(row, str) else np.radians(row) for table, row in rows]).ravel()


SHAPES = {name: _shape(*rows) for name, rows in _TABLE["shapes"].items()}
SHAPES |= {alias: SHAPES[name] for alias, name in _TABLE["aliases"].items()}

_THUMB_SYMBOLS = {"ThExt": "out", "ThAcr": "across", "ThCpart": "opposed", "ThNorm": "beside", "ThDown": "wrapped"}
_BEND_SYMBOLS = {"FBstr": "straight", **{f"FB{name}": name for name in _BENDS if name != "straight"}}
_SPREADS = {"FAbd": np.radians([0, -11, 0, 10, 22]), "FAdd": np.radians([0, 1, 0, -1, -2])}
_FINGERS = {"p": [1], "m": [2], "r": [3], "l": [4], "all": [1, 2, 3, 4], "ll": [1, 2, 3, 4]}
_CLOSED = {"c": 1.35, "no": 1.05, "o": 0.6, "wo": 0.3}  # How much of a bend is left at each degree of opening.
# MURML's older list of symbols, in the newer words.
_OLDER = {
    "OpNorm": "ThCpart o",
    "OpWide": "ThCpart wo",
    "OpNarrow": "ThCpart no",
    **{
        f"FB{number}{old}": f"FB{new} {finger}"
        for number, finger in zip("2345", "pmrl", strict=True)
        for old, new in (("angle", "angle"), ("round", "round"), ("bent", "bent"), ("rol", "roll"), ("str", "str"))
    },
}
_MODIFIERS = (*_THUMB_SYMBOLS, *_BEND_SYMBOLS, *_SPREADS)


def hand_shape(value: str, reading: Reading) -> Floats:
    """The angles (20,). Brackets only help the reader: each modifier runs to the next."""
    base, *words = re.findall(r"[^\s()]+", value) or [""]
    shape = SHAPES[reading.spell("hand shape", base, SHAPES)].reshape(5, 4).copy()
    modifiers: list[list[str]] = []
    for given in words:
        spelled = reading.spell("hand shape symbol", given, [*_MODIFIERS, *_OLDER, *_FINGERS, *_CLOSED])
        for word in _OLDER.get(spelled, spelled).split():
            if word in _MODIFIERS:
                modifiers.append([word])
            elif modifiers:
                modifiers[-1].append(word)
            else:
                raise Refusal(f'in the hand shape "{value}", "{word}" must follow a symbol such as FBround')
    for symbol, *arguments in modifiers:
        _modify(shape, symbol, arguments)
    return shape.ravel()


def _modify(shape: Floats, symbol: str, arguments: list[str]) -> None:
    closed = next((_CLOSED[word] for word in arguments if word in _CLOSED), 1.0)
    fingers = [finger for word in arguments for finger in _FINGERS.get(word, [])] or _FINGERS["all"]
    if symbol == "ThCpart":
        pinch = (closed - _CLOSED["o"]) / (_CLOSED["c"] - _CLOSED["o"])
        shape[0] = _THUMBS["opposed"] + pinch * (_THUMBS["pinching"] - _THUMBS["opposed"])
    elif symbol in _THUMB_SYMBOLS:
        shape[0] = _THUMBS[_THUMB_SYMBOLS[symbol]]
    elif symbol in _SPREADS:
        shape[fingers, 0] = _SPREADS[symbol][fingers]
    else:
        shape[fingers, 1:] = closed * _BENDS[_BEND_SYMBOLS[symbol]][1:]
