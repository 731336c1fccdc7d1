"""XML as word processors and papers leave it: in any letter case, and with curly quotes round values."""

import re
from dataclasses import replace

from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, read_xml

_OPENING = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]++:)?(?P<name>[\w.-]++)", re.DOTALL)
_TAG = re.compile(r"<[\w?][^<>]*+>")
_VALUE = re.compile(
    r"""(?P<equals>=\s*+)(?:"[^"]*+"|'[^']*+'|[“”„](?P<double>[^“”"]*+)[“”"]|[‘’](?P<single>[^‘’"]*+)[‘’])"""
)


def name_of(element: Element) -> str:
    return local_name(element).lower()


def root_name(source: Source) -> str:
    """The first element's name in lower case, without parsing. Empty if the source is not meant as XML."""
    tags = _OPENING.finditer(source.text) if source.looks_like_xml() else ()
    return next((tag["name"].lower() for tag in tags if tag["name"]), "")


def read_roots(source: Source) -> tuple[Element, ...]:
    """Raises `InputError` if the XML is malformed."""
    text = _TAG.sub(lambda tag: _VALUE.sub(_straightened, tag[0]), source.text)
    return read_xml(replace(source, text=text))


def _straightened(value: re.Match[str]) -> str:
    return f'{value["equals"]}"{value[value.lastgroup]}"' if value.lastgroup in ("double", "single") else value[0]
