"""The speech engine, started when first needed, with each character's voice."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from ecakit_core.errors import InputError, SpeechError
from ecakit_core.plugin import SpeechJob, Tts, TtsPlugin
from ecakit_core.speech import SpeechRequest, Utterance

Result = Utterance | SpeechError


class Speaker:
    """With `background` it synthesizes on a thread; otherwise a job is done by the time `speak` returns."""

    def __init__(self, plugin: Callable[[], TtsPlugin], *, background: bool) -> None:
        self._plugin = plugin
        self._engine: Tts | None = None
        self._voices: dict[str, str] = {}
        self._thread = ThreadPoolExecutor(1, "ecakit-speech") if background else None

    def start(self) -> Tts:
        if self._engine is None:
            self._engine = self._plugin().factory()
        return self._engine

    def cast(self, character: str, voice: str) -> None:
        """Give a character a voice. Raises `InputError` if the engine has no such voice."""
        if voice not in self._voices.values():
            # An engine may accept more names than it lists, such as variants, so the test is to try it.
            trial = self._synthesize(SpeechRequest("a", voice=voice))
            if isinstance(trial, SpeechError):
                raise InputError(str(trial))
        self._voices[character] = voice

    def speak(self, job: SpeechJob) -> Future[Result]:
        request = replace(job.request, voice=job.request.voice or self._voices.get(job.character))
        if self._thread:
            return self._thread.submit(self._synthesize, request)
        done = Future[Result]()
        done.set_result(self._synthesize(request))
        return done

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown(cancel_futures=True)
        if self._engine:
            self._engine.close()
            self._engine = None

    def _synthesize(self, request: SpeechRequest) -> Result:
        engine = self.start()
        try:
            return engine.synthesize(request)
        except SpeechError as error:
            return error
        except Exception as error:  # noqa: BLE001 - Whatever the engine does, the block that waits needs an answer.
            return SpeechError(f"the speech engine failed ({type(error).__name__}: {error})")
