"""The mannequin from the neck down. Lengths are the skeleton's; girths are meters on an adult, scaled to fit."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._mannequin_parts import (
    SHIRT,
    SHOES,
    SKIN,
    TRIM,
    TROUSERS,
    Part,
    along,
    capsule,
    loft,
    rounded,
    solid,
)
from ecakit_avatar._surface import smoothstep
from ecakit_core.rig import FINGERS
from ecakit_core.rotation import Floats

Places = dict[str, Floats]

# Meters from the floor to the base of the neck, and from the wrist to the knuckles, on the adult that girths are for.
_ADULT_NECK, _ADULT_PALM = 1.43, 0.092
# Radii in meters.
_SHOULDER, _ELBOW, _CUFF, _WRIST = 0.051, 0.041, 0.032, 0.024
_THIGH, _KNEE, _ANKLE, _NECK = 0.083, 0.060, 0.046, 0.043
_FINGER = (0.0108, 0.0100, 0.0093, 0.0086)
_THUMB = (0.0190, 0.0130, 0.0112, 0.0100)
# The last bone of a finger as a share of the one before it; no joint marks the tip.
_TIP = 0.9
# Steps around a trunk, a limb and a finger.
_TRUNK_SIDES, _LIMB_SIDES, _FINGER_SIDES = 32, 20, 12


def body_scale(at: Places) -> float:
    """The body's size beside an adult's."""
    return max(float(at["vc4"][1]), 0.1) / _ADULT_NECK


def clothes(at: Places) -> list[Part]:
    size = body_scale(at)
    return [*_trunk(at, size), *(part for side in "lr" for part in (*_sleeve(at, side, size), *_leg(at, side, size)))]


def bare_skin(at: Places, head: Floats) -> list[Part]:
    """The hands, and a neck that reaches into a head centered on `head`."""
    size = body_scale(at)
    base, top = _collar(at, size), np.array([head[0], head[1], (head[2] + at["skullbase"][2]) / 2])
    girths = [(0, top), (1, top), (1, (top + base) / 2), (1, base), (1.1, base - [0, 0.05 * size, 0])]
    sections = [(*center, *[girth * _NECK * size] * 2) for girth, center in (*girths, (0, girths[-1][1]))]
    neck = solid(loft(rounded(sections), _LIMB_SIDES), SKIN, "vc4")
    chest = smoothstep(base[1] + 0.035 * size, base[1] - 0.005 * size, neck.points[:, 1])
    skull = (1 - chest) * smoothstep(base[1] + 0.02 * size, top[1] - 0.03 * size, neck.points[:, 1])
    neck = replace(neck, shares={"vt6": chest, "vc4": 1 - chest - skull, "skullbase": skull})
    return [neck, *_hand(at, "l"), *_hand(at, "r")]


def _collar(at: Places, size: float) -> Floats:
    """The middle of the shirt's neckline."""
    shoulders = (at["l_shoulder"] + at["r_shoulder"]) / 2
    return np.array([shoulders[0], shoulders[1] + 0.078 * size, at["vc4"][2] + 0.004 * size])


def _trunk(at: Places, size: float) -> list[Part]:
    shoulders, hips = ((at[f"l_{name}"] + at[f"r_{name}"]) / 2 for name in ("shoulder", "hip"))
    broad = abs(at["l_shoulder"][0] - shoulders[0])
    wide = abs(at["l_hip"][0] - hips[0]) + _THIGH * size
    collar = _collar(at, size)

    def section(rise: float, half_width: float, half_depth: float, ahead: float = 0) -> tuple[float, ...]:
        """`rise` is 0 at the hips and 1 at the shoulders."""
        x, y, z = hips + rise * (shoulders - hips)
        return x, y, z + ahead * size, half_width, half_depth * size

    waist = 0.43 * (broad + wide)
    shirt = [
        (*collar, 0, 0),
        (*collar, 0.055 * size, 0.052 * size),
        (*(shoulders + np.array([0, 0.05 * size, 0])), 0.72 * broad, 0.07 * size),
        section(0.96, broad + 0.004 * size, 0.092, 0.008),
        section(0.70, broad - 0.022 * size, 0.108, 0.014),
        section(0.38, waist, 0.096, 0.008),
        section(0.08, wide + 0.003 * size, 0.104),
        section(0.02, wide + 0.006 * size, 0.106),
        section(0.01, wide - 0.012 * size, 0.094),
        section(0.02, 0, 0),
    ]
    seat = [
        section(0.2, 0, 0),
        section(0.2, wide - 0.025 * size, 0.085),
        section(0.02, wide - 0.01 * size, 0.09, -0.006),
        section(-0.08, wide - 0.02 * size, 0.074, -0.012),
        section(-0.17, 0.5 * wide, 0.035, -0.01),
        section(-0.17, 0, 0),
    ]
    band = _band(_NECK * size + 0.005 * size, 0.011 * size) + collar
    parts = [
        solid(loft(rounded(rows, 2), _TRUNK_SIDES, 2.3), color, "vt6")
        for rows, color in ((shirt, SHIRT), (seat, TROUSERS))
    ]
    return [*(replace(part, shares=_trunk_shares(part.points, at, size)) for part in parts), solid(band, TRIM, "vt6")]


def _trunk_shares(points: Floats, at: Places, size: float) -> dict[str, float | Floats]:
    x, y = points[:, 0], points[:, 1]
    shares: dict[str, float | Floats] = {}
    left: Floats = np.ones(len(points))
    for side in "lr":
        shoulder = at[f"{side}_shoulder"]
        outward = smoothstep(0.3, 1.0, x / (shoulder[0] or 1))
        shares[f"{side}_sternoclavicular"] = share = outward * smoothstep(-0.16 * size, -0.03 * size, y - shoulder[1])
        left = np.maximum(left - share, 0)
    for joint in ("vt6", "vt10", "vl5"):
        shares[joint] = share = left * smoothstep(-0.07 * size, 0.07 * size, y - at[joint][1])
        left = left - share
    return {**shares, "HumanoidRoot": left}


def _band(radius: float, half_height: float) -> Floats:
    """Rings of a disk with a rounded edge: a collar or a cuff."""
    outline = [
        (1, 0),
        (1, radius),
        (0.5, radius + half_height / 2),
        (-0.5, radius + half_height / 2),
        (-1, radius),
        (-1, 0),
    ]
    return loft(rounded([(0, y * half_height, 0, girth, girth) for y, girth in outline]), _LIMB_SIDES)


def _sleeve(at: Places, side: str, size: float) -> list[Part]:
    shoulder, elbow, wrist = (at[f"{side}_{name}"] for name in ("shoulder", "elbow", "wrist"))
    cuff = wrist + 0.13 * (elbow - wrist)
    upper = capsule(shoulder, elbow, (_SHOULDER * size, _ELBOW * size), _LIMB_SIDES)
    lower = capsule(elbow, cuff + 0.08 * (elbow - wrist), (_ELBOW * size, _CUFF * size), _LIMB_SIDES)
    band = cuff + along(_band(0.85 * _CUFF * size, 0.013 * size), wrist - elbow)
    forearm = f"{side}_elbow"
    nape = _collar(at, size) - [0, 0.046 * size, 0]
    yoke = capsule(nape, shoulder, (0.05 * size, _SHOULDER * size), _LIMB_SIDES)
    return [
        solid(yoke, SHIRT, f"{side}_sternoclavicular"),
        solid(upper, SHIRT, f"{side}_shoulder"),
        solid(lower, SHIRT, forearm),
        solid(band, TRIM, forearm),
    ]


def _hand(at: Places, side: str) -> list[Part]:
    wrist, elbow = at[f"{side}_wrist"], at[f"{side}_elbow"]
    index, pinky = at[f"{side}_index1"], at[f"{side}_pinky1"]
    size = max(float(np.linalg.norm(at[f"{side}_middle1"] - wrist)) / _ADULT_PALM, 0.05)
    radius = _WRIST * min(size, body_scale(at))
    parts = [solid(capsule(wrist + 0.2 * (elbow - wrist), wrist, (radius, radius), _LIMB_SIDES), SKIN, f"{side}_elbow")]

    reach = (index + pinky) / 2 - wrist
    length, half_width = np.linalg.norm(reach), abs(index[2] - pinky[2]) / 2 + _FINGER[0] * size
    # Along the hand as a share of the palm, half its thickness, half its width.
    outline = [
        (-0.1, 0, 0),
        (-0.1, 0.8 * radius, 0.8 * radius),
        (0.12, 0.9 * radius, 1.1 * radius),
        (0.45, 0.018 * size, half_width),
        (0.95, 0.014 * size, 1.04 * half_width),
        (1.14, 0.010 * size, 0.95 * half_width),
        (1.14, 0, 0),
    ]
    rings = loft(rounded([(0, -share * length, 0, *girth) for share, *girth in outline]), _LIMB_SIDES, 2.6)
    parts.append(solid(wrist + along(rings, reach * [1, 1, 0]) + _slant(rings, reach), SKIN, f"{side}_wrist"))

    for finger in FINGERS:
        names = [f"{side}_{finger}{n}" for n in (1, 2, 3)]
        radii = np.array(_THUMB if finger == "thumb" else _FINGER) * size * (0.9 if finger == "pinky" else 1)
        joints = [at[name] for name in names]
        last = joints[2] - joints[1]
        joints.append(joints[2] + last * max(_TIP - radii[3] / max(np.linalg.norm(last), 1e-9), 0.1))
        parts += [
            solid(capsule(joints[n], joints[n + 1], (radii[n], radii[n + 1]), _FINGER_SIDES), SKIN, name)
            for n, name in enumerate(names)
        ]
    return parts


def _slant(rings: Floats, reach: Floats) -> Floats:
    """The shift along Z that centers a palm on its knuckles without turning it."""
    shift: Floats = -rings[..., 1:2] / max(float(np.linalg.norm(reach)), 1e-9) * reach * [0, 0, 1]
    return shift


def _leg(at: Places, side: str, size: float) -> list[Part]:
    hip, knee, ankle = (at[f"{side}_{name}"] for name in ("hip", "knee", "ankle"))
    hem = ankle + 0.07 * (knee - ankle)
    thigh = capsule(hip + 0.05 * (knee - hip), knee, (_THIGH * size, _KNEE * size), _LIMB_SIDES)
    shin = capsule(knee, hem, (_KNEE * size, _ANKLE * size), _LIMB_SIDES)
    return [solid(thigh, TROUSERS, f"{side}_hip"), solid(shin, TROUSERS, f"{side}_knee"), *_shoe(at, side, size)]


def _shoe(at: Places, side: str, size: float) -> list[Part]:
    ankle, toes = at[f"{side}_ankle"], at[f"{side}_midtarsal"]
    heel, tip = ankle[2] - 0.062 * size, toes[2] + 0.075 * size
    top = ankle[1] + 0.02 * size

    def section(height: float, back: float, front: float, half_width: float) -> tuple[float, ...]:
        return ankle[0], height, (back + front) / 2, half_width * size, (front - back) / 2

    middle, sole = (heel + tip) / 2, 0.018 * size
    upper = [
        section(top, ankle[2], ankle[2], 0),
        section(top, heel + 0.012 * size, ankle[2] + 0.055 * size, 0.042),
        section(0.68 * top, heel, ankle[2] + 0.09 * size, 0.045),
        section(0.58 * top, heel, tip - 0.008 * size, 0.049),
        section(sole / 2, heel, tip, 0.05),
        section(sole / 2, middle, middle, 0),
    ]
    rim = 0.003 * size
    tread = [section(sole, middle, middle, 0), section(0, middle, middle, 0)]
    tread[1:1] = [section(sole * rise, heel - rim, tip + rim, 0.053) for rise in (1, 0.8, 0.2, 0)]
    parts = [
        solid(loft(rounded(rows, 2), _LIMB_SIDES, 2.6), color, "") for rows, color in ((upper, SHOES), (tread, TRIM))
    ]
    bends = [smoothstep(-0.02 * size, 0.02 * size, part.points[:, 2] - toes[2]) for part in parts]
    return [
        replace(part, shares={f"{side}_ankle": 1 - bend, f"{side}_midtarsal": bend})
        for part, bend in zip(parts, bends, strict=True)
    ]
