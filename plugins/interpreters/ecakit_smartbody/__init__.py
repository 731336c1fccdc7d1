"""The interpreter `smartbody`: SmartBody's BML, its lip-sync files and its messages."""

import re

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

_MESSAGE = re.compile(r"[\s\ufeff]*+(?:sbm?\s++)?(?:vr[A-Z]\w++|(?i:vrSpeak|vrAgentBML))\s")
_SIGNS = re.compile(r"[<\s]sbm:[a-z]|<animation\s|<curves\b|<lips\s[^<>]*\barticulation\b|<saccade\s", re.IGNORECASE)
_CERTAIN = 0.95
# Above the drafts of BML, whose elements it shares.
_SIGNED = 0.88

_READS = (
    *("speech", "gesture", "pointing", "head", "gaze", "gazeShift", "faceFacs"),
    *("locomotion", "grasp", "put", "emit"),
)


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="SmartBody's BML, lip-sync files, and vrSpeak and vrAgentBML messages",
        capabilities=frozenset(_READS),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _detect(source: Source) -> float:
    if _MESSAGE.match(source.text) or (root := source.root_name()) == "act":
        return _CERTAIN
    return _SIGNED if root == "bml" and _SIGNS.search(source.text) else 0.0


def _open() -> Interpreter:
    from ecakit_smartbody._interpreter import SmartBodyInterpreter

    return SmartBodyInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_smartbody._samples import SAMPLES

    return dict(SAMPLES)
