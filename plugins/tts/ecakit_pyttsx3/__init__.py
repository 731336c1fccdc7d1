"""The TTS `pyttsx3`: the operating system's own voices, whose times are found afterwards."""

from ecakit_core.plugin import Tts, TtsPlugin, hookimpl

__all__ = ["ecakit_tts"]


@hookimpl
def ecakit_tts() -> TtsPlugin:
    return TtsPlugin(
        summary="pyttsx3: the system's voices, aligned afterwards",
        factory=_open,
        capabilities=frozenset({"ssml"}),
        requires=("pyttsx3",),
        install_hint="pip install 'ecakit[pyttsx3]'",
    )


def _open() -> Tts:
    from ecakit_pyttsx3._engine import SystemVoices

    return SystemVoices()
