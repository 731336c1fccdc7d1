"""Words with SSML among them, as a speech. BML's reader does the work, so they mean what they do there."""

import re
from copy import deepcopy
from dataclasses import replace
from html import escape, unescape

from lxml import etree

from ecakit_core.behavior import Speech
from ecakit_core.bml import read_block
from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, read_xml
from ecakit_core.xmltext import BML, legal_text
from ecakit_cues._reading import Reading
from ecakit_names import name_of

_TAG = re.compile(r"(</?[A-Za-z][\w-]*+(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>)")
_ENTITY = re.compile(r"&#?\w{1,8};")


def read_speech(words: str | Element, location: Location, reading: Reading) -> Speech:
    """`words` is text that may have tags, or an element that holds the words. Raises `InputError` if there are none."""
    text = _parsed(words, location, reading) if isinstance(words, str) else deepcopy(words)
    for element in text.iterdescendants():
        attributes = {name if name.startswith("{") else name.lower(): value for name, value in element.items()}
        element.attrib.clear()
        element.attrib.update(attributes)
        element.tag = f"{{{BML}}}{name_of(element)}"
    text.tag, text.tail = f"{{{BML}}}text", None
    text.attrib.clear()
    if not "".join(text.itertext()).strip():
        raise InputError("there are no words to say", location)
    block = etree.Element(f"{{{BML}}}bml", id="words")
    etree.SubElement(block, f"{{{BML}}}speech", id="speech").append(text)
    script = read_block(block, location.file)
    speeches = [each for made in script.blocks for each in made.behaviors if isinstance(each, Speech)]
    if not speeches:
        raise InputError(script.warnings[0].message, location)
    for warning in script.warnings:
        reading.warn(warning.message, location, warning.type)
    return replace(speeches[0], location=location)


def _parsed(words: str, location: Location, reading: Reading) -> Element:
    pieces = _TAG.split(legal_text(words))
    pieces[::2] = [escape(_ENTITY.sub(lambda entity: unescape(entity[0]), piece)) for piece in pieces[::2]]
    try:
        return read_xml(Source(f"<text>{''.join(pieces)}</text>"))[0]
    except InputError:
        cause = f"the tags among these words are ignored, because they are not well-formed: {' '.join(pieces[1::2])}"
        reading.warn(f"{cause}; close each one", location)
        return read_xml(Source(f"<text>{''.join(pieces[::2])}</text>"))[0]
