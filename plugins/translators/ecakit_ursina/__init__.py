"""Draws the characters with Ursina, in a window or offscreen. `Cast` puts them into your own game."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from ecakit_core.plugin import TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.plugin import Engine, Output
    from ecakit_core.stage import Stage
    from ecakit_ursina._cast import Cast
else:

    def __getattr__(name):
        """Ursina is slow to import and opens the sound device, so it waits until `Cast` is asked for."""
        if name == "Cast":
            return import_module("ecakit_ursina._cast").Cast
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["Cast", "ecakit_translator"]


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Ursina: a window, pictures and video",
        capabilities=frozenset({"alpha", "face", "joints", "objects", "picture", "window"}),
        requires=("ursina",),
        install_hint='pip install ursina miniaudio (or pip install ".[ursina]" in the ecakit checkout)',
        factory=_open,
    )


def _open(stage: Stage, output: Output) -> Engine:
    from ecakit_drawing import HostedEngine

    # There can be one Ursina app in a process, and no plain Panda3D beside it.
    return HostedEngine("ecakit_ursina._launch:launch", stage, output, name="Ursina")
