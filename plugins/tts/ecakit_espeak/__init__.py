"""The TTS `espeak`: eSpeak NG, which reports the time of every word and phoneme itself."""

from ecakit_core.plugin import Tts, TtsPlugin, hookimpl

__all__ = ["ecakit_tts"]


@hookimpl
def ecakit_tts() -> TtsPlugin:
    return TtsPlugin(
        summary="eSpeak NG: a robotic but quick voice in over 100 languages",
        factory=_open,
        capabilities=frozenset({"ssml", "native-timing", "deterministic"}),
        requires=("espeakng_loader",),
        install_hint="pip install espeakng-loader",
        naturalness=0.2,
    )


def _open() -> Tts:
    from ecakit_espeakng import Espeak

    return Espeak()
