"""eSpeak NG, and the handling of text and sound that the TTS plugins share."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecakit_espeakng._engine import Espeak
    from ecakit_espeakng._tokens import Token, tokenize

__all__ = ["Espeak", "Token", "tokenize"]

# Imported at first use, which keeps numpy out of eSpeak's hosted process.
_HOMES = {"Espeak": "_engine", "Token": "_tokens", "tokenize": "_tokens"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
