"""The interpreter `mpml3d`: tasks of sequential and parallel actions."""

import re

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

_ACTION = re.compile(r"<(?:[\w.-]++:)?action\b", re.IGNORECASE)
# Above MURML, which has a root `parallel` too.
_MPML3D = 0.9


def _detect(source: Source) -> float:
    root = source.root_name()
    shared = root in ("task", "sequential", "parallel", "action")
    return _MPML3D if root == "mpml3d" or (shared and _ACTION.search(source.text)) else 0.0


_READS = (
    *("speech", "gesture", "head", "faceLexeme", "gazeShift", "pointing", "wait", "constraints"),
    *("locomotion", "postureShift", "grasp", "object"),
)


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="MPML3D tasks of sequential and parallel actions",
        capabilities=frozenset(_READS),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _open() -> Interpreter:
    from ecakit_mpml3d._interpreter import Mpml3dInterpreter

    return Mpml3dInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_mpml3d._samples import SAMPLES

    return dict(SAMPLES)
