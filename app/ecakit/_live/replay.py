"""A live session performed again from its log: a new compiler gets the same calls at the same times."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from ecakit._live.logfile import Call, LogFile
from ecakit._motions import loadable
from ecakit._performance import KeyMoment
from ecakit._plan import Plan
from ecakit._program import sync_points
from ecakit._reporter import Reporter
from ecakit._scene import recast, reframed
from ecakit._settings import Settings
from ecakit._talk.habits import MARK
from ecakit_core.behavior import Block
from ecakit_core.clip import Excerpt
from ecakit_core.col import latest_poses
from ecakit_core.errors import EcakitError, InputError, Location
from ecakit_core.feedback import BlockProgress, WarningFeedback
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.plugin import SpeechJob
from ecakit_core.speech import Utterance
from ecakit_core.stage import Stage
from ecakit_registry import Registry

_ROUNDING = 1e-9  # Seconds.
_DECIDED = ("scene", "gestures", "tts", "voice", "compiler", "interpreter", "mood", "rules", "seed")


def open_replay(path: Path, settings: Settings, registry: Registry, reporter: Reporter) -> "Replay":
    log = LogFile(path)
    if not log.whole:
        reporter.notice(f"{path} was cut short, or is still being written; replaying its {log.duration:.1f} s")
    if log.made_by != version("ecakit"):
        reporter.notice(f"{path} was made by ecakit {log.made_by}; with this version the motion may differ")
    if unused := [name for name in _DECIDED if getattr(settings, name)]:
        reporter.notice(f"{path} has its own scene and sound; ignoring: {', '.join(unused)}")
    clips = {entry.form.file for entry in log.settings.gestures if isinstance(entry.form, Excerpt)}
    for clip in sorted(clip for clip in clips if not os.path.isfile(clip)):  # noqa: PTH113 - Path's can raise.
        reporter.notice(f"the session had the motion file {clip}, which is gone; its gestures are left out")
    replay = Replay(log, recast(log.stage, settings.avatar, reporter.notice), registry)
    replay.stage = reframed(replay.stage, settings.camera)  # The characters still look at where the camera was.
    return replay


class Replay:
    """A `Performance`. At the session's own rate its frames are the session's, number for number."""

    recordings: Sequence[Path] = ()

    def __init__(self, log: LogFile, stage: Stage, registry: Registry) -> None:
        self.stage, self.fps, self.duration = stage, log.fps, log.duration
        self.plan = Plan(stage.characters[0].id)
        self._log, self._stage, self._registry = log, stage, registry
        self._line = 2  # The last that the compiler was given, which is at first the setup.
        with self._redoing():
            settings = replace(log.settings, gestures=tuple(map(loadable, log.settings.gestures)))
            self._compiler = registry.compiler(log.compiler).factory(stage, settings)
        self._calls = log.calls()
        self._next = next(self._calls, None)
        self._time = 0.0
        self._framed: float | None = None
        self._unseen: Sequence[Frame] = ()
        self._jobs: dict[int, SpeechJob] = {}
        self._blocks: list[Block] = []

    def advance(self, time: float) -> None:
        with self._redoing():
            while (call := self._next) and call.time < time + (_ROUNDING if call.shown else -_ROUNDING):
                self._step(call.time)
                if not call.shown and self._framed != self._time:
                    self._unseen = self.frames()  # Asking for a frame settles what was planned before it.
                self._line = call.line
                self._make(call)
                self._next = next(self._calls, None)
            self._step(time)

    def finish(self) -> None:
        """Advance to the end, which completes the plan."""
        self.advance(self.duration)

    def frames(self) -> Sequence[Frame]:
        with self._redoing():
            frames, unseen = self._compiler.frames(), self._unseen
        self._framed, self._unseen = self._time, ()
        if not unseen:
            return frames
        objects = latest_poses((*unseen, *frames))
        return [_after(*pair, objects) for pair in zip(unseen, frames, strict=True)]

    def key_moments(self) -> Iterator[KeyMoment]:
        ahead = Replay(self._log, self._stage, self._registry)
        ahead.finish()
        for moment in sync_points([behavior for block in ahead.plan.blocks for behavior in block.behaviors]):
            if moment.time <= self.duration:
                self.advance(moment.time)
                yield moment

    def close(self) -> None:
        self._calls, self._next = iter(()), None

    @contextmanager
    def _redoing(self) -> Iterator[None]:
        """A line may be whole and still hold a value of the wrong kind, which shows only when it is used."""
        try:
            yield
        except (AttributeError, TypeError, ValueError, LookupError, ArithmeticError) as error:
            raise self._cannot(error) from error

    def _cannot(self, error: Exception) -> InputError:
        cause = f"the compiler cannot do again what this line says ({error})"
        return InputError(cause, Location(str(self._log.path), self._line))

    def _step(self, time: float) -> None:
        self._time = max(time, self._time)
        for message in self._compiler.advance(self._time):
            name = message.id if isinstance(message, WarningFeedback) else message.block
            if not name.startswith(MARK):  # A state's habits and a program's objects are in no plan.
                self.plan.note(message)
            if isinstance(message, BlockProgress) and message.sync == "end":
                ended = next((block for block in self._blocks if block.id == message.block), None)
                self._blocks = [block for block in self._blocks if block is not ended]

    def _make(self, call: Call) -> None:
        arguments = [self._jobs.pop(a.ticket, a) if isinstance(a, SpeechJob) else a for a in call.arguments]
        match arguments:
            case [Block() as block, *_]:
                self._blocks.append(block)
                self.plan.expect(self._blocks)
            case [SpeechJob() as job, Utterance() as utterance]:
                self.plan.hear(job, utterance)
        try:
            if call.method.startswith("_"):
                raise AttributeError(call.method)
            jobs = getattr(self._compiler, call.method)(*arguments, **call.options)
        except EcakitError as error:
            raise self._cannot(error) from error
        if call.tickets:
            self._jobs.update(zip(call.tickets, jobs, strict=False))


def _after(unseen: Frame, frame: Frame, objects: Mapping[str, tuple[ObjectPose, ...]]) -> Frame:
    """The frame, with what happened in an earlier one that was not shown."""
    stopped = {cue.name for cue in frame.audio if cue.stop}
    passed = frame.time - unseen.time
    cues = [
        cue if cue.stop else replace(cue, offset=cue.offset + passed)
        for cue in unseen.audio
        if cue.stop or cue.name not in stopped
    ]
    return replace(
        frame,
        audio=(*cues, *frame.audio),
        objects=objects.get(frame.character, ()),
        events=unseen.events + frame.events,
    )
