"""One run of a batch: what is left to do, having it done, and keeping the results up to date."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic
from typing import Protocol

from ecakit._batch.folder import Folder, claimed
from ecakit._batch.inputs import Inputs
from ecakit._batch.model import Item, Order, Outcome, Products, Workers
from ecakit._batch.results import Fate, results_table
from ecakit_core.errors import OutputError

# Seconds between rewrites of the results, which for a large batch take longer than an item.
_REFRESH = 5.0


class Watcher(Protocol):
    def begin(self, fates: Sequence[Fate]) -> None:
        """Those without an outcome are about to be rendered."""

    def ended(self, fate: Fate) -> None: ...

    def notice(self, message: str) -> None: ...


def run_batch(
    items: Sequence[Item],
    products: Products,
    output: Path,
    hire: Callable[[], Workers],
    watcher: Watcher,
    *,
    again: bool = False,
) -> list[Fate]:
    """Workers are hired only if there is work. With `again`, finished items are not kept."""
    inputs = Inputs(output)
    fates = [Fate(item, item.name + products.extension) for item in items]
    orders = [Order(item, products, Path.cwd(), inputs.of(item)) for item in items]
    read = {path for order in orders for path in (order.item.place.file, *order.inputs)}
    with claimed(output, set(map(os.path.realpath, read))) as folder:
        work = []
        for fate, order in zip(fates, orders, strict=True):
            key = inputs.key(fate.item, products)
            if fate.item.fault:
                fate.outcome = Outcome(fate.item.fault)
            elif not again and (entry := folder.finished(fate.output, key)):
                fate.outcome, fate.kept = Outcome(None, entry.warnings, entry.duration), True
            else:
                work.append((fate, order, key))
        _mention_leftovers(folder, fates, watcher)
        try:
            folder.write_results(results_table(fates))
            watcher.begin(fates)
            if work:
                with closing(hire()) as workers:
                    _render(work, workers, folder, fates, watcher)
        except BaseException:
            with suppress(OutputError):
                folder.write_results(results_table(fates))
            raise
        folder.write_results(results_table(fates))
    return fates


def _render(
    work: Sequence[tuple[Fate, Order, str]], workers: Workers, folder: Folder, fates: Sequence[Fate], watcher: Watcher
) -> None:
    refreshed = monotonic()
    for index, outcome in workers.render([order for _, order, _ in work], folder.scratch):
        (fate, _, key), made = work[index], folder.scratch / str(index)
        try:
            if not outcome.failure:
                folder.take(made, fate.output, key, outcome)
        except (OutputError, OSError) as error:
            cause = (
                f"cannot write {folder.path / fate.output}: {error.strerror}" if isinstance(error, OSError) else error
            )
            outcome = Outcome(fate.item.place.describe(str(cause)), outcome.warnings)
        fate.outcome = outcome
        shutil.rmtree(made, ignore_errors=True)
        watcher.ended(fate)
        if monotonic() > refreshed + _REFRESH:
            with suppress(OutputError):  # Windows refuses while a spreadsheet has it open.
                folder.write_results(results_table(fates))
            refreshed = monotonic()


def _mention_leftovers(folder: Folder, fates: Sequence[Fate], watcher: Watcher) -> None:
    """They are the user's to delete, but must not pass for this batch's unnoticed."""
    wanted, kinds = {fate.output for fate in fates}, {Path(fate.output).suffix for fate in fates}
    earlier = (folder.path / output for output in folder.record.entries if output not in wanted)
    if left := [file for file in earlier if file.suffix in kinds and file.exists()]:
        more = f" and {len(left) - 1} more" if len(left) > 1 else ""
        watcher.notice(f"left from an earlier batch, and not part of this one: {left[0]}{more}")
