"""XML as the dialects before BML 1.0 were written: with prefixes that nobody declared, and marks left open."""

import re
from dataclasses import replace

from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, read_xml
from ecakit_dialect._spelling import BMLT

_KNOWN = {"sbm": "http://ict.usc.edu", "bmlt": BMLT}
_PREFIX = re.compile(r"(?<=[<\s])([a-z][a-z0-9_]{0,31}+):(?=[a-z])", re.IGNORECASE | re.ASCII)
_EMPTY = ("mark", "tm", "sync", "break")
# A file has one or two. Whatever else looks like a prefix is in its words.
_MOST_PREFIXES = 200


def read_loosely(source: Source) -> tuple[Element, ...]:
    """As `read_xml`."""
    text = source.text
    for name in _EMPTY:
        if not re.search(rf"</{name}\s*>", text, re.IGNORECASE):
            text = re.sub(rf"(<{name}\s[^<>]*+)(?<!/)>", r"\1/>", text, flags=re.IGNORECASE)
    used = [prefix for prefix in dict.fromkeys(map(str.lower, _PREFIX.findall(text))) if not prefix.startswith("xml")]
    return read_xml(replace(source, text=text), {prefix: prefix for prefix in used[:_MOST_PREFIXES]} | _KNOWN)
