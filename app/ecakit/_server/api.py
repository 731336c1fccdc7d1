"""The HTTP routes under /api, and the WebSocket's."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from aiohttp import web

from ecakit._catalog import Catalog, as_json
from ecakit._gesticon import all_gestures
from ecakit._live.commands import COMMANDS
from ecakit._panel import Panel
from ecakit._scene import following, scene_of
from ecakit._server.clients import Clients
from ecakit._server.guard import refusal
from ecakit._server.interpreters import Requester
from ecakit._server.messages import Json, parse_json
from ecakit._server.openapi import describe
from ecakit._server.websocket import serve_websocket
from ecakit._settings import Settings
from ecakit_core.errors import InputError, unknown
from ecakit_core.limits import ServerLimit
from ecakit_core.rig import FACE, JOINTS
from ecakit_core.source import Source
from ecakit_glb import stage_glb
from ecakit_registry import Registry
from ecakit_viewer import rigged

# Bytes of the log that are read at a time.
_CHUNK = 1 << 18


class Api:
    def __init__(self, clients: Clients, settings: Settings, panel: Panel, log: Path | None, *, token: bool) -> None:
        self._clients, self._live = clients, clients.live
        self._settings, self._panel, self._log, self._token = settings, panel, log, token
        self._made: dict[str, asyncio.Future[bytes]] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/openapi.json", self._openapi),
            web.get("/ws", partial(serve_websocket, self._clients)),
            web.get("/api/stage", self._stage),
            web.get("/api/stage.glb", partial(self._once, self._glb, "model/gltf-binary")),
            web.get("/api/gestures", partial(self._once, self._gestures, "application/json")),
            web.get("/api/panel", self._buttons),
            web.get("/api/log", self._log_so_far),
            web.post("/api/{name}", self._command),
        ]

    async def _openapi(self, _: web.Request) -> web.Response:
        return web.json_response(describe(token=self._token))

    async def _buttons(self, _: web.Request) -> web.Response:
        return web.json_response(self._panel.to_json())

    async def _stage(self, _: web.Request) -> web.Response:
        stage, camera = self._live.stage, self._live.stage.camera
        present = (pose.id for frame in self._live.snapshot() for pose in frame.objects)
        described = {
            "characters": [{"id": each.id, "avatar": each.avatar} for each in stage.characters],
            "objects": list(dict.fromkeys([*(each.id for each in stage.objects), *present])),
            "camera": {"position": camera.position, "look_at": camera.look_at, "fov": camera.fov},
            "fps": self._live.fps,
            "time": self._live.time,
            "joints": JOINTS,
            "face": FACE,
        }
        return web.json_response(described)

    async def _once(self, make: Callable[[], bytes], kind: str, _: web.Request) -> web.Response:
        """Made on a thread, as it takes longer than a frame."""
        if kind not in self._made:
            self._made[kind] = asyncio.ensure_future(asyncio.to_thread(make))
        return web.Response(body=await asyncio.shield(self._made[kind]), content_type=kind)

    def _glb(self) -> bytes:
        stage = replace(self._live.stage, camera=following(self._live.stage))
        return rigged(stage_glb(stage), stage)

    def _gestures(self) -> bytes:
        places = (*scene_of(self._settings).gestures, *self._settings.gestures)
        # The user heard of any faulty package at the start.
        return as_json(Catalog(all_gestures(Registry(), places, lambda _: None)).search(())).encode()

    async def _log_so_far(self, request: web.Request) -> web.StreamResponse:
        if self._log is None or not self._log.is_file():
            return refusal(404, "there is no log; start the server with --log session.jsonl")
        name = re.sub(r"[^A-Za-z0-9_.-]", "_", self._log.name)
        response = web.StreamResponse(headers={"Content-Disposition": f'attachment; filename="{name}"'})
        response.content_type, response.charset = "application/jsonl", "utf-8"
        with self._log.open("rb") as file:
            await response.prepare(request)
            while lines := await asyncio.to_thread(file.readlines, _CHUNK):
                whole = lines[-1].endswith(b"\n")  # Or it is still being written.
                await response.write(b"".join(lines if whole else lines[:-1]))
                if not whole:
                    break
        return response

    async def _command(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in COMMANDS:
            return refusal(404, unknown("command", name, COMMANDS))
        if (wait := request.query.get("wait", "false").lower()) not in ("true", "false", "1", "0"):
            raise InputError('wait must be "true" or "false"')
        message = {**await _fields(request, name), "do": name}
        # Requests have no connection to belong to, so all that come from one machine share its streams.
        sender = f"http {request.remote}"
        if wait in ("false", "0"):
            return _answer(await self._live.command(message, sender))
        requester = Requester(self._live, sender)
        with self._clients.joined(requester):
            reply = await requester.command(message)
            await requester.settled(lambda: request.transport is None)
        if requester.waiting:
            return refusal(503, "the server is stopping")
        heard = [json.loads(each.to_json()) for each in requester.heard]
        blocks = reply.get("blocks", ())
        ours = [each for each in heard if any(f"{each.get('id')}:".startswith(f"{block}:") for block in blocks)]
        return _answer(reply | {"feedback": ours} if blocks else reply)


async def _fields(request: web.Request, name: str) -> Json:
    """The content decides, as curl calls whatever it posts a form."""
    try:
        body = await asyncio.wait_for(request.read(), ServerLimit.PATIENCE)
    except (TimeoutError, web.RequestPayloadError):
        raise InputError("the request's body is damaged or did not arrive") from None
    text = Source.from_bytes(body, "").text
    if not text.strip():
        return {}
    declared = request.content_type == "application/json"
    if "script" in COMMANDS[name].fields and not declared and not text.lstrip().startswith("{"):
        return {"script": text}
    if not isinstance(fields := parse_json(text), dict):
        raise InputError("the body must be a JSON object with the command's fields")
    return fields


def _answer(reply: Json) -> web.Response:
    return web.json_response(reply, status=200 if reply["kind"] == "reply" else 400)
