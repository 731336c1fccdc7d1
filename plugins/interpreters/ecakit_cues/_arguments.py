"""An action's values, however its language gives them."""

import math
import re
from collections.abc import Iterable

from ecakit_core.behavior import Mode
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.xmlreader import Element
from ecakit_names import HANDS, key

_SYNONYMS = {"type": "name", "intensity": "amount", "object": "target", "seat": "target"}


class Arguments:
    """An action's values by name. It knows which have been asked for, so that the rest can be reported."""

    def __init__(self, values: Iterable[tuple[str, str | Element]], location: Location) -> None:
        self.location = location
        self._asked: list[str] = []
        self._values: dict[str, str | Element] = {}
        for name, value in values:
            if (spelled := _SYNONYMS.get(name.lower(), name.lower())) in self._values:
                raise InputError(f'"{name}" is given twice; remove one', location)
            self._values[spelled] = value

    def words(self, name: str) -> str | Element:
        self._asked.append(name)
        return self._values.get(name, "")

    def text(self, name: str, *, needed: bool = False) -> str:
        value = self.words(name)
        text = " ".join((value if isinstance(value, str) else "".join(value.itertext())).split())
        if needed and not text:
            raise InputError(f"it needs a {name}{self.hint()}", self.location)
        return text

    def number(self, name: str, low: float, high: float) -> float | None:
        if not (text := self.text(name)):
            return None
        try:
            value = float(text.replace("−", "-"))
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            remedy = ", with a point for decimals and no commas" if re.search(r"\d,\d", text) else ""
            raise InputError(f'{name} "{text}" must be a number from {low:.15g} to {high:.15g}{remedy}', self.location)
        return value

    def hand(self) -> Mode | None:
        text = self.text("hand")
        side = re.sub("hands?$", "", key(text))
        if text and side not in HANDS:
            raise InputError(unknown("hand", text, HANDS), self.location)
        return HANDS.get(side)

    def hint(self) -> str:
        unused = [name for name in self._values if name not in self._asked]
        return f'; is "{unused[0]}" meant as that?' if unused else ""

    def complaints(self) -> list[str]:
        return [unknown("argument", name, self._asked) for name in self._values if name not in self._asked]
