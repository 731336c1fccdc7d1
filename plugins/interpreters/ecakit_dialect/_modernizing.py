"""What all dialects from before BML 1.0 have in common: `tm` marks, and sync points such as `stroke_start`."""

import re

from ecakit_core.xmlreader import Element
from ecakit_dialect._elements import rename, take
from ecakit_names import name_of

_RENAMED = {"stroke_start": "strokeStart", "stroke_end": "strokeEnd", "attack_peak": "attackPeak"}
# A dialect looks these up before the rest are respelled.
_SPELLED = _RENAMED | {name: name for name in ("id", "name", "type", "ref")}
_OLD_NAME = re.compile(rf"(?<=:)\s*+({'|'.join(_RENAMED)})\b", re.IGNORECASE)


def modernize(block: Element) -> None:
    for element in block.iter():
        if name_of(element) == "tm":
            rename(element, "sync")
        if name_of(element) in ("sync", "mark"):
            # A measured time, which the voice that speaks now has its own of.
            take(element, "time")
        for name, value in element.items():
            renewed = _OLD_NAME.sub(lambda old: _RENAMED[old[1].lower()], value)
            if (new := _SPELLED.get(name.lower(), name)) != name and new not in element.attrib:
                del element.attrib[name]
                element.set(new, renewed)
            else:
                element.set(name, renewed)
