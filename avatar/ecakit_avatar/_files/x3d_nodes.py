"""The nodes of an X3D file in its XML encoding, with USE and Inline resolved and fields read as numbers."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ecakit_avatar._files.geometry import Integers
from ecakit_avatar._files.reading import Reading, Unavailable
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.rotation import Floats
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, local_name, locate, read_xml

# Before X3D had H-Anim's nodes, files declared them as prototypes with these names.
_PROTOTYPES = ("Humanoid", "Joint", "Segment", "Site", "Displacer")
_NOT_NODES = ("ProtoDeclare", "ExternProtoDeclare", "Script", "ROUTE", "IS", "IMPORT", "EXPORT", "fieldValue")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')


@dataclass(eq=False)
class Node:
    """`children` each come with the field that they fill, where the file names it. `base` is its file's folder."""

    kind: str
    fields: dict[str, str]
    place: Location
    base: str
    children: list[tuple[str, "Node"]] = field(default_factory=list, repr=False)
    _parsed: dict[str, Floats] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return self.fields.get("name", "").strip('"') or self.fields.get("DEF", "")

    def error(self, cause: str) -> InputError:
        return InputError(f"this {self.kind} {cause}; correct it or export the model again", self.place)

    def all(self, *kinds: str) -> list["Node"]:
        return [child for _, child in self.children if child.kind in kinds]

    def first(self, *kinds: str) -> "Node | None":
        return next(iter(self.all(*kinds)), None)

    def flag(self, name: str, default: bool = True) -> bool:
        return self.fields.get(name, str(default)).strip().lower() == "true"

    def numbers(self, name: str, width: int = 1) -> Floats:
        """The field (n, width), empty if it is absent."""
        if name not in self._parsed:
            try:
                values = np.array(self.fields.get(name, "").replace(",", " ").split(), float)
            except ValueError as error:
                raise self.error(f"has something other than numbers in {name}") from error
            if not (np.abs(values) < 2**31).all():
                raise self.error(f"has a number in {name} that is NaN, infinite or absurdly large")
            self._parsed[name] = values
        if len(self._parsed[name]) % width:
            raise self.error(f"needs numbers in groups of {width} in {name}")
        return self._parsed[name].reshape(-1, width)

    def vector(self, name: str, *default: float) -> Floats:
        given = self.numbers(name, len(default))
        return np.array(given[0] if len(given) else default, float)

    def number(self, name: str, default: float) -> float:
        return float(self.vector(name, default)[0])

    def integers(self, name: str) -> Integers:
        return self.numbers(name)[:, 0].astype(int)

    def checked(self, indices: Integers, count: int, what: str) -> Integers:
        """The indices, if each counts one of so many of `what`."""
        if len(wrong := indices[(indices < 0) | (indices >= count)]):
            raise self.error(f"uses {what} {wrong[0]}, and there are {count}")
        return indices

    def urls(self) -> list[str]:
        """The addresses to try in turn, relative to the model's folder."""
        text = self.fields.get("url", "")
        given = _QUOTED.findall(text) or [text.strip()]
        return [url if ":" in url else posixpath.join(self.base, url) for url in given if url]


class Scenes:
    """Each file is read once, however often it is inlined."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._inlined: dict[str, Node] = {}

    def read(self, data: bytes, file: str, base: str = "") -> Node:
        """The X3D element."""
        root = read_xml(Source.from_bytes(data, file))[0]
        if local_name(root) != "X3D":
            cause = f"this is <{local_name(root)}> and not a glTF, VRM, X3D or FBX model; export it as one of those"
            raise InputError(cause, locate(root, file))
        return _Parser(file, base).parse(root)

    def inlined(self, inline: Node) -> Sequence[Node]:
        """The scene that an Inline names, or none and a warning."""
        causes = []
        for url in inline.urls():
            name = posixpath.normpath(url)
            try:
                if name not in self._inlined:
                    data = self._reading.linked(url)
                    if not data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                        raise Unavailable("is not X3D's XML encoding")
                    self._reading.reserve(10 * len(data), "the files that it inlines")
                    self._inlined[name] = self.read(
                        data, str(self._reading.path.parent / name), posixpath.dirname(name)
                    )
                return self._inlined[name].all("Scene")
            except Unavailable as error:
                causes.append(f'the inlined file "{url[-120:]}" {error}; its shapes are left out')
        for cause in causes[:1]:
            self._reading.warn(cause)
        return ()


class _Parser:
    def __init__(self, file: str, base: str) -> None:
        self._file, self._base = file, base
        self._named: dict[str, Node] = {}
        self._early: list[tuple[Node, int, Element]] = []

    def parse(self, root: Element) -> Node:
        top = self._node(root)
        for owner, slot, element in self._early:
            name = element.get("USE", "")
            if name not in self._named:
                raise InputError(unknown("DEF", name, self._named), locate(element, self._file))
            owner.children[slot] = owner.children[slot][0], self._named[name]
        return top

    def _node(self, element: Element) -> Node:
        kind, fields = local_name(element), {str(key): str(value) for key, value in element.attrib.items()}
        inside = [(child.get("containerField", ""), child) for child in element]
        if kind == "ProtoInstance" and (bare := fields.get("name", "").removeprefix("HAnim")) in _PROTOTYPES:
            values = [child for child in element if local_name(child) == "fieldValue"]
            kind, fields = f"HAnim{bare}", {"DEF": fields.get("DEF", "")}
            fields |= {value.get("name", ""): value.get("value", "") for value in values}
            inside = [(value.get("name", ""), child) for value in values for child in value]
        node = Node(kind, fields, locate(element, self._file), self._base)
        if fields.get("DEF"):
            self._named[fields["DEF"]] = node
        for container, child in inside:
            if local_name(child) in _NOT_NODES:
                continue
            use = child.get("USE")
            if use and use not in self._named:
                self._early.append((node, len(node.children), child))
            node.children.append((container, self._named.get(use, node) if use else self._node(child)))
        return node
