"""Builds a clothed, rigged person from a description and the MakeHuman data."""

from ecakit_avatar._human._clothes import clothes_parts
from ecakit_avatar._human._eyes import eye_parts
from ecakit_avatar._human._figure import shape_figure
from ecakit_avatar._human._hair import hair_parts
from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._human._mouth import mouth_parts
from ecakit_avatar._human._occlusion import occluded
from ecakit_avatar._human._part import finish
from ecakit_avatar._human._rigging import TWIST_BONES
from ecakit_avatar._human._shoes import shoes_part
from ecakit_avatar._human._skin import skin_parts
from ecakit_avatar._looks import Looks
from ecakit_avatar._model import Avatar

__all__ = ["build_human"]


def build_human(name: str, looks: Looks, wheel: bytes) -> Avatar:
    """The person, from the content of the `anny` wheel. The same arguments give the same person."""
    figure = shape_figure(looks, MakeHuman(wheel))
    parts = [*skin_parts(figure), *eye_parts(figure), *mouth_parts(figure), *hair_parts(figure)]
    parts += [*clothes_parts(figure), shoes_part(figure)]
    meshes = tuple(finish(part, figure.bind) for part in occluded(parts))
    return Avatar(name, figure.bind.skeleton(), meshes, figure.bind.inverse_binds(), TWIST_BONES)
