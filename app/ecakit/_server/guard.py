"""What every HTTP request must pass, and the headers that every response gets."""

import asyncio
from weakref import WeakKeyDictionary

from aiohttp import web
from aiohttp.typedefs import Handler

from ecakit._server.access import Access
from ecakit._server.clients import FullError
from ecakit._server.messages import error
from ecakit._server.pace import Pace
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.limits import ServerLimit
from ecakit_viewer import CDN, is_bundled

# A page cannot add its token to the modules that it imports. They are the same in every copy of ecakit.
_PUBLIC = ("/studio/", "/viewer/")


def refusal(status: int, message: str) -> web.Response:
    return web.json_response(error(message), status=status)


class Guard:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._paces: WeakKeyDictionary[object, Pace] = WeakKeyDictionary()
        self._busy: set[object] = set()

    def admit(self, server: web.Server) -> asyncio.Protocol:
        """A new connection takes the place of the oldest idle one, so that the silent cannot keep anyone out."""
        present = [each.transport for each in server.connections if each.transport and not each.transport.is_closing()]
        if len(present) >= ServerLimit.MOST_CONNECTIONS:
            next((each for each in present if each not in self._busy), present[-1]).abort()
        return server()

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if not self._access.accepts_host(host):
            return refusal(403, "the server is not known by this host name; to allow it, start with --origin URL")
        if not self._access.accepts_origin(origin, host):
            return refusal(403, "pages of other sites may not use the server; to allow one, start with --origin URL")
        if request.method == "OPTIONS" and origin:
            return web.Response(status=204, headers={"Access-Control-Allow-Headers": "Authorization, Content-Type"})
        if not request.path.startswith(_PUBLIC) and not self._access.accepts_token(_token(request)):
            response = refusal(401, "the token is wrong or missing; add ?token=TOKEN, or Authorization: Bearer TOKEN")
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        if request.transport:
            size = min(request.content_length or 0, ServerLimit.LARGEST_MESSAGE)
            await self._paces.setdefault(request.transport, Pace()).charge(1, size)
        self._busy.add(transport := request.transport)
        try:
            return await handler(request)
        except web.HTTPRequestEntityTooLarge:
            return refusal(413, f"a message is longer than {ServerLimit.LARGEST_MESSAGE >> 20} MB; send it in parts")
        except web.HTTPClientError as fault:
            return refusal(fault.status, f"{request.method} {request.path}: {fault.reason.lower()}; see /openapi.json")
        except FullError as fault:
            return refusal(503, str(fault))
        except EcakitError as fault:
            return refusal(400 if isinstance(fault, InputError) else 500, str(fault))
        finally:
            self._busy.discard(transport)

    async def stamp(self, request: web.Request, response: web.StreamResponse) -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin", "")
        socket = f"ws://{host}" if self._access.accepts_host(host) else ""
        policy = (
            "default-src 'none'",
            "script-src 'self'" if is_bundled() else f"script-src 'self' {CDN}/npm/",
            "style-src 'self'",
            "font-src 'self'",
            "img-src 'self' blob: data:",
            f"connect-src 'self' {socket}",
            "base-uri 'none'",
            "form-action 'none'",
            " ".join(["frame-ancestors 'self'", *self._access.origins]),
        )
        response.headers["Content-Security-Policy"] = "; ".join(policy)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "same-origin"  # A page's address may hold the token.
        response.headers["Cache-Control"] = "no-store"
        if origin.lower() in self._access.origins:
            response.headers["Access-Control-Allow-Origin"] = origin


def _token(request: web.Request) -> str | None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return given.strip() if scheme.lower() == "bearer" else request.query.get("token")
