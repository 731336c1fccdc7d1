"""A file's blocks: one for each utterance, and one for each run of descriptions."""

from collections.abc import Iterator
from itertools import groupby

from ecakit_core.behavior import Block, Script
from ecakit_core.errors import InputError
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, locate, read_xml
from ecakit_murml._descriptions import read_descriptions
from ecakit_murml._draft import Draft, Ids
from ecakit_murml._utterance import read_utterance
from ecakit_names import attribute, name_of


class MurmlInterpreter:
    def interpret(self, source: Source) -> Script:
        roots = read_xml(source)
        if name_of(roots[0]) == "bml":
            cause = 'this is BML; the interpreter "bml" reads it, and the MURML in it'
            raise InputError(cause, locate(roots[0], source.name))
        outside = Draft(source.block_id, source.name)
        ids = Ids()
        blocks: list[Block] = []
        warnings = outside.warnings
        for name, elements in _groups(roots, outside):
            draft = Draft(ids.take(name or source.block_id), source.name)
            if name_of(elements[0]) == "utterance":
                read_utterance(elements[0], draft)
            else:
                read_descriptions(elements, draft)
            behaviors, constraints, location = (
                tuple(draft.behaviors),
                tuple(draft.constraints),
                draft.locate(elements[0]),
            )
            blocks.append(Block(draft.id, behaviors, constraints, "APPEND" if blocks else "MERGE", location=location))
            warnings += draft.warnings
        if not blocks and warnings:
            raise InputError(warnings[0].message, warnings[0].location)
        if not blocks:
            raise InputError("there is no <utterance> or MURML description here", locate(roots[0], source.name))
        return Script(tuple(blocks), tuple(sorted(warnings, key=lambda warning: warning.location.line)))


def _groups(roots: tuple[Element, ...], outside: Draft) -> Iterator[tuple[str, list[Element]]]:
    """The elements of each block, with the id that the file gives it."""
    for spoken, run in groupby(_contents(roots, outside), lambda item: name_of(item[1]) == "utterance"):
        items = list(run)
        if spoken:
            yield from ((attribute(utterance, "id") or name, [utterance]) for name, utterance in items)
        else:
            yield items[0][0], [element for _, element in items]


def _contents(roots: tuple[Element, ...], outside: Draft) -> Iterator[tuple[str, Element]]:
    """The roots, with each `definition` replaced by what is in it and giving that its id."""
    for root in roots:
        if name_of(root) != "definition":
            yield "", root
            continue
        outside.attributes(root, ())
        outside.warn_of_text(root)
        for child in root:
            if name_of(child) in ("utterance", "keyframing") or name_of(child).startswith("murml"):
                yield attribute(root, "id"), child
            else:
                outside.warn_of_element(child, root, ("utterance",))
