"""The compiler's contract: checks each request, and passes it to the blocks' conductor."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ecakit_core.behavior import ANTICIPATORS, Block, Constraint, Speech, SyncRef
from ecakit_core.errors import InputError, SpeechError, unknown
from ecakit_core.feedback import Feedback, WarningFeedback
from ecakit_core.frame import Frame
from ecakit_core.plugin import CompilerSettings, SpeechJob
from ecakit_core.speech import SpeechRequest, Utterance
from ecakit_core.stage import Point, Stage
from ecakit_motor._animator import Animator
from ecakit_motor._casting import cast
from ecakit_motor._intents import Act, Speaking
from ecakit_motor._life.actor import Actor
from ecakit_motor._life.conductor import Conductor
from ecakit_motor._life.lifecycle import Lifecycle
from ecakit_motor._life.player import Player
from ecakit_motor._life.revision import merged, retied
from ecakit_motor._life.run import Run, references
from ecakit_motor._props import Props
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.timing import IMPOSSIBLE
from ecakit_motor._waiting.habits import Habits
from ecakit_motor._world.world import World

_ROUNDING = 1e-9  # Seconds.
_FURTHEST = 24 * 3600  # Seconds from now that a time may be set, as in BML.


class Motor:
    def __init__(self, stage: Stage, settings: CompilerSettings) -> None:
        self._world = world = World(stage)
        self._actors, warnings = cast(stage, settings, world)
        self._life = life = Lifecycle(self._actors, world)
        life.outbox += warnings
        performers = {name: actor.performer for name, actor in self._actors.items()}
        habits = Habits(performers, world, settings)
        self._conductor, self._runs = Conductor(life), life.runs
        self._player = Player(life, self._conductor, habits)

        def undisturbed_until(character: str) -> float:
            return min(life.timeline.undisturbed_until(character), habits.undisturbed_until(character))

        lively = settings.idle != "none"
        self._animator = Animator(stage.characters, list(performers.values()), undisturbed_until, lively=lively)
        self._props = Props(stage, world)
        self._serials, self._tickets = itertools.count(1), itertools.count(1)

    def submit(self, block: Block) -> Sequence[SpeechJob]:
        self._catch_up()
        character = block.character or next(iter(self._actors))
        if character not in self._actors and len(self._actors) == 1:
            character = next(iter(self._actors))  # Scripts written for another realizer name its character.
        if character not in self._actors:
            return self._turn_away(block, "NO_SUCH_TARGET", unknown("character", character, self._actors))
        replaced = list(self._actors[character].queue) if block.composition == "REPLACE" else []
        if block.id in self._runs and self._runs[block.id] not in replaced and block.id not in block.interrupts:
            return self._turn_away(block, IMPOSSIBLE, f'a block "{block.id}" has not ended yet; use another id')
        for name in (*block.prepend_before, *block.chunk_before):
            if self._runs[name].started if name in self._runs else self._life.planner.remembers(name):
                return self._turn_away(block, IMPOSSIBLE, f'it is to come before "{name}", which has already started')
        for earlier in replaced:
            self._life.stop(earlier)
        for name in block.interrupts:
            if name in self._runs:
                self._conductor.interrupt(self._runs[name])
        run = Run(block, character, next(self._serials), pending=block.preplan, refers=references(block))
        for names, as_chunk in ((block.chunk_after, True), (block.append_after, False)):
            run.follows |= {self._runs[name]: as_chunk for name in names if name in self._runs}
        for names, as_chunk in ((block.chunk_before, True), (block.prepend_before, False)):
            for name in (name for name in names if name in self._runs):
                self._runs[name].follows[run] = as_chunk
                self._life.moved.add(block.id)
        self._life.admit(run)
        jobs = self._jobs(run, block)
        if not self._life.moved:
            self._conductor.try_to_start(run)
        if self._life.moved or self._world.upsets:
            self._conductor.settle()
        return jobs

    def deliver(self, job: SpeechJob, result: Utterance | SpeechError) -> None:
        with self._changing(job.block) as run:
            if run and job.ticket in run.awaited:
                (run.amended_speech if run.amendment else run.speech)[run.awaited.pop(job.ticket)] = result
                if run.awaited and not run.started:
                    # One sound at a time, so that a long block neither stalls a frame nor needs them all in memory.
                    self._life.planner.sketch(run, self._life.now, job.behavior)
                self._conductor.apply_amendment(run)

    def interrupt(self, block: str) -> None:
        self._player.advance(self._life.now)
        if run := self._runs.get(block):
            self._conductor.interrupt(run)
            self._conductor.settle(hasty=True)

    def interrupt_all(self, character: str | None) -> None:
        actors = list(self._actors.values()) if character is None else [self._actor(character)]
        with self._changing(""):
            for actor in actors:
                for run in list(actor.queue):
                    self._life.stop(run)
                actor.performer.hush(self._life.now)
                actor.sounds.hush(self._life.now)

    def interrupt_behavior(self, block: str, behavior: str) -> None:
        with self._changing(block) as run:
            if run and not run.behavior(behavior):
                raise InputError(unknown(f'behavior in "{block}"', behavior, [each.id for each in run.block.behaviors]))
            if run and behavior not in run.over:
                self._conductor.interrupt(run, [behavior])

    def pause(self, block: str) -> None:
        with self._changing(block) as run:
            if run:
                run.paused = True
                self._life.unschedule(run)

    def resume(self, block: str) -> None:
        with self._changing(block) as run:
            if run:
                run.paused = False

    def activate(self, block: str) -> None:
        with self._changing(block):
            try:
                self._conductor.activate(block)
            except Refusal as refusal:
                raise InputError(str(refusal)) from None

    def amend(self, block: Block) -> Sequence[SpeechJob]:
        with self._changing(block.id):
            run, names = self._playing(block.id), {each.id for each in block.behaviors}
            for name in names:
                run.forgo(name)
            if run.started:
                run.amendment = merged(run.amendment, block) if run.amendment else block
            else:
                self._life.unschedule(run)
                run.block = merged(run.block, block)
                run.refers, run.over = references(run.block), run.over - names
                run.sketches = {name: sketch for name, sketch in run.sketches.items() if name not in names}
            for name in names:
                (run.amended_speech if run.started else run.speech).pop(name, None)
            jobs = self._jobs(run, block)
            self._conductor.apply_amendment(run)
        return jobs

    def retime(self, block: str, behavior: str, sync: str, time: float) -> None:
        with self._changing(block):
            run, point = self._playing(block), f'"{block}:{behavior}:{sync}"'
            self._check_time(time)
            if not run.scheduled:
                raise InputError(f'the block "{block}" has no times now, as it is waiting or paused')
            if behavior not in run.claims:
                raise InputError(unknown(f'behavior in "{block}"', behavior, run.claims))
            if sync not in (times := run.claims[behavior].times):
                raise InputError(unknown(f'sync point of "{behavior}"', sync, times))
            if behavior in run.over or sync in run.passed.get(behavior, ()):
                raise InputError(f"{point} has already passed")
            if time < self._life.now:
                raise InputError(f"{point} cannot move to {time:.2f} s, as it is now {self._life.now:.2f} s")
            offset = time - run.origin
            demand = Constraint("synchronize", SyncRef(offset=offset), (SyncRef(behavior, sync),), required=True)
            if loss := self._conductor.retime(run, retied(run.block, behavior, sync, offset), demand):
                raise InputError(f"{point} cannot move to {time:.2f} s: {loss.refusal}")

    def anticipate(self, name: str, sync: str, time: float) -> None:
        self._check_time(time)
        with self._changing(""):
            self._life.planner.anticipate(name, sync, time)
            self._conductor.follow_references(f"{ANTICIPATORS}:{name}")

    def hold(self, character: str, joints: Mapping[str, Point], face: Mapping[str, float]) -> None:
        self._actor(character)
        self._animator.hold(list(self._actors).index(character), self._life.now, joints, face)

    def stream(self, character: str, start: float, piece: Utterance, *, audible: bool = True) -> None:
        actor, times = self._actor(character), {"start": start, "end": start + piece.sound.duration}
        actor.performer.change(self._life.now, added=[Act(Speaking(piece, streamed=True), times, 0)])
        if audible:
            actor.sounds.stream(f"stream-{next(self._tickets)}", start, piece.sound, self._life.now)

    def advance(self, time: float) -> Sequence[Feedback]:
        if not self._life.now - _ROUNDING <= time < math.inf:
            raise InputError(f"time must go forward, and cannot go from {self._life.now} to {time}")
        self._player.advance(max(time, self._life.now))
        feedback, self._life.outbox = self._life.outbox, []
        return feedback

    def frames(self) -> Sequence[Frame]:
        self._catch_up()
        frames, now = [], self._life.now
        bodies = dict(zip(self._actors, self._animator.poses(now), strict=True))
        objects = self._props.poses(now, bodies)
        self._world.forget(now)
        for name, actor in self._actors.items():
            (rotations, root, face), row = bodies[name]
            cues, moved, events = actor.sounds.cues(now), tuple(objects.get(name, ())), tuple(actor.events)
            frames.append(Frame(now, name, rotations[row], root[row], face[row], cues, moved, events))
            actor.events.clear()
        return frames

    def _catch_up(self) -> None:
        self._player.catch_up()

    @contextmanager
    def _changing(self, block: str) -> Iterator[Run | None]:
        self._catch_up()
        yield self._runs.get(block)
        self._conductor.settle()

    def _actor(self, character: str) -> Actor:
        if character not in self._actors:
            raise InputError(unknown("character", character, self._actors))
        return self._actors[character]

    def _playing(self, block: str) -> Run:
        if block not in self._runs:
            ended = self._life.planner.remembers(block)
            raise InputError(f'the block "{block}" has ended' if ended else unknown("block", block, self._runs))
        return self._runs[block]

    def _check_time(self, time: float) -> None:
        if not isinstance(time, int | float) or not 0 <= time <= self._life.now + _FURTHEST:
            raise InputError(f"a time is seconds on the realizer's clock, at most a day from now; not {time!r}")

    def _jobs(self, run: Run, block: Block) -> list[SpeechJob]:
        jobs = [
            SpeechJob(next(self._tickets), block.id, b.id, run.character, SpeechRequest(b.text, b.markup, b.voice))
            for b in block.behaviors
            if isinstance(b, Speech)
        ]
        run.awaited |= {job.ticket: job.behavior for job in jobs}
        return jobs

    def _turn_away(self, block: Block, kind: str, cause: str) -> Sequence[SpeechJob]:
        self._life.outbox.append(WarningFeedback(block.id, kind, f"{cause} (the block is left out)", block.location))
        return ()
