"""What the legs are asked to do."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Moving:
    """An act of the legs. From its start on, it alone says where in the world the character is."""
