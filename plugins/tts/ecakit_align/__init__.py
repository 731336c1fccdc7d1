"""Phoneme and word times for a recording, a voice without them, or a live stream."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecakit_align._aligner import Aligner
    from ecakit_align._arpabet import from_arpabet
    from ecakit_align._listener import Listener
    from ecakit_align._phonemefiles import PHONEME_SUFFIXES, read_phonemes
    from ecakit_align._soundfiles import is_sound, read_sound

__all__ = ["PHONEME_SUFFIXES", "Aligner", "Listener", "from_arpabet", "is_sound", "read_phonemes", "read_sound"]

# Imported at first use, which keeps numpy out of the recognizer's hosted process.
_HOMES = {
    "PHONEME_SUFFIXES": "_phonemefiles",
    "Aligner": "_aligner",
    "Listener": "_listener",
    "from_arpabet": "_arpabet",
    "is_sound": "_soundfiles",
    "read_phonemes": "_phonemefiles",
    "read_sound": "_soundfiles",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
