"""The TTS `remote`: any server that speaks the speech contract over HTTP."""

import os

from ecakit_core.plugin import Tts, TtsPlugin, hookimpl

__all__ = ["ecakit_tts"]

_VARIABLE = "ECAKIT_TTS_URL"


@hookimpl
def ecakit_tts() -> TtsPlugin:
    return TtsPlugin(
        summary=f"The TTS server at {_VARIABLE}",
        factory=_open,
        available=lambda: bool(os.environ.get(_VARIABLE)),
        install_hint=f"set {_VARIABLE} to the address of a TTS server",
    )


def _open() -> Tts:
    from ecakit_remote._engine import Remote

    return Remote(os.environ.get(_VARIABLE, ""))
