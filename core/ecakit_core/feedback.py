"""BML 1.0's four kinds of feedback, as objects, XML and JSON.

Times are seconds. Global times are on the realizer's clock; the others count from the block's start.
"""

import json
from dataclasses import dataclass
from typing import Literal

from lxml import etree

from ecakit_core.errors import NOWHERE, Location
from ecakit_core.xmltext import BML, legal_text

__all__ = ["BehaviorTiming", "BlockProgress", "Feedback", "Prediction", "SyncProgress", "WarningFeedback"]

_Attributes = dict[str, str | float | None]


def _element(tag: str, attributes: _Attributes, parent: etree._Element | None = None) -> etree._Element:
    written = {
        name: legal_text(value) if isinstance(value, str) else repr(round(float(value), 6))
        for name, value in attributes.items()
        if value is not None
    }
    if parent is None:
        return etree.Element(f"{{{BML}}}{tag}", written, nsmap={None: BML})
    return etree.SubElement(parent, f"{{{BML}}}{tag}", written)


def _xml(element: etree._Element) -> str:
    return etree.tostring(element, encoding="unicode")


def _json(kind: str, attributes: _Attributes, **more: object) -> str:
    return json.dumps({"kind": kind, **attributes, **more}, ensure_ascii=False)


@dataclass(frozen=True, slots=True)
class BlockProgress:
    """A block started or ended. Every accepted block gets exactly one of each, whatever happens to it."""

    block: str
    sync: Literal["start", "end"]
    global_time: float
    character: str | None = None

    def _attributes(self) -> _Attributes:
        return {"id": f"{self.block}:{self.sync}", "globalTime": self.global_time, "characterId": self.character}

    def to_xml(self) -> str:
        return _xml(_element("blockProgress", self._attributes()))

    def to_json(self) -> str:
        return _json("blockProgress", self._attributes())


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


Feedback = Prediction | BlockProgress | SyncProgress | WarningFeedback
