"""Draws the characters with Panda3D, in a window or offscreen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.plugin import Engine, Output
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Panda3D: a window, pictures and video",
        capabilities=frozenset({"picture", "window"}),
        requires=("panda3d",),
        install_hint='pip install panda3d miniaudio (or pip install ".[panda3d]" in the ecakit checkout)',
        factory=_open,
    )


def _open(stage: Stage, output: Output) -> Engine:
    from ecakit_panda3d._engine import PandaEngine

    return PandaEngine(stage, output)
