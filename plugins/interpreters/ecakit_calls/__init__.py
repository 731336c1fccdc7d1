"""The interpreter `calls`: lines such as `Say("Hello") & Gesture("wave")`, which are parsed and never evaluated."""

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

# Above the XML languages, because the words in a call may have tags.
_CALLS = 0.9


def _detect(source: Source) -> float:
    if "(" not in source.text or source.text.lstrip().startswith("<"):
        return 0.0
    from ecakit_calls._syntax import calls_in

    return _CALLS if calls_in(source) else 0.0


_READS = (
    *("speech", "gesture", "head", "faceLexeme", "gazeShift", "pointing", "wait"),
    *("locomotion", "postureShift", "grasp", "object"),
)


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="Calls such as Say(...) & Gesture(...)",
        capabilities=frozenset(_READS),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _open() -> Interpreter:
    from ecakit_calls._interpreter import CallsInterpreter

    return CallsInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_calls._samples import SAMPLES

    return dict(SAMPLES)
