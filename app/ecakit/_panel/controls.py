"""Keys and gamepad buttons, from the names that people give them."""

import re

from ecakit._spreadsheet import squeezed
from ecakit_core.errors import InputError, unknown

STOP_KEY = "Esc"

# In the order in which the page writes them.
_MODIFIERS = {
    "Ctrl": ("ctrl", "control", "strg"),
    "Alt": ("alt", "option", "opt"),
    "Shift": ("shift",),
    "Meta": ("meta", "cmd", "command", "win", "super"),
}
_MODIFIER = re.compile(rf"({'|'.join(name for names in _MODIFIERS.values() for name in names)})\s*[-+ ]\s*(?=.)", re.I)
_ARROWS = ("Up", "Down", "Left", "Right")
_NAMED = (
    *("Space", "Enter", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown", STOP_KEY, *_ARROWS),
    *(f"F{number}" for number in range(1, 25)),
    *(f"Num{digit}" for digit in range(10)),
)
_KEYS = {
    **{name.lower(): name for name in _NAMED},
    **{form.lower(): name for name in _ARROWS for form in (f"arrow{name}", f"{name}arrow")},
    **dict(zip("↑↓←→", _ARROWS, strict=True)),
    **{f"numpad{digit}": f"Num{digit}" for digit in range(10)},
    "escape": STOP_KEY,
    "return": "Enter",
    "spacebar": "Space",
    "del": "Delete",
    "ins": "Insert",
    "pgup": "PageUp",
    "pgdn": "PageDown",
    "plus": "+",
    "minus": "-",
    "comma": ",",
    "period": ".",
}
# A page never gets these, and some would close it in the middle of a session.
_BROWSERS_OWN = re.compile(r"(Ctrl|Meta|Ctrl\+Shift|Shift\+Meta)\+[NQTW]|(Alt|Ctrl)\+F4|Ctrl\+Page(Up|Down)")

# The W3C standard layout, in its order. Each has its Xbox name first.
_PAD = (
    *(("A", "cross"), ("B", "circle"), ("X", "square"), ("Y", "triangle")),
    *(("LB", "l1"), ("RB", "r1"), ("LT", "l2"), ("RT", "r2")),
    *(("Back", "select", "view", "share"), ("Start", "menu", "options"), ("LS", "l3"), ("RS", "r3")),
    *((name, f"dpad{name}") for name in _ARROWS),
)
_PAD_NUMBERS = {name.lower(): number for number, names in enumerate(_PAD) for name in names}
# Browsers report no more buttons than this.
_MOST_PAD_BUTTONS = 32


def parse_hotkey(written: str) -> str:
    """Such as `Ctrl+Shift+K`. A letter's case does not count."""
    rest, held = _whole(written), set()
    while found := _MODIFIER.match(rest):
        held.add(found[1].lower())
        rest = rest[found.end() :]
    key = _KEYS.get(squeezed(rest))
    if key is None and len(rest) == 1:
        key = rest.upper() if len(rest.upper()) == 1 else rest
    if key is None:
        cause = unknown("key", rest, _NAMED[:10])
        raise InputError(f"{cause} (a hotkey is one key, such as 1, q, F2, Space or Ctrl+1)")
    modifiers = [name for name, spellings in _MODIFIERS.items() if held & set(spellings)]
    hotkey = "+".join((*modifiers, key))
    if _BROWSERS_OWN.fullmatch(hotkey):
        raise InputError(f"the browser keeps {hotkey} for itself; choose another key")
    return hotkey


def parse_gamepad(written: str) -> int:
    name = squeezed(_whole(written)).removeprefix("button")
    if re.fullmatch("[0-9]{1,2}", name) and int(name) < _MOST_PAD_BUTTONS and not written.startswith("-"):
        return int(name)
    if name not in _PAD_NUMBERS:
        cause = unknown("gamepad button", written, [names[0] for names in _PAD])
        raise InputError(f"{cause} (or give its number, from 0 to {_MOST_PAD_BUTTONS - 1})")
    return _PAD_NUMBERS[name]


def _whole(written: str) -> str:
    """A spreadsheet may write the key 1 as 1.0, 1,00 or '1."""
    return re.sub(r"^'?(\d+)(?:[.,]0+)?$", r"\1", written)
