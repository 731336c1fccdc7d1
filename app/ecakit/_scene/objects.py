"""A scene file's `[objects.NAME]` tables."""

import math
from pathlib import Path

from ecakit._scene.color import color_in
from ecakit._scene.files import file_in
from ecakit_avatar import model_size
from ecakit_avatar.color import parse_color
from ecakit_core.errors import InputError
from ecakit_core.stage import SHAPES, Grip, Point, SceneObject
from ecakit_core.tomltable import Table

_ORIGIN = (0.0, 0.0, 0.0)
_THINNEST = 0.001  # Meters. A flat model, such as a picture, still needs a box to fill.


def read_object(name: str, table: Table, folder: Path) -> SceneObject:
    table.allow("shape", "model", "position", "facing", "size", "color", "visible", "grips")
    if "position" not in table:
        raise table.error(f'"{name}" needs a position in meters, such as position = [0.4, 1.1, 0.5]')
    plain = SceneObject(name, table.point("position", _ORIGIN))
    model = file_in(table, "model", folder)
    size = table.point("size", plain.size, or_one=True)
    if min(size) <= 0:
        raise table.error("size must be above 0", "size")
    return SceneObject(
        name,
        plain.position,
        table.choice("shape", SHAPES) or plain.shape,
        size if model is None else _model_size(table, model, size),
        _color(table) or color_in(name) or plain.color,
        table.number("facing", plain.facing),
        table.flag("visible", default=plain.visible),
        tuple(_grip(*each) for each in table.tables("grips")),
        None if model is None else str(model.absolute()),
    )


def _model_size(table: Table, model: Path, written: Point) -> Point:
    try:
        natural = model_size(model)
    except InputError as error:
        raise table.error(str(error), "model") from None
    if table.holds_list("size"):
        return written
    scale = written[0] / max(*natural, _THINNEST) if "size" in table else 1.0
    width, height, depth = (max(side * scale, _THINNEST) for side in natural)
    return width, height, depth


def _color(table: Table) -> Point | None:
    text = table.text("color")
    try:
        return None if text is None else parse_color(text)
    except InputError as error:
        raise table.error(error.cause, "color") from None


def _grip(name: str, table: Table) -> Grip:
    table.allow("position", "palm")
    if "position" not in table:
        raise table.error(f'the grip "{name}" needs a position from the object\'s center, such as [0.05, 0, 0]')
    position = table.point("position", _ORIGIN)
    if "palm" not in table:
        return Grip(name, position)
    x, y, z = table.point("palm", _ORIGIN)
    if (length := math.hypot(x, y, z)) == 0:
        raise table.error("palm is the way that the palm faces, such as [-1, 0, 0], so it cannot be all zeros", "palm")
    return Grip(name, position, (x / length, y / length, z / length))
