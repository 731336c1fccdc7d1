"""The translator `x3d`: H-Anim humanoids that play by themselves, with their sound beside them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Output, Translator, TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_x3d._writer import X3dWriter

    return X3dWriter(stage, output)


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Animated H-Anim characters and objects as X3D, with the sound beside it",
        capabilities=frozenset({"joints", "face", "objects", "meshes"}),
        factory=_open,
        extensions=(".x3d",),
    )
