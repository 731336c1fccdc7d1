"""The translator `text`: a dummy body that prints what it is told."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Output, Translator, TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_textdump._printer import Printer

    return Printer(stage, output)


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Joint rotations in degrees, face weights and sounds, as readable text",
        # Not "joints": tenths of a degree add up to more than a millimeter at the fingers.
        capabilities=frozenset({"face", "objects", "sound"}),
        factory=_open,
        extensions=(".txt",),
    )
