"""Notices, warnings and the progress bar, on standard error."""

import sys
from typing import TYPE_CHECKING, Self

from ecakit._reporter import Reporter
from ecakit_core.feedback import WarningFeedback

if TYPE_CHECKING:
    from rich.progress import Progress


class Terminal(Reporter):
    """With a `task` it shows a progress bar under that name, if standard error is a terminal."""

    def __init__(self, task: str | None = None) -> None:
        self._task = task if sys.stderr.isatty() else None
        self._bar: Progress | None = None

    def notice(self, message: str) -> None:
        if self._bar:
            self._bar.console.out(message, highlight=False)
        else:
            print(message, file=sys.stderr, flush=True)

    def warning(self, warning: WarningFeedback) -> None:
        self.notice(warning.location.describe(f"warning: {warning.message} [{warning.type}]"))

    def progress(self, done: float, total: float) -> None:
        if self._task is None:
            return
        if self._bar is None:
            self._bar = _start_bar(self._task)
        self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _start_bar(task: str) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(task)
    bar.start()
    return bar
