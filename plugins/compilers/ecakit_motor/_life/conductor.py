"""What blocks do to each other: follow, suspend, interrupt and activate."""

from collections.abc import Iterable

from ecakit_core.behavior import Block, Constraint
from ecakit_core.errors import unknown
from ecakit_motor._life import order, upsets
from ecakit_motor._life.lifecycle import Lifecycle
from ecakit_motor._life.revision import merged
from ecakit_motor._life.run import Run, references
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.scheduler import Loss

NO_TARGET = "NO_SUCH_TARGET"
_LONG_QUEUE, _FRONT = 8, 2  # Blocks. Of so many that need new times, a hasty `settle` gives them to the first few.


class Conductor:
    """After any change, `settle` brings the other blocks into line. It is `behind` if a hasty one left some."""

    def __init__(self, life: Lifecycle) -> None:
        self._life = life
        self.behind = False

    def settle(self, *, hasty: bool = False) -> None:
        """If `hasty`, most of a long queue waits until time passes or the next request comes.

        Else interrupting its blocks one by one would schedule all the others again for each.
        """
        life, progress, self.behind = self._life, 1, False
        reconsidered: set[Run] = set()
        while life.moved or progress or life.world.upsets:
            if life.world.upsets:
                upsets.absorb(life, reconsidered)
            while life.moved:
                self._unschedule_followers()
            progress = 0
            for run in sorted(life.waiting, key=lambda run: (-run.block.priority, run.serial)):
                progress += run in life.waiting and self.try_to_start(run)
                if hasty and progress >= _FRONT and len(life.waiting) > _LONG_QUEUE:
                    self.behind = True
                    return

    def try_to_start(self, run: Run) -> bool:
        """Give a waiting run its times, or say why it has none. True if it no longer waits."""
        life, queue = self._life, self._life.actors[run.character].queue
        if run.awaited and not run.started and not (run.pending or run.paused):
            return False
        if run.pending or run.paused:
            life.report_held(run, "PENDING" if run.pending else "PAUSED")
            if not run.awaited and not run.started:
                life.planner.sketch(run, life.now)  # So that activating it is quick.
        elif run.started:
            if queue.outranks(run) or order.in_the_way(run, queue):
                life.report_held(run, "PAUSED")
            else:
                self.outrank(run)
                life.resume(run)
                if life.world.eventful:
                    upsets.reconsider(life, run, [name for name in run.unfinished() if name in run.watched])
                self.follow_references(run.block.id)
                self.apply_amendment(run)
        elif (start := order.start_of(run, queue, life.runs, life.now)) is None or queue.outranks(run):
            life.report_held(run, "LURKING")
        else:
            life.schedule(run, start)
        return run not in life.waiting

    def interrupt(self, run: Run, behaviors: Iterable[str] | None = None) -> None:
        life = self._life
        if behaviors is None:
            life.pass_on(run)
            life.stop(run)
            return
        for name in behaviors:
            life.cut(run, name)
            run.forgo(name)
        if run.over.issuperset(run.claims if run.predicted else (each.id for each in run.block.behaviors)):
            self.interrupt(run)
        else:
            self.apply_amendment(run)
            life.announce(run)
            life.moved.add(run.block.id)
            if run.scheduled and any(upset.serial == run.serial for upset in life.world.upsets):
                upsets.reconsider(life, run, [name for name in run.unfinished() if name in run.watched])

    def activate(self, name: str) -> None:
        """Raises `Refusal` if there is no such block. One that is already going is left to go on."""
        life = self._life
        if name not in life.runs:
            pending = [run.block.id for run in life.runs.values() if run.pending]
            raise Refusal(unknown("preplanned block", name, pending), NO_TARGET)
        if life.runs[name].pending:
            life.runs[name].pending = False
            life.moved.add(name)

    def apply_amendment(self, run: Run) -> None:
        """If its speech has come, and the run is not suspended."""
        amendment, speech = run.amendment, run.amended_speech
        if not amendment or run.awaited or not run.scheduled:
            return
        run.amendment, run.amended_speech = None, {}
        life, behaviors = self._life, {each.id: each for each in amendment.behaviors}
        while True:
            part = Block(amendment.id, tuple(behaviors.values()), amendment.constraints)
            result = life.planner.revise(run, block := merged(run.block, part), behaviors, speech, life.now)
            if loss := result.refused:
                life.warn(run, [Loss(loss.owner, loss.refusal, "the block goes on as it was")])
                return
            lost = behaviors.keys() - result.claims.keys()
            if not lost:
                break
            # What a behavior was to replace plays on, so the times must be found again.
            life.warn(run, [loss for loss in result.losses if getattr(loss.owner, "id", None) in lost])
            behaviors = {name: each for name, each in behaviors.items() if name not in lost}
        for name in behaviors:
            life.cut(run, name)
            run.over.discard(name)
            for record in (run.passed, run.said, run.skips, run.ramps, run.handovers, run.sketches, run.speech):
                record.pop(name, None)
        run.speech |= {name: result for name, result in speech.items() if name in behaviors}
        run.block, run.refers = block, references(block)
        life.adopt(run, result)
        self.follow_references(run.block.id)

    def retime(self, run: Run, block: Block, demand: Constraint) -> Loss | None:
        """Returns why it cannot be done, if so."""
        result = self._life.planner.revise(run, block, (), {}, self._life.now, demand)
        if loss := next(iter(result.losses), None):
            return loss
        run.block = block
        self._life.adopt(run, result)
        self.follow_references(run.block.id)
        return None

    def follow_references(self, name: str) -> None:
        """Move what is tied to the times of this block or anticipator, in the blocks that are under way."""
        life = self._life
        life.moved.add(name)
        for run in [run for run in life.runs.values() if name in run.refers and run.started and run.scheduled]:
            result = life.planner.revise(run, run.block, (), {}, life.now)
            if not result.refused:
                life.adopt(run, result)
                life.moved.add(run.block.id)

    def _unschedule_followers(self) -> None:
        life, moved = self._life, self._life.moved
        earlier = set(moved)
        for run in [run for run in life.runs.values() if run.scheduled and not run.started]:
            start = order.start_of(run, life.actors[run.character].queue, life.runs, life.now)
            if start != run.start or not moved.isdisjoint(run.refers):
                life.unschedule(run)
        moved -= earlier

    def outrank(self, run: Run) -> None:
        """Suspend its character's blocks of a lower priority."""
        for other in self._life.actors[run.character].queue.outranked_by(run):
            self._life.unschedule(other)
