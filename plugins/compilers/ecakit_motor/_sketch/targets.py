"""Where the things that a script names are, as one character sees them."""

import numpy as np

from ecakit_core.errors import unknown
from ecakit_core.rotation import Floats, about, inverse, rotate
from ecakit_core.stage import Character, Stage
from ecakit_motor._body import body_of
from ecakit_motor._forms.symbols import numbers
from ecakit_motor._kernels.chain import Y
from ecakit_motor._refusal import Refusal

_FARTHEST = 1e6  # Meters.


def facing(character: Character) -> Floats:
    return about(Y, np.radians(character.facing))


def landmarks(stage: Stage) -> dict[str, Floats]:
    """Each target's place in the world. A character is met at the eyes."""
    places: dict[str, Floats] = dict.fromkeys(("camera", "user"), np.array(stage.camera.position, float))
    for character in stage.characters:
        eyes = body_of(character.skeleton).limbs.between_eyes
        places[character.id] = np.array(character.position) + rotate(facing(character), eyes)
    return places | {thing.id: np.array(thing.position, float) for thing in stage.objects}


def locate(target: str, character: Character, places: dict[str, Floats]) -> Floats:
    """The target in the character's frame."""
    if target == character.id:
        raise Refusal(f'"{target}" cannot be its own target; the gesture "me" points at oneself')
    place = places.get(target)
    if place is None:
        place = next((places[name] for name in places if name.lower() == target.lower()), None)
    if place is None:
        place = numbers(target.replace(",", " ").split())
    if place is None:
        raise Refusal(unknown("target", target, [name for name in places if name != character.id]), "NO_SUCH_TARGET")
    if len(place) != 3 or np.abs(place).max() > _FARTHEST:
        raise Refusal(f'the target "{target}" is not three numbers in meters, such as "0.5 1.2 1"', "NO_SUCH_TARGET")
    return seen_by(character, place)


def seen_by(character: Character, place: Floats) -> Floats:
    """A place in the world, in the character's frame."""
    return rotate(inverse(facing(character)), place - np.array(character.position))
