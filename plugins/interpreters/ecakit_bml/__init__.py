"""The interpreter `bml`: BML 1.0 as people write it."""

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

# Short of certain, so that an interpreter for one dialect can claim its files.
_BML_ROOT = 0.8
# Other XML is taken only if nothing else wants it, to tell the user what is wrong with it.
_OTHER_XML = 0.1
_READS = (
    *("speech", "gesture", "pointing", "head", "headDirectionShift", "gaze", "gazeShift", "face", "faceFacs"),
    *("faceLexeme", "faceShift", "murmlface", "coverbal", "posture", "postureShift", "locomotion", "wait"),
    *("interrupt", "activate", "parametervaluechange", "grasp", "put", "object", "emit", "constraints"),
)


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="BML 1.0, with SSML and MURML descriptions",
        capabilities=frozenset(_READS),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _detect(source: Source) -> float:
    if not source.looks_like_xml():
        return 0.0
    return _BML_ROOT if source.root_name() == "bml" else _OTHER_XML


def _open() -> Interpreter:
    from ecakit_bml._interpreter import BmlInterpreter

    return BmlInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_bml._samples import SAMPLES

    return dict(SAMPLES)
