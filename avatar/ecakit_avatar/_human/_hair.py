"""Chooses how a head of hair is made."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._human._cropped_hair import coiled_hair, short_hair
from ecakit_avatar._human._figure import Figure
from ecakit_avatar._human._loose_hair import loose_hair
from ecakit_avatar._human._scalp import Skull
from ecakit_avatar._human._swinging import Hairdo
from ecakit_avatar._human._tied_hair import tied_hair

_STYLES = {
    "bun": tied_hair,
    "ponytail": tied_hair,
    "bob": loose_hair,
    "long": loose_hair,
    "short": short_hair,
    "coily": coiled_hair,
    "afro": coiled_hair,
}

# Meters off the skull that ears may stand under hair that covers them.
_TUCKED = 0.002


def with_hair(figure: Figure) -> tuple[Figure, Hairdo]:
    """The hair, and the figure with its ears laid flat if they would poke through it."""
    style = _STYLES.get(figure.looks.hairstyle)
    if style is None:
        return figure, Hairdo([])
    skull = Skull(figure)
    if style is loose_hair:
        positions = figure.positions.copy()
        spokes = positions[skull.ears] - skull.center
        limits = skull.above(spokes, _TUCKED)
        outside = np.linalg.norm(spokes, axis=-1) > np.linalg.norm(limits - skull.center, axis=-1)
        positions[skull.ears[outside]] = limits[outside]
        figure = replace(figure, positions=positions)
    return figure, style(figure, skull)
