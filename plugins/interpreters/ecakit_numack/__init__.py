"""The interpreter `numack`: utterances whose tags enclose the words that they go with."""

import re

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

_OURS = re.compile(r"<(?:[\w.-]++:)?(?:chunk|tree-spec)[\s/>]|\s(?:speaker|hearer)\s*=", re.IGNORECASE)
_MURML = re.compile(r"<(?:[\w.-]++:)?(?:specification|behaviorspec)\b", re.IGNORECASE)
# Above MURML, which has the same root.
_NUMACK = 0.9


def _detect(source: Source) -> float:
    ours = source.root_name() == "utterance" and _OURS.search(source.text) and not _MURML.search(source.text)
    return _NUMACK if ours else 0.0


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="NUMACK utterances, whose tags enclose the words",
        capabilities=frozenset({"speech", "gesture", "head", "faceLexeme"}),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _open() -> Interpreter:
    from ecakit_numack._interpreter import NumackInterpreter

    return NumackInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_numack._samples import SAMPLES

    return dict(SAMPLES)
