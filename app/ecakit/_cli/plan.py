"""`ecakit plan`."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ecakit._cli import options
from ecakit._cli.columns import aligned
from ecakit._settings import Settings
from ecakit_core.errors import OutputError

if TYPE_CHECKING:
    from ecakit._plan import Plan

# Characters of a behavior's text or lexeme that the table shows.
_LABEL_WIDTH = 36


@options.grouped
def plan(
    files: options.Files,
    json: options.Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PIC", help="Draw the timeline as a .png, or save .json.")
    ] = None,
    *,
    settings: Settings,
    strict: options.Strict = False,
) -> None:
    """Show when everything happens: a table, JSON or a timeline.

    Several files play one after another. The FILE - is standard input.
    """
    from ecakit._cli.terminal import Terminal
    from ecakit._inputs import open_program
    from ecakit._output.scratch import whole_or_nothing
    from ecakit_registry import Registry

    if output and output.suffix.lower() not in (".png", ".json"):
        raise OutputError(f"cannot tell what to write to {output}: its name must end in .png or .json")
    with whole_or_nothing([*files, settings.scene]) as scratch:
        path = scratch.path_for(output) if output else None
        with closing(open_program(options.sources(files), settings, Registry(), Terminal(), strict=strict)) as program:
            scratch.protect(program.recordings)
            program.finish()
        if path and path.suffix.lower() == ".json":
            path.write_text(program.plan.to_json(), encoding="utf-8")
        elif path:
            from ecakit._output.timeline import draw_timeline

            draw_timeline(program.plan, ", ".join(file.name for file in files)).save(path, "PNG")
    if json:
        print(program.plan.to_json(), end="")
    elif not output:
        print(_table(program.plan))


def _table(plan: Plan) -> str:
    rows = [("ID", "TYPE", "WHAT", "  START", "    END", "SYNC POINTS")]
    for block in plan.blocks:
        rows.append((block.id, "block", block.character, f"{block.start:7.3f}", f"{block.end:7.3f}", ""))
        for each in sorted(block.behaviors, key=lambda behavior: behavior.start):
            label = each.label if len(each.label) <= _LABEL_WIDTH else each.label[: _LABEL_WIDTH - 3] + "..."
            inner = "  ".join(f"{sync} {time:.3f}" for sync, time in each.syncs.items() if sync not in ("start", "end"))
            rows.append((f"  {each.id}", each.kind, label, f"{each.start:7.3f}", f"{each.end:7.3f}", inner))
    return aligned(rows)
