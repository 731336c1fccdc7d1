"""`ecakit convert`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Settings
from ecakit_core.errors import InputError, OutputError


@options.grouped
def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", hidden=True, readable=False)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="The .bml file. Default: standard output.")
    ] = None,
    *,
    settings: Settings,
    strict: options.Strict = False,
) -> None:
    """Write a script in any language as canonical BML.

    The FILE - is standard input.
    """
    from ecakit._cli.terminal import Terminal
    from ecakit._inputs import refuse_recordings
    from ecakit._output.scratch import whole_or_nothing
    from ecakit._reporter import STRICT
    from ecakit._scripts import ScriptReader
    from ecakit_core.bml import write_bml
    from ecakit_registry import Registry

    output = None if str(output) == "-" else output
    if output and output.suffix.lower() not in (".bml", ".xml"):
        raise OutputError(f"convert writes BML, so {output} must end in .bml or .xml; for other files: ecakit render")
    refuse_recordings([file], "a COL file holds frames, which cannot be turned back into a script")
    script = ScriptReader(Registry(), settings).read(options.sources([file])[0])
    for warning in script.warnings:
        Terminal().warning(warning)
    if strict and script.warnings:
        raise InputError(STRICT)
    document = write_bml(script.blocks).encode()
    if output is None:
        sys.stdout.buffer.write(document)
        return
    with whole_or_nothing([file]) as scratch:
        scratch.path_for(output).write_bytes(document)
