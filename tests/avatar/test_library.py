"""Loading avatars by name: the download, the cache and the fallback."""

import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from ecakit_avatar import AVATARS, Avatar, avatar_for, avatar_status, load_avatar, load_skeleton
from ecakit_avatar._cache import entry_path, read_avatar, read_skeleton, write_avatar
from ecakit_avatar._download import UnavailableError, fetch_wheel
from ecakit_avatar._looks import CAST
from ecakit_core.errors import InputError
from ecakit_core.rig import Skeleton
from ecakit_core.stage import Character

WHEEL = "anny-0.6.2-py3-none-any.whl"


@pytest.fixture(scope="module")
def ada() -> Avatar:
    notices = []
    avatar = load_avatar("ada", notify=notices.append)
    assert avatar.name == "ada", notices
    return avatar


@pytest.fixture(scope="module")
def wheel(tmp_path_factory) -> Path:
    path = tmp_path_factory.mktemp("wheel") / WHEEL
    path.write_bytes(fetch_wheel(print))
    return path


@pytest.fixture
def offline(ada, wheel, tmp_path, monkeypatch) -> Path:
    """An empty cache, and an empty folder as pip's only index."""
    index = tmp_path / "index"
    index.mkdir()
    monkeypatch.setenv("ECAKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    monkeypatch.delenv("ECAKIT_ANNY_WHEEL", raising=False)
    return index


def entry() -> Path:
    return entry_path("ada", CAST["ada"])


def assert_same(first: Avatar, second: Avatar) -> None:
    assert (first.name, first.skeleton, first.twist_bones) == (second.name, second.skeleton, second.twist_bones)
    np.testing.assert_array_equal(first.inverse_binds, second.inverse_binds)

    def content(mesh):
        return vars(mesh) | {"material": vars(mesh.material), "morphs": [vars(morph) for morph in mesh.morphs]}

    np.testing.assert_equal([content(mesh) for mesh in first.meshes], [content(mesh) for mesh in second.meshes])


@pytest.mark.parametrize("load", [load_avatar, load_skeleton, avatar_status])
def test_an_unknown_name_suggests_the_nearest(load):
    with pytest.raises(InputError, match='no avatar "adda"; did you mean "ada"'):
        load("adda")


@pytest.mark.parametrize("name", AVATARS)
def test_every_name_loads_once_and_agrees_with_its_skeleton(name):
    avatar = load_avatar(name)
    assert load_avatar(name) is avatar
    assert load_skeleton(name) == (name, avatar.skeleton)


def test_a_character_gets_its_avatar_when_the_skeletons_match_to_a_millimeter(ada):
    assert avatar_for(Character("a", Skeleton(ada.skeleton.offsets + 0.0005), "ada")) is ada


@pytest.mark.parametrize(("name", "notice"), [("ada", "skeleton"), ("zed", 'no avatar "zed"'), ("mannequin", "")])
def test_any_other_character_gets_a_mannequin_of_its_own_build(ada, name, notice):
    skeleton, notices = Skeleton(ada.skeleton.offsets * 1.1), []
    avatar = avatar_for(Character("a", skeleton, name), notify=notices.append)
    assert (avatar.name, avatar.skeleton) == ("mannequin", skeleton)
    assert [notice in line for line in notices] == ([True] if notice else [])


def test_offline_the_mannequin_stands_in_and_the_user_is_told_once(offline):
    assert "download" in avatar_status("ada")
    notices = []
    assert load_skeleton("ada", notify=notices.append) == load_skeleton("mannequin")
    assert load_avatar("ada", notify=notices.append).name == "mannequin"
    assert len(notices) == 2
    assert "mannequin stands in" in notices[1]
    assert "ECAKIT_ANNY_WHEEL" in notices[1]
    assert not entry().exists()


def test_pip_downloads_the_wheel_once_and_replaces_a_damaged_copy(offline, wheel):
    shutil.copy(wheel, offline)
    kept = entry().with_name(WHEEL)
    kept.parent.mkdir(parents=True)
    kept.write_bytes(b"cut short")
    notices = []
    assert fetch_wheel(notices.append) == fetch_wheel(notices.append) == wheel.read_bytes()
    assert len(notices) == 1
    assert str(kept) in avatar_status("ada")


def test_a_download_with_other_content_is_refused(offline):
    with zipfile.ZipFile(offline / WHEEL, "w") as other:
        other.writestr("anny-0.6.2.dist-info/METADATA", "Metadata-Version: 2.1\nName: anny\nVersion: 0.6.2\n")
        other.writestr("anny-0.6.2.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    with pytest.raises(UnavailableError, match="SHA-256"):
        fetch_wheel(print)
    assert not entry().with_name(WHEEL).exists()


@pytest.mark.parametrize(("content", "cause"), [(None, "cannot read"), (b"not a wheel", "SHA-256")])
def test_a_bad_local_copy_is_named(offline, monkeypatch, content, cause):
    copy = offline / "copy.whl"
    if content:
        copy.write_bytes(content)
    monkeypatch.setenv("ECAKIT_ANNY_WHEEL", str(copy))
    notices = []
    assert load_avatar("ada", notify=notices.append).name == "mannequin"
    assert cause in notices[0]
    assert str(copy) in notices[0]


def test_a_cached_avatar_comes_back_whole_without_the_data(ada, offline):
    write_avatar(entry(), ada)
    assert avatar_status("ada") == f"cached at {entry()}"
    cached = load_avatar("ada", notify=pytest.fail)
    assert cached is not ada
    assert_same(cached, ada)


@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.9999])
def test_a_cut_off_entry_is_not_used(ada, offline, kept):
    write_avatar(entry(), ada)
    os.truncate(entry(), int(kept * entry().stat().st_size))
    assert read_avatar(entry()) is None
    assert read_skeleton(entry()) is None


def test_two_processes_rebuild_a_damaged_entry_and_clear_old_ones(ada, offline, wheel, monkeypatch):
    write_avatar(entry(), ada)
    content = bytearray(entry().read_bytes())
    content[len(content) // 2] ^= 0xFF
    entry().write_bytes(content)
    assert read_avatar(entry()) is None
    assert load_skeleton("ada") == ("ada", ada.skeleton), "the skeleton is read without the meshes"
    entry().with_name("ada-0123456789abcdef.npz").touch()

    monkeypatch.setenv("ECAKIT_ANNY_WHEEL", str(wheel))
    command = [sys.executable, "-W", "error", "-c", "import ecakit_avatar; ecakit_avatar.load_avatar('ada')"]
    builders = [subprocess.Popen(command) for _ in range(2)]
    assert [builder.wait() for builder in builders] == [0, 0]
    assert list(entry().parent.iterdir()) == [entry()]
    assert read_avatar(entry()).skeleton == ada.skeleton


def test_an_unwritable_cache_still_gives_the_person(ada, offline, wheel, monkeypatch):
    monkeypatch.setattr("ecakit_avatar._human.build_human", lambda *_: ada)  # Other tests build her.
    (offline / "file").touch()
    monkeypatch.setenv("ECAKIT_CACHE", str(offline / "file"))
    monkeypatch.setenv("ECAKIT_ANNY_WHEEL", str(wheel))
    notices = []
    assert load_avatar("ada", notify=notices.append).name == "ada"
    assert "set ECAKIT_CACHE" in notices[-1]


def test_other_looks_have_another_entry():
    assert entry_path("ada", replace(CAST["ada"], hair=(0.0, 0.0, 0.0))) != entry()
