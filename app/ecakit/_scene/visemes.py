"""Viseme maps: which mouth shape a character makes for which sounds."""

import re
import unicodedata
from pathlib import Path

from ecakit_core.errors import unknown
from ecakit_core.rig import VISEMES
from ecakit_core.source import Source
from ecakit_core.tomltable import Table

_VERSION = 1
_PREFIX = "viseme_"
_NAMES = [name.removeprefix(_PREFIX) for name in VISEMES]
_BY_LOWER_CASE = {name.lower(): name for name in VISEMES}
# ARPAbet and SAMPA, what becomes of IPA in the wrong encoding, and the letters of other scripts.
_NOT_IPA = re.compile("[A-Z0-9@?À-Þ\u0400-\u1aaf\u3000-\U0010ffff]")
_STRESS_AND_TIES = dict.fromkeys(map(ord, "ˈˌ\u0361\u035c"))


def read_visemes(path: Path) -> dict[str, str]:
    """A name of `VISEMES` for each IPA symbol that the file lists."""
    document = Table.parse(Source.from_file(path))
    if (version := document.number("version", _VERSION)) != _VERSION:
        raise document.error(f"this map is version {version:g}, and this ecakit reads version {_VERSION}", "version")
    if "visemes" not in document:
        raise document.error('a viseme map needs a table [visemes], with rows such as PP = "p b m"')
    document.allow("version", "visemes")
    table = document.table("visemes")
    visemes: dict[str, str] = {}
    for key in table:
        if (viseme := _BY_LOWER_CASE.get(_PREFIX + key.lower().removeprefix(_PREFIX))) is None:
            raise table.error(unknown("viseme", key, _NAMES), key)
        for written in re.findall(r"[^\s,;/]+", " ".join(table.texts(key))):
            symbol = unicodedata.normalize("NFC", written).translate(_STRESS_AND_TIES)
            if not symbol or _NOT_IPA.search(symbol):
                raise table.error(f'"{written}" is not IPA; write symbols such as p, ʃ or aɪ, and save in UTF-8', key)
            # IPA's ɡ looks like the keyboard's g, and engines give either.
            for spelling in (symbol.replace("g", "ɡ"), symbol.replace("ɡ", "g")):
                if (other := visemes.setdefault(spelling, viseme)) != viseme:
                    raise table.error(f'"{written}" is already under {other.removeprefix(_PREFIX)}; list it once', key)
    return visemes
