"""The TTS `piper`: natural neural voices that run on the CPU."""

from ecakit_core.plugin import Tts, TtsPlugin, hookimpl

__all__ = ["ecakit_tts"]


@hookimpl
def ecakit_tts() -> TtsPlugin:
    return TtsPlugin(
        summary="Piper: natural voices, each downloaded once",
        factory=_open,
        capabilities=frozenset({"ssml", "native-timing", "deterministic"}),
        requires=("piper", "onnx", "huggingface_hub"),
        install_hint="pip install 'ecakit[piper]'",
        naturalness=0.8,
    )


def _open() -> Tts:
    from ecakit_piper._engine import Piper

    return Piper()
