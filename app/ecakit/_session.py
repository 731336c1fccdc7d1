"""One compiler with its stage and its speech: what stepping, rendering and playing have in common."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import cast

from ecakit._gesticon import all_gestures
from ecakit._motion_camera import camera_for
from ecakit._scene import read_scene, set_stage
from ecakit._scene.reader import Scene
from ecakit._scripts import ScriptReader
from ecakit._settings import Settings
from ecakit._speech.speaker import Answer, Speaker
from ecakit._speech.stream import Stream, Streams
from ecakit_core.behavior import Block, Script, Speech
from ecakit_core.clip import Excerpt
from ecakit_core.errors import NOWHERE, InputError, PluginError, unknown
from ecakit_core.feedback import BlockProgress, Feedback, Prediction, WarningFeedback
from ecakit_core.frame import Frame
from ecakit_core.gesticon import Entry, Gesticon
from ecakit_core.plugin import CompilerSettings, SpeechJob, Streaming
from ecakit_core.speech import Utterance
from ecakit_registry import Registry

DEFAULT_COMPILER = "motor"
_CANNOT = "CANNOT_CREATE_BEHAVIOR"


class Session:
    """A `live` session synthesizes in the background, and a block starts when its speech has come.

    `played` are the clips that will be played for their own sake, in order. The camera frames them.
    """

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        notify: Callable[[str], None],
        *,
        live: bool = False,
        played: Sequence[Entry] = (),
    ) -> None:
        # Every name is checked before the avatar is loaded, which may mean a download.
        self.reader = ScriptReader(registry, settings.interpreter)
        compiler = registry.compiler(settings.compiler or DEFAULT_COMPILER)
        self._can_stream = "stream" in compiler.capabilities
        self._speaker = Speaker(registry, settings.tts, notify, background=live)
        scene = Scene() if settings.scene is None else read_scene(Path(settings.scene))
        gestures = all_gestures(registry, (*scene.gestures, *settings.gestures), notify)
        _check_idles(scene, gestures)
        manner = CompilerSettings(
            seed=int(settings.seed),
            idle="none" if settings.idle == "none" else "natural",
            gestures=(*gestures, *played),
            idles={role.id: role.idle for role in scene.roles if role.idle},
            expressivity={role.id: role.expressivity for role in scene.roles},
            visemes={role.id: role.visemes for role in scene.roles if role.visemes},
        )
        try:
            self._cast(scene, settings.voice)
            self.stage = set_stage(scene, settings, notify)
            if played and not settings.camera and not scene.camera:
                self.stage = replace(self.stage, camera=camera_for(played, self.stage, compiler))
            self._compiler = compiler.factory(self.stage, manner)
        except BaseException:
            self._speaker.close()
            raise
        self.time = 0.0
        self.on_speech: Callable[[SpeechJob, Utterance], None] | None = None
        self._blocks: deque[Block] = deque()
        self._jobs: deque[tuple[SpeechJob, Speech | None, Future[Answer]]] = deque()
        self._streams = Streams()
        self._ends: dict[str, float] = {}
        self._feedback: list[Feedback] = []

    @property
    def waiting(self) -> bool:
        """Whether speech is still being synthesized."""
        return bool(self._jobs or self._blocks)

    @property
    def busy(self) -> bool:
        return self.waiting or bool(self._ends) or self._streams.playing(self.time)

    @property
    def predicted_end(self) -> float:
        """When the last of the scheduled blocks will end; the present if there are none."""
        return max(self._ends.values(), default=self.time)

    def submit(self, script: Script) -> None:
        self._speaker.prepare([each for block in script.blocks for each in block.behaviors if isinstance(each, Speech)])
        self._feedback += script.warnings
        self._blocks += script.blocks
        self._feed_compiler()
        self._collect()

    def stream(self, character: str, rate: int, *, audible: bool) -> Stream:
        if not self._can_stream:
            raise PluginError(f"this compiler cannot move the lips to a stream; {DEFAULT_COMPILER} can")

        def say(start: float, piece: Utterance) -> None:
            self._feedback += [WarningFeedback("stream", _CANNOT, each, NOWHERE, character) for each in piece.warnings]
            cast(Streaming, self._compiler).stream(character, start, piece, audible=audible)

        return self._streams.open(character, rate, lambda: self.time, say)

    def interrupt(self, block: str) -> None:
        self._compiler.interrupt(block)
        self._collect()

    def advance(self, time: float) -> list[Feedback]:
        """Move on to `time`. Returns the feedback since the last call."""
        self._feed_compiler()
        self._streams.reach(time)
        self.time = time
        self._collect()
        feedback, self._feedback = self._feedback, []
        return feedback

    def frames(self) -> Sequence[Frame]:
        return self._compiler.frames()

    def close(self) -> None:
        self._speaker.close()
        self._streams.close()

    def _cast(self, scene: Scene, voice: str | None) -> None:
        """The user's voice is for the first character, and for any other that has none of its own."""
        for index, role in enumerate(scene.roles):
            if voice is not None and (index == 0 or role.voice is None):
                role = replace(role, voice=voice, table=None)
            try:
                if role.voice is not None:
                    self._speaker.cast(role.id, role.voice)
            except InputError as error:
                raise InputError(error.cause, role.table.location("voice") if role.table else NOWHERE) from None

    def _feed_compiler(self) -> None:
        """Each block goes in after the speech of the one before, so live and offline make the same calls."""
        while True:
            while self._jobs and self._jobs[0][2].done():
                job, speech, future = self._jobs.popleft()
                self._deliver(job, speech, future.result())
            if self._jobs or not self._blocks:
                return
            block = self._blocks.popleft()
            speeches = {each.id: each for each in block.behaviors if isinstance(each, Speech)}
            for job in self._compiler.submit(block):
                speech = speeches.get(job.behavior)
                self._jobs.append((job, speech, self._speaker.speak(job, speech)))

    def _deliver(self, job: SpeechJob, speech: Speech | None, answer: Answer) -> None:
        name, location = f"{job.block}:{job.behavior}", speech.location if speech else NOWHERE
        for fault in answer.faults:
            self._feedback.append(WarningFeedback(name, _CANNOT, fault, location, job.character))
        if self.on_speech and isinstance(answer.result, Utterance):
            self.on_speech(job, answer.result)
        self._compiler.deliver(job, answer.result)

    def _collect(self) -> None:
        for message in self._compiler.advance(self.time):
            self._feedback.append(message)
            if isinstance(message, Prediction):
                self._ends[message.block] = message.global_end
            elif isinstance(message, BlockProgress) and message.sync == "end":
                self._ends.pop(message.block, None)


def _check_idles(scene: Scene, gestures: Sequence[Entry]) -> None:
    clips = [entry for entry in gestures if isinstance(entry.form, Excerpt)]
    for role in scene.roles:
        if role.idle and role.table:
            try:
                Gesticon(clips).find(role.idle)
            except InputError:
                remedy = "" if clips else '; give a motion file, such as "idle.bvh"'
                cause = unknown("clip", role.idle, [entry.name for entry in clips]) + remedy
                raise role.table.error(cause, "idle") from None
