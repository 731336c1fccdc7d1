"""The table that says what became of each item."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ecakit._batch.model import Item, Outcome

_OURS = ("name", "status", "output", "duration", "problem", "warnings", "source", "line")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


@dataclass(slots=True)
class Fate:
    """`outcome` is None until the item has been tried. It is `kept` if an earlier run made it."""

    item: Item
    output: str
    outcome: Outcome | None = None
    kept: bool = False

    @property
    def status(self) -> str:
        return "pending" if self.outcome is None else "failed" if self.outcome.failure else "done"


def results_table(fates: Sequence[Fate]) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    theirs = list(dict.fromkeys(heading for fate in fates for heading in fate.item.cells if heading != "name"))
    header: list[str] = list(_OURS)
    for heading in theirs:
        while heading.lower() in _OURS or heading in header:
            heading = f"table_{heading}"
        header.append(heading)
    rows = [header, *([*_cells(fate), *(fate.item.cells.get(each, "") for each in theirs)] for fate in fates)]
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _cells(fate: Fate) -> list[str]:
    outcome, place = fate.outcome or Outcome(), fate.item.place
    return [
        fate.item.name,
        fate.status,
        fate.output if fate.status == "done" else "",
        "" if outcome.duration is None else f"{outcome.duration:.3f}",
        outcome.failure or "",
        "\n".join(outcome.warnings),
        place.file,
        str(place.line or ""),
    ]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
