"""The interpreter `fml`: FML-APML and APML, whose intentions become behaviors through a lexicon."""

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="FML-APML and APML: intentions, through a lexicon",
        capabilities=frozenset(("speech", "gesture", "head")),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _detect(source: Source) -> float:
    return 1.0 if source.root_name() in ("fml-apml", "apml", "fml") else 0.0


def _open() -> Interpreter:
    from ecakit_fml._interpreter import FmlInterpreter

    return FmlInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_fml._samples import SAMPLES

    return dict(SAMPLES)
