"""The XML inside an `emit`, as text and back."""

from copy import deepcopy
from html import escape

from lxml import etree

from ecakit_core.bml._grammar import TIE
from ecakit_core.errors import InputError
from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import BML, ECAKIT, legal_text

_OURS = (f"{{{BML}}}", f"{{{ECAKIT}}}")


def read_emitted(emit: Element) -> str:
    """Elements that only inherit the script's namespace lose it, so the receiver gets what the author wrote."""
    pieces = [escape(emit.text or "", quote=False)]
    for child in emit:
        if child.tag != TIE:
            copy = deepcopy(child)
            for inner in copy.iter():
                if str(inner.tag).startswith(_OURS):
                    inner.tag = etree.QName(inner).localname
            etree.cleanup_namespaces(copy)
            pieces.append(etree.tostring(copy, encoding="unicode", with_tail=False))
        pieces.append(escape(child.tail or "", quote=False))
    return "".join(pieces).strip()


def write_emitted(data: str, emit: Element) -> None:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        wrapper = etree.fromstring(f"<emit>{legal_text(data)}</emit>", parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"the data of an emit is not XML: {error.msg}") from None
    emit.text = wrapper.text
    emit.extend(wrapper)
