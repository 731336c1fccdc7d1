"""The translator `col`: COL files, with their sounds in a folder beside them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Output, Translator, TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_colfile._writer import ColWriter

    return ColWriter(stage, output)


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Frames as COL, in XML or packed binary, with the sounds beside them",
        capabilities=frozenset({"joints", "face", "objects", "sound"}),
        factory=_open,
        extensions=(".col", ".colb"),
    )
