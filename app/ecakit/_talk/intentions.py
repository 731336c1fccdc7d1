"""What scripts have a character doing, which automatic behavior must keep clear of."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ecakit_core.behavior import Block, GazeShift, HeadDirectionShift
from ecakit_core.feedback import BlockProgress, BlockStatus, Feedback, Prediction, WarningFeedback

ALL = frozenset({"gaze", "head", "face", "arms"})
# By BML element. Any other kind may use the whole body: a gesture can bring a look, a nod and a face with it.
_PARTS = {
    "speech": {"voice"},
    **{kind: set() for kind in ("wait", "object", "emit")},
    # A hand at the chin does not follow the head, so it gives way too.
    "head": {"head", "arms"},
    **{kind: {"gaze", "arms"} for kind in ("gaze", "gazeShift", "headDirectionShift")},
    **{kind: {"face"} for kind in ("face", "faceLexeme", "faceFacs", "faceShift", "murmlface")},
}


def parts_of(kinds: Iterable[str]) -> frozenset[str]:
    return frozenset(part for kind in kinds for part in _PARTS.get(kind, ALL))


@dataclass(slots=True)
class _Intention:
    phase: Literal["new", "planned", "held", "playing"] = "new"
    started: bool = False
    parts: frozenset[str] = field(default_factory=frozenset)


class Intentions:
    """One character's blocks that have not ended. While it `looks_away`, a script has shifted its gaze off the user."""

    def __init__(self) -> None:
        self._blocks: dict[str, _Intention] = {}
        self.looks_away = False

    def __contains__(self, block: str) -> bool:
        return block in self._blocks

    @property
    def taken(self) -> frozenset[str]:
        """A block that has not started may be scheduled again, and would then wait for an automatic one."""
        if any(each.phase in ("new", "planned") for each in self._blocks.values()):
            return ALL
        playing = [each.parts for each in self._blocks.values() if each.phase == "playing"]
        return frozenset({"gaze", "arms"} if self.looks_away else ()).union(*playing)

    @property
    def speaking(self) -> bool:
        return any(each.phase == "playing" and "voice" in each.parts for each in self._blocks.values())

    def speeches(self) -> list[str]:
        """The blocks that have or will have the voice."""
        return [name for name, each in self._blocks.items() if each.phase != "held" and "voice" in each.parts]

    def add(self, block: Block) -> None:
        self._blocks.setdefault(block.id, _Intention()).parts |= parts_of(each.kind for each in block.behaviors)
        for each in block.behaviors:
            if isinstance(each, GazeShift | HeadDirectionShift):
                aside = isinstance(each, GazeShift) and each.offset_angle
                self.looks_away = bool(aside) or each.target.lower() not in ("user", "camera")

    def follow(self, message: Feedback) -> None:
        if isinstance(message, WarningFeedback):
            if message.id in self._blocks and self._blocks[message.id].phase == "new":
                del self._blocks[message.id]  # Left out; if it was not, a prediction follows.
        elif isinstance(message, Prediction):
            block = self._blocks.setdefault(message.block, _Intention())
            block.phase = "playing" if block.started else "planned"
            block.parts = parts_of(each.kind for each in message.behaviors)
        elif isinstance(message, BlockProgress) and message.sync == "end":
            self._blocks.pop(message.block, None)
        elif known := self._blocks.get(message.block):
            if isinstance(message, BlockProgress):
                known.phase, known.started = "playing", True
            elif isinstance(message, BlockStatus):
                known.phase = "playing" if message.status == "RESUMED" else "held"
