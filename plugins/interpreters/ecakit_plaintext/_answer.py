"""A language model's answer in JSON, as text with tags."""

import json
import re

from ecakit_core.errors import InputError, Location
from ecakit_core.source import Source

_ANSWER = re.compile(r"\A((?:\s|<think>.*?</think>|```\w*)*+)(?=\{\s*\"parts\"\s*:)", re.DOTALL)
_NOTHING = (None, "", "none")
_KEYS = ("speaker", "text", "gesture", "target", "to", "face")
_DEEDS = ("walk", "take", "put", "give", "sit", "stand")


def is_answer(text: str) -> bool:
    return _ANSWER.match(text) is not None


def tagged_text(source: Source) -> str:
    """One line for each part."""
    start = _ANSWER.match(source.text)
    try:
        answer, _ = json.JSONDecoder(strict=False).raw_decode(source.text, start.end() if start else 0)
    except (ValueError, RecursionError) as error:
        cause = f"this answer is not valid JSON, or was cut short: {getattr(error, 'msg', 'it is too large')}"
        raise InputError(cause, Location(source.name, getattr(error, "lineno", 0))) from None
    parts = answer["parts"]
    if not isinstance(parts, list) or not all(map(_is_part, parts)):
        cause = f'"parts" must be a list of objects whose values are text, with the keys {", ".join(_KEYS)}'
        raise InputError(cause, Location(source.name, 1))
    return "\n".join(map(_line, parts))


def _is_part(part: object) -> bool:
    return isinstance(part, dict) and all(key in _KEYS and isinstance(part[key], str | None) for key in part)


def _line(part: dict[str, str | None]) -> str:
    speaker, _, gesture, target, to, face = (None if part.get(key) in _NOTHING else part[key] for key in _KEYS)
    aims = gesture in ("point", "look", "show")
    verb = gesture if aims else "look" if gesture else "point"
    tags = [None if aims and target else gesture, target and f"{verb} {target}"]
    if gesture in _DEEDS and (target or gesture in ("sit", "stand")):
        words = {"put": (target, to), "give": (target, to), "stand": ()}.get(gesture, (target,))
        tags = [" ".join(filter(None, (gesture, *words)))]
    written = "".join(f"[{tag}] " for tag in (*tags, face) if tag)
    return f"{f'{speaker}: ' if speaker else ''}{written}{part.get('text') or ''}"
