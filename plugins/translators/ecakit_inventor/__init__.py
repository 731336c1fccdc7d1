"""Draws the characters with Open Inventor (Coin3D, through pivy), in a window or offscreen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import TranslatorPlugin, hookimpl
from ecakit_inventor._python import INSTALL_HINT, find_python

if TYPE_CHECKING:
    from ecakit_core.plugin import Engine, Output
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Open Inventor (Coin3D): a window, pictures and video",
        capabilities=frozenset({"picture", "window", "alpha", "joints", "face", "objects"}),
        available=lambda: find_python() is not None,
        install_hint=INSTALL_HINT,
        factory=_open,
    )


def _open(stage: Stage, output: Output) -> Engine:
    from ecakit_drawing.director import Director
    from ecakit_inventor._remote import RemoteScene

    return Director(RemoteScene, stage, output)
