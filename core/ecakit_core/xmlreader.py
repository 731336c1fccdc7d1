"""The one reader of users' XML. It loads no DTD, expands no entity and opens no file or connection."""

import re
from collections.abc import Mapping
from itertools import chain
from typing import TypeAlias

from lxml import etree

from ecakit_core._xmlfaults import WRAPPER, explain
from ecakit_core._xmlslips import mended
from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit, check_count
from ecakit_core.source import Source
from ecakit_core.xmltext import legal_text

__all__ = ["Element", "local_name", "locate", "namespace", "read_xml"]

Element: TypeAlias = etree._Element

_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z) | <!\[CDATA\[.*?(?:\]\]>|\Z)
      | (?P<prolog> <\?(?i:xml)\s[^<>]*+>
          | <!(?i:DOCTYPE) (?:[^\[<>"']|"[^"]*+"|'[^']*+')*+
            (?:\[ (?:<!--.*?(?:-->|\Z)|"[^"]*+"|'[^']*+'|[^\]"'])*+ \]\s*+)? > )
      | (?P<broken> <!(?i:DOCTYPE))
      | <\?.*?(?:\?>|\Z)
      | (?P<close> </)
      | (?P<open> <[^\s<>] (?:[^<>"']|"[^<"]*+"|'[^<']*+')*+ >)""",
    re.DOTALL | re.VERBOSE,
)
_BLOCK = re.compile(r"<(?:[\w.-]++:)?bml[\s/>]", re.IGNORECASE)
_ENTITY = re.compile(r"<!ENTITY\s++([^\s<>]++)")


class _Parser(etree.XMLParser):
    """Keeps the lines itself: libxml2 has 16 bits for one, and gives the line where a tag ends."""

    lines: dict[Element, int]


class _PlacedElement(etree.ElementBase):
    @property
    def sourceline(self) -> int | None:
        parser = self.getroottree().parser
        return parser.lines.get(self) if isinstance(parser, _Parser) else None


class _Nest:
    """Holds the tags to the limits as they pass, which is long before an interpreter would have counted."""

    def __init__(self, file: str) -> None:
        self._file, self._blocks = file, 0
        self._open: list[int | None] = []  # For a block, how many children it has had.

    def open(self, tag: str, line: int) -> None:
        if self._open and (children := self._open[-1]) is not None:
            self._open[-1] = children + 1
            check_count(
                children + 1, Limit.BEHAVIORS, "behaviors and constraints in a block", Location(self._file, line)
            )
        if is_block := _BLOCK.match(tag):
            self._blocks += 1
            check_count(self._blocks, Limit.BLOCKS, "blocks in a script", Location(self._file, line))
        if not tag.endswith("/>"):
            self._open.append(0 if is_block else None)
        if len(self._open) > Limit.NESTING:
            cause = f"elements are nested more than {Limit.NESTING} deep; are closing tags missing?"
            raise InputError(cause, Location(self._file, line))

    def close(self) -> None:
        del self._open[-1:]


def read_xml(source: Source, prefixes: Mapping[str, str] | None = None) -> tuple[Element, ...]:
    """The one or more root elements, without comments and processing instructions.

    Of a text with Markdown fences only what is fenced is read, and slips with just one meaning are put right.
    `prefixes` are namespaces that the text may use without declaring them, by their prefixes.
    An element's `sourceline` is the line where its tag begins. Raises `InputError` if the XML is malformed.
    """
    text, lines = _scan(source)
    parser = _Parser(resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True)
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=_PlacedElement))
    declared = "".join(f' xmlns:{prefix}="{name}"' for prefix, name in (prefixes or {}).items())
    try:
        # Inside an element there can be several roots, and a DOCTYPE can never take effect.
        document = etree.fromstring(f"<{WRAPPER}{declared}>{text}</{WRAPPER}>".encode(), parser)
    except etree.XMLSyntaxError as error:
        raise explain(error, text, source.name) from error
    parser.lines = dict(zip(document.iterdescendants(), lines, strict=True))
    roots = tuple(document)
    if not roots:
        raise InputError("there is no XML element here", Location(source.name))
    for stray in (document.text, *(root.tail for root in roots)):
        if stray and not stray.isspace():
            words = stray.strip().splitlines()[0][:40]
            line = text.count("\n", 0, max(0, text.find(words) if stray is document.text else text.rfind(words))) + 1
            cause = f'"{words}" is outside any element; remove it or make it a comment'
            raise InputError(cause, Location(source.name, line))
    for root in roots:
        root.tail = None
        document.remove(root)
    return roots


def _scan(source: Source) -> tuple[str, list[int]]:
    """The text without declarations and DOCTYPEs but with all its lines, and the line of each start tag."""
    tags = source.text.count("<") - sum(map(source.text.count, ("</", "<!", "<?")))
    check_count(tags, Limit.ELEMENTS, "elements in an XML file", Location(source.name))
    text = legal_text(source.unfenced("<").text.removeprefix("\ufeff"))
    text = mended(text, frozenset(_ENTITY.findall(text)))
    kept: list[str] = []
    lines: list[int] = []
    line, counted, copied, nest = 1, 0, 0, _Nest(source.name)
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        match token.lastgroup:
            case "prolog":
                # An instruction takes its place, so that one in the middle of a tag is still an error.
                kept += text[copied : token.start()], "<?blank", "\n" * token[0].count("\n"), "?>"
                copied = token.end()
            case "broken":
                raise InputError("this DOCTYPE is not closed; it can be removed", Location(source.name, line))
            case "close":
                nest.close()
            case "open":
                lines.append(line)
                nest.open(token[0], line)
    return "".join(kept) + text[copied:], lines


def local_name(element: Element) -> str:
    """The element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def namespace(element: Element) -> str:
    """The element's namespace, or an empty string."""
    return str(element.tag).rpartition("}")[0][1:]


def locate(element: Element, file: str) -> Location:
    """Where the element is. One that was added after reading has the line of its nearest ancestor."""
    lines = (node.sourceline for node in chain([element], element.iterancestors()))
    return Location(file, next((line for line in lines if line), 0))
