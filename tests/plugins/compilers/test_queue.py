"""A character's queue answers from its indexes what a pass through its blocks would."""

import random
from math import inf

import pytest

from ecakit_core.behavior import Block
from ecakit_motor._life.queue import Queue
from ecakit_motor._life.run import Run


@pytest.mark.parametrize("seed", range(5))
def test_the_answers_are_those_of_a_pass_through_all_blocks(seed):
    chance, queue, runs = random.Random(seed), Queue(), []
    for serial in range(200):
        runs.append(Run(Block(f"b{serial}", (), priority=chance.randrange(3)), "ada", serial))
        queue.add(runs[-1])
        for run in chance.choices(runs, k=2):
            run.scheduled, run.staged = chance.random() < 0.7, chance.random() < 0.3
            run.start, run.end = sorted(chance.choices(range(8), k=2))  # So few that many are equal.
            queue.note(run)
        asker, time = chance.choice(runs), chance.randrange(8)
        scheduled, priority = [run for run in runs if run.scheduled], asker.block.priority
        unstaged = [run for run in scheduled if not run.staged]

        assert list(queue) == runs
        assert list(queue.back_from(asker)) == runs[: runs.index(asker)][::-1]
        assert queue.outranks(asker) == any(run.block.priority > priority for run in scheduled)
        assert queue.outranked_by(asker) == [run for run in scheduled if run.block.priority < priority]
        assert queue.ending_after(time) == [run for run in scheduled if run.end > time]
        assert queue.unstaged_before(time) == [run for run in unstaged if run.start < time]
        assert queue.first_unstaged == min((run.start for run in unstaged), default=inf)
        if chance.random() < 0.5:
            queue.remove(runs.pop(chance.randrange(len(runs))))
