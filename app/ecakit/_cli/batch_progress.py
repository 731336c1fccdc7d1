"""A batch's progress on standard error: a bar on a terminal, and otherwise a line for each item."""

import sys
from collections import Counter
from collections.abc import Sequence

from ecakit._batch.results import Fate
from ecakit._cli.terminal import Terminal


class BatchProgress:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self.fates: Sequence[Fate] = ()
        self._ended = self._due = 0
        self._said: set[str] = set()

    def begin(self, fates: Sequence[Fate]) -> None:
        self.fates, self._due = fates, sum(fate.outcome is None for fate in fates)
        if self._due:
            kept = sum(fate.kept for fate in fates)
            self.notice(f"rendering {self._due} of {len(fates)}" + (f"; {kept} already done" if kept else ""))
        for fate in fates:
            if fate.item.fault and self._due:
                self.notice(fate.item.fault)
        if self._due:
            self._terminal.progress(0, self._due)

    def ended(self, fate: Fate) -> None:
        self._ended += 1
        for warning in fate.outcome.warnings if fate.outcome else ():
            self.notice(warning)
        if fate.outcome and fate.outcome.failure:
            self.notice(f"[{self._ended}/{self._due}] {fate.output} failed: {fate.outcome.failure}")
        elif not sys.stderr.isatty():
            self.notice(f"[{self._ended}/{self._due}] {fate.output}")
        self._terminal.progress(self._ended, self._due)

    def notice(self, message: str) -> None:
        """Every worker may have the same to say."""
        if message not in self._said:
            self._said.add(message)
            self._terminal.notice(message)

    def summary(self) -> str:
        counts = Counter("kept" if fate.kept else fate.status for fate in self.fates)
        counts["warned"] = sum(
            any("warning: " in each for each in fate.outcome.warnings)
            for fate in self.fates
            if fate.outcome and fate.status == "done"
        )
        words = {"kept": "already done", "warned": "with warnings", "failed": "failed", "pending": "still to do"}
        return ", ".join([f"{counts['done']} rendered", *(f"{counts[k]} {w}" for k, w in words.items() if counts[k])])
