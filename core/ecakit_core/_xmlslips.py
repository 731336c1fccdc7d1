"""Slips in hand-written XML that can mean only one thing, put right without moving a line."""

import re
from collections.abc import Container
from html import unescape
from html.entities import html5

from ecakit_core.xmltext import ASAP, BML, BML_EXTENSIONS, ECAKIT, MURML, SSML

_NAME = r"[^\s<>/=\"'“”„‘’]++"
_STRAIGHT = r""""[^"<]*+"|'[^'<]*+'"""
# No quotation mark of the same kind may be inside, or there would be more than one way to pair them.
_CURLED = r"""["“”„][^"“”„<>]*+["“”]|['‘’][^'‘’<>]*+['‘’]"""
_VALUES = (_STRAIGHT, f"{_STRAIGHT}|{_CURLED}", _CURLED)
_ATTRIBUTES = tuple(re.compile(rf"(?<!\s)(\s++)({_NAME})(\s*+=\s*+)({value})") for value in _VALUES)
_TAGS = tuple(rf"<{_NAME}(?:\s++{_NAME}\s*+=\s*+(?:{value}))*+\s*+/?>" for value in _VALUES)
# Nearly every tag is of this kind, which has nothing to put right.
_SOUND_TAG = r"""<(?P<sound>[A-Za-z]\w*+)(?:[ \n]++(?!(?i:xml))[A-Za-z]\w*+="[^"<&]*+")*+ ?/?>"""
_PIECE = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?.*?(?:\?>|\Z)"
    rf"|{_SOUND_TAG}|</(?P<close>{_NAME})(?P<rest>\s*+>)|(?P<reference>&[#\w.:-]*+;?)|"
    + "|".join(f"(?P<tag{number}>{tag})" for number, tag in enumerate(_TAGS)),
    re.DOTALL,
)
_REFERENCE = re.compile(r"&[#\w.:-]*+;?")
_TAG_NAME = re.compile(_NAME)
_SPECIAL_SPACE = re.compile(r"[^\S \t\r\n]")
_NAMESPACES = {name.lower(): name for name in (ASAP, BML, BML_EXTENSIONS, ECAKIT, MURML, SSML)}
# Web pages number Windows-1252's quotes and dashes by their bytes, which in Unicode are control characters.
_WINDOWS_CODES = frozenset(f"&#{code};" for code in range(128, 160))


def mended(text: str, own_entities: Container[str]) -> str:
    """Bare `&`, HTML's entities, curly quotes round values, special spaces in tags, and misspelled end tags.

    `own_entities` are those that the file defines. They are not HTML's, whatever they are called.
    """
    open_names: list[str] = []

    def references(text: str) -> str:
        return _REFERENCE.sub(lambda found: _reference(found[0], own_entities), text)

    def attribute(found: re.Match[str]) -> str:
        name, value = _lower_prefix(found[2]), found[4][1:-1]
        if name.lower().startswith(("xmlns", "xml:")):
            name, value = name.lower(), _NAMESPACES.get(value.lower(), value)
        value = references(value).replace('"', "&quot;")
        return f'{_plain_spaces(found[1])}{name}{_plain_spaces(found[3])}"{value}"'

    def piece(found: re.Match[str]) -> str:
        if name := found["sound"]:
            open_names.extend([] if found[0].endswith("/>") else [name])
            return found[0]
        if found["reference"]:
            return references(found[0])
        if name := found["close"]:
            opened = open_names.pop() if open_names else name
            same = opened.rpartition(":")[2].lower() == name.rpartition(":")[2].lower()
            return f"</{opened if same else name}{_plain_spaces(found['rest'])}"
        if not found.lastgroup:
            return found[0]
        tag = _ATTRIBUTES[int(found.lastgroup[-1])].sub(attribute, found[0])
        written = _TAG_NAME.findall(tag[: 1 + len(tag.split(None, 1)[0])])[0]
        if not tag.endswith("/>"):
            open_names.append(_lower_prefix(written))
        inside, quote, end = tag[1 + len(written) :].rpartition('"')
        return f"<{_lower_prefix(written)}{inside}{quote}{_plain_spaces(end)}"

    return _PIECE.sub(piece, text)


def _reference(written: str, own_entities: Container[str]) -> str:
    name = written[1:].removesuffix(";")
    if written in _WINDOWS_CODES:
        return unescape(written)
    if name.lower() == "nbsp":
        return "&#160;"
    if not written.endswith(";") or not name:
        return written if re.match(r"#[0-9x]", name) else f"&amp;{written[1:]}"
    letters = None if name in own_entities else html5.get(f"{name};") or html5.get(f"{name.lower()};")
    return "".join(f"&#{ord(letter)};" for letter in letters) if letters else written.replace("#X", "#x")


def _lower_prefix(name: str) -> str:
    prefix, colon, rest = name.rpartition(":")
    return prefix.lower() + colon + rest


def _plain_spaces(text: str) -> str:
    return _SPECIAL_SPACE.sub(" ", text)
