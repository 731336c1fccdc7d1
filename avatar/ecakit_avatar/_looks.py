"""What makes one built-in person differ from another."""

from dataclasses import dataclass

Color = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Looks:
    """A person's description. Colors are sRGB, 0 to 1.

    `shape` weighs MakeHuman targets, named by their path without the suffix; `*` stands for both `l` and `r`.
    `expression` weighs the face shapes that make up the face at rest.
    """

    shape: tuple[tuple[str, float], ...]
    expression: tuple[tuple[str, float], ...]
    skin: Color
    lips: Color
    eyes: Color
    hair: Color
    sweater: Color
    shirt: Color
    trousers: Color
    shoes: Color


CAST = {
    "ada": Looks(
        shape=(
            ("macrodetails/caucasian-female-young", 0.65),
            ("macrodetails/asian-female-young", 0.2),
            ("macrodetails/african-female-young", 0.15),
            ("macrodetails/height/female-young-averagemuscle-averageweight-maxheight", 0.1),
            ("macrodetails/proportions/female-young-averagemuscle-averageweight-idealproportions", 0.5),
            ("breast/nipple-point-decr", 1.0),
            ("breast/female-young-averagemuscle-averageweight-mincup-averagefirmness", 0.2),
            ("torso/measure-shoulder-dist-decr", 0.25),
            ("torso/measure-waist-circ-incr", 0.2),
            ("arms/*-upperarm-shoulder-muscle-decr", 0.4),
            ("hands/*-hand-fingers-diameter-incr", 0.2),
            ("neck/measure-neck-height-decr", 0.15),
            ("nose/nose-scale-depth-decr", 0.2),
            ("nose/nose-scale-vert-decr", 0.15),
            ("ears/*-ear-lobe-incr", 0.3),
            ("ears/*-ear-shape-round", 0.5),
            ("mouth/mouth-lowerlip-height-decr", 0.15),
            ("head/head-oval", 0.4),
            ("neck/measure-neck-circ-decr", 0.35),
            ("head/head-invertedtriangular", 0.25),
            ("head/head-age-decr", 0.15),
            ("chin/chin-width-decr", 0.3),
            ("chin/chin-bones-decr", 0.5),
            ("chin/chin-height-decr", 0.25),
            ("cheek/*-cheek-bones-incr", 0.2),
            ("eyes/*-eye-height2-incr", 0.25),
            ("eyes/*-eye-bag-decr", 0.3),
            ("mouth/mouth-scale-horiz-incr", 0.15),
            ("ears/*-ear-wing-decr", 0.25),
            ("ears/*-ear-scale-decr", 0.3),
            ("eyes/*-eye-scale-incr", 0.55),
            ("nose/nose-scale-horiz-decr", 0.15),
            ("nose/nose-point-width-decr", 0.25),
            ("mouth/mouth-angles-up", 0.45),
        ),
        expression=(
            ("mouthClose", 0.042),
            ("sealCorners", 0.08),
            ("mouthSmile", 0.24),
            ("cheekSquint", 0.1),
            ("browOuterUp", 0.1),
        ),
        skin=(0.87, 0.68, 0.575),
        lips=(0.77, 0.43, 0.41),
        eyes=(0.36, 0.40, 0.27),
        hair=(0.27, 0.16, 0.10),
        sweater=(0.16, 0.45, 0.50),
        shirt=(0.93, 0.93, 0.92),
        trousers=(0.19, 0.21, 0.28),
        shoes=(0.36, 0.21, 0.13),
    ),
}
