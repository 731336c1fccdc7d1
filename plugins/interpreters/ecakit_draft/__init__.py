"""The interpreter `draft`: BML from before version 1.0, and EMBR's."""

import re

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

EMBRSCRIPT = re.compile(r"^[ \t]*+(?:TIME_RESET|BEGIN[ \t]++K_POSE\w*+)[ \t]*+(?:#|\r?$)", re.MULTILINE | re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_STANDARD = re.compile(r"bml-initiative\.org/bml/bml-1\.0", re.IGNORECASE)
_SIGNS = re.compile(
    r"""<(?:tm|body|torso|legs|lips)[\s/>] | org\.mindmakers\.bml
      | <(?:speech|gesture|head|face|gaze|posture|description|bml)\s (?:[^<>]*?\s)?
        (?:action|hand|modality|stance|level|agent|repeats|stroke_start|stroke_end) \s*+=
      | <(?:speech|gesture|head|face|gaze)\s (?:[^<>]*?\s)? type\s*+=
      | =\s*+["'“](?:before|after)\( | :stroke_(?:start|end)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Above BML 1.0, and below the dialects that added their own signs to a draft's.
_SIGNED = 0.83
_CERTAIN = 0.95


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="The drafts of BML before 1.0, and EMBR's BML",
        capabilities=frozenset({"speech", "gesture", "pointing", "head", "gaze", "faceFacs", "emit", "constraints"}),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _detect(source: Source) -> float:
    if (root := source.root_name()) != "bml":
        return _CERTAIN if not root and EMBRSCRIPT.search(source.text) else 0.0
    text = _COMMENT.sub("", source.unfenced("<").text)
    return _SIGNED if _SIGNS.search(text) and not _STANDARD.search(text) else 0.0


def _open() -> Interpreter:
    from ecakit_draft._interpreter import DraftInterpreter

    return DraftInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_draft._samples import SAMPLES

    return dict(SAMPLES)
