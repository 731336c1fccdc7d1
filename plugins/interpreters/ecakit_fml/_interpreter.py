"""A document's `bml` is read as Greta's, and its intentions add behaviors to that block."""

from dataclasses import replace
from functools import partial

from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, Location
from ecakit_core.feedback import WarningFeedback
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate
from ecakit_dialect import Rewriting, read_loosely, rename, take
from ecakit_dialect.greta import rewrite_greta
from ecakit_fml._apml import read_apml
from ecakit_fml._intentions import Intention, read_intention
from ecakit_fml._lexicon import Lexicon
from ecakit_fml._planner import Planner
from ecakit_names import attributes, name_of, number_in


class FmlInterpreter:
    def interpret(self, source: Source) -> Script:
        roots, rewriting = read_loosely(source), Rewriting(source)
        lexicon = Lexicon(source.context, rewriting.names)
        notes: list[tuple[Element, Intention, str, str]] = []
        locations: list[tuple[Element, dict[str, Location]]] = []

        def warn(block: Element, intention: Intention, kind: str, cause: str) -> None:
            notes.append((block, intention, kind, cause))

        for root in roots:
            if name_of(root) not in ("fml-apml", "fml", "apml"):
                cause = f"this is not FML: it starts with <{local_name(root)}>, and not with <fml-apml> or <apml>"
                raise InputError(cause, locate(root, source.name))
            intentions = (read_apml if name_of(root) == "apml" else _read_fml)(root, source.name)
            clock = rewrite_greta(root, rewriting)
            planner = Planner(root, clock, lexicon, rewriting, partial(warn, root))
            planner.plan(intentions)
            locations.append((root, planner.locations))
        script = rewriting.read(roots)
        blocks = []
        for block in script.blocks:
            places = next(places for root, places in locations if root.get("id") == block.id)
            placed = (replace(each, location=places.get(each.id, each.location)) for each in block.behaviors)
            blocks.append(replace(block, behaviors=tuple(placed)))
        warnings = [
            WarningFeedback(
                f"{root.get('id')}:{each.id}", kind, f"{each}: {cause}", each.location, root.get("characterId")
            )
            for root, each, kind, cause in notes
        ]
        return Script(tuple(blocks), tuple(sorted((*script.warnings, *warnings), key=lambda each: each.location.line)))


def _read_fml(root: Element, file: str) -> list[Intention]:
    """Makes the root a `bml` element with the behaviors that are spelled out."""
    holders = [root] if name_of(root) == "fml" else [child for child in root if name_of(child) == "fml"]
    intentions = [read_intention(element, file) for holder in holders for element in holder]
    take(root, "version")
    for child in list(root):
        if name_of(child) == "bml":
            root.attrib.update(dict(child.attrib))
            root.extend(list(child))
        if name_of(child) in ("bml", "fml") or name_of(root) == "fml":
            root.remove(child)
    rename(root, "bml")
    accents = [read_intention(each, file) for each in root.iter() if name_of(each) == "pitchaccent"]
    speeches = [child for child in root if name_of(child) == "speech"]
    # With no time in seconds to keep to, the speech can wait for a gesture on its first word.
    free = len(speeches) == len(root) == 1 and all(number_in(each.start) is None for each in intentions)
    if free and number_in(attributes(speeches[0]).get("start")) == 0:
        take(speeches[0], "start")
    return intentions + [replace(accent, types=(), implied=True) for accent in accents]
