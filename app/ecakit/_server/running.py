"""The server's life: its ports, its start and its end."""

import asyncio
import errno
import ipaddress
import logging
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.http import HttpProcessingError

from ecakit import Live
from ecakit._panel import Panel, read_panel
from ecakit._server import pages
from ecakit._server.access import Access
from ecakit._server.api import Api
from ecakit._server.clients import Clients
from ecakit._server.guard import Guard
from ecakit._server.tcp import TcpPort
from ecakit._settings import Settings
from ecakit_core.errors import InputError, OutputError
from ecakit_core.limits import ServerLimit

# Seconds that the clients get to read the end of their streams.
_FAREWELL = 0.5
_LAST_PORT = 65535


@dataclass(frozen=True, slots=True, kw_only=True)
class ServerOptions:
    host: str = "127.0.0.1"
    port: int = 0
    tcp_port: int | None = None
    token: str | None = None
    origins: Sequence[str] = ()
    assets: Sequence[Path] = ()
    log: Path | None = None
    panel: Path | None = None
    open_browser: bool = False
    fps: float = 60.0


def run(options: ServerOptions, settings: Settings) -> None:
    """Until Ctrl-C or a request to terminate. The ports are taken first, so that a second start harms no log."""
    family, address = _resolve(options.host)
    access = Access(options.host, address, options.token, options.origins)
    panel = Panel() if options.panel is None else read_panel(options.panel)
    after = options.port and options.port % _LAST_PORT + 1
    with ExitStack() as stack:
        http = stack.enter_context(_listen(family, address, options.port, "--port"))
        tcp_port = after if options.tcp_port is None else options.tcp_port
        tcp = stack.enter_context(_listen(family, address, tcp_port, "--tcp-port"))
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        asyncio.run(_serve(options, settings, access, panel, http, tcp))
    with suppress(OSError):  # Whoever read the addresses may have gone.
        print("The server has stopped.", flush=True)


async def _serve(
    options: ServerOptions,
    settings: Settings,
    access: Access,
    panel: Panel,
    http: socket.socket,
    tcp: socket.socket,
) -> None:
    async with Live(**asdict(settings), fps=options.fps, log=options.log, assets=options.assets) as live:
        clients, guard = Clients(live), Guard(access)
        app = web.Application(middlewares=[guard.check], client_max_size=ServerLimit.LARGEST_MESSAGE + 1)
        app.on_response_prepare.append(guard.stamp)
        api = Api(clients, settings, panel, options.log, token=access.token is not None)
        app.add_routes([*pages.routes(), *api.routes()])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=_FAREWELL, keepalive_timeout=ServerLimit.PATIENCE)
        await runner.setup()
        assert runner.server
        site = await asyncio.get_running_loop().create_server(partial(guard.admit, runner.server), sock=http)
        port = TcpPort(clients, access)
        listener = await asyncio.start_server(port.serve, sock=tcp)
        try:
            closed = asyncio.ensure_future(live.wait_closed())  # It raises if the compiler has failed for good.
            _on_signal(closed.cancel)
            _announce(options, http, tcp)
            await asyncio.wait([closed])
            if not closed.cancelled():
                closed.result()
        finally:
            site.close()
            listener.close()
            clients.end()
            with suppress(TimeoutError):
                await asyncio.wait_for(_emptied(clients), _FAREWELL)
            await port.close()
            await runner.cleanup()


def _resolve(host: str) -> tuple[socket.AddressFamily, str]:
    try:
        found = socket.getaddrinfo(host.strip("[]") or "0.0.0.0", None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f'"{host}" is not an address; --host takes one such as 127.0.0.1 or 0.0.0.0') from None
    family, *_, place = min(found, key=lambda each: each[0] != socket.AF_INET)
    return family, str(place[0])


def _listen(family: socket.AddressFamily, address: str, port: int, flag: str) -> socket.socket:
    try:
        return socket.create_server((address, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is in use, perhaps by another ecakit serve; stop that, or choose another with {flag}"
        else:
            reason = os.strerror(error.errno or 0).lower()
            cause = f"cannot listen on {address}, port {port}: {reason}; change --host or {flag}"
        raise OutputError(cause) from None


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client that sends no HTTP, or leaves in the middle, is not worth a traceback."""
    theirs = HttpProcessingError, web.RequestPayloadError, ConnectionError
    return not (record.exc_info and isinstance(record.exc_info[1], theirs))


def _on_signal(stop: Callable[[], object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows Ctrl-C cancels the task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop)


def _announce(options: ServerOptions, http: socket.socket, tcp: socket.socket) -> None:
    address = ipaddress.ip_address(http.getsockname()[0])
    host = socket.gethostname() if address.is_unspecified else f"[{address}]" if address.version == 6 else address
    site, place = f"http://{host}:{http.getsockname()[1]}", f"{host}:{tcp.getsockname()[1]}"
    query = f"?token={quote(options.token, safe='')}" if options.token else ""
    lines = [
        f"studio  {site}/{query}",
        f"view    {site}/view{query}",
        f"API     {site}/openapi.json{query}",
        f"TCP     {place}",
        *([f"log     {options.log}"] if options.log else []),
        "Ctrl-C stops the server.",
    ]
    print("\n".join(lines), flush=True)
    if options.open_browser:  # A browser in the terminal would not return.
        threading.Thread(target=webbrowser.open, args=[f"{site}/{query}"], daemon=True).start()


async def _emptied(clients: Clients) -> None:
    while len(clients):
        await asyncio.sleep(0.01)
