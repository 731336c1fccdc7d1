"""`ecakit conformance`."""

import shutil
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options


class Kind(StrEnum):
    INTERPRETER = "interpreter"
    COMPILER = "compiler"
    TTS = "tts"
    TRANSLATOR = "translator"


def conformance(
    kind: Annotated[Kind, typer.Argument(metavar="KIND", help="interpreter, compiler, tts or translator.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="The plugin, as ecakit plugins lists it.")],
    json: options.Json = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page with the expected and actual pictures.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="CHECK", help="Run this check. Can be repeated.")] = None,
    known_failures: Annotated[
        Path | None, typer.Option(metavar="FILE", help='Checks that may fail, one "CHECK: reason" a line.')
    ] = None,
    time_limit: Annotated[float, typer.Option(metavar="SECONDS", help="For each check.")] = 120,
) -> None:
    """Check that a plugin keeps its contract.

    What it does not declare is skipped. The exit status is 1 if a check fails.
    """
    from ecakit._output.scratch import whole_or_nothing
    from ecakit_conformance import run_checks

    known = _read_known_failures(known_failures) if known_failures else {}
    with whole_or_nothing([known_failures]) as scratch:
        page = scratch.path_for(html) if html else None  # First, so that a bad path does not cost a whole run.
        try:
            report = run_checks(
                kind.value, name, only=only or None, known_failures=known, time_limit=time_limit, starting=_announce
            )
        finally:
            _announce("")
        if page:
            page.write_text(report.to_html(), encoding="utf-8", errors="replace")
    print(report.to_json() if json else report.to_text(shutil.get_terminal_size((120, 24)).columns))
    if not report.passed:
        raise typer.Exit(1)


def _read_known_failures(path: Path) -> dict[str, str]:
    from ecakit_core.source import Source

    lines = [line.partition(":") for line in map(str.strip, Source.from_file(path).text.splitlines())]
    return {check.strip(): reason.strip() for check, _, reason in lines if check and not check.startswith("#")}


def _announce(check: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{f'checking {check}' if check else '':40}\r", end="", file=sys.stderr, flush=True)
