"""The translator `bvh`: each character's skeleton and motion."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Output, Translator, TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_bvh._writer import BvhWriter

    return BvhWriter(stage, output)


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="The skeleton's motion as BVH, with the sound beside it",
        capabilities=frozenset({"joints"}),
        factory=_open,
        extensions=(".bvh",),
    )
