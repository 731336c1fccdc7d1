"""What a speaker means, as FML's elements say it."""

from dataclasses import dataclass

from ecakit_core.errors import Location
from ecakit_core.xmlreader import Element, locate
from ecakit_names import attributes, name_of, number_in

_USUAL_IMPORTANCE = 0.5
# How much of an emotion shows.
_REGULATIONS = {"fake": 0.7, "inhibited": 0.4}


@dataclass(frozen=True)
class Intention:
    """`types` are those to look up, the most telling first. `start` and `end` are times as they were written.

    An `implied` one, such as a pitch accent, is no behavior that the author asked for, and may go unperformed.
    """

    id: str
    element: str
    types: tuple[str, ...]
    start: str
    end: str
    location: Location
    importance: float = _USUAL_IMPORTANCE
    intensity: float = 1.0
    target: str = ""
    implied: bool = False

    def __str__(self) -> str:
        return f'{self.element} "{self.types[0]}"' if self.types else self.element


def share(text: str | None, default: float) -> float:
    number = number_in(text)
    return default if number is None else min(max(number, 0), 1)


def read_intention(element: Element, file: str) -> Intention:
    given = attributes(element)
    keys = ("type", "level", "prop_value", "ref_id", "prop_type", "ref_type")
    return Intention(
        given.get("id") or name_of(element),
        name_of(element),
        tuple(given[key].lower() for key in keys if given.get(key)),
        given.get("start", ""),
        given.get("end", ""),
        locate(element, file),
        share(given.get("importance"), _USUAL_IMPORTANCE),
        share(given.get("intensity"), 1) * _REGULATIONS.get(given.get("regulation", "").lower(), 1),
        given.get("target") or given.get("ref_id", ""),
    )
