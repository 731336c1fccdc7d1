"""The named gestures, read from data files of MURML forms."""

from dataclasses import dataclass
from functools import cache

from ecakit_core.errors import unknown
from ecakit_core.form import Form
from ecakit_core.murml import read_form
from ecakit_core.source import Source
from ecakit_core.xmlreader import read_xml
from ecakit_motor._refusal import Refusal
from ecakit_motor._tables import DATA


@dataclass(frozen=True, eq=False)
class Entry:
    """The form is written for the right hand, or with it leading. `both` doubles it unless a script names a hand.

    `speed` scales the stroke, and `hold` is the seconds that its last pose is kept.
    """

    name: str
    form: Form
    aliases: tuple[str, ...] = ()
    both: bool = False
    speed: float = 1.0
    hold: float = 0.3


class Gesticon:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._named = {name.lower(): entry for entry in entries for name in (entry.name, *entry.aliases)}

    def find(self, lexeme: str) -> Entry:
        name = lexeme.lower().replace("-", "_").replace(" ", "_")
        if name not in self._named:
            raise Refusal(unknown("gesture", lexeme, self._named))
        return self._named[name]


@cache
def load_gesticon() -> Gesticon:
    entries = []
    for file in sorted((DATA / "gestures").iterdir(), key=lambda file: file.name):
        (root,) = read_xml(Source(file.read_text(encoding="utf-8"), file.name))
        entries += [
            Entry(
                element.attrib["name"],
                read_form(element[0], file.name),
                tuple(element.get("aliases", "").split()),
                element.get("mode") == "BOTH_HANDS",
                float(element.get("speed", Entry.speed)),
                float(element.get("hold", Entry.hold)),
            )
            for element in root
        ]
    return Gesticon(entries)
