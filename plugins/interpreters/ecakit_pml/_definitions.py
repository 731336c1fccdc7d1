"""What `definitions` say of each character, for the actions that come later."""

from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from ecakit_core.xmlreader import Element
from ecakit_cues import Reading
from ecakit_names import data_file, name_of
from ecakit_pml._values import needed, seconds, truth

POSES = ("multiPoses", "singlePose", "implicitPose")


@dataclass(frozen=True, slots=True)
class Animation:
    """`names` are its id and the stem of its file, either of which may say what it shows."""

    names: tuple[str, ...]
    duration: float = 0.0


@dataclass(frozen=True, slots=True)
class IdleList:
    """The ids of its poses, each with its seconds or 0."""

    poses: tuple[tuple[str, float], ...]
    random: bool


@dataclass
class Character:
    """`idling` is the list that has been started and not stopped."""

    voice: str = ""
    animations: dict[str, Animation] = field(default_factory=dict)
    idle_lists: dict[str, IdleList] = field(default_factory=dict)
    idling: IdleList | None = None


def define(definitions: Element, cast: dict[str, Character], reading: Reading) -> None:
    """`cast` is by lower-case name. The scene has the models and the objects, so those only need to be well-formed."""
    for element in reading.children(definitions, ("character", "object", "repository")):
        if name_of(element) == "character":
            with reading.leaving_out("this character"):
                name = needed(reading.attributes(element, ("id", "src")), "id", reading.locate(element))
                character = cast.setdefault(name.lower(), Character())
                for part in reading.children(element, ("voice", "viseme", "idlePoses", "complexion", *POSES)):
                    with reading.leaving_out("this definition"):
                        _define(part, character, reading)


def _define(element: Element, character: Character, reading: Reading) -> None:
    location = reading.locate(element)
    match name_of(element):
        case "viseme":
            pass  # It names the shapes of another model's mouth, and the avatar has its own.
        case "voice":
            voice = needed(reading.attributes(element, ("id", "refId")), "refId", location)
            character.voice = data_file("ecakit_pml", "voices.toml").get(voice.lower().rstrip("0123456789"), "")
            if not character.voice:
                cause = f'the voice "{voice}" is of another engine, so the character keeps its own'
                reading.warn(f"{cause}; choose one with --voice or in the scene", location)
        case "idleposes":
            given = reading.attributes(element, ("id", "random"))
            poses = tuple(_reference(pose, reading) for pose in reading.children(element, POSES))
            shuffled = truth(given, "random", location, default=False)
            character.idle_lists[needed(given, "id", location)] = IdleList(poses, shuffled)
        case _:
            given = reading.attributes(element, ("id", "src", "dur"))
            name = needed(given, "id", location)
            stems = (PureWindowsPath(given["src"]).stem,) if "src" in given else ()
            character.animations[name] = Animation((name, *stems), seconds(given, "dur", location))


def _reference(pose: Element, reading: Reading) -> tuple[str, float]:
    given, location = reading.attributes(pose, ("refId", "dur")), reading.locate(pose)
    return needed(given, "refId", location), seconds(given, "dur", location)
