"""Conversation: text that is spoken as it arrives, and what a character does while it listens and thinks."""

from ecakit._talk.conversation import Talk
from ecakit._talk.text_stream import TextStream

__all__ = ["Talk", "TextStream"]
