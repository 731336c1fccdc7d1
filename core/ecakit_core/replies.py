"""For an interpreter whose language has answers of its own, as SmartBody's `vrSpeak` has `vrAgentBML`."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from ecakit_core.feedback import Feedback
from ecakit_core.source import Source

__all__ = ["Replying"]


@runtime_checkable
class Replying(Protocol):
    def reply(self, source: Source, feedback: Feedback) -> Sequence[str] | None:
        """The lines that the sender of `source` gets in place of this feedback on it; None to send it as it is.

        If the source is refused, or none of it can play, the last feedback is a warning whose `id` is empty.
        """
