"""The translator `arkit`: each character's face as a table in Live Link Face's layout."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Output, Translator, TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_arkit._writer import FaceWriter

    return FaceWriter(stage, output)


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="ARKit face weights as Live Link Face's CSV, with the sound beside it",
        capabilities=frozenset({"face"}),
        factory=_open,
        extensions=(".csv",),
    )
