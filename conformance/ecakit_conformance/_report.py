"""What the checks found."""

import json
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["passed", "failed", "skipped"]

STATUSES: tuple[Status, ...] = ("passed", "failed", "skipped")

# Columns. A terminal that is narrower still wraps the messages itself.
_NARROWEST_MESSAGE = 30


@dataclass(frozen=True, slots=True)
class Comparison:
    """Three PNG files of one size: what was expected, what the plugin made, and where the two differ."""

    caption: str
    expected: bytes = field(repr=False)
    actual: bytes = field(repr=False)
    difference: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Result:
    """One check. `message` says what was measured, what is wrong, or why the check was skipped."""

    name: str
    status: Status
    message: str
    _comparisons: tuple[Comparison, ...] = field(default=(), repr=False)  # For `Report.to_html`.


@dataclass(frozen=True, slots=True)
class Report:
    """One plugin's results, in the order that the checks ran."""

    kind: str
    name: str
    capabilities: tuple[str, ...]
    checks: tuple[Result, ...]

    @property
    def passed(self) -> bool:
        """Whether no check failed."""
        return all(check.status != "failed" for check in self.checks)

    def to_json(self) -> str:
        checks = [{"name": check.name, "status": check.status, "message": check.message} for check in self.checks]
        plugin = {"kind": self.kind, "name": self.name, "capabilities": self.capabilities}
        return json.dumps({**plugin, "passed": self.passed, "checks": checks}, indent=2)

    def to_text(self, width: int = 100) -> str:
        """A table for a terminal that is `width` columns wide."""
        column = max((len(check.name) for check in self.checks), default=0)
        lines = []
        for check in self.checks:
            label = f"{'FAILED' if check.status == 'failed' else check.status:7}  {check.name:{column}}  "
            # A plugin's words may hold escape sequences, which a terminal would obey.
            message = "".join(letter if letter.isprintable() else " " for letter in check.message)
            wrapped = textwrap.wrap(message, max(width - len(label), _NARROWEST_MESSAGE), break_on_hyphens=False)
            lines.append(label + f"\n{'':{len(label)}}".join(wrapped))
        counts = Counter(check.status for check in self.checks)
        tally = ", ".join(f"{counts[status]} {status}" for status in STATUSES)
        verdict = "conforms" if self.passed else "does not conform"
        return "\n".join([*lines, "", f'The {self.kind} "{self.name}" {verdict}: {tally}.'])

    def to_html(self) -> str:
        """A page that needs no other file, with the expected pictures beside the actual ones."""
        from ecakit_conformance._page import page  # It builds on this module.

        return page(self)
