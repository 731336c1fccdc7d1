"""Inside a worker's process: one item after another, each through the code of `ecakit render`."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from ecakit._batch.inputs import digest_of
from ecakit._batch.model import Item, Order, Outcome
from ecakit._batch.warm import WarmRegistry
from ecakit._render import render_to
from ecakit._reporter import Reporter
from ecakit_core.errors import NOWHERE, EcakitError, InputError, Location
from ecakit_core.feedback import WarningFeedback


class Renderer:
    def __init__(self) -> None:
        self._registry = WarmRegistry()
        # As an exception, a request to terminate also closes the engines.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))

    def pid(self) -> int:
        return os.getpid()

    def render(self, order: Order, folder: Path, remote: bool) -> Outcome:
        item, products, notes = order.item, order.products, _Notes(order.item)
        with suppress(OSError):  # On a cluster the user's folder may not be there, nor needed.
            os.chdir(order.origin)
        try:
            if remote:
                _check_shared(order)
            render_to(
                [item.script],
                folder / (item.name + products.extension),
                item.settings,
                item.presentation,
                notes,
                plan=folder / f"{item.name}.plan.json" if products.plan else None,
                captions=folder / (item.name + products.captions) if products.captions else None,
                strict=products.strict,
                registry=self._registry,
            )
        except InputError as error:
            return Outcome(item.describe(error.location, error.cause), tuple(notes.said))
        except (EcakitError, OSError) as error:
            cause = str(error).replace(f"{folder}{os.sep}", "")
            return Outcome(item.describe(NOWHERE, cause), tuple(notes.said))
        return Outcome(None, tuple(notes.said), notes.duration)

    def close(self) -> None:
        self._registry.close()


class _Notes(Reporter):
    def __init__(self, item: Item) -> None:
        self._item = item
        self.said: list[str] = []
        self.duration: float | None = None

    def notice(self, message: str) -> None:
        self.said.append(message)

    def warning(self, warning: WarningFeedback) -> None:
        self.said.append(self._item.describe(warning.location, f"warning: {warning.message} [{warning.type}]"))

    def progress(self, done: float, total: float) -> None:
        self.duration = total


def _check_shared(order: Order) -> None:
    for path, digest in order.inputs.items():
        if (found := digest_of(path)) != digest:
            cause = "has another version of this file" if found else "cannot read this file"
            remedy = f"every worker needs it at {order.origin / path}"
            raise InputError(f"a worker of the cluster {cause}; {remedy}", Location(path))
