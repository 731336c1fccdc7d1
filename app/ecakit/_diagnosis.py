"""Trying each part of an installation."""

import os
import platform
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from typing import Literal, cast

from ecakit._output.choice import VIDEO_HINT
from ecakit._play import has_display
from ecakit._playback import AudioClock
from ecakit._realizer import Realizer
from ecakit._speech.cache import SpeechCache
from ecakit._speech.casting import natural_first
from ecakit_avatar import AVATARS, avatar_status, load_skeleton
from ecakit_core.errors import EcakitError, OutputError
from ecakit_core.feedback import WarningFeedback
from ecakit_core.gesticon import Gesticon
from ecakit_core.plugin import Engine, Output, TtsPlugin
from ecakit_core.speech import SpeechRequest
from ecakit_core.stage import Character, Stage
from ecakit_registry import Listing, Registry

# Always installed, and needs no download, as a more natural engine may.
_OFFLINE_TTS = "espeak"


@dataclass(frozen=True, slots=True)
class Finding:
    """`note` is for a part that ecakit can do without."""

    state: Literal["ok", "note", "FAILED"]
    subject: str
    detail: str


def diagnose() -> list[Finding]:
    """Nothing is downloaded: the trials use the mannequin, and only eSpeak NG is asked to speak."""
    registry = Registry()
    listings = registry.listings()
    system = f"{version('ecakit')} on Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    ready = ", ".join(f"{listing.name} ({listing.kind})" for listing in listings if listing.available)
    broken: list[str] = []
    gestures = list(Gesticon(registry.gestures(broken.append)))
    return [
        Finding("ok", "ecakit", system),
        Finding("ok", "plugins", ready),
        *(Finding("note", "plugins", listing.problem) for listing in listings if listing.problem),
        Finding("ok" if gestures else "note", "gestures", f"{len(gestures)} installed"),
        *(Finding("note", "gestures", problem) for problem in broken),
        *(_trial(f"avatar {name}", partial(avatar_status, name)) for name in AVATARS),
        _trial("speech and motion", _speech, essential=True),
        *(_trial(f"voices {each.name}", partial(_voices, each)) for each in natural_first(registry)),
        _trial("recordings", lambda: _recordings(registry)),
        _trial("speech cache", _speech_cache),
        _trial("pictures", lambda: _pictures(registry)),
        _trial("video", _video),
        _trial("window", lambda: _window(registry)),
        _trial("sound", _sound),
        _trial("browser viewer", _viewer),
        _trial("server", _server),
    ]


def _trial(subject: str, attempt: Callable[[], str], *, essential: bool = False) -> Finding:
    try:
        return Finding("ok", subject, attempt())
    except Exception as error:  # noqa: BLE001 - Whatever goes wrong is the finding.
        detail = str(error) if isinstance(error, EcakitError) else f"{type(error).__name__}: {error}"
        return Finding("FAILED" if essential else "note", subject, " ".join(detail.split()))


def _speech() -> str:
    with Realizer(avatar="mannequin", tts=_OFFLINE_TTS) as realizer:
        realizer.submit("Hello.")
        for message in realizer.step(0.1).feedback:
            if isinstance(message, WarningFeedback):
                raise EcakitError(message.message)
    return "a test sentence was spoken and animated"


def _voices(listing: Listing) -> str:
    with closing(cast(TtsPlugin, listing.plugin).factory()) as engine:
        voices = engine.voices()
    return f"{len(voices)} listed" + (f"; the first is {voices[0].name}" if voices else "")


def _recordings(registry: Registry) -> str:
    from ecakit_align import Aligner

    with closing(registry.tts(_OFFLINE_TTS).factory()) as engine, closing(Aligner()) as aligner:
        text = "Hello there."
        aligned = aligner.align(engine.synthesize(SpeechRequest(text)).sound, text, "en")
    if missing := [module for module in ("pocketsphinx", "miniaudio") if find_spec(module) is None]:
        cause = f"without {' and '.join(missing)}, some sound files cannot be read or their lips are less exact"
        raise EcakitError(f'{cause}; in the ecakit checkout: pip install ".[align]"')
    if aligned.warnings:
        raise EcakitError(aligned.warnings[0])
    return "a test sound was aligned with its transcript"


def _speech_cache() -> str:
    cache = SpeechCache()
    if not cache.limit:
        return "turned off"
    nearest = next(folder for folder in (cache.folder, *cache.folder.absolute().parents) if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise OutputError(f"cannot write to {cache.folder}; set ECAKIT_CACHE to a writable folder")
    return f"up to {cache.limit / 1e6:g} MB in {cache.folder}"


def _pictures(registry: Registry) -> str:
    avatar, skeleton = load_skeleton("mannequin")
    stage = Stage((Character("test", skeleton, avatar),))
    with closing(registry.engine("picture").factory(stage, Output(size=(64, 64)))) as engine:
        picture = cast(Engine, engine).picture()
    if (picture == picture[0, 0]).all():
        raise OutputError("the engine drew a blank picture; check the graphics driver")
    return "a test picture was drawn"


def _video() -> str:
    if find_spec("av") is None:
        raise OutputError(f"PyAV is not installed; to get it: {VIDEO_HINT}")
    import av

    if missing := [codec for codec in ("libx264", "aac") if codec not in av.codecs_available]:
        raise OutputError(f"this PyAV lacks {' and '.join(missing)}; its wheel has them: pip install -U av")
    return f"PyAV {av.__version__} with H.264 and AAC"


def _window(registry: Registry) -> str:
    registry.engine("window")
    if not has_display():
        raise OutputError("there is no display, so use ecakit render in place of ecakit play")
    return "there is a display"


def _viewer() -> str:
    from ecakit_viewer import CDN, is_bundled

    if not is_bundled():
        cause = f"npm was missing or failed when ecakit was built, so pages load three.js from {CDN}"
        raise OutputError(f"{cause}; to work offline, install npm and then ecakit again")
    return "three.js is bundled, so it works offline"


def _server() -> str:
    if find_spec("aiohttp") is None:
        raise OutputError('ecakit serve needs aiohttp; in the ecakit checkout: pip install ".[server]"')
    return f"aiohttp {version('aiohttp')}, for ecakit serve and the studio"


def _sound() -> str:
    with closing(AudioClock()) as clock:
        return f"through {clock.backend}"
