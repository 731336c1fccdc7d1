"""Draws the characters with Panda3D, in a window or offscreen. `Cast` puts them into your own game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.plugin import Engine, Output
    from ecakit_core.stage import Stage
    from ecakit_panda3d._cast import Cast

__all__ = ["Cast", "ecakit_translator"]


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Panda3D: a window, pictures and video",
        capabilities=frozenset({"alpha", "face", "joints", "objects", "picture", "window"}),
        requires=("panda3d",),
        install_hint='pip install panda3d miniaudio (or pip install ".[panda3d]" in the ecakit checkout)',
        factory=_open,
        preference=1.0,
    )


def _open(stage: Stage, output: Output) -> Engine:
    from ecakit_panda3d._engine import PandaEngine

    return PandaEngine(stage, output)


if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any misspelled name.

    def __getattr__(name):
        """Import Panda3D on first use, so that listing the plugins does not wait for it."""
        if name != "Cast":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ecakit_panda3d._cast import Cast

        return Cast
