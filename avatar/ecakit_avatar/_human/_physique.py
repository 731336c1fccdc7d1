"""From sex, age, build and height to a shape of the base mesh."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._looks import Looks
from ecakit_core.rotation import Floats

# The ages in years that MakeHuman's four stages stand for.
_STAGES = {"baby": 0, "child": 10, "young": 25, "old": 85}
# Growing up is nearly over at 18: (years, the age on the scale above that looks it).
_MATURITY = ((10, 10), (14, 16), (18, 22.5), (25, 25))

_KINDS = {"european": "caucasian", "african": "african", "asian": "asian"}
_BUILDS = {
    "slim": ("minweight", 0.6),
    "average": ("averageweight", 0.0),
    "sturdy": ("maxweight", 0.5),
    "heavy": ("maxweight", 1.0),
}
# MakeHuman's heaviest is hardly plump.
_GIRTH = {"stomach/stomach-pregnant-incr": 0.2, "torso/measure-waist-circ-incr": 0.7, "head/head-fat-incr": 0.5}

# Meters. Heights are given to the centimeter, and a body that is this near is left as it is.
_NEAR_ENOUGH = 0.01
# How much of a change in height goes into longer limbs and trunk, by age. The rest scales the head too.
_LENGTHENING = ((8, 18), (0.0, 0.5))


def shaped(looks: Looks, data: MakeHuman, positions: Floats) -> Floats:
    """The base mesh's `positions` (v, 3) in the person's shape and height."""
    for name, weight in (*_targets(looks), *looks.shape):
        for side in "lr" if "*" in name else "l":
            positions = positions + weight * data.target(name.replace("*", side))
    body = data.vertices("body")
    missing = looks.height - np.ptp(positions[body, 1])
    if abs(missing) < _NEAR_ENOUGH:
        return positions
    stage = max(list(_STAGES)[1:], key=lambda stage: _stages(looks).get(stage, 0))
    way = "max" if missing > 0 else "min"
    longer = data.target(f"macrodetails/height/{looks.sex}-{stage}-averagemuscle-averageweight-{way}height")
    gain = np.ptp((positions + longer)[body, 1]) - np.ptp(positions[body, 1])
    positions = positions + np.interp(looks.age, *_LENGTHENING) * missing / gain * longer
    return np.asarray(positions * looks.height / np.ptp(positions[body, 1]))


def _stages(looks: Looks) -> dict[str, float]:
    age = (
        np.interp(looks.age, *np.transpose(_MATURITY)) if _STAGES["child"] < looks.age < _STAGES["young"] else looks.age
    )
    shares = (float(np.interp(age, list(_STAGES.values()), peak)) for peak in np.eye(len(_STAGES)))
    return {stage: share for stage, share in zip(_STAGES, shares, strict=True) if share}


def _targets(looks: Looks) -> Iterator[tuple[str, float]]:
    stages, total = _stages(looks), sum(weight for _, weight in looks.features)
    for (kind, weight), (stage, share) in product(looks.features, stages.items()):
        yield f"macrodetails/{_KINDS[kind]}-{looks.sex}-{stage}", weight / total * share
    build, amount = _BUILDS[looks.build]
    for stage, share in stages.items():
        body = f"{looks.sex}-{stage}-averagemuscle"
        if amount:
            yield f"macrodetails/universal-{body}-{build}", amount * share
        if stage in ("young", "old"):
            yield f"macrodetails/height/{body}-averageweight-maxheight", 0.1 * share
            yield f"macrodetails/proportions/{body}-averageweight-idealproportions", 0.5 * share
            if looks.sex == "female":
                yield f"breast/{body}-averageweight-mincup-averagefirmness", 0.2 * share
    if build == "maxweight":
        yield from ((name, weight * amount**2) for name, weight in _GIRTH.items())
    yield "breast/nipple-point-decr", 1.0
