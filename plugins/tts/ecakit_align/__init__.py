"""Phoneme and word times for any sound."""

from ecakit_align._arpabet import from_arpabet

__all__ = ["from_arpabet"]
