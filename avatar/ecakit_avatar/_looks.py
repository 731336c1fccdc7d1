"""What makes one person differ from another, and the TOML files that say it."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ecakit_avatar._looks_settings import (
    CHOICES,
    PALETTES,
    RANGES,
    SETTINGS,
    Color,
    Weights,
    choice,
    color_text,
    parse_setting,
)
from ecakit_core.errors import NOWHERE, InputError, Location
from ecakit_core.source import Source
from ecakit_core.tomltable import Table

_VERSION = 1

# Typical heights in meters at these ages, and the share by which a person may differ before looking out of scale.
_AGES = (5, 8, 12, 15, 18, 50, 90)
_HEIGHTS = {"female": (1.09, 1.28, 1.51, 1.62, 1.66, 1.65, 1.57), "male": (1.1, 1.29, 1.5, 1.7, 1.78, 1.77, 1.69)}
_HEIGHT_SPREAD = 0.2

# Years. Nobody younger inherits a beard.
_GROWN = 18


@dataclass(frozen=True, slots=True)
class Looks:
    """A person's description. `age` is in years, `height` in meters, and colors are sRGB from 0 to 1.

    `features` weighs MakeHuman's three kinds of face and body. `shape` weighs its finer targets, named by their path
    without the suffix; `*` stands for both `l` and `r`.
    """

    sex: str
    age: float
    height: float
    build: str
    skin: Color
    eyes: Color
    hair: Color
    hairstyle: str
    beard: str
    glasses: str
    top: str
    top_color: Color
    shirt_color: Color
    trousers_color: Color
    shoes: str
    shoes_color: Color
    features: Weights
    shape: Weights


def read_looks(path: str | Path) -> Looks:
    """The person that a file's `[looks]` table describes."""
    table = Table.parse(Source.from_file(path))
    document = tomllib.loads(table.source.text)
    version = document.get("version", _VERSION)
    if type(version) is not int or version != _VERSION:
        raise table.error(f"this ecakit reads looks of version {_VERSION}, not {version!r:.60}", "version")
    if not isinstance(document.get("looks"), dict):
        raise InputError('there is no [looks] table; "ecakit avatar new" writes one', Location(table.source.name))
    for key in document:
        if key not in ("version", "looks"):
            raise table.error(f'"{key}" does not belong here; settings go under [looks]', key)
    return _completed(document["looks"], table.table("looks").location)[1]


def _completed(table: Mapping[str, object], locate: Callable[[str], Location]) -> tuple[str, Looks]:
    """The built-in person who fills the table's gaps, and the result: `like`, else the nearest in sex and age."""
    given: dict[str, Any] = {}
    for key, value in table.items():
        try:
            given[key] = choice(key, value, tuple(CAST)) if key == "like" else parse_setting(key, value)
        except InputError as error:
            raise InputError(error.cause, locate(key)) from None
    like = given.pop("like", None) or _nearest(given.get("sex"), given.get("age"))
    model = CAST[like]
    given["shape"] = tuple((dict(model.shape) | dict(given.get("shape", ()))).items())
    looks = replace(model, **given)
    typical = _typical_height(looks)
    if (looks.sex, looks.age) != (model.sex, model.age) and "height" not in given:
        looks = replace(looks, height=round(typical, 2))
    if (looks.sex != model.sex or looks.age < _GROWN) and "beard" not in given:
        looks = replace(looks, beard="none")
    if looks.sex != model.sex and "hairstyle" not in given:
        looks = replace(looks, hairstyle="short" if looks.sex == "male" else "bob")
    low, high = (round(typical * (1 + sign * _HEIGHT_SPREAD), 2) for sign in (-1, 1))
    if not low <= looks.height <= high:
        cause = f"at age {looks.age:g}, height must be from {low} to {high} meters, not {looks.height:g}"
        raise InputError(f"{cause}; change it, or leave it out for a typical one", locate("height"))
    return like, looks


def describe_person(settings: Mapping[str, object]) -> str:
    """The text of a looks file with these settings, and the others filled in for a user to edit."""
    like, looks = _completed(settings, lambda _: NOWHERE)
    rows = [(f'like = "{like}"', f"gives the face, and whatever is left out: {', '.join(CAST)}")]
    for key in SETTINGS:
        value = getattr(looks, key)
        if key in RANGES:
            rows.append((f"{key} = {value:g}", "years" if key == "age" else "meters"))
        elif key in CHOICES:
            rows.append((f'{key} = "{value}"', ", ".join(CHOICES[key])))
        elif key in PALETTES:
            names = "as top_color" if key.endswith("_color") and key != "top_color" else ", ".join(PALETTES[key])
            rows.append((f'{key} = "{color_text(key, value)}"', names))
    lines = "".join(f"{setting:<27} # {note}\n" for setting, note in rows)
    return (
        f'# A person for ecakit\'s --avatar. A color is a name or "#rrggbb".\nversion = {_VERSION}\n\n[looks]\n{lines}'
    )


def _typical_height(looks: Looks) -> float:
    return float(np.interp(looks.age, _AGES, _HEIGHTS[looks.sex]))


def _nearest(sex: str | None, age: float | None) -> str:
    people = [name for name, looks in CAST.items() if sex in (None, looks.sex)]
    if age is None:
        return people[0]
    # A child's face is more like another child's than like that of an adult of the same sex.
    if age < _AGES[3]:
        people = list(CAST)
    return min(people, key=lambda name: abs(CAST[name].age - age))


def _built_in(name: str) -> Looks:
    table = tomllib.loads((Path(__file__).parent / "cast" / f"{name}.toml").read_text("utf-8"))["looks"]
    settings: dict[str, Any] = {key: parse_setting(key, value) for key, value in table.items()}
    return Looks(**settings)


CAST = {name: _built_in(name) for name in ("ada", "ben", "mei", "otto", "zoe")}
