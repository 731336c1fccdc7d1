"""The translator `gltf`: the whole stage, animated, as a .glb file with its sound beside it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Output, Translator, TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_gltf._writer import GlbWriter

    return GlbWriter(stage, output)


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Animated characters and objects as binary glTF, with the sound beside it",
        capabilities=frozenset({"joints", "face", "objects", "meshes"}),
        factory=_open,
        extensions=(".glb",),
    )
