"""The blocks that a compiler has yet to end, as its feedback tells."""

from ecakit_core.behavior import Block
from ecakit_core.feedback import BlockProgress, BlockStatus, Feedback, Prediction

_REMEMBERED = 4096  # Ids. After so many, one that is not known may be one that was forgotten.


class Roster:
    """Each block either has a predicted end or is `held`."""

    def __init__(self) -> None:
        self.ends: dict[str, float] = {}
        self.held: dict[str, str] = {}
        self.characters: dict[str, str | None] = {}
        self._seen: set[str] = set()
        self._priorities: dict[str, float] = {}

    def expect(self, block: str) -> None:
        if len(self._seen) < _REMEMBERED:
            self._seen.add(block)

    def rank(self, block: Block) -> None:
        """Take note of the priority of a block that the compiler is given."""
        self._priorities.pop(block.id, None)
        if block.priority:
            self._priorities[block.id] = block.priority
        if len(self._priorities) > _REMEMBERED:
            kept = {block.id, *self.characters}
            self._priorities = {name: rank for name, rank in self._priorities.items() if name in kept}

    def top_priority(self, character: str) -> float:
        """Of the character's blocks that have times. One more of this priority neither waits nor suspends another."""
        ranks = (self._priorities.get(name, 0.0) for name in self.ends if self.characters[name] == character)
        return max(ranks, default=0.0)

    def never_saw(self, block: str) -> bool:
        return block not in self._seen and len(self._seen) < _REMEMBERED

    def note(self, message: Feedback) -> None:
        if isinstance(message, Prediction):
            self.held.pop(message.block, None)
            self.ends[message.block], self.characters[message.block] = message.global_end, message.character
        elif isinstance(message, BlockStatus) and message.status != "RESUMED":
            self.ends.pop(message.block, None)
            self.held[message.block], self.characters[message.block] = message.status, message.character
        elif isinstance(message, BlockProgress) and message.sync == "end":
            for record in (self.ends, self.held, self.characters):
                record.pop(message.block, None)
