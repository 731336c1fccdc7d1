"""Tags that change the world, such as `walk to the door` or `give Ben the cup`, and their timing."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ecakit_core.behavior import Behavior, Constraint, Grasp, Locomotion, PostureShift, Put, SyncRef, Wait, Wrist
from ecakit_core.errors import InputError, unknown

DEEDS = (Locomotion, Grasp, Put, PostureShift, Wait)
"""A pause is one only straight after another. Elsewhere it is part of the speech."""

_MANNERS = {"walk": "WALK", "go": "WALK", "goe": "WALK", "approach": "WALK", "run": "RUN", "turn": "TURN"}
_TAKING, _PUTTING, _GIVING = (
    {"take", "grab", "grasp", "pick"},
    {"put", "place", "set", "drop"},
    {"give", "hand", "pass"},
)
_VERBS = {*_MANNERS, *_TAKING, *_PUTTING, *_GIVING, "sit", "stand"}
_PARTICLES = frozenset(
    {"up", "down", "on", "onto", "in", "into", "over", "back", "from", "again", "hand", "of", "hold"}
)
_WRISTS: dict[str, Wrist] = {"left": "l_wrist", "right": "r_wrist"}
_LONGEST_NAME = 4  # Words.


def deed(
    verbs: Sequence[str], words: list[str], find: Callable[[Sequence[str]], str | None], objects: Collection[str]
) -> Behavior | None:
    """`verbs` are the stems of a tag's first word, and `find` gives the target that some of its other `words` name.

    None if it is no deed. Raises `InputError` if it would be one with another target.
    """
    if not (verb := next((each for each in verbs if each in _VERBS), None)):
        return None
    names, stray = _targets(words, find)
    things = [name for name in names if name in objects]
    if verb == "stand":
        return None if names or stray else PostureShift(id="", stance="STANDING")
    if stray is not None and not names:
        raise InputError(unknown("target", stray, [*objects, "user"]))
    if verb == "sit":
        return PostureShift(id="", stance="SITTING", seat=next(iter(things), None))
    if verb in _MANNERS:
        if not names:
            raise InputError(f'"{verb}" needs a target, as in [{verb} {next(iter(objects), "user")}]')
        return Locomotion(id="", target=names[-1], manner=_MANNERS[verb])
    # In "put hand on table" and "give Ben a wink" nothing is handled.
    if not things or (verb in _PUTTING and words[0] in ("hand", "on", "in")):
        raise InputError(f'"{verb}" needs the name of an object, as in [{verb} {next(iter(objects), "cup")}]')
    if verb in _TAKING:
        return Grasp(id="", target=things[0], joint=next((_WRISTS[w] for w in words if w in _WRISTS), None))
    others = [name for name in names if name != things[0]]
    if not others and (stray or verb in _GIVING):
        cause = unknown("target", stray, [*objects, "user"]) if stray else f'"{verb}" needs someone to take it'
        raise InputError(cause)
    return Put(id="", target=things[0], to=next(iter(others), None))


def _targets(words: list[str], find: Callable[[Sequence[str]], str | None]) -> tuple[list[str], str | None]:
    """The names in order, and the last word after them that is none. Before a name, such a word only describes it."""
    names: list[str] = []
    stray, start = None, 0
    while start < len(words):
        ends = range(min(len(words), start + _LONGEST_NAME), start, -1)
        end, name = next(((end, name) for end in ends if (name := find(words[start:end]))), (start + 1, None))
        if name:
            names, stray = [*names, name], None
        elif words[start] not in _PARTICLES and words[start] not in _WRISTS:
            stray = words[start]
        start = end
    return names, stray


def named(deeds: Sequence[Behavior]) -> list[Behavior]:
    return [replace(each, id=f"deed{number}") for number, each in enumerate(deeds, 1)]


def in_turn(deeds: Sequence[Behavior]) -> Iterator[Constraint]:
    return (not_before(SyncRef(a.id, "end"), SyncRef(b.id), b) for a, b in pairwise(deeds))


def not_before(anchor: SyncRef, point: SyncRef, cause: Behavior) -> Constraint:
    return Constraint("after", anchor, (point,), location=cause.location)
