"""A user's text with the name that messages call it by."""

from dataclasses import dataclass

__all__ = ["Source"]


@dataclass(frozen=True, slots=True)
class Source:
    """`block_id` is unused so far in this performance; an interpreter gives it to a block that has no id."""

    text: str
    name: str = "<script>"
    block_id: str = "block1"
