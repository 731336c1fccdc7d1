"""How far ahead each character's frames are solved.

A call of the kernels costs as much as some hundreds of rows, and a character's share of it as some dozens, so while
frames come at a steady rate the next ones are solved ahead. A change of plan throws them away. So a character is
solved about as far ahead as its plans have been lasting.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

# Frames of one character: the fewest, the most when it is alone, and the most in a crowd, where calls are shared.
_FEWEST, _MOST, _MOST_IN_CROWD = 4, 256, 96
_CROWD = 8  # Characters.
_TRUST = 3  # A plan is solved for this many times as long as it has lasted, or as plans have been lasting.
_MOST_ROWS = 320  # Of one call. A frame in which many plans change has no time for more,
_FAIR_SHARE = 16  # but for so many each on average, or they would all be back at once.
_NEARLY_OUT = 0.1  # Of the frames that were solved.
_SAME_MOMENT = 1e-7  # Seconds.


@dataclass(slots=True)
class Lookahead:
    """The moments that one character is solved for, with this `version` of its plan. `row` is the present one."""

    version: int = -1
    times: list[float] = field(default_factory=list)
    row: int = 0
    cut_short: bool = False  # They end where the plan is due to change.
    _since: float = 0.0
    _lasting: float = 0.0  # Seconds; a running mean over its plans.

    def find(self, time: float, version: int) -> bool:
        if version == self.version:
            for row in range(self.row, len(self.times)):
                if (early := time - self.times[row]) <= _SAME_MOMENT:
                    self.row = row
                    return early >= -_SAME_MOMENT
        return False

    def note(self, time: float, version: int) -> None:
        """Take in that this version is about to be solved."""
        # A change that was due comes just as the frames run out, and says nothing of more to come.
        if version != self.version and not (self.cut_short and self.row + 1 >= len(self.times)):
            self._lasting, self._since = (self._lasting + time - self._since) / 2, time
        self.version, self.cut_short = version, False

    def worth(self, time: float, step: float, until: float, characters: int) -> int:
        """How many frames to solve from now, if the plan is due to change at `until`."""
        trusted = _TRUST * max(self._lasting, time - self._since) / step
        count = min(max(trusted, _FEWEST), _MOST_IN_CROWD if characters >= _CROWD else _MOST)
        self.cut_short = (due := (until - time) / step + 1) < count
        return max(int(min(count, due)), 1)


def is_steady(step: float, earlier: float) -> bool:
    return step > 0 and abs(step - earlier) < _SAME_MOMENT / _MOST


def early_turns(everyone: Sequence[Lookahead], stale: Sequence[int]) -> list[int]:
    """The characters that are nearly out of frames, and fill up a call that is light.

    That saves them calls of their own, and keeps many from running out in one frame.
    """
    # A call is light if it has no more characters than run out in a mean frame.
    room = math.ceil(len(everyone) / _MOST_IN_CROWD) + 1 - len(stale)
    if room <= 0:
        return []
    nearly = sorted(
        (left, number)
        for number, each in enumerate(everyone)
        if (left := len(each.times) - each.row) < _NEARLY_OUT * len(each.times) and not each.cut_short
    )
    return [number for _, number in nearly if number not in stale][:room]


def thinned(counts: Sequence[int]) -> Sequence[int]:
    """If together they are too many, fewer and all different, so that they do not run out together again."""
    if (share := max(_MOST_ROWS, _FAIR_SHARE * len(counts)) / sum(counts)) >= 1:
        return counts
    return [min(math.ceil(count * share * (0.5 + (n + 0.5) / len(counts))), count) for n, count in enumerate(counts)]
