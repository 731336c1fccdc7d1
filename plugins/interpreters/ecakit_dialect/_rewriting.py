"""One script on its way to canonical BML, with a warning for all that is lost or guessed on the way."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from ecakit_core.behavior import Block, Script
from ecakit_core.bml import read_block
from ecakit_core.errors import Location
from ecakit_core.feedback import WarningFeedback
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate, namespace
from ecakit_core.xmltext import BML
from ecakit_dialect._elements import has, rename, take, unwrap
from ecakit_dialect._names import Match, Names
from ecakit_dialect._shorthand import expand_shorthand
from ecakit_dialect._spelling import respell, respell_references
from ecakit_dialect._world import emits, rewrite_world, take_content
from ecakit_names import name_of

# Types of warning for a behavior that plays, but perhaps not as it was meant.
GUESS = "BEHAVIOR_GUESSED"
STAND_IN = "BEHAVIOR_SUBSTITUTED"


class _Note(NamedTuple):
    block: Element | None
    behavior: Element | None
    kind: str
    cause: str
    location: Location
    fatal: bool


class Rewriting:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._notes: list[_Note] = []
        self._emitted: dict[Element, list[Element]] = {}

    @cached_property
    def names(self) -> Names:
        return Names(self.source.context.gestures)

    def set_aside(self, roots: Sequence[Element]) -> None:
        """What is in an `emit` is not BML, so it is kept from all rewriting. `read` puts it back."""
        for emit in (each for root in roots for each in emits(root)):
            self._emitted.setdefault(emit, []).extend(take_content(emit))

    def warn(self, element: Element, cause: str, kind: str = "CUSTOM_ATTRIBUTE_NOT_SUPPORTED") -> None:
        """The warning names the behavior that the element is or is in, by the id that it has in the end."""
        self._note(element, cause, kind, fatal=False)

    def leave_out(self, element: Element, cause: str, kind: str = "BEHAVIOR_TYPE_NOT_SUPPORTED") -> None:
        """Remove a behavior, or a part of one, with a warning. A required behavior takes its block with it."""
        parent, name = element.getparent(), local_name(element)
        if fatal := parent is not None and name_of(parent) == "required":
            self._note(element, f"the block is left out, because it requires this <{name}>: {cause}", kind, fatal)
        else:
            self._note(element, f"this <{name}> is left out: {cause}", kind, fatal)
        element.text, element[:] = None, []
        unwrap(element)

    def warn_of_guess(self, element: Element, name: str, lexeme: str, match: Match) -> None:
        """Does nothing for a name that is known."""
        remedy = "a gesture of that name in your gesticon would play instead"
        if match.fit == "guess":
            cause = f'"{name}" is not known, and plays as "{lexeme}" for the words in its name'
            self.warn(element, f"{cause}; {remedy}" if match.element == "gesture" else cause, GUESS)
        elif match.fit == "stand-in":
            self.warn(element, f'"{name}" is not known, and a beat stands in for it; {remedy}', STAND_IN)

    def gesture(self, element: Element, name: str) -> Match:
        """Make the element the nearest `gesture`, or else a beat. A `mode` that it has outranks the name's."""
        match = self.names.gesture(name)
        self._apply(element, "gesture", name, match)
        if match.mode and not has(element, "mode"):
            element.set("mode", match.mode)
        return match

    def head(self, element: Element, name: str) -> bool:
        """Make the element the nearest `head`, or a `gesture` of the head; or leave it out and return False."""
        if (match := self.names.head(name)) is None:
            self.leave_out(element, f'no head movement is like "{name}"; use NOD or SHAKE', "CANNOT_CREATE_BEHAVIOR")
            return False
        self._apply(element, match.element, name, match)
        if match.element == "gesture":
            take(element, "amount")
        return True

    def face(self, element: Element, name: str) -> bool:
        """Make the element the nearest `faceLexeme`; or leave it out and return False."""
        if (match := self.names.face(name)) is None:
            self.leave_out(element, f'no expression is like "{name}"; use one such as JOY', "CANNOT_CREATE_BEHAVIOR")
            return False
        self._apply(element, "faceLexeme", name, match)
        return True

    def read(self, roots: Sequence[Element], strict_ids: bool = False) -> Script:
        """Respell the `bml` elements, fill in their shorthand and ids, and read them.

        With `strict_ids` a block that declares itself BML 1.0 is held to that standard, which requires an id.
        """
        blocks = [root for root in roots if name_of(root) == "bml"]
        informal = [block for block in blocks if not strict_ids or namespace(block) != BML]
        self.set_aside(blocks)
        for block in blocks:
            respell(block)
            for element, cause in list(rewrite_world(block)):
                self.warn(element, cause)
            expand_shorthand(block)
        respell_references(blocks)
        for emit, content in self._emitted.items():
            emit.extend(content)
        _name_blocks([block for block in informal if not block.get("id")], blocks, self.source.block_id)
        warnings = [_warning(note, blocks) for note in self._notes if note.block not in blocks]
        kept: list[Block] = []
        for root in roots:
            notes = [note for note in self._notes if note.block is root]
            if fatal := [note for note in notes if note.fatal]:
                warnings.append(_warning(fatal[0], blocks))
                continue
            script = read_block(root, self.source.name)
            kept += script.blocks
            own = [_warning(note, blocks) for note in notes]
            warnings += sorted((*own, *script.warnings), key=lambda warning: warning.location.line)
        return Script(tuple(kept), tuple(warnings))

    def _apply(self, element: Element, tag: str, name: str, match: Match) -> None:
        rename(element, tag)
        take(element, "lexeme")
        element.set("lexeme", match.lexeme)
        self.warn_of_guess(element, name, match.lexeme, match)

    def _note(self, element: Element, cause: str, kind: str, fatal: bool) -> None:
        path = [each for each in (element, *element.iterancestors()) if name_of(each) != "required"]
        depth = next((depth for depth, each in enumerate(path) if name_of(each) == "bml"), None)
        block = None if depth is None else path[depth]
        behavior = path[depth - 1] if depth else None
        self._notes.append(_Note(block, behavior, kind, cause, locate(element, self.source.name), fatal))


def _warning(note: _Note, blocks: list[Element]) -> WarningFeedback:
    block = note.block if note.block is not None else next(iter(blocks), None)
    ids = [each.get("id") for each in (block, note.behavior) if each is not None]
    character = None if block is None else block.get("characterId")
    return WarningFeedback(":".join(filter(None, ids)), note.kind, note.cause, note.location, character)


def _name_blocks(unnamed: list[Element], blocks: list[Element], stem: str) -> None:
    taken = {block.get("id") for block in blocks}
    if len(unnamed) == 1 and stem not in taken:
        unnamed[0].set("id", stem)
        return
    free = (name for number in count(1) if (name := f"{stem}_{number}") not in taken)
    for block, name in zip(unnamed, free, strict=False):
        block.set("id", name)
