"""What makes one built-in person differ from another."""

from dataclasses import dataclass

Color = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Looks:
    """A person's description. Colors are sRGB, 0 to 1.

    `shape` weighs MakeHuman targets, named by their path without the suffix; `*` stands for both `l` and `r`.
    `expression` weighs the ARKit shapes that make up the face at rest.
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
            ("eyes/*-eye-scale-incr", 0.35),
            ("mouth/mouth-angles-up", 0.3),
        ),
        expression=(("mouthClose", 0.045),),
        skin=(0.85, 0.66, 0.55),
        lips=(0.74, 0.42, 0.41),
        eyes=(0.36, 0.42, 0.27),
        hair=(0.27, 0.16, 0.10),
        sweater=(0.16, 0.45, 0.50),
        shirt=(0.93, 0.93, 0.92),
        trousers=(0.19, 0.21, 0.28),
        shoes=(0.36, 0.21, 0.13),
    ),
}
