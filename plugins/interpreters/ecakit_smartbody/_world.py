"""SmartBody's locomotion, reach and grab."""

from collections.abc import Iterator

from lxml import etree

from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import BML
from ecakit_dialect import GUESS, STAND_IN, Rewriting, behaviors, has, name_behaviors, rename, take, take_number
from ecakit_names import in_scene, name_of, number_in

_MANNERS = {"walk": "WALK", "jog": "RUN", "run": "RUN", "sbm:step": "STRAFE", "step": "STRAFE"}
_JOG = 2.0  # Meters a second.
# SmartBody's scenes are in meters or in centimeters, and a script does not say which. Larger values are centimeters.
_FARTHEST, _FASTEST, _WIDEST = 30, 10, 10
# These tune its solvers, and say nothing of what is to be done.
_TUNING = ("handle", "reach-velocity", "reach-duration", "reach-finish", "fade-in", "fade-out", "foot-ik", "grab-speed")


def rewrite_world(block: Element, held: dict[str | None, str], rewriting: Rewriting) -> None:
    """`held` is what each character last picked up, as a request to put it down does not name it."""
    for element in behaviors(block):
        match name_of(element):
            case "locomotion":
                _locomotion(element, block, rewriting)
            case "reach":
                _reach(element, block, held, rewriting)
            case "grab":
                _grab(element, block, held, rewriting)


def _locomotion(walk: Element, block: Element, rewriting: Rewriting) -> None:
    rename(walk, "locomotion")
    take(walk, "type")
    manner = take(walk, "manner") or "walk"
    walk.set("manner", _MANNERS.get(manner.lower(), manner))
    followed = take(walk, "follow")
    words = (take(walk, "target") or "").split()
    speed, distance = take_number(walk, "speed"), take_number(walk, "proximity")
    large = (speed or 0) > _FASTEST or (distance or 0) > _WIDEST
    unit = _unit([abs(number) for word in words if (number := number_in(word))], large, walk, rewriting)
    if speed or (manner.lower() == "jog" and not has(walk, "speed")):
        walk.set("speed", f"{speed * unit if speed else _JOG:g}")
    if distance is not None:
        walk.set("distance", f"{distance * unit:g}")
    places = [followed] if followed else list(_places(words, unit))
    if followed:
        walk.set("steering", "FOLLOW")
    if places:
        walk.set("target", in_scene(places[-1], rewriting.source.context))
    for place in places[:-1]:
        _walk_first(walk, in_scene(place, rewriting.source.context), block)


def _places(words: list[str], unit: float) -> Iterator[str]:
    """Names, and pairs of x and z. A number that is left over is ignored, as it is there."""
    pair: list[float] = []
    for word in words:
        if (number := number_in(word)) is None:
            pair = []
            yield word
        elif len(pair := [*pair, number * unit]) == 2:
            yield f"{pair[0]:g} 0 {pair[1]:g}"
            pair = []


def _walk_first(behavior: Element, place: str, block: Element) -> None:
    """It takes the behavior's start, which then follows it."""
    gait = {name: value for name in ("manner", "speed") if (value := behavior.get(name))}
    behavior.addprevious(walk := etree.Element(f"{{{BML}}}locomotion", {"target": place, **gait}))
    name_behaviors([each for each in behaviors(block) if each is walk or each.get("id")])
    if start := take(behavior, "start"):
        walk.set("start", start)
    behavior.set("start", f"{walk.get('id')}:end")


def _reach(reach: Element, block: Element, held: dict[str | None, str], rewriting: Rewriting) -> None:
    action, hand = (take(reach, "action") or "touch").lower(), (take(reach, "reach-type") or "").lower()
    take(reach, *_TUNING)
    name = (take(reach, "target") or "").partition(":")[0]
    target = in_scene(name, rewriting.source.context) or _position(reach, rewriting)
    if (take(reach, "use-locomotion") or "").lower() == "true" and target:
        _walk_first(reach, target, block)
    if action == "put-down":
        _put(reach, held.pop(block.get("characterId"), None), target, rewriting)
    elif not target:
        rewriting.leave_out(reach, 'it needs target="..."; a reach ends by itself here', "CANNOT_CREATE_BEHAVIOR")
    elif action == "pick-up":
        _grasp(reach, target, hand)
        held[block.get("characterId")] = target
    else:
        rename(reach, "pointing")
        reach.attrib.update({"target": target} | ({"mode": f"{hand}_hand"} if hand in ("left", "right") else {}))
        if action != "point-at":
            rewriting.warn(reach, f'pointing stands in for "{action}"; "pick-up" takes hold of an object', STAND_IN)


def _grab(grab: Element, block: Element, held: dict[str | None, str], rewriting: Rewriting) -> None:
    character, state = block.get("characterId"), (take(grab, "grab-state") or "").lower()
    hand = (take(grab, "grab-type", "source-joint", "wrist") or "").lower()
    target = in_scene(take(grab, "attach-pawn", "target") or "", rewriting.source.context)
    take(grab, *_TUNING)
    if (take(grab, "release-pawn") or "false").lower() != "false" or state in ("finish", "return"):
        _put(grab, held.pop(character, None) or target, "", rewriting)
    elif target:
        _grasp(grab, target, hand)
        held[character] = target
    else:
        rewriting.leave_out(grab, 'it needs target="..." or sbm:attach-pawn="..."', "CANNOT_CREATE_BEHAVIOR")


def _grasp(element: Element, target: str, hand: str) -> None:
    rename(element, "grasp")
    element.attrib.update({"target": target} | ({"joint": hand} if hand else {}))


def _put(element: Element, thing: str | None, place: str, rewriting: Rewriting) -> None:
    if thing:
        rename(element, "put")
        element.attrib.update({"target": thing} | ({"to": place} if place else {}))
    else:
        cause = 'no earlier request has picked anything up; name the object with <put target="..."/>'
        rewriting.leave_out(element, cause, "CANNOT_CREATE_BEHAVIOR")


def _position(reach: Element, rewriting: Rewriting) -> str:
    text = take(reach, "target-pos") or ""
    numbers = [number for word in text.split() if (number := number_in(word)) is not None]
    if len(numbers) != 3:
        return text
    unit = _unit(list(map(abs, numbers)), False, reach, rewriting)
    return " ".join(f"{number * unit:g}" for number in numbers)


def _unit(coordinates: list[float], large: bool, element: Element, rewriting: Rewriting) -> float:
    """In meters."""
    if not large and max(coordinates, default=0) <= _FARTHEST:
        return 1.0
    rewriting.warn(element, "these numbers are too large for meters, and are read as centimeters", GUESS)
    return 0.01
