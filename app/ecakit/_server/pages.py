"""The studio's pages and their files."""

import re
from importlib.resources import files

from aiohttp import web

from ecakit_viewer import static_file

# Not `mimetypes`: on Windows that asks the registry, which may call a module plain text.
_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "mjs": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "bml": "text/plain; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "webp": "image/webp",
    "woff2": "font/woff2",
}
# No part starts with a dot, so a name stays in its folder.
_NAME = re.compile(r"(?:\w[\w-]{0,63}/){0,8}\w[\w.-]{0,63}\.(\w{1,8})", re.ASCII)


def routes() -> list[web.RouteDef]:
    return [
        web.get("/", _studio),
        web.get("/view", _view),
        web.get("/studio/{name:.+}", _studio_file),
        web.get("/viewer/{name:.+}", _viewer_file),
    ]


async def _studio(_: web.Request) -> web.Response:
    return _from_studio("index.html")


async def _view(_: web.Request) -> web.Response:
    return _from_studio("view.html")


async def _studio_file(request: web.Request) -> web.Response:
    return _from_studio(request.match_info["name"])


async def _viewer_file(request: web.Request) -> web.Response:
    kind = _type(name := request.match_info["name"])
    if (body := static_file(name)) is None:
        raise web.HTTPNotFound
    return web.Response(body=body, headers={"Content-Type": kind})


def _from_studio(name: str) -> web.Response:
    kind = _type(name)
    if not (file := files("ecakit").joinpath("_studio", *name.split("/"))).is_file():
        raise web.HTTPNotFound
    return web.Response(body=file.read_bytes(), headers={"Content-Type": kind})


def _type(name: str) -> str:
    if not (found := _NAME.fullmatch(name)) or found[1] not in _TYPES:
        raise web.HTTPNotFound
    return _TYPES[found[1]]
