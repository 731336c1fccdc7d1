"""The OpenAPI description of the HTTP routes."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from ecakit._live.commands import COMMANDS, Command
from ecakit._server.clients import ROLES
from ecakit._server.messages import Json

_TEXT, _NUMBER, _OBJECT = {"type": "string"}, {"type": "number"}, {"type": "object"}
_REFUSED = {"default": {"$ref": "#/components/responses/Error"}}
_WAIT = {
    "name": "wait",
    "in": "query",
    "description": "Answer once the blocks have ended, with their feedback.",
    "schema": {"type": "boolean", "default": False},
}


def describe(*, token: bool) -> Json:
    fault: Json = _object(kind={"const": "error"}, message=_TEXT) | {"required": ["kind", "message"]}
    fault["properties"] |= {"line": {"type": ["integer", "null"]}, "ref": {}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "ecakit", "version": version("ecakit"), "description": "A live behavior realizer."},
        "paths": {**{f"/api/{name}": {"post": _post(name, each)} for name, each in COMMANDS.items()}, **_gets()},
        "components": {
            "responses": {"Error": _response("What was wrong, and where in the script.", fault)},
            "securitySchemes": {
                "bearer": {"type": "http", "scheme": "bearer"},
                "query": {"type": "apiKey", "in": "query", "name": "token"},
            },
        },
        "security": [{"bearer": []}, {"query": []}] if token else [],
    }


def _post(name: str, command: Command) -> Json:
    schema = command.schema()
    content = {"application/json": {"schema": schema}}
    if "script" in command.fields:
        content |= {kind: {"schema": _TEXT} for kind in ("application/xml", "text/plain")}
    reply = _object(kind={"const": "reply"}, **command.reply)
    reply["properties"] |= {"ref": {}, **({"feedback": _array(_OBJECT)} if name == "submit" else {})}
    return {
        "operationId": name,
        "summary": command.doc,
        "parameters": [_WAIT] if name == "submit" else [],
        "requestBody": {"required": bool(schema["required"]), "content": content},
        "responses": {"200": _response("It was accepted.", reply), **_REFUSED},
    }


def _gets() -> Json:
    stage = _object(
        characters=_array(_object(id=_TEXT, avatar=_TEXT)),
        objects=_array(_TEXT),
        camera=_object(position=_array(_NUMBER), look_at=_array(_NUMBER), fov=_NUMBER),
        fps=_NUMBER,
        time=_NUMBER,
        joints=_array(_TEXT),
        face=_array(_TEXT),
    )
    socket = {
        "operationId": "connect",
        "summary": "A WebSocket. An interpreter sends commands and gets JSON; a translator gets binary COL.",
        "parameters": [{"name": "role", "in": "query", "required": True, "schema": {"enum": list(ROLES)}}],
        "responses": {"101": {"description": "It is open."}, **_REFUSED},
    }
    return {
        "/api/stage": _get("getStage", "Who and what is on the stage, and the time.", stage),
        "/api/stage.glb": _get("getModel", "The stage as a model at rest.", {}, "model/gltf-binary"),
        "/api/gestures": _get("getGestures", "The gestures that scripts can name.", _array(_OBJECT)),
        "/api/panel": _get("getPanel", "The Wizard-of-Oz panel.", _object(buttons=_array(_OBJECT))),
        "/api/log": _get("getLog", "The log so far.", _TEXT, "application/jsonl"),
        "/ws": {"get": socket},
    }


def _get(name: str, summary: str, schema: Json, kind: str = "application/json") -> Json:
    responses = {"200": _response(summary, schema, kind), **_REFUSED}
    return {"get": {"operationId": name, "summary": summary, "responses": responses}}


def _response(description: str, schema: Json, kind: str = "application/json") -> Json:
    return {"description": description, "content": {kind: {"schema": schema}}}


def _object(**properties: Mapping[str, Any]) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _array(items: Json) -> Json:
    return {"type": "array", "items": items}
