"""Any word in ASCII, since Festival reads bytes."""

import re
import unicodedata

# Letters that do not decompose into a base and an accent, and signs that have a usual reading.
_READINGS = {
    **dict(zip("øđðłı‘’ʼ“”„«»‐‑−", 'oddli\'\'\'"""""---', strict=True)),
    **dict.fromkeys("—–…、，", ", "),
    "。": ".",
    "ß": "ss",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "°": " degrees ",
    "×": " times ",
    "÷": " divided by ",
    "&": " and ",
    "=": " equals ",
    "[": "(",
    "]": ")",
    "<": " less than ",
    ">": " greater than ",
}
_CURRENCIES = {"€": "euros", "£": "pounds", "¥": "yen"}
_AMOUNT = re.compile(rf"([{''.join(_CURRENCIES)}])((?:[0-9.,]*[0-9])?)")
# Without its accent, Festival takes the last letter of "café" or "José" to be silent.
_FINAL_E = re.compile(r"(?<=\w)ée?(?=s?\b)")


def in_ascii(word: str) -> str:
    """Symbols and emoji become their names. Letters of other scripts are left out."""
    word = _AMOUNT.sub(lambda found: f" {found[2]} {_CURRENCIES[found[1]]}", word)
    return "".join(map(_spelled, unicodedata.normalize("NFKD", _FINAL_E.sub("ay", word).replace("…", "—"))))


def _spelled(character: str) -> str:
    if (reading := _READINGS.get(character.lower())) is not None:
        return reading
    if character.isascii():
        return character if character.isprintable() else " "
    if unicodedata.category(character) in ("So", "Sm", "Sc"):
        return f" {unicodedata.name(character, '').lower()} "
    return str(unicodedata.decimal(character, ""))
