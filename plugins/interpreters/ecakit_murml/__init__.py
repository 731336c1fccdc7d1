"""The interpreter `murml`: ACE's utterances and Asap's descriptions."""

import re

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

_ROOT = re.compile(
    r"definition|utterance|murml.*|static|dynamic|keyframing|parallel|sequence|symmetrical|repeat(_alt)?", re.IGNORECASE
)
# Short of certain, so that an interpreter for one dialect can claim its files.
_MURML_ROOT = 0.8


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="MURML utterances and gesture descriptions",
        capabilities=frozenset({"speech", "gesture", "murmlface"}),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _detect(source: Source) -> float:
    return _MURML_ROOT if _ROOT.fullmatch(source.root_name()) else 0.0


def _open() -> Interpreter:
    from ecakit_murml._interpreter import MurmlInterpreter

    return MurmlInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_murml._samples import SAMPLES

    return dict(SAMPLES)
