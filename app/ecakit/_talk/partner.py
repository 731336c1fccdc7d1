"""One character's part in a conversation: its state, its text streams and its habits."""

import math

from ecakit._talk.habits import Habits
from ecakit._talk.intentions import Intentions, parts_of
from ecakit._talk.text_stream import TextStream
from ecakit_core.behavior import Block

_BREATH = 0.7  # Seconds of silence after which a character has stopped speaking.


class Partner:
    """`habits` is None for a character that does only what scripts ask."""

    def __init__(self, habits: Habits | None) -> None:
        self.habits, self.intentions = habits, Intentions()
        self.streams: list[TextStream] = []
        self.sound_until = -math.inf  # The end of its streamed sound.
        self._state = "idle"
        self._speaking, self._spoke_at = False, -math.inf

    def rests(self, now: float) -> bool:
        """Whether `act` will have nothing to do until it is asked something, or one of its blocks changes."""
        settled = self._state == "idle" and not (self.habits and self.habits.state != "idle")
        return settled and not self.streams and now >= self.sound_until

    def set_state(self, state: str) -> None:
        if state != self._state:
            self._state, self._spoke_at, self.intentions.looks_away = state, -math.inf, False

    def act(self, now: float) -> None:
        for stream in list(self.streams):
            stream._act()
        self.streams = [stream for stream in self.streams if not stream.done]
        spoke, self._speaking = self._speaking, self.intentions.speaking or now < self.sound_until
        if self._speaking:
            self._spoke_at = now
            if not spoke:
                self._pass_turn()
        if self.habits and (self._state != "idle" or self.habits.state != "idle"):
            self.habits.act(self._shown(now), now, self.intentions.taken)

    def make_way(self, block: Block | None) -> None:
        beside = block is not None and block.composition == "MERGE" and not block.priority
        parts = parts_of(each.kind for each in block.behaviors) if block and beside else None
        if self.habits:
            self.habits.stop(None if parts is None or "voice" in parts else parts)
        if block:
            self.intentions.add(block)
            if block.composition == "REPLACE":
                self._abandon_streams()

    def interrupt(self) -> None:
        self._abandon_streams()
        self._pass_turn()
        self.sound_until = self._spoke_at = -math.inf

    def _abandon_streams(self) -> None:
        for stream in self.streams:
            stream._abandon()

    def _pass_turn(self) -> None:
        """Once the answer has begun or been stopped, what comes next is the user's turn."""
        if self._state != "idle":
            self._state = "listening"

    def _shown(self, now: float) -> str:
        if self._state == "idle":
            return "idle"
        if now - self._spoke_at < _BREATH:
            return "speaking"
        stalled = any(stream._chunks and not stream.closed for stream in self.streams)
        return "thinking" if stalled else self._state
