"""Names and closed values in any letter case, with or without namespaces, respelled as canonical BML has them."""

import re
from collections import Counter
from collections.abc import Iterable

from ecakit_core.bml import VOCABULARY
from ecakit_core.xmlreader import Element, namespace
from ecakit_core.xmltext import ASAP, BML, BML_EXTENSIONS, ECAKIT, MURML, SSML
from ecakit_names import name_of

DESCRIPTION = f"{{{BML}}}description"
GESTURE = f"{{{BML}}}gesture"
MURML_FACE = f"{{{MURML}}}murmlface"
MURML_GESTURE = f"{{{MURML}}}murmlgesture"
EARLY_MURML_GESTURE = f"{{{MURML}}}murml-gesture"
MURML_GESTURES = (MURML_GESTURE, EARLY_MURML_GESTURE)
# Elckerlyc, which became Asap, had in this namespace what is now in Asap's own.
BMLT = "http://hmi.ewi.utwente.nl/bmlt"
_CONTROLS = ("interrupt", "interruptspec", "activate", "parametervaluechange", "trajectory")
_COMPOSED = re.compile(
    r"(append|chunk)-?(after)\s*\((.*)\)|(prepend|chunk)-?(before)\s*\((.*)\)", re.IGNORECASE | re.DOTALL
)


def _by_lower_case(names: Iterable[str]) -> dict[str, str]:
    return {name.rpartition("}")[2].lower(): name for name in names}


_TAGS = _by_lower_case((*VOCABULARY, *MURML_GESTURES))
_ATTRIBUTES = {tag: _by_lower_case(term.attributes) for tag, term in VOCABULARY.items()}
_ATTRIBUTES[f"{{{BML}}}wait"]["max-wait"] = "duration"
_ATTRIBUTES[f"{{{ASAP}}}parametervaluechange"]["stroke"] = "end"
_ATTRIBUTES |= dict.fromkeys(MURML_GESTURES, _ATTRIBUTES[GESTURE])
_SYNCS = _by_lower_case(sync for term in VOCABULARY.values() if term.behavior for sync in term.references)
_LAST_NAME = re.compile(r"(?<=:)\s*+([a-z]++)(?=\s*+(?:$|[+-]|:\s*+[0-9]))", re.IGNORECASE)
_SYNC_AND_OFFSET = re.compile(r"([^\s+-]*+)(.*)", re.DOTALL)


def respell(block: Element) -> None:
    """Elements and attributes of other namespaces are left for the reader to warn of."""
    ours = {"", BML, BML_EXTENSIONS, ECAKIT, MURML, SSML, ASAP, namespace(block)}
    for element in block.iter():
        if namespace(element) in ours or (namespace(element) == BMLT and name_of(element) in _CONTROLS):
            _respell_tag(element)
            _respell_attributes(element)
    if composed := _COMPOSED.fullmatch(block.get("composition", "")):
        verb, order, blocks = (part for part in composed.groups() if part is not None)
        name = f"{{{ASAP}}}{verb.lower()}{order.title()}"
        block.set(name, f"{block.get(name, '')},{blocks}")
        del block.attrib["composition"]


def _respell_tag(element: Element) -> None:
    name = name_of(element)
    # `xmlns` on a `murmlgesture` puts a plain tie or parameter in it into MURML's namespace.
    if name in _TAGS and (namespace(element) != MURML or name in ("tie", "param")):
        element.tag = _TAGS[name]
    else:
        # SSML's names are all lower case, and MURML is read in any case.
        element.tag = f"{{{namespace(element) or BML}}}{name}"


def _respell_attributes(element: Element) -> None:
    tag = str(element.tag)
    names = _ATTRIBUTES.get(tag, {})
    choices = VOCABULARY[tag].choices if tag in VOCABULARY else {}
    written = dict(element.attrib)
    element.attrib.clear()
    for name, value in written.items():
        space, _, bare = name.lstrip("{").rpartition("}")
        if space in (ASAP, BMLT) and bare.lower() == "allowexternalrefs":
            continue  # Any block may refer to another.
        if space:
            spelled = names.get(bare.lower(), name) if space in (ASAP, BMLT) else name
        else:
            spelled = names.get(name.lower(), name if names else name.lower())
        # Of two spellings of one attribute, the second stays as it is and gets a warning.
        if spelled != name and (spelled in written or spelled in element.attrib):
            spelled = name
        value = value.strip()
        value = next((choice for choice in choices.get(spelled, ()) if choice.upper() == value.upper()), value)
        element.set(spelled, value.lower() if (tag, spelled) == (DESCRIPTION, "type") else value)


def respell_references(blocks: list[Element]) -> None:
    """Names match in any case where only one fits, and `s1:word-2` is a mark where the file has one of that name."""
    marks = {mark.get("id") or mark.get("name") for block in blocks for mark in block.iter(f"{{{BML}}}sync", "{*}mark")}

    ids = marks | {element.get("id") for block in blocks for element in (block, *block.iter(*VOCABULARY))} | {"bml"}
    spellings = Counter(name.lower() for name in ids if name)
    only = {name.lower(): name for name in ids if name and spellings[name.lower()] == 1}

    def spelled(name: re.Match[str]) -> str:
        return name[1] if name[1] in marks else _SYNCS.get(name[1].lower(), name[1])

    def named(text: str) -> str:
        """An id of another file's block is left as it is, with all that follows it."""
        parts = [part.strip() for part in text.split(":")]
        if parts[0].lower() not in only:
            return text
        sync, offset = _SYNC_AND_OFFSET.findall(parts[-1])[0] if parts[-1].lower() not in only else (parts[-1], "")
        last = sync if sync.lower() in _SYNCS else only.get(sync.lower(), sync)
        return ":".join((*(only.get(part.lower(), part) for part in parts[:-1]), last + offset))

    for block in blocks:
        for element in block.iter(*VOCABULARY, *MURML_GESTURES):
            for attribute in VOCABULARY.get(str(element.tag), VOCABULARY[GESTURE]).references:
                text = element.get(attribute, "")
                if ":" in text:
                    text = named(text)
                    is_mark = text.rpartition(":")[2] in marks
                    element.set(attribute, f"{text} + 0" if is_mark else _LAST_NAME.sub(spelled, text))
