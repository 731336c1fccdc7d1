"""Looks files, the command that writes them, and people unlike any of the cast."""

from pathlib import Path

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from ecakit._cli import avatar_new
from ecakit_avatar._download import fetch_wheel
from ecakit_avatar._human import build_human
from ecakit_avatar._human._makehuman import MakeHuman
from ecakit_avatar._looks import CAST, describe_person, read_looks
from ecakit_avatar._looks_settings import CHOICES
from ecakit_core.errors import InputError, OutputError

FROZEN = Path(__file__).parent.parent / "fixtures" / "looks.toml"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "me.toml").write_text(text, "utf-8")
        return read_looks(tmp_path / "me.toml")

    return read


def run(*arguments):
    app = typer.Typer()
    app.command()(avatar_new.new)
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def test_a_stored_file_keeps_its_meaning():
    looks = read_looks(FROZEN)
    assert (looks.sex, looks.age, looks.height, looks.build) == ("female", 60, 1.9, "heavy")
    assert (looks.hairstyle, looks.glasses, looks.top, looks.shoes) == ("long", "square", "tshirt", "sneakers")
    assert (looks.top_color, looks.hair) == ((1, 0, 0.2), (1, 1, 1))
    assert dict(looks.shape) == dict(CAST["mei"].shape) | {"nose/nose-hump-incr": 0.5}


@pytest.mark.parametrize("name", CAST)
def test_a_file_like_a_built_in_person_is_that_person(read, name):
    assert read(describe_person({"like": name})) == CAST[name]


def test_what_is_left_out_suits_the_sex_and_age(read):
    boy = read("[looks]\nsex = 'Male'\nage = 6")
    assert (boy.shape, boy.beard) == (CAST["zoe"].shape, "none")
    assert boy.hairstyle == "short"
    assert 1.1 < boy.height < 1.2
    assert read("[looks]\nlike = 'ben'\nsex = 'female'").beard == "none"
    assert read("[looks]\nsex = 'male'\nage = 80").shape == CAST["otto"].shape


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hairstile = 'bob'", 'did you mean "hairstyle"'),
        ("hair = 'bob'", "is a hairstyle"),
        ("top = 3", "word in quotes"),
        ("skin = '#12'", 'no color "#12"'),
        ("age = '30'", "number from 5 to 90"),
        ("age = nan", "number from 5 to 90"),
        ("height = 175", "meters"),
        ("height = 1.0", "at age 25, height must be from"),
        ("like = 'bem'", 'did you mean "ben"'),
        ("features = { asian = 0 }", "weight above 0"),
        ("shape = { '../x' = 1 }", "named like"),
        ("hair = black", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, line, message):
    with pytest.raises(InputError, match=f"me.toml:3: .*{message}"):
        read(f"version = 1\n[looks]\n{line}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [("version = 2\n[looks]", "version 1, not 2"), ("", r"no \[looks\]"), ("age = 9\n[looks]", r"under \[looks\]")],
)
def test_another_kind_of_file_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_command_writes_a_file_and_never_replaces_one(tmp_path):
    run(tmp_path / "me", "--like", "ben", "--top-color", "#f03", "--age", "50")
    with pytest.raises(OutputError, match="already exists"):
        run(tmp_path / "me.toml")
    looks = read_looks(tmp_path / "me.toml")
    assert (looks.age, looks.top_color, looks.skin) == (50, (1, 0, 0.2), CAST["ben"].skin)
    with pytest.raises(InputError, match="no top"):
        run(tmp_path / "other.toml", "--top", "cape")
    assert not (tmp_path / "other.toml").exists()


def test_the_help_names_every_choice():
    text = run("--help").output
    assert all(word in text for words in CHOICES.values() for word in words)


def test_a_misspelled_shape_is_named():
    with pytest.raises(InputError, match='did you mean "nose/nose-hump-incr"'):
        MakeHuman(fetch_wheel(print)).target("nose/nose-humpp-incr")


def test_a_person_far_from_the_cast_builds_whole_and_light():
    avatar = build_human("me", read_looks(FROZEN), fetch_wheel(print))
    assert sum(len(mesh.triangles) for mesh in avatar.meshes) < 28_000
    for mesh in avatar.meshes:
        assert all(np.isfinite(values).all() for values in (mesh.positions, mesh.normals, mesh.weights)), mesh.name
        assert np.abs(mesh.positions).max() < 1.96, mesh.name
    assert avatar.spring_bones
