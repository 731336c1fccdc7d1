"""One source while it is being read: its warnings, and the scene's spelling of its names."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from ecakit_core.behavior import Block, Script
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.feedback import WarningFeedback
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate
from ecakit_cues._names import Meanings
from ecakit_names import in_scene, name_of

_SHOWN = 40  # Characters of stray text in a message.


class Ids:
    """Makes BML's ids, which are unique and have no colon or space, from those that a script wishes for."""

    def __init__(self) -> None:
        self._taken = {"bml"}
        self._uses = Counter[str]()

    def take(self, wish: str) -> str:
        name = stem = "_".join(wish.replace(":", " ").split()) or "_"
        while name in self._taken:
            self._uses[stem] += 1
            name = f"{stem}_{self._uses[stem] + 1}"
        self._taken.add(name)
        return name


class Reading:
    """`block` is the id that warnings are given under."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.block = source.block_id
        self.names = Meanings(source.context.gestures)
        self._warnings: list[WarningFeedback] = []

    def locate(self, element: Element) -> Location:
        return locate(element, self.source.name)

    def warn(self, cause: str, location: Location, kind: str = "PARSING_FAILURE") -> None:
        self._warnings.append(WarningFeedback(self.block, kind, cause, location))

    @contextmanager
    def leaving_out(self, what: str) -> Iterator[None]:
        """A fault inside becomes a warning, and reading goes on after it."""
        try:
            yield
        except InputError as fault:
            self.warn(f"{what} is left out: {fault.cause}", fault.location, "CANNOT_CREATE_BEHAVIOR")

    def in_scene(self, name: str) -> str:
        return in_scene(name, self.source.context)

    def attributes(self, element: Element, known: Collection[str]) -> dict[str, str]:
        """Those that are known and not empty, spelled as in `known`. Others get a warning."""
        spellings = {name.lower(): name for name in known}
        given = {}
        for name, value in element.items():
            if name.lower() in spellings:
                given[spellings[name.lower()]] = value.strip()
            elif not name.startswith("{"):  # Those in a namespace, such as xsi:schemaLocation, are for other tools.
                cause = f"<{local_name(element)}> has {unknown('attribute', name, known)}"
                self.warn(cause, self.locate(element), "CUSTOM_ATTRIBUTE_NOT_SUPPORTED")
        return {name: value for name, value in given.items() if value}

    def children(self, element: Element, known: Collection[str] | None = None) -> list[Element]:
        """Those with a known name, or all. Text and other elements get a warning."""
        holder = f"<{local_name(element)}>"
        for node, text in ((element, element.text), *((child, child.tail) for child in element)):
            if text and text.strip():
                self.warn(f'"{" ".join(text.split())[:_SHOWN]}" directly in {holder} is ignored', self.locate(node))
        return list(element) if known is None else self.among(element, known, holder)

    def among(self, elements: Iterable[Element], known: Collection[str], holder: str) -> list[Element]:
        kept = []
        for element in elements:
            if name_of(element) in map(str.lower, known):
                kept.append(element)
            else:
                name = local_name(element)
                cause = f"<{name}> is left out: {holder} has {unknown('element', name, known)}"
                self.warn(cause, self.locate(element), "BEHAVIOR_TYPE_NOT_SUPPORTED")
        return kept

    def script(self, blocks: Iterable[Block], otherwise: str) -> Script:
        """With no block it raises `InputError`: the first warning, or `otherwise`."""
        warnings = tuple(sorted(self._warnings, key=lambda warning: warning.location.line))
        if made := tuple(blocks):
            return Script(made, warnings)
        if warnings:
            raise InputError(warnings[0].message, warnings[0].location)
        raise InputError(otherwise, Location(self.source.name))
