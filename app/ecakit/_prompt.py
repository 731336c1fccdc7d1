"""What a language model must be told, to move the body that speaks its answers."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecakit._scripts import ScriptReader
from ecakit._settings import Paths, Settings, paths
from ecakit_core.gesticon import Entry
from ecakit_core.source import Context
from ecakit_registry import Registry

_FACES = ("smile", "grin", "sad", "concerned", "angry", "afraid", "surprised", "disgusted", "frown", "wink")
_DEEDS = ("walk", "take", "put", "give", "sit", "stand")
_NONE = "none"
_VIEWER = "user"
# Enough for a conversation. A small model that is given every gesture follows the instructions worse.
_COMMON = (
    *("wave", "nod", "shake", "tilt", "shrug", "think", "idea", "thumbs_up", "stop", "welcome", "bow", "clap", "laugh"),
    *("me", "you", "big", "small", "weigh", "hand_on_heart", "count_1", "count_2", "count_3"),
)
_SPOKEN = (
    "Your answer is spoken aloud by a 3D character. Write short, plain sentences, with no lists, headings or code. "
    "The character moves naturally by itself, so ask for a gesture or a face only where it adds meaning: "
    "at most one in a sentence."
)


@dataclass(frozen=True, slots=True)
class Prompt:
    """`text` is for a model's system prompt. An answer that fits the JSON `schema` can be submitted as it is."""

    text: str
    schema: dict[str, Any]


def prompt_for(
    *,
    scene: str | os.PathLike[str] | None = None,
    gestures: Paths = None,
    structured: bool = False,
    brief: bool = False,
) -> Prompt:
    """Teach a model the gestures, faces and targets that a `Realizer` with this `scene` and these `gestures` has.

    The text asks for inline tags, which can be streamed, or if `structured` for JSON in the schema.
    A `brief` prompt, for small models, names only the commonest gestures and your own.
    """
    settings, registry = Settings(scene=None if scene is None else Path(scene), gestures=paths(gestures)), Registry()
    context = ScriptReader(registry, settings).context
    installed = {entry.name for entry in ScriptReader(registry, Settings()).context.gestures}
    entries = {entry.name: entry for entry in context.gestures if not _needs_target(entry)}
    taught = [entry for name, entry in entries.items() if not brief or name in _COMMON or name not in installed]
    cast = context.characters if len(context.characters) > 1 else ()
    targets = [*context.objects, *cast, _VIEWER]
    lines = [
        _SPOKEN,
        *(_json_rules(cast) if structured else _tag_rules(context, cast)),
        *(_deed_rules(structured=structured, alone=not cast) if context.objects else ()),
        f"Targets: {', '.join(targets)}",
        f"Faces: {', '.join(_FACES)}",
        "Gestures:",
        *(f"{', '.join(_names(entry))}: {entry.meaning}".removesuffix(": ") for entry in taught),
    ]
    deeds = [each for each in _DEEDS if context.objects and (cast or each != "give")]
    fields = {
        **({"speaker": _one_of(*cast)} if cast else {}),
        "text": {"type": "string"},
        "gesture": _one_of(_NONE, "point", "look", *deeds, *(name for entry in taught for name in _names(entry))),
        "target": _one_of(_NONE, *targets),
        **({"to": _one_of(_NONE, *context.objects, *cast)} if deeds else {}),
        "face": _one_of(_NONE, *_FACES),
    }
    return Prompt("\n".join(lines), _object({"parts": {"type": "array", "items": _object(fields), "minItems": 1}}))


def _needs_target(entry: Entry) -> bool:
    return any(parameter.default == "camera" for parameter in entry.parameters)


def _names(entry: Entry) -> tuple[str, ...]:
    return entry.name, *entry.left, *entry.right


def _tag_rules(context: Context, cast: tuple[str, ...]) -> Iterator[str]:
    yield "Put a tag in square brackets just before the word that it goes with. Tags are not spoken. Use only these:"
    yield "[GESTURE], [FACE], [point TARGET], [look TARGET], [pause]. Stress a word with *asterisks*."
    example = f"It is [point {context.objects[0]}] over there." if context.objects else "That is a [big] *huge* topic."
    yield f"Example: [wave] Hello! [smile] Good to see you. {example}"
    if cast:
        yield f"For a dialogue, start each line with its speaker and a colon: {' or '.join(f'{n}:' for n in cast)}"


def _deed_rules(*, structured: bool, alone: bool) -> Iterator[str]:
    if structured:
        yield 'The gestures "walk", "take" and "sit" act on their target, and "stand" gets up again.'
        giving = "" if alone else ', and "give" hands it "to" a speaker'
        yield f'"put" lays the target that was taken on the object in "to"{giving}. Otherwise "to" is "{_NONE}".'
    else:
        giving = "" if alone else ", [give OBJECT SPEAKER]"
        yield f"To act: [walk TARGET], [take OBJECT], [put OBJECT TARGET]{giving}, [sit OBJECT], [stand]."
    yield "These happen in order. Walk to an object that is far away before you take it."


def _json_rules(cast: tuple[str, ...]) -> Iterator[str]:
    speaker = f'"speaker": "{cast[0]}", ' if cast else ""
    yield "Answer only with JSON like this, with one part for each sentence or phrase:"
    yield f'{{"parts": [{{{speaker}"text": "Hello!", "gesture": "wave", "target": "none", "face": "smile"}}]}}'
    yield 'A part\'s gesture and face come on its first word. The gestures "point" and "look" take a target.'
    yield f'Write "{_NONE}" where there is nothing to do.' + (f" Speakers: {', '.join(cast)}" if cast else "")


def _one_of(*choices: str) -> dict[str, Any]:
    return {"type": "string", "enum": list(dict.fromkeys(choices))}


def _object(fields: dict[str, Any]) -> dict[str, Any]:
    """Closed, with every field required, as the strict modes of model servers demand."""
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
