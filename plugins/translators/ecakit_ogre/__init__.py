"""Draws the characters with Ogre, in a window or offscreen."""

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
        summary="Ogre: a window, pictures and video",
        capabilities=frozenset({"picture", "window", "alpha", "joints", "face", "objects"}),
        requires=("Ogre",),
        install_hint='pip install ".[ogre]" in the ecakit checkout, with Python 3.12 or 3.14 (ogre-python has no 3.11)',
        factory=_open,
    )


def _open(stage: Stage, output: Output) -> Engine:
    from ecakit_drawing import HostedEngine

    return HostedEngine("ecakit_ogre._child:start", stage, output, name="Ogre")
