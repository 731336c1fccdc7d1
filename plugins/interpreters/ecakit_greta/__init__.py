"""The interpreter `greta`: the BML of Greta and SEMAINE."""

import re

from ecakit_core.plugin import Interpreter, InterpreterPlugin, hookimpl
from ecakit_core.source import Source

__all__ = ["ecakit_interpreter"]

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SIGNS = re.compile(
    r"""["']gretabml | mindmakers\.org/projects/bml | (?:greta|vib)namespace | <!doctype\s+(?:score|bml[^<>]*bml\.dtd)
      | <(?:greta:\w+|pitchaccent|shoulder|laugh)[\s/>] | <boundary\s[^<>]*\bstart\s*= | \sexpressivity[a-z]{3}\s*=
      | <bml\s[^<>]*(?:\bcharacter\s*=|["']blend["']) | <speech\s[^<>]*\blanguage\s*= | <torso\s[^<>]*\blexeme\s*=
      | <(?:gesture|face|head|gaze)\s[^<>]*\b(?:type|lexeme)\s*=\s*["'](?:[\w-]+=|\w*_(?:ges|pos)_[lrb])
      | <head\s[^<>]*["'](?:(?:up|down|aside)_(?:aside|left|right)|(?:nod|shake)_(?:small|middle|big))
      | <gaze(?:shift)?\s(?:[^<>]*\borigin\s*=|(?![^<>]*target)[^<>]*\boffsetdirection\s*=)""",
    re.IGNORECASE | re.VERBOSE,
)
# Above the drafts of BML, whose markers and descriptions Greta shares.
_SURE = 0.95


@hookimpl
def ecakit_interpreter() -> InterpreterPlugin:
    return InterpreterPlugin(
        summary="The BML of Greta and SEMAINE",
        capabilities=frozenset(("speech", "gesture", "head", "gaze", "gazeShift", "pointing", "faceLexeme")),
        factory=_open,
        detect=_detect,
        samples=_load_samples,
    )


def _detect(source: Source) -> float:
    signed = source.root_name() == "bml" and _SIGNS.search(_COMMENT.sub("", source.unfenced("<").text))
    return _SURE if signed else 0.0


def _open() -> Interpreter:
    from ecakit_greta._interpreter import GretaInterpreter

    return GretaInterpreter()


def _load_samples() -> dict[str, str]:
    from ecakit_greta._samples import SAMPLES

    return dict(SAMPLES)
