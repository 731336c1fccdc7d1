"""Whom a speaker is talking to, and what else it can turn to."""

from ecakit_core.behavior import Behavior, Gesture, Pointing
from ecakit_core.source import Context
from ecakit_plaintext._vocabulary import VIEWER, Vocabulary

# Degrees to either side.
_AHEAD = 45  # Within it, a character meets the viewer's eyes by itself.
_IN_SIGHT = 120  # Beyond it, a look over the shoulder is no longer made in passing.
_PRESENTING, _OVER_THE_SHOULDER = "show", "behind"


class Company:
    """`listener` is whom the speaker faces: the partner in a dialogue, the viewer, or nobody."""

    def __init__(self, context: Context, vocabulary: Vocabulary, speaker: str | None, partner: str | None) -> None:
        self._vocabulary, self._characters = vocabulary, context.characters
        self.speaker = speaker or context.speaker or next(iter(context.characters), None)
        self._bearings = {target: abs(degrees) for who, target, degrees in context.bearings if who == self.speaker}
        facing_viewer = not context.characters or self._bearings.get(VIEWER, 180) <= _AHEAD
        self.listener = partner if partner and self.sees(partner) else VIEWER if facing_viewer else None
        self.in_sight = [name for name in self._bearings if name != VIEWER]

    def sees(self, target: str) -> bool:
        return self._bearings.get(target, 180) <= _IN_SIGHT

    def indicating(self, pointing: Pointing) -> Behavior:
        """People get an open hand, and what is behind the speaker a thumb over the shoulder."""
        if not self.sees(pointing.target) and self._vocabulary.entry(_OVER_THE_SHOULDER):
            return Gesture(id="", lexeme=_OVER_THE_SHOULDER)
        return (self._presenting(pointing.target) if pointing.target in self._characters else None) or pointing

    def addressed(self, behavior: Behavior) -> Behavior:
        """A gesture for "you" goes straight ahead, which is not where the partner in a dialogue stands."""
        entry = self._vocabulary.entry(behavior.lexeme) if isinstance(behavior, Gesture) else None
        if entry and "refer_listener" in entry.functions and self.listener and self.listener != VIEWER:
            return self._presenting(self.listener) or behavior
        return behavior

    def _presenting(self, target: str) -> Behavior | None:
        entry = self._vocabulary.entry(_PRESENTING)
        if not entry or not entry.parameters:
            return None
        return Gesture(id="", lexeme=entry.name, parameters=((entry.parameters[0].name, target),))
