"""The interpreter `text`: plain text, with inline tags and automatic gestures."""

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

# Any language that recognizes a source at all is a better reader of it.
_LAST_RESORT = 0.05
_CERTAIN = 0.95


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="Plain text, with inline tags and automatic gestures",
        capabilities=frozenset(
            {"speech", "wait", "head", "gesture", "pointing", "faceLexeme", "locomotion", "postureShift", "grasp"}
        ),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _detect(source: Source) -> float:
    from ecakit_plaintext._answer import is_answer

    if is_answer(source.text) or (source.text.lstrip().startswith("<think>") and not source.root_name()):
        return _CERTAIN
    # Broken XML must give an error, and not be read aloud.
    return 0.0 if source.looks_like_xml() else _LAST_RESORT


def _open() -> Interpreter:
    from ecakit_plaintext._interpreter import TextInterpreter

    return TextInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_plaintext._samples import SAMPLES

    return dict(SAMPLES)
