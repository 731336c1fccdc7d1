"""What reading a text leaves behind for its next piece."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Literal

# Strokes that are remembered, so that the next one is another.
_RECENT = 4


@dataclass
class Memory:
    """Times are guessed seconds on one clock for the whole text, which stands at `clock`."""

    # Reading.
    begun: bool = False
    thinking: bool = False
    fence: Literal["code", "answer"] | None = None
    speaker: str | None = None

    # Tagging and suggestion.
    clock: float = 0.0
    in_sentence: bool = False
    in_clause: bool = False
    languages: Counter[str] = field(default_factory=Counter)
    tokens: int = 0
    said: set[str] = field(default_factory=set)
    suggested: dict[str, float] = field(default_factory=dict)

    # Selection.
    last_stroke: float = -math.inf
    last_head: float = -math.inf
    last_face: float = -math.inf
    last_aversion: float = -math.inf
    strokes: deque[str] = field(default_factory=lambda: deque(maxlen=_RECENT))
    left_handed: bool = False

    # Deeds: the objects that have been in someone's hand, and the characters that have left their places.
    handled: set[str] = field(default_factory=set)
    walked: set[str | None] = field(default_factory=set)

    # Dialogue: who spoke last, and whom each character faces.
    last_speaker: str | None = None
    facing: dict[str, str] = field(default_factory=dict)

    def take_turns(self) -> None:
        """Another speaker's body has done none of what the last one's did."""
        self.last_stroke = self.last_head = self.last_face = self.last_aversion = -math.inf
        self.in_sentence = self.in_clause = False
