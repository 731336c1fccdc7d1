"""What people leave out of BML, filled in: ids, the `text` of a speech, the `gesture` around MURML."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from ecakit_core.bml import VOCABULARY
from ecakit_core.xmlreader import Element, local_name
from ecakit_core.xmltext import ASAP, BML, ECAKIT
from ecakit_dialect._spelling import DESCRIPTION, EARLY_MURML_GESTURE, GESTURE, MURML_FACE, MURML_GESTURES

_KINDS = {name.lower(): name for name in (tag.rpartition("}")[2] for tag in VOCABULARY)}
_TEXT = f"{{{BML}}}text"
_TIE = f"{{{ECAKIT}}}tie"
_INTERRUPT = f"{{{ASAP}}}interrupt"
_NOT_WORDS = (DESCRIPTION, _TIE)
_NOT_MURML = (_TIE, f"{{{ECAKIT}}}param")
# SSML elements that part two words even where no space does.
_SEPARATORS = ("break", "p", "s")


def expand_shorthand(block: Element) -> None:
    """Takes a block that is already respelled."""
    behaviors = list(_behaviors(block))
    # These were converted from ACE's utterances, and lost their timing on the way.
    untimed = [behavior for behavior in behaviors if behavior.tag == EARLY_MURML_GESTURE and not behavior.attrib]
    for behavior in behaviors:
        if behavior.tag in MURML_GESTURES:
            _describe_as_murml(behavior)
        elif behavior.tag == f"{{{BML}}}speech":
            _gather_text(behavior)
            for words in behavior.iterchildren(_TEXT, DESCRIPTION):
                _separate_words(words)
    for interrupt in [behavior for behavior in behaviors if behavior.tag == _INTERRUPT]:
        behaviors += _spell_out_interrupt(interrupt)
    name_behaviors(behaviors)
    for earlier, later in pairwise(behavior for behavior in untimed if behavior.tag == GESTURE):
        etree.SubElement(later, _TIE, sync="strokeStart", ref=f"{earlier.get('id')}:strokeEnd", preferred="true")


def _behaviors(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag == f"{{{BML}}}required":
            yield from _behaviors(child)
        elif child.tag in MURML_GESTURES or (child.tag in VOCABULARY and VOCABULARY[str(child.tag)].behavior):
            yield child


def name_behaviors(behaviors: list[Element]) -> None:
    taken = {behavior.get("id") for behavior in behaviors}
    numbers = Counter[str]()
    for behavior in behaviors:
        kind = _KINDS.get(local_name(behavior).lower(), local_name(behavior))
        while not behavior.get("id"):
            numbers[kind] += 1
            if (name := f"{kind}{numbers[kind]}") not in taken:
                behavior.set("id", name)


def _spell_out_interrupt(interrupt: Element) -> list[Element]:
    """Elckerlyc's `interruptspec` spares a behavior until a sync point of its own, and may then activate blocks."""
    added, target = [], interrupt.get("target", "")
    for spec in interrupt.findall("{*}interruptspec"):
        given = {name.lower(): value for name, value in spec.items()}
        if "behavior" in given and "interruptsync" in given:
            interrupt.remove(spec)
            interrupt.set("exclude", f"{interrupt.get('exclude', '')},{given['behavior']}")
            start = f"{target}:{given['behavior']}:{given['interruptsync']}"
            added.append(etree.Element(_INTERRUPT, target=target, include=given["behavior"], start=start))
            blocks = filter(None, map(str.strip, given.get("onstart", "").split(",")))
            added += [etree.Element(f"{{{ASAP}}}activate", target=block, start=start) for block in blocks]
    for element in reversed(added):
        interrupt.addnext(element)
    return added


def _describe_as_murml(behavior: Element) -> None:
    content = [child for child in behavior if child.tag not in _NOT_MURML]
    if any(child.get("scope", "").lower() == "face" for child in content):
        behavior.tag = MURML_FACE
        return
    behavior.tag = GESTURE
    etree.SubElement(behavior, DESCRIPTION, type="murmlgesture").extend(content)


def _gather_text(speech: Element) -> None:
    if speech.find(_TEXT) is not None:
        return
    content = [child for child in speech if child.tag not in _NOT_WORDS]
    loose = [speech.text, *(child.tail for child in speech)]
    if not content and not any(piece and piece.strip() for piece in loose):
        return
    children = list(speech)
    text = etree.SubElement(speech, _TEXT)
    text.text, speech.text = speech.text, None
    for child in children:
        if child.tag not in _NOT_WORDS:
            text.append(child)
        elif len(text):
            text[-1].tail, child.tail = (text[-1].tail or "") + (child.tail or ""), None
        else:
            text.text, child.tail = (text.text or "") + (child.tail or ""), None


def _separate_words(words: Element) -> None:
    parted, last = False, " "
    for event, element in etree.iterwalk(words, ("start", "end")):
        parted = parted or local_name(element) in _SEPARATORS
        slot = "text" if event == "start" else "tail"
        piece = getattr(element, slot)
        if piece and (element is not words or event == "start"):
            if parted and not last.isspace() and piece[0].isalnum():
                setattr(element, slot, f" {piece}")
            parted, last = False, piece[-1]
