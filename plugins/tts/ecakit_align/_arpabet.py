"""ARPAbet, the phone names of English dictionaries and engines, to and from IPA."""

import re

_TABLE = """
    aa ɑ   ae æ   ah ʌ   ao ɔ   aw aʊ  ax ə   axr ɚ  ay aɪ  eh ɛ   er ɝ   ey eɪ  ih ɪ   ix ɨ   iy i
    ow oʊ  oy ɔɪ  uh ʊ   uw u   ux ʉ   b b    ch tʃ  d d    dh ð   dx ɾ   el l   em m   en n   eng ŋ
    f f    g ɡ    hh h   hv h   jh dʒ  k k    l l    m m    n n    ng ŋ   nx n   p p    q ʔ    r ɹ
    s s    sh ʃ   t t    th θ   v v    w w    wh ʍ   y j    z z    zh ʒ
""".split()  # noqa: SIM905
_IPA = dict(zip(_TABLE[::2], _TABLE[1::2], strict=True))
# Dictionaries have no names of their own for these two weak vowels.
_UNSTRESSED = {"ah": "ə", "er": "ɚ"}
_LABEL = re.compile(r"([a-z]+)([012]?)(?:_[beis])?")

# The nearest of the recognizer's 39 phones to each sound in eSpeak's English.
_NEAREST = {ipa: name.upper() for name, ipa in _IPA.items()} | {
    ipa: name
    for name, sounds in {
        "AH": "ə ɐ",
        "AE": "a",
        "AA": "ɒ",
        "AO": "o",
        "EH": "e",
        "ER": "ɚ ɜ",
        "IH": "ɨ ᵻ",
        "OW": "əʊ",
        "UW": "ʉ",
        "HH": "h ç",
        "K": "x",
        "L": "l ɫ ɬ",
        "M": "m",
        "N": "n ɲ",
        "NG": "ŋ",
        "R": "r",
        "T": "ɾ ʔ",
        "W": "ʍ",
    }.items()
    for ipa in sounds.split()
}
_SOUNDS = re.compile("|".join(sorted(_NEAREST, key=len, reverse=True)))


def from_arpabet(label: str) -> tuple[str, bool]:
    """The IPA symbol, and whether it has primary stress: `AE1` is `("æ", True)`.

    Either case will do. The symbol is empty for a pause and for any other label that is not a phone.
    """
    found = _LABEL.fullmatch(label.strip().lower())
    if found is None or found[1] not in _IPA:
        return "", False
    name, stress = found.groups()
    return (_UNSTRESSED.get(name, _IPA[name]) if stress == "0" else _IPA[name]), stress == "1"


def to_arpabet(symbol: str) -> list[str]:
    """The recognizer's phones for an IPA symbol, without the sounds that English lacks."""
    return [_NEAREST[sound] for sound in _SOUNDS.findall(symbol)]
