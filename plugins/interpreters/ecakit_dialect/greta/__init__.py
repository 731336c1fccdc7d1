"""Greta's and SEMAINE's BML, which stands alone or inside FML-APML."""

from ecakit_dialect.greta._aliases import degree_of, face_parts, find_gesture, letters
from ecakit_dialect.greta._block import rewrite_greta
from ecakit_dialect.greta._clock import Clock, Moment, prefer
from ecakit_dialect.greta._signals import make_face, make_head, make_rest

__all__ = [
    "Clock",
    "Moment",
    "degree_of",
    "face_parts",
    "find_gesture",
    "letters",
    "make_face",
    "make_head",
    "make_rest",
    "prefer",
    "rewrite_greta",
]
