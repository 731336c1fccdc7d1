"""`ecakit new`."""

from pathlib import Path
from typing import Annotated

import typer


def new(
    kind: Annotated[str, typer.Argument(metavar="KIND", hidden=True)],
    name: Annotated[str, typer.Argument(metavar="NAME", hidden=True)],
) -> None:
    """Write a small working plugin into the folder NAME.

    KIND is interpreter, compiler, tts or translator.
    """
    from ecakit._scaffold import scaffold

    folder = scaffold(kind, name, Path())
    print(f"wrote {folder}/. Next:\n  pip install --editable ./{folder}\n  ecakit conformance {kind} {name}")
