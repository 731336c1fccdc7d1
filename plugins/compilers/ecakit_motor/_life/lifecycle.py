"""The steps in a block's life, each with its feedback. None of them looks at what follows for other blocks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from ecakit_core.feedback import BlockProgress, BlockStatus, Feedback, WarningFeedback
from ecakit_motor._intents import Playing
from ecakit_motor._life import order, resumption
from ecakit_motor._life.actor import Actor
from ecakit_motor._life.planner import Planner
from ecakit_motor._life.run import Run
from ecakit_motor._life.timeline import Timeline
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.scheduler import Loss, Schedule
from ecakit_motor._world.world import World


class Lifecycle:
    """`runs` have not ended, and of them the `waiting` have no times. `moved` names those whose times have changed."""

    def __init__(self, actors: Mapping[str, Actor], world: World) -> None:
        self.actors, self.world = actors, world
        self.runs: dict[str, Run] = {}
        self.waiting: dict[Run, None] = {}
        self.moved: set[str] = set()
        self.outbox: list[Feedback] = []
        self.timeline = Timeline(actors, self.runs)
        self.planner = Planner(actors, self.runs, world)

    @property
    def now(self) -> float:
        return self.timeline.now

    def admit(self, run: Run) -> None:
        self.runs[run.block.id] = run
        self.waiting[run] = None
        self.actors[run.character].queue.add(run)

    def report_held(self, run: Run, status: Literal["PENDING", "LURKING", "PAUSED"]) -> None:
        if status != run.held_as:
            run.held_as = status
            self.outbox.append(BlockStatus(run.block.id, status, self.now, run.character))

    def schedule(self, run: Run, start: float) -> None:
        chunks = [other for other, as_chunk in run.follows.items() if as_chunk and not other.ended]
        changed = [other for other in chunks if order.hasten(other, start)]
        result = self.planner.plan(run, start)
        if loss := result.refused:
            outcome = "it is required, so the whole block is left out"
            self.outbox.append(replace(run.warning(replace(loss, outcome=outcome)), id=run.block.id))
            self.pass_on(run)
            # One that has been reported as accepted is owed a start and an end.
            self.stop(run) if run.predicted or run.held_as else self._release(run)
        else:
            run.start = run.origin = start
            self._set_going(run)
            self.adopt(run, result)
            changed += [other for other in chunks if order.hand_over(other, run)]
        for other in dict.fromkeys(changed):
            self.announce(other)

    def adopt(self, run: Run, result: Schedule) -> None:
        """Give a run new times. What they leave out is ended."""
        acting = [name for name in run.claims if self.world.of((run.serial, name))]
        run.claims = result.claims | {name: claim for name, claim in run.claims.items() if name in run.over}
        for name in {*run.passed, *run.acts, *acting} - run.claims.keys():
            self.cut(run, name)
        run.ousts.clear()
        for name, rival in result.ousted:
            block, _, behavior = rival.rpartition(":")
            run.ousts.setdefault(name, []).append((self.runs[block], behavior))
        unspoken = run.over - run.claims.keys() - run.passed.keys()
        self.warn(run, [loss for loss in result.losses if getattr(loss.owner, "id", None) not in unspoken])
        self.announce(run)

    def warn(self, run: Run, losses: list[Loss]) -> None:
        for warning in map(run.warning, losses):
            if (warning.id, warning.message) not in run.warned:
                run.warned.add((warning.id, warning.message))
                self.outbox.append(warning)

    def warn_of_block(self, run: Run, kind: str, message: str) -> None:
        self.outbox.append(WarningFeedback(run.block.id, kind, message, run.block.location, run.character))

    def announce(self, run: Run) -> None:
        if run.scheduled:
            run.end = run.find_end(self.now)
            self._predict(run)
            for name, claim in run.unfinished().items():
                self.world.plan((run.serial, name), claim.sketch.deeds(claim.times), self.now)
            self.timeline.refresh(run)

    def unschedule(self, run: Run) -> None:
        """Take away its times. One that has started falls silent, and keeps what it needs to go on."""
        if not run.scheduled:
            return
        if run.started:
            run.suspended_at = self.now
            for name in resumption.spent(run, self.now):
                self.cut(run, name)
        self._halt(run)
        self.waiting[run] = None
        if run.started and not run.unfinished() and not run.amendment:
            self.finish(run)

    def resume(self, run: Run) -> None:
        missed = resumption.resume(run, self.now)
        self._set_going(run)
        for name in dict.fromkeys([*missed, *self._set_out_again(run)]):
            self.cut(run, name)
        self.announce(run)

    def cut(self, run: Run, name: str) -> None:
        """End one behavior. Its body parts relax from wherever they are."""
        if name in run.over:
            return
        self.actors[run.character].withdraw(run, name, self.now)
        if name in run.passed:
            behavior = run.behavior(name)
            if behavior and "relax" in behavior.syncs and "relax" not in run.passed[name]:
                self.outbox.append(run.passing(name, "relax", self.now))
            self.outbox.append(run.passing(name, "end", self.now))
        run.over.add(name)

    def stop(self, run: Run) -> None:
        began = run.started
        if not began:
            run.start = self.now
        for name in list(run.claims):
            self.cut(run, name)
        self._halt(run)
        self.finish(run, "INTERRUPTED" if began else "REVOKED")

    def finish(self, run: Run, status: Literal["DONE", "INTERRUPTED", "REVOKED"] = "DONE") -> None:
        if not run.scheduled:
            run.end = self.now
            self._predict(run)
        if not run.started:
            self.outbox.append(BlockProgress(run.block.id, "start", self.now, run.character))
        if run.amendment and status == "DONE":
            self.warn_of_block(run, "IMPOSSIBLE_TO_SCHEDULE", "the block ended before its amendment could be spoken")
        self.outbox.append(BlockProgress(run.block.id, "end", run.end, run.character, status))
        self.planner.remember(run)
        self._release(run)

    def pass_on(self, run: Run) -> None:
        """Before a run leaves the line without having started: those behind it now follow what it followed."""
        if not run.started:
            ahead = dict(order.predecessors(run, self.actors[run.character].queue))
            for other in self.runs.values():
                if run in other.follows:
                    other.follows = {each: chunk for each, chunk in ahead.items() if each is not other} | other.follows

    def _set_out_again(self, run: Run) -> list[str]:
        """A resumed behavior that acts on the world starts from where things are now. Returns those that cannot."""
        refused = []
        for name, claim in run.unfinished().items():
            if name in run.passed and claim.sketch.deeds(claim.times) and (behavior := run.behavior(name)):
                sketch = self.actors[run.character].sketch(behavior, None, self.planner.outlook(run, name, self.now))
                if isinstance(sketch, Refusal):
                    self.warn(run, [Loss(behavior, sketch, "it is not resumed")])
                    refused.append(name)
                elif not isinstance(sketch.intent, Playing):
                    times = sketch.natural_times(self.now)
                    run.claims[name] = replace(claim, sketch=sketch, times=times)
        return refused

    def _set_going(self, run: Run) -> None:
        if run.held_as == "PAUSED":
            self.outbox.append(BlockStatus(run.block.id, "RESUMED", self.now, run.character))
        if run.held_as:
            run.predicted = None  # Whatever the times are, they are news.
        run.scheduled, run.held_as = True, ""
        del self.waiting[run]

    def _predict(self, run: Run) -> None:
        if (prediction := run.prediction()) != run.predicted:
            run.predicted = prediction
            self.outbox.append(prediction)

    def _halt(self, run: Run) -> None:
        for name in dict.fromkeys([*run.acts, *run.unfinished()]):
            self.actors[run.character].withdraw(run, name, self.now)
        run.scheduled = False
        self.timeline.refresh(run)
        self.moved.add(run.block.id)
        for other in run.follows:
            if order.hand_back(other, run):
                self.announce(other)

    def _release(self, run: Run) -> None:
        del self.runs[run.block.id]
        self.waiting.pop(run, None)
        self.actors[run.character].queue.remove(run)
        run.ended, run.scheduled = True, False
        # Else each chunk of a long talk would keep all the earlier ones alive.
        run.follows.clear()
        run.ousts.clear()
