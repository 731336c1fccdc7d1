"""Gestures of a character who holds something."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ecakit_motor._intents import Playing, Stroke
from ecakit_motor._refusal import Refusal
from ecakit_motor._sketch.sketch import ARM_NAMES, Sketch
from ecakit_motor._world.outlook import Outlook
from ecakit_motor._world.thing import Thing, in_hands


def full_hands(outlook: Outlook) -> dict[int, Thing]:
    """What the character holds at a behavior's stroke, by side."""
    outlook.consulted.add(outlook.character)
    return in_hands(outlook.glance(outlook.when("stroke")).things, outlook.character)


def with_full_hands(sketch: Sketch, outlook: Outlook) -> Sketch:
    """A sketch that claims an arm, made to allow for what the hands hold. Raises `Refusal` if it cannot be."""
    if not _arms(sketch) or not (full := full_hands(outlook)):
        return sketch
    if isinstance(clip := sketch.intent, Playing):
        # A clip leaves a full arm alone.
        if clip.parts <= {ARM_NAMES[side].upper() for side in full}:
            raise _refusal(_arms(sketch), full)
        return sketch
    if _arms(sketch).isdisjoint(full):
        return replace(sketch, otherwise=partial(_other, sketch, full) if sketch.otherwise else None)
    with suppress(Refusal):
        return _other(sketch, full)
    stroke, free = sketch.intent, _arms(sketch) - full.keys()
    claims = tuple(claim for claim in sketch.claims if claim not in {ARM_NAMES[side] for side in full})
    if isinstance(stroke, Stroke):
        if free and (stroke.target is not None or not stroke.exact):
            return replace(sketch, intent=replace(stroke, arms={s: stroke.arms[s] for s in free}), claims=claims)
        if not stroke.exact and all(thing.holder and len(thing.holder.holds) == 1 for thing in full.values()):
            return replace(sketch, otherwise=None)  # The arm makes it with the hand closed.
    raise _refusal(_arms(sketch), full)


def _arms(sketch: Sketch) -> set[int]:
    parts = sketch.intent.parts if isinstance(sketch.intent, Playing) else ()
    return {side for side, name in enumerate(ARM_NAMES) if name in sketch.claims or name.upper() in parts}


def _other(sketch: Sketch, full: dict[int, Thing]) -> Sketch:
    if sketch.otherwise and _arms(other := sketch.otherwise()).isdisjoint(full):
        return replace(other, otherwise=None)
    raise _refusal(full, full)


def _refusal(sides: Collection[int], full: dict[int, Thing]) -> Refusal:
    names = " and ".join(dict.fromkeys(f'"{full[side].looks.id}"' for side in sides if side in full))
    return Refusal(f"it needs a hand that is holding {names}; <put> that down first")
