"""`ecakit gestures`."""

from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import InputError, OutputError


def gestures(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]...", hidden=True)] = None,
    category: Annotated[str | None, typer.Option(metavar="NAME", help="Only the gestures of this category.")] = None,
    json: options.Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PIC", help="Draw a gallery as a .png or .jpg.")
    ] = None,
    gestures: options.Gestures = None,
    avatar: options.Avatar = None,
    orbit: options.CellOrbit = 20.0,
    size: options.CellSize = None,
    compiler: options.Compiler = None,
    translator: options.Translator = None,
    strict: options.Strict = False,
) -> None:
    """List, search or draw the gestures, and check your own.

    WORDS are looked for in names, aliases, functions and meanings. Several names give just those gestures.
    """
    from ecakit._catalog import Catalog, as_json
    from ecakit._cli import entries
    from ecakit._cli.terminal import Terminal
    from ecakit._gesticon import installed_gestures, read_gestures
    from ecakit._reporter import STRICT
    from ecakit_registry import Registry

    if output and output.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise OutputError(f"cannot tell what to write to {output}: its name must end in .png or .jpg")
    settings, registry = Settings(avatar=avatar, compiler=compiler), Registry()
    own = read_gestures(gestures or ())
    with Terminal(output.name if output else None) as terminal:
        catalog = Catalog((*installed_gestures(registry, terminal.notice), *own))
        found = catalog.search(words or (), category)
        # Reading every take of a library is slow, and nobody has written anything in it that could be wrong.
        if written := [entry for entry in own if entry.location.line or strict]:
            from ecakit._check import gesture_faults

            faults = gesture_faults(written, settings, registry, terminal.notice)
            for warning in faults:
                terminal.warning(warning)
            if strict and faults:
                raise InputError(STRICT)
        if output:
            from ecakit._gallery import draw_gallery

            presentation = Presentation(translator=translator, size=options.parse_size(size), orbit=orbit)
            draw_gallery(found, output, settings, presentation, registry, terminal)
    if json:
        print(as_json(found))
    elif not output:
        print(entries.as_text(found, detailed=len(found) == 1 or found[0] is catalog.named(" ".join(words or ()))))
