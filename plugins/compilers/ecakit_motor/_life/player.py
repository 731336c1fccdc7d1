"""Lets time pass, and carries out each event of the blocks as it falls due."""

from collections.abc import Callable

from ecakit_core.behavior import Activate, Emit, Interrupt, ParameterChange
from ecakit_core.errors import unknown
from ecakit_core.feedback import BlockProgress, Emission, WordProgress
from ecakit_core.frame import Event as FrameEvent
from ecakit_core.speech import Utterance
from ecakit_motor._life.conductor import NO_TARGET, Conductor
from ecakit_motor._life.lifecycle import Lifecycle
from ecakit_motor._life.parameters import change_parameter
from ecakit_motor._life.run import Event, Run
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.scheduler import Loss
from ecakit_motor._waiting.habits import Habits


class Player:
    def __init__(self, life: Lifecycle, conductor: Conductor, habits: Habits) -> None:
        self._life, self._conductor, self._habits = life, conductor, habits

    def catch_up(self) -> None:
        """Do all that is due by now."""
        if self._conductor.behind:
            self._conductor.settle()
        self.advance(self._life.now)

    def advance(self, time: float) -> None:
        habits, timeline = self._habits, self._life.timeline
        if not self._conductor.behind and habits.due > time and timeline.skip_to(time):
            return  # As in most frames.

        def limit() -> float:
            return min(time, max(habits.due, timeline.now))

        if self._conductor.behind and time > timeline.now:
            self._conductor.settle()
        self._pass(limit)
        while habits.due <= timeline.now:
            habits.wake(timeline.now)
            self._pass(limit)

    def _pass(self, limit: Callable[[], float]) -> None:
        life = self._life
        for run, event in life.timeline.until(limit):
            self._handle(run, event)
            if life.moved or life.world.upsets or event.kind == "end":
                self._conductor.settle()

    def _handle(self, run: Run, event: Event) -> None:
        life, name = self._life, event.behavior
        match event.kind:
            case "start":
                run.started = True
                life.outbox.append(BlockProgress(run.block.id, "start", event.time, run.character))
                self._conductor.outrank(run)
                for target in run.block.on_start:
                    try:
                        self._conductor.activate(target)
                    except Refusal as refusal:
                        life.warn_of_block(run, refusal.type, f"onStart: {refusal}")
            case "end":
                life.finish(run)
            case "sound":
                life.actors[run.character].voice(run, name, event.time)
            case "word" if isinstance(utterance := run.speech[name], Utterance):
                word, run.said[name] = utterance.words[event.number], event.number + 1
                life.outbox.append(
                    WordProgress(run.block.id, name, event.number, word.text, *word.span, event.time, run.character)
                )
            case "sync":
                life.outbox.append(run.passing(name, event.sync, event.time))
                if event.sync == "start":
                    self._begin(run, name)
                elif event.sync == "end":
                    run.sounding.pop(name, None)
                    run.acts.pop(name, None)
                    life.world.close((run.serial, name))

    def _begin(self, run: Run, name: str) -> None:
        life, behavior = self._life, run.behavior(name)
        for other, rival in run.ousts.pop(name, ()):
            if not other.ended and rival not in other.over and (loser := other.behavior(rival)):
                cause = Refusal(f'"{run.block.id}:{name}" has a higher priority', "IMPOSSIBLE_TO_SCHEDULE")
                # Priority 0 is for what nobody asked for, such as the gestures of plain text.
                life.warn(other, [Loss(loser, cause, "it gives way")] if loser.priority > 0 else [])
                self._conductor.interrupt(other, [rival])
        try:
            match behavior:
                case Interrupt() if target := life.runs.get(behavior.target):
                    chosen = [each.id for each in target.block.behaviors if behavior.covers(each.id)]
                    self._conductor.interrupt(target, chosen if behavior.include or behavior.exclude else None)
                case Emit():
                    life.outbox.append(Emission(run.block.id, name, behavior.data, life.now, run.character))
                    life.actors[run.character].events.append(FrameEvent("emit", behavior.data))
                    self._habits.hear(life.now, run.character, behavior.data)
                case Activate():
                    self._conductor.activate(behavior.target)
                case ParameterChange():
                    self._change_parameter(run, behavior)
        except Refusal as refusal:
            assert behavior
            life.warn(run, [Loss(behavior, refusal, "it has no effect")])

    def _change_parameter(self, run: Run, change: ParameterChange) -> None:
        life = self._life
        block, _, name = change.target.rpartition(":")
        target = life.runs.get(block or run.block.id)
        if not target or name not in target.unfinished():
            playing = [f"{each.block.id}:{own}" for each in life.runs.values() for own in each.unfinished()]
            raise Refusal(unknown("playing behavior", change.target, playing), NO_TARGET)
        change_parameter(
            change, life.now, run.claims[change.id].times["end"], target, name, life.actors[target.character]
        )
