"""The ways down to crouching, sitting and lying. A key's two numbers are its seconds going down, and coming up."""

import numpy as np

from ecakit_motor._body import Body
from ecakit_motor._legs.keys import Attitude, Feet, Hands, Poser
from ecakit_motor._legs.motion import Key, Repose

# Meters, for an adult: from the hip joints down to a seat, and back to a bed; and from a seat's edge to the ankles.
_FLESH, _BACK, _GAP = 0.085, 0.1, 0.14
_DEEPEST = 0.45  # How far onto a bed it moves, at most.
_SLOPE = 0.2  # Of a thigh that a seat bears. With more the feet would not reach the floor,
_TIPTOE, _POINTED = 0.045, 25  # but for these meters, which the heels make up by lifting these degrees.

_LAP = Hands(0.46, (0.015, 0.1), -4, 78, 24)
_PUSHING = Hands(0.68, (0.025, 0.1), 8, 75, 30)
_BRACING = Hands(0.45, (0.035, 0.085), 8, 60, 10)
_OVER_KNEES = Hands(1.12, (-0.025, 0.075), 8, 45, -12)
_ON_KNEES = Hands(0.9, (0.03, 0.08), 4, 60, -8)
_SINKING = Hands(None, (0.17, -0.03, 0.05), 0, 30, 25)
_BEHIND = Hands(None, (0.17, -0.01, -0.08), 0, 55, 55)
_PROPPED = Hands(None, (0.17, -0.035, 0.0), 20, 45, 35)
_ALONGSIDE = Hands(None, (0.15, -0.045, 0.07), 58, 5, 0)

# How far, in legs, the left foot and the right move when they cross on the floor.
_TAILOR = np.array([[-0.24, 0, -0.14], [0.22, 0, -0.28]])
_ANKLES = np.array([[-0.17, 0.09, -0.004], [0.08, 0, 0]])


def standing_gap(body: Body) -> float:
    return _GAP * body.trunk_scale


def on_floor(posture: str, poser: Poser) -> Repose:
    body = poser.body
    leg, ankle, flesh = body.leg, body.limbs.ankles[0, 1], _FLESH * body.trunk_scale
    keys = [
        poser.first(),
        poser.key("bending", Attitude(ankle + 0.72 * leg, 0.17 * leg, 26, 12, _BRACING, knees=5), 0.55, 0.55),
        poser.key(
            "crouching", Attitude(ankle + 0.3 * leg, 0.16 * leg, 9, 31, _OVER_KNEES, Feet(pitch=20), 12), 0.6, 0.6
        ),
    ]
    if posture == "CROUCHING":
        return Repose(posture, None, tuple(keys))
    back = 0.6 * leg
    keys += [
        poser.key("sinking", Attitude(flesh + 0.1 * leg, 0.4 * leg, -18, 47, _SINKING, knees=14, borne=0.5), 0.5, 0.5),
        poser.key("landing", Attitude(flesh, back, -28, 31, _BEHIND, knees=10, borne=1), 0.4, 0.4),
    ]
    if posture == "SITTING":
        keys.append(poser.key("sitting", Attitude(flesh, back, -17, 30, _ON_KNEES, knees=8, borne=1), 0.6, 0.55))
        return Repose(
            posture, None, tuple(keys), poser.ankle_over_ankle(keys[-1], _LAP._replace(along=0.62), _TAILOR, 60)
        )
    return _lying(keys, poser, None, 0.0, back, 0)


def on_seat(posture: str, poser: Poser, seat: str, top: float, depth: float) -> Repose:
    """The seat's edge is right behind the character. It is `top` meters high and `depth` deep."""
    body, size = poser.body, poser.body.trunk_scale
    (thigh, shin), ankle, stood = body.limbs.legs[0], body.limbs.ankles[0, 1], body.place("l_hip")[1]
    height, gap, leg = top + _FLESH * size, standing_gap(body), thigh + shin
    back = gap + min(thigh - 0.9 * gap, depth / 2)
    lacking = max(height - _SLOPE * thigh - shin - ankle, 0)
    feet = Feet(None, max(lacking - _TIPTOE * size, 0), _POINTED * min(lacking / (_TIPTOE * size), 1))
    # Onto a high seat it gets by its edge, and then slides back.
    perch = gap + (back - gap) * (1 - 0.6 * min(lacking / (0.2 * leg), 1))
    stretch = max(height - ankle - np.sqrt(max((0.96 * leg) ** 2 - perch**2, 0)), 0)
    lean = float(np.clip((stood - height) / (0.42 * leg), 0.45, 1.25))
    bending = Attitude(height + 0.5 * max(stood - height - 0.1 * leg, 0), 0.58 * perch, 30 * lean, 12 * lean, _BRACING)
    touching = Attitude(height, perch, 22 * lean, 14 * lean, _PUSHING, Feet(height=stretch), borne=1)
    keys = [
        poser.first(),
        poser.key("lowering", bending._replace(height=min(bending.height, stood - 0.08 * leg)), 0.65, 0.65),
        poser.key("touching", touching, 0.45, 0.4),
    ]
    if posture == "SITTING":
        keys.append(poser.key("seated", Attitude(height, back, -7, 10, _LAP, feet, borne=1), 0.65, 0.6))
        return Repose(posture, seat, tuple(keys), poser.knee_over_knee(keys[-1], _LAP))
    middle = gap + min(depth / 2, _DEEPEST * size)
    lifting = Attitude(
        height, back, -20, 18, _BEHIND, Feet(0.58 * leg, max(0.35 * top, feet.height), 15), borne=1, yaw=12
    )
    swinging = Attitude(height, (back + middle) / 2, -34, 24, _BEHIND, Feet(0.68 * leg, top + 0.05), borne=1, yaw=48)
    aboard = Attitude(height, middle, -30, 22, _BEHIND, Feet(0.66 * leg, top), borne=1, yaw=90)
    keys += [poser.key("lifting", lifting, 0.7, 0.65), poser.key("swinging", swinging, 0.5, 0.5)]
    return _lying([*keys, poser.key("aboard", aboard, 0.55, 0.55)], poser, seat, top, middle, 90)


def _lying(keys: list[Key], poser: Poser, seat: str | None, top: float, back: float, yaw: float) -> Repose:
    """On from sitting with the knees up."""
    leg, size = poser.body.leg, poser.body.trunk_scale
    height, straight = top + _BACK * size, Feet(0.985 * leg + 1.1 * poser.body.limbs.ankles[0, 1], top, -55)
    propped = Attitude(height, back, -64, 26, _PROPPED, Feet(0.85 * leg, top + 0.025, -28), 4, 1, 0.25, yaw)
    keys += [
        poser.key("propped", propped, 0.75, 0.7),
        poser.key("lying", Attitude(height, back, -90, 0, _ALONGSIDE, straight, 0, 1, 1, yaw), 0.85, 0.8),
    ]
    return Repose("LYING", seat, tuple(keys), poser.ankle_over_ankle(keys[-1], None, _ANKLES, 0))
