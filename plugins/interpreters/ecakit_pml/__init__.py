"""The interpreter `pml`: the Player Markup Language."""

import re

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

_IN_A_MESSAGE = re.compile(r"<(?:[\w.-]++:)?(?:command|state|fact)\b", re.IGNORECASE)
_PML = 0.9


def _detect(source: Source) -> float:
    root = source.root_name()
    message = root == "message" and _IN_A_MESSAGE.search(source.text)
    return _PML if message or root in ("pml", "definitions", "actions", "query") else 0.0


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="PML definitions, actions and messages",
        capabilities=frozenset(
            {"speech", "gesture", "head", "faceLexeme", "gazeShift", "pointing", "locomotion", "grasp", "object"}
        ),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _open() -> Interpreter:
    from ecakit_pml._interpreter import PmlInterpreter

    return PmlInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_pml._samples import SAMPLES

    return dict(SAMPLES)
