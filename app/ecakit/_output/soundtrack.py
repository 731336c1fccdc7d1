"""The mixer, which is in the core because translators use it too."""

from ecakit_core.soundtrack import RATE, Soundtrack, resampled

__all__ = ["RATE", "Soundtrack", "resampled"]
