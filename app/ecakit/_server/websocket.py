"""The two roles over WebSocket."""

import asyncio
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web

from ecakit._server.clients import ROLES, Clients, converse, tune
from ecakit._server.interpreters import Interpreter
from ecakit._server.messages import error, parse_json
from ecakit._server.translators import Translator
from ecakit_core.errors import InputError, unknown
from ecakit_core.limits import ServerLimit

# Seconds to wait for a client to agree to the end.
_GOODBYE = 1.0


async def serve_websocket(clients: Clients, request: web.Request) -> web.StreamResponse:
    if (role := request.query.get("role", "")) not in ROLES:
        raise InputError(unknown("role", role, ROLES))
    # Compression would take the frames' time, and `max_msg_size` is the first size that is refused.
    socket = web.WebSocketResponse(timeout=_GOODBYE, compress=False, max_msg_size=ServerLimit.LARGEST_MESSAGE + 1)
    if not socket.can_prepare(request) or (transport := request.transport) is None:
        raise InputError("this address is for a WebSocket")
    live, translates = clients.live, role == "translator"
    client = Translator(live, "binary") if translates else Interpreter(live, clients.new_name("ws"), "json")
    with clients.joined(client):
        tune(transport)
        try:
            await socket.prepare(request)
            send = partial(socket.send_frame, opcode=WSMsgType.BINARY if translates else WSMsgType.TEXT)
            await converse(client, send, _listen(client, socket))
            await asyncio.wait_for(socket.close(code=WSCloseCode.GOING_AWAY), _GOODBYE)
        except OSError:  # It has gone, or has stopped reading.
            transport.abort()
    return socket


async def _listen(client: Interpreter | Translator, socket: web.WebSocketResponse) -> None:
    if isinstance(client, Translator):
        with suppress(OSError):
            await socket.receive()  # It has nothing to say but goodbye.
        return
    async for message in socket:
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return
        try:
            if message.type == WSMsgType.BINARY:
                raise InputError("send commands as text messages")
            is_command = message.data.lstrip().startswith("{")
            command = parse_json(message.data) if is_command else {"do": "submit", "script": message.data}
            client.reply(await client.command(command))
        except InputError as fault:
            client.reply(error(fault.cause))
        await client.pace.charge(1, len(message.data))
