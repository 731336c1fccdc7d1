"""`ecakit play`."""

from pathlib import Path
from typing import Annotated

import typer

from ecakit._cli import options
from ecakit._cli.serve import Token
from ecakit._settings import Presentation, Settings


@options.grouped
def play(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", hidden=True, readable=False)] = None,
    microphone: Annotated[bool, typer.Option("--microphone", help="Move the lips to the microphone instead.")] = False,
    connect: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Show what ecakit serve performs, and send it any files.")
    ] = None,
    token: Token = None,
    *,
    settings: Settings,
    presentation: Presentation,
    strict: options.Strict = False,
) -> None:
    """Perform scripts, sound files or a COL recording in a window with sound, or send them to another program.

    Several files play one after another. The FILE - is standard input.
    """
    from ecakit import _play
    from ecakit._cli.terminal import Terminal

    if connect is not None and not microphone:
        from ecakit import _connect
        from ecakit._server.link import Address

        address = Address.parse(connect, token)
        _connect.connect(address, options.sources(files or ()), settings, presentation, Terminal(), strict=strict)
        return
    if connect is not None or bool(files) == microphone:
        raise typer.BadParameter(
            "give either the files to play or --microphone, or --connect to a server", param_hint="'FILE'"
        )
    if files:
        _play.play(options.sources(files), settings, presentation, Terminal(), strict=strict)
    else:
        _play.follow_microphone(settings, presentation, Terminal())
