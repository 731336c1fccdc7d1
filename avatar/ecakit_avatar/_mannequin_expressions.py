"""What each face weight does to the mannequin, in the few terms that its face is drawn from."""

from dataclasses import dataclass

Sides = tuple[float, float]
"""An amount on the character's left and on its right."""

_NONE: Sides = (0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Expression:
    """Changes from the face at rest, as lengths in the head's unit. Up and outward are positive.

    `blink` and `jaw` run from 0 to 1. `teeth` and `tongue` are how much of each shows between the lips.
    """

    blink: Sides = _NONE
    upper_lid: Sides = _NONE
    lower_lid: Sides = _NONE
    inner_brow: Sides = _NONE
    outer_brow: Sides = _NONE
    knit: Sides = _NONE
    cheek: Sides = _NONE
    corner: Sides = _NONE
    width: Sides = _NONE
    upper_lip: Sides = _NONE
    lower_lip: Sides = _NONE
    thickness: tuple[float, float] = (0.0, 0.0)
    """Of the upper lip and the lower, as a share."""
    jaw: float = 0.0
    jaw_aside: float = 0.0
    jaw_forward: float = 0.0
    aside: float = 0.0
    pout: float = 0.0
    teeth: float = 0.0
    tongue: float = 0.0
    tongue_out: float = 0.0


def _both(amount: float) -> Sides:
    return (amount, amount)


def _speech(
    jaw: float, upper: float, lower: float, width: float, *, teeth: float, tongue: float = 0.1, pout: float = 0.0
) -> Expression:
    return Expression(
        jaw=jaw,
        upper_lip=_both(upper),
        lower_lip=_both(-lower),
        width=_both(width),
        # The corners go part of the way with the jaw, and rounded lips lose their smile.
        corner=_both(-0.15 * jaw - 0.45 * pout),
        teeth=teeth,
        tongue=tongue,
        pout=pout,
        thickness=(2.5 * pout, 2 * pout),
    )


def _paired(side: str) -> dict[str, Expression]:
    def one(amount: float) -> Sides:
        return (amount, 0.0) if side == "Left" else (0.0, amount)

    toward = 1 if side == "Left" else -1
    shapes = {
        "browDown": Expression(inner_brow=one(-0.34), outer_brow=one(-0.04), knit=one(0.13), upper_lid=one(-0.06)),
        "browOuterUp": Expression(inner_brow=one(0.06), outer_brow=one(0.32)),
        "cheekSquint": Expression(lower_lid=one(0.12), cheek=one(0.06)),
        "eyeBlink": Expression(blink=one(1)),
        "eyeLookDown": Expression(upper_lid=one(-0.2), lower_lid=one(-0.06)),
        "eyeLookUp": Expression(upper_lid=one(0.1), lower_lid=one(0.06)),
        "eyeSquint": Expression(upper_lid=one(-0.1), lower_lid=one(0.2)),
        "eyeWide": Expression(upper_lid=one(0.16), lower_lid=one(-0.06)),
        "jaw": Expression(jaw_aside=0.25 * toward, aside=0.1 * toward),
        "mouth": Expression(aside=0.32 * toward),
        "mouthDimple": Expression(width=one(0.14), corner=one(0.05)),
        "mouthFrown": Expression(corner=one(-0.34)),
        "mouthLowerDown": Expression(lower_lip=one(-0.18), teeth=0.06),
        "mouthPress": Expression(width=one(0.06), corner=one(-0.05), thickness=(-0.2, -0.2)),
        "mouthSmile": Expression(corner=one(0.3), width=one(0.24), cheek=one(0.07), lower_lid=one(0.05)),
        "mouthStretch": Expression(width=one(0.22), corner=one(-0.14), lower_lip=one(-0.06)),
        "mouthUpperUp": Expression(upper_lip=one(0.16), teeth=0.08),
        "noseSneer": Expression(upper_lip=one(0.08), inner_brow=one(-0.14), lower_lid=one(0.08), teeth=0.04),
    }
    return {name + side: expression for name, expression in shapes.items()}


EXPRESSIONS: dict[str, Expression] = {
    **_paired("Left"),
    **_paired("Right"),
    "browInnerUp": Expression(inner_brow=_both(0.34), outer_brow=_both(0.02)),
    "cheekPuff": Expression(cheek=_both(0.3), width=_both(-0.15)),
    "jawForward": Expression(jaw_forward=0.22),
    "jawOpen": _speech(1.0, 0.05, 0.55, -0.06, teeth=0.2, tongue=0.22),
    "mouthFunnel": _speech(0.1, 0.15, 0.15, -0.26, teeth=0.06, tongue=0, pout=0.2),
    "mouthPucker": Expression(width=_both(-0.4), corner=_both(-0.08), pout=0.26, thickness=(1.2, 0.7)),
    "mouthRollLower": Expression(thickness=(0, -0.7)),
    "mouthRollUpper": Expression(thickness=(-0.7, 0)),
    "mouthShrugLower": Expression(upper_lip=_both(0.1), lower_lip=_both(0.1), thickness=(0, 0.4)),
    "mouthShrugUpper": Expression(upper_lip=_both(0.06), lower_lip=_both(0.06), thickness=(0.4, 0)),
    "tongueOut": Expression(lower_lip=_both(-0.16), tongue=0.16, tongue_out=1),
    "viseme_PP": Expression(width=_both(-0.06), corner=_both(-0.05), thickness=(-0.4, -0.45)),
    "viseme_FF": Expression(upper_lip=_both(0.13), teeth=0.2, thickness=(0, -0.4)),
    "viseme_TH": _speech(0.15, 0.08, 0.14, 0, teeth=0.1, tongue=0.2),
    "viseme_DD": _speech(0.2, 0.07, 0.16, 0.03, teeth=0.12, tongue=0.07),
    "viseme_kk": _speech(0.3, 0.06, 0.22, 0.03, teeth=0.12, tongue=0.05),
    "viseme_CH": _speech(0.1, 0.13, 0.14, -0.17, teeth=0.24, tongue=0, pout=0.14),
    "viseme_SS": _speech(0.05, 0.08, 0.11, 0.1, teeth=0.19, tongue=0),
    "viseme_nn": _speech(0.15, 0.05, 0.14, 0.01, teeth=0.1, tongue=0.07),
    "viseme_RR": _speech(0.15, 0.08, 0.13, -0.2, teeth=0.09, tongue=0.02, pout=0.1),
    "viseme_aa": _speech(0.75, 0.08, 0.46, -0.02, teeth=0.16, tongue=0.17),
    "viseme_E": _speech(0.4, 0.08, 0.28, 0.1, teeth=0.15),
    "viseme_I": _speech(0.2, 0.07, 0.18, 0.16, teeth=0.15, tongue=0.03),
    "viseme_O": _speech(0.55, 0.16, 0.33, -0.3, teeth=0.06, pout=0.14),
    "viseme_U": _speech(0.2, 0.12, 0.15, -0.42, teeth=0, tongue=0, pout=0.24),
}

LIPS_SEALED = Expression(jaw=1.0, upper_lip=_both(-0.1), lower_lip=_both(-0.1), corner=_both(-0.15))
"""`jawOpen` and `mouthClose` together. The second is defined by what it takes back from the first."""
