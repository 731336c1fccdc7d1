"""A compiler as small as the contract allows: a puppet that stands still and moves its lips."""

import itertools
from dataclasses import dataclass, field

import numpy as np

from ecakit_core.behavior import Behavior, Block, Speech, Wait
from ecakit_core.errors import SpeechError
from ecakit_core.feedback import BehaviorTiming, BlockProgress, Feedback, Prediction, SyncProgress, WarningFeedback
from ecakit_core.frame import AudioCue, Frame
from ecakit_core.plugin import SpeechJob
from ecakit_core.rig import FACE, FACE_INDEX, JOINT_INDEX, JOINTS
from ecakit_core.rotation import about, rotate
from ecakit_core.speech import SpeechRequest, Utterance
from ecakit_core.stage import Character, Stage
from ecakit_puppet_compiler._schedule import END, START, Impossible, Times, schedule

ARMS_DOWN = np.radians(76)
LIPS = 0.05  # Seconds for the lips to open or shut.


@dataclass(eq=False)
class Run:
    block: Block
    character: str
    jobs: list[SpeechJob]
    speech: dict[str, Utterance] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    times: Times | None = None
    start: float | None = None
    due: list[tuple[str | None, str]] = field(default_factory=list)  # Sync points that are still to be reported.


class Puppet:
    def __init__(self, stage: Stage) -> None:
        self._characters = {character.id: character for character in stage.characters}
        self._now = 0.0
        self._runs: list[Run] = []
        self._feedback: list[Feedback] = []
        self._tickets = itertools.count()
        # By run and behavior: the cue's name and when it began.
        self._sounding: dict[tuple[Run, str], tuple[str, float]] = {}
        self._cues: list[tuple[str, float, AudioCue]] = []

    def submit(self, block: Block) -> list[SpeechJob]:
        character = block.character if block.character in self._characters else next(iter(self._characters))
        if block.composition == "REPLACE":
            for run in [run for run in self._runs if run.character == character]:
                self._end(run)
        jobs = [
            SpeechJob(next(self._tickets), block.id, b.id, character, SpeechRequest(b.text, b.markup, b.voice))
            for b in block.behaviors
            if isinstance(b, Speech)
        ]
        self._runs.append(run := Run(block, character, list(jobs)))
        for behavior in block.behaviors:
            if not isinstance(behavior, Speech | Wait):
                self._leave_out(run, behavior, "BEHAVIOR_TYPE_NOT_SUPPORTED", f"a puppet cannot do {behavior.kind}")
        self._run_until(self._now)
        return jobs

    def deliver(self, job: SpeechJob, result: Utterance | SpeechError) -> None:
        for run in [run for run in self._runs if job in run.jobs]:
            run.jobs.remove(job)
            if isinstance(result, Utterance):
                run.speech[job.behavior] = result
            else:
                speech = next(behavior for behavior in run.block.behaviors if behavior.id == job.behavior)
                self._leave_out(run, speech, "CANNOT_CREATE_BEHAVIOR", str(result))
        self._run_until(self._now)

    def interrupt(self, block: str) -> None:
        for run in [run for run in self._runs if run.block.id == block]:
            self._end(run)
        self._run_until(self._now)

    def advance(self, time: float) -> list[Feedback]:
        self._run_until(time)
        feedback, self._feedback = self._feedback, []
        return feedback

    def frames(self) -> list[Frame]:
        frames = [self._frame(character) for character in self._characters.values()]
        self._cues = []
        return frames

    def _warn(self, run: Run, name: str, kind: str, message: str, place: Block | Behavior) -> None:
        self._feedback.append(WarningFeedback(name, kind, message, place.location, run.character))

    def _leave_out(self, run: Run, behavior: Behavior, kind: str, message: str) -> None:
        run.left_out.add(behavior.id)
        self._warn(run, f"{run.block.id}:{behavior.id}", kind, message, behavior)
        if behavior.required and run in self._runs:
            self._runs.remove(run)

    def _run_until(self, time: float) -> None:
        """Report what is due, in order, and start each block that an earlier one makes way for."""
        while True:
            for run in list(self._runs):
                ahead = [other for other in self._runs[: self._runs.index(run)] if other.character == run.character]
                if run.start is None and not run.jobs and not (ahead and run.block.composition == "APPEND"):
                    self._start(run)
            due = [
                (run.start + run.times[run.due[0]], run) for run in self._runs if run.times and run.start is not None
            ]
            if not due or min(when for when, _ in due) > time + 1e-9:
                break
            self._now, run = min(due, key=lambda event: event[0])
            self._report(run, *run.due.pop(0))
        self._now = time

    def _start(self, run: Run) -> None:
        try:
            run.times = times = schedule(run.block, run.speech, run.left_out)
        except Impossible as error:
            self._warn(run, run.block.id, "IMPOSSIBLE_TO_SCHEDULE", str(error), run.block)
            self._runs.remove(run)
            return
        rank = {"start": 0, "end": 2}
        points = sorted((p for p in times if p[0]), key=lambda p: (round(times[p], 7), rank.get(p[1], 1)))
        run.start, run.due = self._now, [START, *points, END]
        timings = tuple(
            BehaviorTiming(b.id, b.kind, tuple((sync, times[name, sync]) for name, sync in points if name == b.id))
            for b in run.block.behaviors
            if b.id not in run.left_out
        )
        self._feedback.append(Prediction(run.block.id, self._now, self._now + times[END], timings, run.character))

    def _report(self, run: Run, behavior: str | None, sync: str) -> None:
        if behavior is None:
            self._feedback.append(
                BlockProgress(run.block.id, "end" if sync == "end" else "start", self._now, run.character)
            )
            if sync == "end":
                self._runs.remove(run)
            return
        since = self._now - (run.start or 0.0)
        self._feedback.append(SyncProgress(run.block.id, behavior, sync, since, self._now, run.character))
        if behavior in run.speech and sync == "start":
            name = f"{run.block.id}-{behavior}-{next(self._tickets)}"
            self._sounding[run, behavior] = name, self._now
            self._cues.append((run.character, self._now, AudioCue(name, sound=run.speech[behavior].sound)))
        elif sync == "end":
            self._sounding.pop((run, behavior), None)

    def _end(self, run: Run) -> None:
        """Every block gets one start and one end, even one that is stopped before it began."""
        for key in [key for key in self._sounding if key[0] is run]:
            self._cues.append((run.character, self._now, AudioCue(self._sounding.pop(key)[0], stop=True)))
        if run.start is None:
            self._report(run, *START)
        self._report(run, *END)

    def _frame(self, character: Character) -> Frame:
        rotations = np.tile(np.array([0, 0, 0, 1], np.float32), (len(JOINTS), 1))
        rotations[0] = facing = about([0, 1, 0], np.radians(character.facing))
        rotations[[JOINT_INDEX["l_shoulder"], JOINT_INDEX["r_shoulder"]]] = about([0, 0, 1], [-ARMS_DOWN, ARMS_DOWN])
        root = np.array(character.position) + rotate(facing, character.skeleton.offsets[0])
        face = np.zeros(len(FACE), np.float32)
        for (run, behavior), (_, began) in self._sounding.items():
            for phoneme in run.speech[behavior].phonemes if run.character == character.id else ():
                outside = max(began + phoneme.start - self._now, self._now - began - phoneme.end)
                shape = FACE_INDEX["viseme_PP" if phoneme.symbol[0] in "pbm" else "viseme_E"]
                face[shape] = max(face[shape], min(1 - outside / LIPS, 1))
        face[FACE_INDEX["viseme_E"]] *= 1 - face[FACE_INDEX["viseme_PP"]]
        cues = tuple(
            AudioCue(cue.name, 0.0 if cue.stop else self._now - time, cue.stop, cue.sound)
            for owner, time, cue in self._cues
            if owner == character.id
        )
        return Frame(self._now, character.id, rotations, root.astype(np.float32), face, cues)
