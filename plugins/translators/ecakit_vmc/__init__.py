"""The translator `vmc`: bones and expressions for another program, in the VMC protocol."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecakit_core.plugin import Output, Translator, TranslatorPlugin, hookimpl

if TYPE_CHECKING:
    from ecakit_core.stage import Stage

__all__ = ["ecakit_translator"]


def _open(stage: Stage, output: Output) -> Translator:
    from ecakit_vmc._sender import Sender

    return Sender(stage, output)


@hookimpl
def ecakit_translator() -> TranslatorPlugin:
    return TranslatorPlugin(
        summary="Sends the body and face to Unity, Unreal, Godot or Blender in the VMC protocol",
        capabilities=frozenset({"joints", "face", "live"}),
        factory=_open,
        requires=("pythonosc",),
        install_hint="pip install python-osc",
    )
