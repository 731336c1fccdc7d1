"""Builds a clothed, rigged person from a description and the MakeHuman data."""

from dataclasses import replace

import numpy as np

from ecakit_avatar._human._clothes import clothes_parts
from ecakit_avatar._human._eyes import eye_parts
from ecakit_avatar._human._figure import shape_figure
from ecakit_avatar._human._glasses import glasses_parts
from ecakit_avatar._human._hair import with_hair
from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._human._mouth import mouth_parts
from ecakit_avatar._human._occlusion import occluded
from ecakit_avatar._human._part import finish
from ecakit_avatar._human._rigging import TWIST_BONES
from ecakit_avatar._human._shoes import shoes_part
from ecakit_avatar._human._skin import skin_parts
from ecakit_avatar._looks import Looks
from ecakit_avatar._model import Avatar, inverse_binds
from ecakit_core.rig import JOINT_INDEX

__all__ = ["build_human"]


def build_human(name: str, looks: Looks, wheel: bytes) -> Avatar:
    """The person, from the content of the `anny` wheel. The same arguments give the same person."""
    figure, hairdo = with_hair(shape_figure(looks, MakeHuman(wheel)))
    bind, dummy = figure.bind, figure.at_usual_height()
    parts = [*skin_parts(figure), *eye_parts(figure), *mouth_parts(figure), *hairdo.parts, *glasses_parts(figure)]
    parts += [
        replace(part, positions=part.positions * figure.size) for part in (*clothes_parts(dummy), shoes_part(dummy))
    ]
    meshes = tuple(finish(part, bind) for part in occluded(parts, jaw=bind.place("vc4")[1] + 0.03))
    # Spring bones rest in the head's frame.
    turns = np.tile(bind.turns[JOINT_INDEX["skullbase"]], (len(hairdo.roots), 1))
    binds = np.vstack([bind.inverse_binds(), inverse_binds(turns, np.reshape(hairdo.roots, (-1, 3)))])
    return Avatar(name, bind.skeleton(), meshes, binds, TWIST_BONES, hairdo.springs, hairdo.colliders)
