"""`ecakit check`."""

import sys

import typer

from ecakit._cli import options
from ecakit._settings import Settings


@options.grouped
def check(
    files: options.Files,
    *,
    settings: Settings,
    strict: options.Strict = False,
) -> None:
    """List the problems in scripts, or in any other files that you write for ecakit.

    Each is printed as file:line: message. The exit status is 1 if there are any, with or without --strict.
    """
    from ecakit._check import problems
    from ecakit._cli.terminal import Terminal

    found = problems(options.sources(files), settings, Terminal().notice)
    if found:
        print(*found, sep="\n")
        raise typer.Exit(1)
    print("no problems found", file=sys.stderr)
