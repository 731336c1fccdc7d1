"""A block while it is being read: its ids, its behaviors and its warnings."""

from collections import Counter
from collections.abc import Collection, Iterable

from ecakit_core.behavior import Behavior, Constraint
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.feedback import WarningFeedback
from ecakit_core.xmlreader import Element, local_name, locate
from ecakit_names import name_of

_SCHEMA_INSTANCE = "{http://www.w3.org/2001/XMLSchema-instance}"


class Ids:
    """MURML's ids may repeat and hold any character. BML's may not."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(reserved)
        self._repeats = Counter[str]()

    def take(self, wish: str) -> str:
        name = stem = wish.strip().replace(":", "_")
        while name in self._taken:
            self._repeats[stem] += 1
            name = f"{stem}_{self._repeats[stem] + 1}"
        self._taken.add(name)
        return name


class Draft:
    def __init__(self, block: str, file: str) -> None:
        self.id = block
        self.file = file
        self.ids = Ids(reserved=("bml",))
        self.behaviors: list[Behavior] = []
        self.constraints: list[Constraint] = []
        self.warnings: list[WarningFeedback] = []

    def locate(self, element: Element) -> Location:
        return locate(element, self.file)

    def warn(self, cause: str, location: Location, kind: str = "PARSING_FAILURE") -> None:
        self.warnings.append(WarningFeedback(self.id, kind, cause, location))

    def leave_out(self, behavior: str, fault: InputError, since: int) -> None:
        """The one warning of a faulty gesture replaces those that it gave after the first `since`."""
        cause = f"this gesture is left out: {fault.cause}"
        self.warnings[since:] = [
            WarningFeedback(f"{self.id}:{behavior}", "CANNOT_CREATE_BEHAVIOR", cause, fault.location)
        ]

    def warn_of_attribute(self, holder: str, name: str, known: Iterable[str], location: Location) -> None:
        cause = f"{holder} has {unknown('attribute', name.rpartition('}')[2], known)}"
        self.warn(cause, location, "CUSTOM_ATTRIBUTE_NOT_SUPPORTED")

    def attributes(self, element: Element, known: Collection[str], needed: Iterable[str] = ()) -> dict[str, str]:
        """By lower-case name, without empty ones. Raises `InputError` if one of `needed` is missing."""
        given = {name.lower(): value.strip() for name, value in element.items() if value.strip()}
        others = [name for name in element.attrib if name.lower() not in (*known, "id")]
        for name in needed:
            if name not in given:
                hint = f'; is "{others[0]}" a misspelling of it?' if others else ""
                raise InputError(f'<{name_of(element)}> needs {name}="..."{hint}', self.locate(element))
        for name in others:
            if not name.startswith(_SCHEMA_INSTANCE):
                self.warn_of_attribute(f"<{name_of(element)}>", name, (*known, "id"), self.locate(element))
        return given

    def children(self, element: Element, known: Collection[str] = ()) -> list[Element]:
        """Those with one of the names. Any other content gets a warning."""
        self.warn_of_text(element)
        for child in element:
            if name_of(child) not in known:
                self.warn_of_element(child, element, known)
        return [child for child in element if name_of(child) in known]

    def leaf(self, element: Element, known: Collection[str], needed: Iterable[str] = ()) -> dict[str, str]:
        self.children(element)
        return self.attributes(element, known, needed)

    def warn_of_element(self, child: Element, parent: Element, known: Collection[str]) -> None:
        cause = f"<{name_of(parent)}> has {unknown('element', local_name(child), known)}"
        self.warn(f"<{local_name(child)}> is ignored: {cause}", self.locate(child))

    def warn_of_text(self, element: Element) -> None:
        for text in (element.text, *(child.tail for child in element)):
            if text and not text.isspace():
                words = " ".join(text.split())[:40]
                cause = f'"{words}" directly in <{name_of(element)}> is ignored; words to say go in <specification>'
                self.warn(cause, self.locate(element))
