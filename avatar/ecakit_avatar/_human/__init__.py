"""Builds a clothed, rigged person from a description and the MakeHuman data."""

import numpy as np

from ecakit_avatar._human._figure import shape_figure
from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._human._part import Part, finish, linear, rigid
from ecakit_avatar._human._rigging import TWIST_BONES
from ecakit_avatar._looks import Looks
from ecakit_avatar._model import Avatar, Material
from ecakit_avatar._surface import split_quads
from ecakit_core.rotation import unit

__all__ = ["build_human"]


def build_human(name: str, looks: Looks, wheel: bytes) -> Avatar:
    """The person, from the content of the `anny` wheel. The same arguments give the same person."""
    figure = shape_figure(looks, MakeHuman(wheel))
    data, positions, bind = figure.data, figure.positions, figure.bind
    body = split_quads(data.quads["body"])
    head = (data.positions[body, 1] > 0.56).all(-1)
    colors = np.tile(linear(looks.skin), (len(positions), 1))
    colors[(data.positions[:, 1] > 0.79)] = linear(looks.hair)
    tights = split_quads(data.quads["helper-tights"])
    cloth = linear(np.where(data.positions[:, 1:2] > 0.07, looks.sweater, looks.trousers))
    parts = [
        Part("head", positions, body[head], figure.weights, Material(), colors=colors, shapes=figure.shapes),
        Part("body", positions, body[~head], figure.weights, Material(), colors=colors),
        Part("clothes", positions, tights, figure.weights, Material(), colors=cloth),
    ]
    for side in "lr":
        joint = f"{side}_eyeball_joint"
        iris = linear(np.where(unit(positions - bind.place(joint))[:, 2:] > 0.9, looks.eyes, looks.shirt))
        triangles = split_quads(data.quads[f"helper-{side}-eye"])
        parts.append(Part(f"{side}_eye", positions, triangles, rigid(joint, len(positions)), Material(), colors=iris))
    meshes = tuple(finish(part, bind) for part in parts)
    return Avatar(name, bind.skeleton(), meshes, bind.inverse_binds(), TWIST_BONES)
