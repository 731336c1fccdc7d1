"""JSON to and from clients."""

import json
from typing import Any

from ecakit_core.errors import InputError

Json = dict[str, Any]


def error(message: str) -> Json:
    return {"kind": "error", "message": message}


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text, parse_constant=_no_number)
    except json.JSONDecodeError as fault:
        raise InputError(f"this is not JSON: {fault.msg} at line {fault.lineno}, column {fault.colno}") from None
    except (ValueError, RecursionError):
        raise InputError("this is not JSON in UTF-8 with ordinary numbers and nesting") from None


def _no_number(name: str) -> None:
    raise ValueError(name)
