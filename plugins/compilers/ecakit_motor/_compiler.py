"""The compiler: takes blocks through their lives, and reports as they go."""

import heapq
import itertools
from collections import Counter, OrderedDict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ecakit_core.behavior import Block, Speech, SyncRef
from ecakit_core.errors import InputError, SpeechError, unknown
from ecakit_core.expressivity import Expressivity
from ecakit_core.feedback import BlockProgress, Feedback, SyncProgress, WarningFeedback
from ecakit_core.frame import Frame, ObjectPose
from ecakit_core.gesticon import Gesticon
from ecakit_core.plugin import CompilerSettings, SpeechJob
from ecakit_core.speech import SpeechRequest, Utterance
from ecakit_core.stage import Stage
from ecakit_motor._animator import Animator
from ecakit_motor._body import body_of
from ecakit_motor._intents import Act, Holding, Intent, Playing, Speaking
from ecakit_motor._layers.strokes import looks_of
from ecakit_motor._performer import Performer
from ecakit_motor._refusal import Refusal
from ecakit_motor._run import Run
from ecakit_motor._schedule.scheduler import Loss, Schedule, Scheduler
from ecakit_motor._schedule.timing import IMPOSSIBLE
from ecakit_motor._sketch.behaviors import Sketcher
from ecakit_motor._sketch.clips import Clips
from ecakit_motor._sketch.gaze import resting_bearing
from ecakit_motor._sketch.sketch import Sketch
from ecakit_motor._sketch.targets import landmarks, seen_by
from ecakit_motor._sounds import Sounds

_ROUNDING = 1e-9  # Seconds.
_REMEMBERED = 256  # Ended blocks whose times can still be referred to.


class Motor:
    def __init__(self, stage: Stage, settings: CompilerSettings) -> None:
        places, lively = landmarks(stage), settings.idle != "none"
        self._seed = settings.seed % 2**63
        gesticon = Gesticon(settings.gestures)
        self._sketchers, self._performers = {}, {}
        self._outbox: list[Feedback] = []
        for number, character in enumerate(stage.characters):
            body = body_of(character.skeleton)
            clips, manner = (
                Clips(gesticon, body),
                settings.expressivity.get(character.id, Expressivity()),
            )
            self._sketchers[character.id] = Sketcher(character, places, gesticon, manner, clips)
            idle = (
                self._idle(clips, settings.idles[character.id]) if lively and character.id in settings.idles else None
            )
            viewer = resting_bearing(seen_by(character, np.array(stage.camera.position)), body)
            visemes = settings.visemes.get(character.id, {})
            self._performers[character.id] = Performer(
                body, viewer, self._derive(number), visemes, lively=lively, idle=idle
            )
        self._animator = Animator(stage.characters, list(self._performers.values()), lively=lively)
        self._sounds = {name: Sounds() for name in self._performers}
        self._objects = tuple(ObjectPose(thing.id, thing.position) for thing in stage.objects)
        self._now = 0.0
        self._runs: dict[str, Run] = {}
        self._queues: dict[str, list[Run]] = {name: [] for name in self._performers}
        self._ended: OrderedDict[str, dict[tuple[str | None, str], float]] = OrderedDict()
        self._events: list[tuple[float, int, Run, int, BlockProgress | SyncProgress]] = []
        self._serials, self._tickets, self._order = (itertools.count(1) for _ in range(3))
        self._sound_names: Counter[str] = Counter()

    def submit(self, block: Block) -> Sequence[SpeechJob]:
        self._catch_up()
        character = block.character or next(iter(self._performers))
        if character not in self._performers and len(self._performers) == 1:
            character = next(iter(self._performers))  # Scripts written for another realizer name its character.
        if character not in self._performers:
            return self._turn_away(block, "NO_SUCH_TARGET", unknown("character", character, self._performers))
        queue = self._queues[character]
        if block.id in self._runs and not (block.composition == "REPLACE" and self._runs[block.id] in queue):
            return self._turn_away(block, IMPOSSIBLE, f'a block "{block.id}" has not ended yet; use another id')
        if block.composition == "REPLACE":
            for earlier in list(queue):
                self._stop(earlier)
        self._runs[block.id] = run = Run(block, character, next(self._serials))
        queue.append(run)
        jobs = [
            SpeechJob(next(self._tickets), block.id, b.id, character, SpeechRequest(b.text, b.markup, b.voice))
            for b in block.behaviors
            if isinstance(b, Speech)
        ]
        run.awaited = {job.ticket: job.behavior for job in jobs}
        self._schedule_ready(character)
        return jobs

    def deliver(self, job: SpeechJob, result: Utterance | SpeechError) -> None:
        run = self._runs.get(job.block)
        if run and job.ticket in run.awaited:
            run.speech[run.awaited.pop(job.ticket)] = result
            self._schedule_ready(run.character)

    def interrupt(self, block: str) -> None:
        self._catch_up()
        if run := self._runs.get(block):
            self._stop(run)
            for waiting in self._queues[run.character]:
                if waiting.start is not None and not waiting.started:
                    self._unschedule(waiting)
                    waiting.start, waiting.claims = None, {}
            self._schedule_ready(run.character)

    def stream(self, character: str, start: float, piece: Utterance, *, audible: bool = True) -> None:
        if character not in self._performers:
            raise InputError(unknown("character", character, self._performers))
        times = {"start": start, "end": start + piece.sound.duration}
        self._performers[character].change(self._now, added=[Act(Speaking(piece, streamed=True), times, 0)])
        if audible:
            self._sounds[character].start(f"stream-{next(self._tickets)}", start, piece.sound, self._now)

    def advance(self, time: float) -> Sequence[Feedback]:
        if not self._now - _ROUNDING <= time < np.inf:
            raise InputError(f"time must go forward, and cannot go from {self._now} to {time}")
        self._now = max(time, self._now)
        self._catch_up()
        feedback, self._outbox = self._outbox, []
        return feedback

    def frames(self) -> Sequence[Frame]:
        self._catch_up()
        frames = []
        for name, ((rotations, root, face), row) in zip(self._performers, self._animator.poses(self._now), strict=True):
            cues = self._sounds[name].cues(self._now)
            frames.append(Frame(self._now, name, rotations[row], root[row], face[row], cues, self._objects))
            self._objects = ()
        return frames

    def _idle(self, clips: Clips, name: str) -> Playing:
        if not (entry := clips.find(name)):
            raise InputError(unknown("clip", name, clips.names()))
        try:
            playing, _, notes = clips.pose(entry)
        except Refusal as refusal:
            raise InputError(str(refusal), entry.location) from None
        self._outbox += [WarningFeedback("idle", note.type, str(note), entry.location) for note in notes]
        return playing

    def _derive(self, *numbers: int) -> int:
        return int(np.random.SeedSequence([self._seed, *numbers]).generate_state(1)[0])

    def _turn_away(self, block: Block, kind: str, cause: str) -> Sequence[SpeechJob]:
        self._outbox.append(WarningFeedback(block.id, kind, f"{cause} (the block is left out)", block.location))
        return ()

    def _schedule_ready(self, character: str) -> None:
        """Schedule each block that has its speech, unless it is to follow one that has not."""
        blocked = False
        for run in list(self._queues[character]):
            if run.start is None:
                if run.awaited or (blocked and run.block.composition == "APPEND"):
                    blocked = True
                else:
                    self._schedule(run)

    def _schedule(self, run: Run) -> None:
        others = [other for other in self._queues[run.character] if other.start is not None]
        followed = [other.end for other in others if other.serial < run.serial and run.block.composition == "APPEND"]
        start = max([self._now, *followed])
        result = self._solve(run, start, [other for other in others if other.end > start - 1])
        if loss := result.refused:
            outcome = "it is required, so the whole block is left out"
            self._outbox.append(replace(run.warning(replace(loss, outcome=outcome)), id=run.block.id))
            if run.edition:
                self._stop(run)  # It was accepted once, so it is owed a start and an end.
            else:
                self._release(run)
            return
        for warning in map(run.warning, result.losses):
            if (warning.id, warning.message) not in run.warned:
                run.warned.add((warning.id, warning.message))
                self._outbox.append(warning)
        run.start, run.claims = start, result.claims
        run.end = max([start, *(claim.times["end"] for claim in run.claims.values())])
        run.edition += 1
        self._outbox.append(run.prediction())
        time = start
        for message in run.progress():
            time = max(time, message.global_time)
            heapq.heappush(self._events, (time, next(self._order), run, run.edition, message))
        run.acts = [
            Act(claim.sketch.intent, claim.times, self._derive(run.serial, number))
            for number, claim in enumerate(run.claims.values())
            if claim.sketch.intent
        ]
        run.acts += [look for act in run.acts for look in looks_of(act)]
        self._performers[run.character].change(self._now, added=run.acts)

    def _solve(self, run: Run, start: float, others: list[Run]) -> Schedule:
        for behavior in run.block.behaviors:
            if behavior.id not in run.sketches:
                try:
                    run.sketches[behavior.id] = self._sketchers[run.character].sketch(
                        behavior, run.speech.get(behavior.id)
                    )
                except Refusal as refusal:
                    run.sketches[behavior.id] = refusal
        # Another block's times are promised, so all of them are pinned.
        claims = [
            replace(claim, name=f"{other.block.id}:{name}", pinned=frozenset(claim.times))
            for other in others
            for name, claim in other.claims.items()
        ]
        body = self._performers[run.character].body
        result = Scheduler(run.block, run.sketches, start, claims, lambda ref: self._time_of(ref) - start, body).run()
        for behavior in run.block.behaviors:
            sketch = run.sketches[behavior.id]
            if isinstance(sketch, Sketch) and behavior.id in result.claims:
                result.losses += [Loss(behavior, shortfall, "") for shortfall in sketch.shortfalls]
        return result

    def _time_of(self, ref: SyncRef) -> float:
        name = ref.block or ""
        other = self._runs.get(name)
        if other and other.start is None:
            raise Refusal(f'the block "{name}" is not scheduled yet', IMPOSSIBLE)
        times = other.sync_times() if other else self._ended.get(name)
        if times is None:
            raise Refusal(unknown("earlier block", name, [*self._runs, *self._ended]), IMPOSSIBLE)
        if (ref.behavior, ref.sync) not in times:
            points = [f"{behavior or 'bml'}:{sync}" for behavior, sync in times]
            raise Refusal(unknown(f'sync point in "{name}"', f"{ref.behavior or 'bml'}:{ref.sync}", points), IMPOSSIBLE)
        return times[ref.behavior, ref.sync]

    def _catch_up(self) -> None:
        while self._events and self._events[0][0] <= self._now + _ROUNDING:
            _, _, run, edition, message = heapq.heappop(self._events)
            if edition == run.edition:
                self._report(run, message)

    def _report(self, run: Run, message: BlockProgress | SyncProgress) -> None:
        self._outbox.append(message)
        if isinstance(message, BlockProgress):
            run.started = True
            if message.sync == "end":
                self._release(run)
        elif message.sync == "start":
            run.underway.append(message.behavior)
            if isinstance(utterance := run.speech.get(message.behavior), Utterance):
                run.sounding[message.behavior] = name = self._name_sound(f"{run.block.id}-{message.behavior}")
                self._sounds[run.character].start(name, message.global_time, utterance.sound, message.global_time)
        elif message.sync == "end":
            run.underway.remove(message.behavior)
            run.sounding.pop(message.behavior, None)

    def _name_sound(self, name: str) -> str:
        self._sound_names[name] += 1
        count = self._sound_names[name]
        return name if count == 1 else self._name_sound(f"{name}-{count}")

    def _unschedule(self, run: Run) -> None:
        """Take back what is still to come. A shift that has begun is kept, as the base that it set out to make."""

        def undone(act: Act[Intent]) -> bool:
            if isinstance(act.intent, Holding) and act.intent.shift:
                return not run.started or act.times["start"] > self._now
            return act.times["end"] >= self._now

        run.edition += 1
        self._performers[run.character].change(self._now, removed=filter(undone, run.acts))
        run.acts = []

    def _stop(self, run: Run) -> None:
        self._unschedule(run)
        for name in run.sounding.values():
            self._sounds[run.character].stop(name)
        if not run.started:
            run.start = self._now
            self._report(run, BlockProgress(run.block.id, "start", self._now, run.character))
        for behavior in list(run.underway):
            self._report(run, run.passing(behavior, "end", self._now))
        run.end = self._now
        self._report(run, BlockProgress(run.block.id, "end", self._now, run.character))

    def _release(self, run: Run) -> None:
        del self._runs[run.block.id]
        self._queues[run.character].remove(run)
        if run.started:
            self._ended[run.block.id] = {point: min(time, run.end) for point, time in run.sync_times().items()}
            if len(self._ended) > _REMEMBERED:
                self._ended.popitem(last=False)
