"""Every bundled plugin conforms, and so do plugins that are built quite differently."""

import pytest

from ecakit_avatar import load_skeleton
from ecakit_conformance import run_checks
from ecakit_registry import Registry
from receiving import vmc_receivers
from speaking import opened

BUNDLED = [(each.kind, each.name) for each in Registry().listings() if each.distribution == "ecakit"]
WINDOWED = [
    each.name
    for each in Registry().listings("translator")
    if each.distribution == "ecakit" and each.plugin and "window" in each.plugin.capabilities
]
# The only reasons for which a bundled plugin may skip a check. The window has a test of its own.
MAY_SKIP = ("it does not declare", "it declares", "there is no display")


def test_every_kind_has_a_bundled_plugin():
    assert {kind for kind, _ in BUNDLED} == {"interpreter", "compiler", "tts", "translator"}


@pytest.mark.parametrize(("kind", "name"), BUNDLED)
def test_a_bundled_plugin_conforms(require, kind, name):
    require(kind, name)
    if kind == "translator":
        load_skeleton("ada")  # Whichever test comes first, she is built, and silhouette-human runs.
    with vmc_receivers():
        report = run_checks(kind, name)
    if kind == "tts" and not report.passed:
        with opened(name):  # It skips an engine that is installed but cannot get its voice.
            pass
    assert report.passed, report.to_text()
    skips = [check.message for check in report.checks if check.status == "skipped"]
    assert [skip for skip in skips if not skip.startswith(MAY_SKIP)] == []
    if name in ("motor", "bml"):
        assert [skip for skip in skips if skip.startswith("it does not declare")] == []


@pytest.mark.parametrize("name", WINDOWED)
def test_a_bundled_window_conforms(require, display, monkeypatch, name):
    """Apart from the other checks, which must go on passing with no display."""
    require("translator", name)
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert statuses("translator", name, ["window"])["window"] == "passed"


def statuses(kind, name, only=None):
    report = run_checks(kind, name, only=only)
    assert report.passed, report.to_text()
    return {check.name: check.status for check in report.checks}


def test_a_voice_of_beeps_conforms(install):
    install("tts", "beeper")
    found = statuses("tts", "beeper")
    assert [name for name in found if found[name] == "skipped"] == ["ssml", "native-timing", "repeatability"]


def test_sound_may_keep_time_by_the_clock(install):
    install("translator", "loudspeaker")
    assert set(statuses("translator", "loudspeaker", ["sound-start", "sound-stop"]).values()) == {"passed"}


def test_an_engine_without_alpha_is_compared_with_its_empty_stage(install, require):
    require("translator", "panda3d")
    install("translator", "opaque_engine")
    found = statuses("translator", "opaque_engine", ["silhouette", "alpha", "world-picture"])
    assert found == {"loads": "passed", "silhouette": "passed", "alpha": "skipped", "world-picture": "passed"}
