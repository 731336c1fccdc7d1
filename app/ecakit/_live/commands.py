"""The one JSON vocabulary of sockets, HTTP, the panel and the log. Validation and OpenAPI both come from this table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal, cast

from ecakit._live import limits
from ecakit._talk.conversation import STATES
from ecakit_core.errors import InputError, unknown
from ecakit_core.limits import LiveLimit
from ecakit_core.stage import SHAPES

# No angle, weight, priority or time comes near it, and any number up to it can be a float.
_LARGEST = 1e9

Kind = Literal["name", "text", "base64", "boolean", "integer", "number", "angles", "weights", "point", "size", "color"]

_TRIPLE = {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3}
_SCHEMAS: dict[Kind, tuple[str, dict[str, Any]]] = {
    "name": (f"text of at most {LiveLimit.NAME} characters", {"type": "string", "maxLength": LiveLimit.NAME}),
    "text": ("text", {"type": "string", "maxLength": LiveLimit.SCRIPT}),
    "base64": ("text in base64", {"type": "string", "contentEncoding": "base64"}),
    "boolean": ("true or false", {"type": "boolean"}),
    "integer": ("a whole number", {"type": "integer"}),
    "number": ("a number", {"type": "number"}),
    "point": ("three numbers, such as [0.4, 1.1, 0.5]", _TRIPLE),
    "size": ("one number or three", {"oneOf": [{"type": "number"}, _TRIPLE]}),
    "color": ("a color's name, #rrggbb or three numbers", {"oneOf": [{"type": "string"}, _TRIPLE]}),
    "angles": (
        'names with three angles each, such as {"skullbase": [0, 20, 0]}',
        {"type": "object", "additionalProperties": _TRIPLE},
    ),
    "weights": (
        'names with a number each, such as {"jawOpen": 0.5}',
        {"type": "object", "additionalProperties": {"type": "number"}},
    ),
}


@dataclass(frozen=True, slots=True)
class Field:
    kind: Kind
    doc: str
    required: bool = False
    choices: tuple[str, ...] = ()

    def schema(self) -> dict[str, Any]:
        """As JSON Schema."""
        choices = {"enum": list(self.choices)} if self.choices else {}
        return {**_SCHEMAS[self.kind][1], "description": self.doc, **choices}


@dataclass(frozen=True, slots=True)
class Command:
    """`reply` has the JSON Schema of each field that its reply adds."""

    doc: str
    fields: Mapping[str, Field]
    reply: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def schema(self) -> dict[str, Any]:
        """The JSON Schema of the message without its `do`."""
        properties = {name: each.schema() for name, each in {**self.fields, "label": _LABEL}.items()}
        return {
            "type": "object",
            "properties": {**properties, "ref": {"description": "Anything; the answer repeats it."}},
            "required": [name for name, each in self.fields.items() if each.required],
            "additionalProperties": False,
        }


_LABEL = Field("name", "A name for the log, such as that of a button.")
_SCRIPT = Field("text", "BML, MURML or plain text.", required=True)
_CHARACTER = Field("name", "A character's id; by default the first.")
_INTERPRETER = Field("name", "The script's language; by default it is recognized.")
_BLOCK = Field("name", "A block's id.", required=True)
_ANY_BLOCK = Field("name", "A block's id; by default all blocks.")
_SYNC = Field("name", "A sync point's name.", required=True)
_TIME = Field("number", "Seconds on the realizer's clock.", required=True)
_OBJECT = Field("name", "An object's name.", required=True)
_POSITION = Field("point", "Its center, in meters.", required=True)
_END = Field("boolean", "Whether this is the last piece.")
_INTERRUPTED = {"interrupted": {"type": "boolean", "description": "The stream was cut short, and this piece dropped."}}
_BLOCKS: dict[str, dict[str, Any]] = {"blocks": {"type": "array", "items": {"type": "string"}}}
_PROBLEM = {"line": {"type": "integer"}, "message": {"type": "string"}, "fatal": {"type": "boolean"}}

COMMANDS: Mapping[str, Command] = {
    "submit": Command(
        "Perform a script.",
        {
            "script": _SCRIPT,
            "character": _CHARACTER,
            "interpreter": _INTERPRETER,
            "priority": Field("integer", "Blocks of a lower priority are suspended, and resume afterwards."),
        },
        _BLOCKS,
    ),
    "check": Command(
        "List a script's problems without playing it.",
        {"script": _SCRIPT, "interpreter": _INTERPRETER},
        {"problems": {"type": "array", "items": {"type": "object", "properties": _PROBLEM}}},
    ),
    "interrupt": Command(
        "End a behavior, a block, or everything.",
        {
            "block": _ANY_BLOCK,
            "behavior": Field("name", "The id of one behavior in the block."),
            "character": Field("name", "With no block: only this character stops."),
        },
    ),
    "pause": Command("Suspend a block, or all.", {"block": _ANY_BLOCK}),
    "resume": Command("Go on from the start of the phrase.", {"block": _ANY_BLOCK}),
    "activate": Command("Start a block that was planned ahead.", {"block": _BLOCK}),
    "amend": Command("Replace or add behaviors in the playing block that has the same id.", {"script": _SCRIPT}),
    "retime": Command(
        "Move a sync point.",
        {"block": _BLOCK, "behavior": Field("name", "A behavior's id.", required=True), "sync": _SYNC, "time": _TIME},
    ),
    "anticipate": Command(
        "Say when an event that scripts refer to will happen.",
        {"name": Field("name", "The anticipator's name.", required=True), "sync": _SYNC, "time": _TIME},
    ),
    "text": Command(
        "Add to the text that a character is speaking, as a language model writes it.",
        {"text": Field("text", "The next piece, with its spaces."), "end": _END, "character": _CHARACTER},
        _BLOCKS | _INTERRUPTED,
    ),
    "audio": Command(
        "Add to the sound that a character is speaking.",
        {
            "pcm": Field("base64", "Mono samples, 16-bit little-endian."),
            "rate": Field("integer", "Samples a second; needed with the first piece."),
            "end": _END,
            "audible": Field("boolean", "With false only the lips move. The first piece decides."),
            "character": _CHARACTER,
        },
        _INTERRUPTED,
    ),
    "state": Command(
        "Set a character's part in the conversation.",
        {"state": Field("name", "What it is doing.", required=True, choices=STATES), "character": _CHARACTER},
    ),
    "hear": Command(
        "Say that the user is talking or has paused, which times a listener's nods.",
        {
            "talking": Field("boolean", "False at a pause.", required=True),
            "character": Field("name", "Who hears it; by default all."),
        },
    ),
    "hold": Command(
        "Hold joints and face shapes, in place of the last hold. With neither, let go.",
        {
            "joints": Field("angles", "Degrees about x, y and z, by joint."),
            "face": Field("weights", "Weights from 0 to 1, by face shape."),
            "character": _CHARACTER,
        },
    ),
    "add_object": Command(
        "Put an object on the stage, in place of any of that name.",
        {
            "name": _OBJECT,
            "position": _POSITION,
            "shape": Field("name", "By default a box.", choices=SHAPES),
            "size": Field("size", "Meters: one number, or its width, height and depth. By default 0.1."),
            "color": Field("color", "A CSS name, #rrggbb, or sRGB from 0 to 1. By default from its name, or gray."),
            "visible": Field("boolean", "With false it waits for show_object."),
        },
    ),
    "move_object": Command(
        "Move an object that is not held.",
        {"name": _OBJECT, "position": _POSITION, "seconds": Field("number", "How long it takes; by default no time.")},
    ),
    "show_object": Command("Show a hidden object.", {"name": _OBJECT}),
    "hide_object": Command("Hide an object.", {"name": _OBJECT}),
    "note": Command("Write a remark in the log.", {"text": Field("text", "The remark.", required=True)}),
}


def validated(message: object) -> tuple[str, dict[str, Any]]:
    """The command's name and its own fields. A field that is null counts as left out. Raises `InputError`."""
    if not isinstance(message, dict) or not isinstance(name := message.get("do"), str):
        raise InputError('a command is a JSON object with a "do", such as {"do": "submit", "script": "Hello."}')
    if name not in COMMANDS:
        raise InputError(unknown("command", name[: LiveLimit.NAME], COMMANDS))
    known = {**COMMANDS[name].fields, "label": _LABEL}
    given = {key: value for key, value in message.items() if key not in ("do", "ref") and value is not None}
    for key, value in given.items():
        if key not in known:
            raise InputError(f"{name} has {unknown('field', str(key)[: LiveLimit.NAME], known)}")
        if not _is(known[key].kind, value):
            raise InputError(f'the "{key}" of {name} must be {_SCHEMAS[known[key].kind][0]}')
        if known[key].choices and value not in known[key].choices:
            raise InputError(unknown(key, value, known[key].choices))
        if known[key].kind == "text":
            limits.check_size(value, key)
    for key, each in known.items():
        if each.required and key not in given:
            raise InputError(f'{name} needs a "{key}"')
    given.pop("label", None)
    return name, given


def _is(kind: Kind, value: Any) -> bool:
    match kind:
        case "name":
            return _is("text", value) and len(value) <= LiveLimit.NAME
        case "text" | "base64":
            # JSON can spell half of a surrogate pair, which no encoding can hold.
            return isinstance(value, str) and (value.isascii() or value.encode(errors="replace").decode() == value)
        case "boolean":
            return isinstance(value, bool)
        case "number":
            return (
                isinstance(value, Real)
                and not isinstance(value, bool)
                and bool(-_LARGEST <= cast(float, value) <= _LARGEST)
            )
        case "integer":
            return _is("number", value) and value == int(value)
        case "point":
            return isinstance(value, list | tuple) and len(value) == 3 and all(_is("number", each) for each in value)
        case "size" | "color":
            return _is("point", value) or _is("number" if kind == "size" else "name", value)
    if not isinstance(value, Mapping) or not all(_is("name", key) for key in value):
        return False
    return all(_is("number" if kind == "weights" else "point", each) for each in value.values())
