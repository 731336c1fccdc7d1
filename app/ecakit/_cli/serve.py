"""`ecakit serve`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from ecakit._cli import options
from ecakit._settings import Presentation, Settings
from ecakit_core.errors import PluginError

Token = Annotated[
    str | None,
    typer.Option("--token", metavar="TOKEN", envvar="ECAKIT_TOKEN", help="The secret that every client must give."),
]


def _option(text: str, metavar: str, **limits: Any) -> Any:
    return typer.Option(help=text, metavar=metavar, show_default=False, **limits)


def _port(text: str) -> Any:
    return _option(text, "N", min=0, max=65535)


@options.grouped
def serve(
    host: Annotated[str, _option("Any but loopback needs --token. Default: 127.0.0.1.", "ADDRESS")] = "127.0.0.1",
    port: Annotated[int, _port("For the studio, HTTP and WebSocket; 0 takes a free one. Default: 8642.")] = 8642,
    tcp_port: Annotated[int | None, _port("For TCP clients. Default: the one after --port.")] = None,
    token: Token = None,
    origin: Annotated[list[str] | None, _option("Another site whose pages may use it. Repeatable.", "URL")] = None,
    assets: Annotated[list[Path] | None, _option("A folder whose files scripts may name. Repeatable.", "DIR")] = None,
    log: Annotated[
        Path | None, _option("Write all input and feedback to this new .jsonl, for ecakit render.", "FILE")
    ] = None,
    panel: Annotated[Path | None, _option("The Wizard-of-Oz panel's buttons, as CSV or TOML.", "FILE")] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the studio in the browser.")] = False,
    fps: Annotated[float, _option("Frames a second. Default: 60.", "N")] = 60.0,
    *,
    settings: Settings,
) -> None:
    """Run live, with a studio in the browser, for programs that connect by TCP, HTTP or WebSocket."""
    if find_spec("aiohttp") is None:
        raise PluginError('ecakit serve needs aiohttp, which is not installed (pip install "ecakit[server]")')
    from ecakit._server.running import ServerOptions, run

    Presentation(fps=fps)  # Raises for a rate outside the limits, before a port is taken.
    chosen = ServerOptions(
        host=host,
        port=port,
        tcp_port=tcp_port,
        token=token,
        origins=origin or (),
        assets=assets or (),
        log=log,
        panel=panel,
        open_browser=open_browser,
        fps=fps,
    )
    run(chosen, settings)
