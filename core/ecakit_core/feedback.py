"""BML 1.0's four kinds of feedback and three of ecakit's own, as objects, XML and JSON.

Times are seconds. Global times are on the realizer's clock; the others count from the block's start.
"""

import json
from dataclasses import dataclass
from typing import Literal

from lxml import etree

from ecakit_core.errors import NOWHERE, Location
from ecakit_core.xmltext import ASAP, BML, ECAKIT, legal_text

__all__ = [
    "BehaviorTiming",
    "BlockProgress",
    "BlockStatus",
    "Emission",
    "Feedback",
    "Prediction",
    "SyncProgress",
    "WarningFeedback",
    "WordProgress",
]

_Attributes = dict[str, str | float | None]


def _element(
    tag: str, attributes: _Attributes, parent: etree._Element | None = None, namespace: str = BML
) -> etree._Element:
    written = {
        name: legal_text(value) if isinstance(value, str) else repr(round(float(value), 6))
        for name, value in attributes.items()
        if value is not None
    }
    if parent is None:
        return etree.Element(f"{{{namespace}}}{tag}", written, nsmap={None: namespace})
    return etree.SubElement(parent, f"{{{BML}}}{tag}", written)


def _xml(element: etree._Element) -> str:
    return etree.tostring(element, encoding="unicode")


def _json(kind: str, attributes: _Attributes, **more: object) -> str:
    return json.dumps({"kind": kind, **attributes, **more}, ensure_ascii=False)


@dataclass(frozen=True, slots=True)
class BlockProgress:
    """A block started or ended. Every accepted block gets exactly one of each, whatever happens to it.

    An end has a `status`. A block that was stopped is INTERRUPTED, or REVOKED if it had not begun.
    """

    block: str
    sync: Literal["start", "end"]
    global_time: float
    character: str | None = None
    status: Literal["DONE", "INTERRUPTED", "REVOKED"] | None = None

    def __post_init__(self) -> None:
        if self.sync == "end" and self.status is None:
            object.__setattr__(self, "status", "DONE")

    def _attributes(self) -> _Attributes:
        return {"id": f"{self.block}:{self.sync}", "globalTime": self.global_time, "characterId": self.character}

    def to_xml(self) -> str:
        element = _element("blockProgress", self._attributes())
        if self.status:
            element.set(f"{{{ASAP}}}status", self.status)
            etree.cleanup_namespaces(element, top_nsmap={"bmla": ASAP})
        return _xml(element)

    def to_json(self) -> str:
        return _json("blockProgress", self._attributes() | ({"status": self.status} if self.status else {}))


@dataclass(frozen=True, slots=True)
class BlockStatus:
    """A block is held, and has no times until its next prediction; or it has RESUMED.

    It is PENDING until it is activated, PAUSED by request or for a higher priority, or LURKING behind another block.
    """

    block: str
    status: Literal["PENDING", "LURKING", "PAUSED", "RESUMED"]
    global_time: float
    character: str | None = None

    def _attributes(self) -> _Attributes:
        return {"id": self.block, "status": self.status, "globalTime": self.global_time, "characterId": self.character}

    def to_xml(self) -> str:
        return _xml(_element("blockStatus", self._attributes(), namespace=ECAKIT))

    def to_json(self) -> str:
        return _json("blockStatus", self._attributes())


@dataclass(frozen=True, slots=True)
class SyncProgress:
    """A behavior passed one of its sync points."""

    block: str
    behavior: str
    sync: str
    time: float
    global_time: float
    character: str | None = None

    def _attributes(self) -> _Attributes:
        point = f"{self.block}:{self.behavior}:{self.sync}"
        return {"id": point, "time": self.time, "globalTime": self.global_time, "characterId": self.character}

    def to_xml(self) -> str:
        return _xml(_element("syncPointProgress", self._attributes()))

    def to_json(self) -> str:
        return _json("syncPointProgress", self._attributes())


@dataclass(frozen=True, slots=True)
class WordProgress:
    """A speech began its word number `index`, from 0, which is `start` to `end` of its text.

    After a pause the speech goes back to the start of its phrase, so words may come again.
    """

    block: str
    behavior: str
    index: int
    text: str
    start: int
    end: int
    global_time: float
    character: str | None = None

    def _attributes(self) -> _Attributes:
        name = f"{self.block}:{self.behavior}"
        return {"id": name, "text": self.text, "globalTime": self.global_time, "characterId": self.character}

    def _counts(self) -> dict[str, int]:
        return {"index": self.index, "start": self.start, "end": self.end}

    def to_xml(self) -> str:
        counts = {name: str(count) for name, count in self._counts().items()}
        return _xml(_element("wordProgress", {**self._attributes(), **counts}, namespace=ECAKIT))

    def to_json(self) -> str:
        return _json("wordProgress", self._attributes(), **self._counts())


@dataclass(frozen=True, slots=True)
class Emission:
    """An `emit` delivered its `data`, which stays text in every form."""

    block: str
    behavior: str
    data: str
    global_time: float
    character: str | None = None

    def _attributes(self) -> _Attributes:
        return {"id": f"{self.block}:{self.behavior}", "globalTime": self.global_time, "characterId": self.character}

    def to_xml(self) -> str:
        element = _element("emission", self._attributes(), namespace=ECAKIT)
        element.text = legal_text(self.data)
        return _xml(element)

    def to_json(self) -> str:
        return _json("emission", self._attributes(), data=self.data)


@dataclass(frozen=True, slots=True)
class BehaviorTiming:
    """When each sync point of a behavior will fall, in time order. `kind` is its BML element's name."""

    id: str
    kind: str
    syncs: tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Prediction:
    """A block was scheduled, or its times changed. The latest prediction replaces the earlier ones."""

    block: str
    global_start: float
    global_end: float
    behaviors: tuple[BehaviorTiming, ...] = ()
    character: str | None = None

    def _attributes(self) -> _Attributes:
        return {"id": self.block, "globalStart": self.global_start, "globalEnd": self.global_end}

    def to_xml(self) -> str:
        root = _element("predictionFeedback", {"characterId": self.character})
        _element("bml", self._attributes(), root)
        for behavior in self.behaviors:
            # A mark's id is the user's and need not be a legal attribute name, so marks are children.
            marks = behavior.syncs[1:-1] if behavior.kind == "speech" else ()
            standard = {sync: time for sync, time in behavior.syncs if (sync, time) not in marks}
            element = _element(behavior.kind, {"id": f"{self.block}:{behavior.id}", **standard}, root)
            for mark, time in marks:
                _element("sync", {"id": mark, "ref": time}, element)
        return _xml(root)

    def to_json(self) -> str:
        behaviors = [{"id": b.id, "type": b.kind, "syncs": dict(b.syncs)} for b in self.behaviors]
        return _json("predictionFeedback", self._attributes(), characterId=self.character, behaviors=behaviors)


@dataclass(frozen=True, slots=True)
class WarningFeedback:
    """Something was left out or changed. `id` is `block` or `block:behavior`.

    `type` is an open set. BML names PARSING_FAILURE, NO_SUCH_TARGET, IMPOSSIBLE_TO_SCHEDULE,
    BEHAVIOR_TYPE_NOT_SUPPORTED, CUSTOM_BEHAVIOUR_NOT_SUPPORTED, CUSTOM_ATTRIBUTE_NOT_SUPPORTED and
    CANNOT_CREATE_BEHAVIOR.
    """

    id: str
    type: str
    message: str
    location: Location = NOWHERE
    character: str | None = None

    def __str__(self) -> str:
        return self.location.describe(self.message)

    def _attributes(self) -> _Attributes:
        return {"id": self.id, "type": self.type, "characterId": self.character}

    def to_xml(self) -> str:
        element = _element("warningFeedback", self._attributes())
        element.text = legal_text(str(self))
        return _xml(element)

    def to_json(self) -> str:
        file, line = self.location.file, self.location.line
        return _json("warningFeedback", self._attributes(), message=self.message, file=file, line=line)


Feedback = Prediction | BlockProgress | BlockStatus | SyncProgress | WordProgress | Emission | WarningFeedback
