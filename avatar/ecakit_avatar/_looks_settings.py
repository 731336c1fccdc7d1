"""The settings of a `[looks]` table: what each means, and which values it takes."""

import re
from collections.abc import Mapping

from ecakit_core.errors import InputError, unknown

Color = tuple[float, float, float]
Weights = tuple[tuple[str, float], ...]

CHOICES = {
    "sex": ("female", "male"),
    "build": ("slim", "average", "sturdy", "heavy"),
    "hairstyle": ("bun", "ponytail", "bob", "long", "short", "coily", "afro", "bald"),
    "beard": ("none", "stubble", "short"),
    "glasses": ("none", "round", "square"),
    "top": ("sweater", "cardigan", "turtleneck", "shirt", "tshirt"),
    "shoes": ("boots", "sneakers"),
}

# Years and meters.
RANGES = {"age": (5, 90), "height": (0.9, 2.2)}

_CLOTH = {
    "white": "#ededeb",
    "gray": "#85878c",
    "black": "#26262a",
    "navy": "#303647",
    "blue": "#4a72ad",
    "teal": "#297380",
    "green": "#4a6b4a",
    "yellow": "#e8b53c",
    "orange": "#d0703a",
    "red": "#ad3638",
    "pink": "#dd94a5",
    "purple": "#6b4a85",
    "brown": "#5c3621",
    "beige": "#bfab8c",
}
PALETTES = {
    "skin": {
        "pale": "#edc7b3",
        "light": "#dead93",
        "olive": "#c99c78",
        "tan": "#b8835f",
        "brown": "#946244",
        "dark": "#66422f",
    },
    "eyes": {"brown": "#4d2e1a", "hazel": "#756138", "green": "#5c6645", "blue": "#5c80a1", "gray": "#78858c"},
    "hair": {
        "black": "#1f1a19",
        "brown": "#45291a",
        "red": "#853f1f",
        "blond": "#b08f5c",
        "gray": "#94918e",
        "white": "#ccc9c4",
    },
    "top_color": _CLOTH,
    "shirt_color": _CLOTH,
    "trousers_color": _CLOTH,
    "shoes_color": _CLOTH,
}

_FEATURES = ("african", "asian", "european")
_TARGET = re.compile(r"[a-z]+/[a-z0-9*-]+")

SETTINGS = (
    *("sex", "age", "height", "build", "skin", "eyes", "hair", "hairstyle", "beard", "glasses"),
    *("top", "top_color", "shirt_color", "trousers_color", "shoes", "shoes_color", "features", "shape"),
)


def parse_setting(key: str, value: object) -> str | float | Color | Weights:
    """The value as `Looks` holds it."""
    if key not in SETTINGS:
        raise InputError(unknown("setting", key, ("like", *SETTINGS)))
    if key in RANGES:
        return _number(key, value, *RANGES[key], unit=" years" if key == "age" else " meters")
    if key in CHOICES:
        return choice(key, value, CHOICES[key])
    return _color(key, value) if key in PALETTES else _weights(key, value)


def choice(key: str, value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str):
        raise InputError(f'{key} must be a word in quotes, such as "{choices[0]}"; not {value!r:.60}')
    if value.strip().lower() not in choices:
        raise InputError(unknown("person" if key == "like" else key, value[:60], choices))
    return value.strip().lower()


def color_text(key: str, color: Color) -> str:
    """The color's name if it has one, else `#rrggbb`."""
    code = "#" + bytes(round(255 * part) for part in color).hex()
    return next((name for name, known in PALETTES[key].items() if known == code), code)


def _number(key: str, value: object, low: float, high: float, unit: str = "") -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise InputError(f"{key} must be a number from {low} to {high}{unit}; not {value!r:.60}")
    return float(value)


def _color(key: str, value: object) -> Color:
    if not isinstance(value, str):
        raise InputError(f'{key} must be a color in quotes, such as "brown" or "#5c3621"; not {value!r:.60}')
    text = value.strip().lower()
    code = PALETTES[key].get(text, text)
    if not re.fullmatch(r"#([0-9a-f]{3}){1,2}", code):
        if key == "hair" and text in CHOICES["hairstyle"]:
            raise InputError(f'hair is a color; "{text}" is a hairstyle')
        raise InputError(f'{key}: {unknown("color", value[:60], PALETTES[key])} (a code such as "#5c3621" works too)')
    digits = code[1:] if len(code) == len("#rrggbb") else "".join(2 * digit for digit in code[1:])
    red, green, blue = (part / 255 for part in bytes.fromhex(digits))
    return red, green, blue


def _weights(key: str, value: object) -> Weights:
    if not isinstance(value, Mapping):
        raise InputError(f"{key} must be a table of weights, written as [looks.{key}]")
    for name in value:
        if key == "features" and name not in _FEATURES:
            raise InputError(unknown("feature", name, _FEATURES))
        if key == "shape" and not _TARGET.fullmatch(name):
            raise InputError(f'a shape is named like "nose/nose-hump-incr"; not "{name:.60}"')
    weights = tuple((name, _number(name, weight, 0, 1)) for name, weight in value.items())
    if key == "features" and not any(weight for _, weight in weights):
        raise InputError(f"features needs a weight above 0 for one of {', '.join(_FEATURES)}")
    return weights
