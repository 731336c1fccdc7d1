"""A behavior realizer: a script goes in, and a 3D human speaks it with lips, gesture, gaze and face in time."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecakit._live.live import Live
    from ecakit._live.results import Handle, Outcome, Result
    from ecakit._prompt import Prompt, prompt_for
    from ecakit._realizer import Realizer, Step
    from ecakit._render import render
    from ecakit._speech.stream import Stream
    from ecakit._talk import TextStream
    from ecakit_core.errors import EcakitError

__all__ = [
    "EcakitError",
    "Handle",
    "Live",
    "Outcome",
    "Prompt",
    "Realizer",
    "Result",
    "Step",
    "Stream",
    "TextStream",
    "prompt_for",
    "render",
]

_HOMES = {
    "EcakitError": "ecakit_core.errors",
    "Handle": "ecakit._live.results",
    "Live": "ecakit._live.live",
    "Outcome": "ecakit._live.results",
    "Prompt": "ecakit._prompt",
    "Realizer": "ecakit._realizer",
    "Result": "ecakit._live.results",
    "Step": "ecakit._realizer",
    "Stream": "ecakit._speech.stream",
    "TextStream": "ecakit._talk",
    "prompt_for": "ecakit._prompt",
    "render": "ecakit._render",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any misspelled name.

    def __getattr__(name):
        """Import on first use, so that `ecakit --help` does not wait for numpy."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_HOMES[name]), name)
        return value

    def __dir__():
        return sorted({*globals(), *__all__})
