"""The TTS `festival`: the Festival Speech Synthesis System, as installed on this computer."""

import shutil

from ecakit_core.plugin import Tts, TtsPlugin, hookimpl

__all__ = ["ecakit_tts"]


@hookimpl
def ecakit_tts() -> TtsPlugin:
    return TtsPlugin(
        summary="Festival: English diphone and HTS voices",
        factory=_open,
        capabilities=frozenset({"ssml", "native-timing"}),
        available=lambda: shutil.which("festival") is not None,
        install_hint="apt install festival festvox-kallpc16k festvox-us-slt-hts",
    )


def _open() -> Tts:
    from ecakit_festival._engine import Festival

    return Festival()
