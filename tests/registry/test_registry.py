"""The registry, with real little distributions installed on a temporary path."""

import importlib
import subprocess
import sys

import pytest

from ecakit_core.errors import PluginError
from ecakit_core.source import Source
from ecakit_registry import Registry

HOOK = """
from ecakit_core.plugin import *

def start(*arguments):
    {start}

@hookimpl
def ecakit_{kind}():
    return {descriptor}(summary="Test", factory=start, {fields})
"""


def plugin(kind="tts", fields="", start="return 'started'"):
    return HOOK.format(kind=kind, descriptor=f"{kind.title()}Plugin", fields=fields, start=start)


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    modules = []

    def install(distribution, name, code, group="tts"):
        module = distribution.replace("-", "_")
        modules.append(module)
        (tmp_path / f"{module}.py").write_text(code)
        info = tmp_path / f"{module}-1.2.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.2\n")
        (info / "entry_points.txt").write_text(f"[ecakit.{group}]\n{name} = {module}\n")
        importlib.invalidate_caches()

    yield install
    for module in modules:
        sys.modules.pop(module, None)


def test_a_third_party_plugin_is_imported_only_when_it_is_asked_for(install):
    install("acme-voice", "acme", plugin())
    registry = Registry()
    registry.tts("espeak")
    assert "acme" in registry.names("tts") and "acme_voice" not in sys.modules
    assert registry.tts("acme").factory() == "started"


def test_listing_imports_no_engine():
    heavy = {"panda3d", "av", "miniaudio", "espeakng_loader", "numpy", "lxml", "PIL"}
    code = f"import sys, ecakit_registry as r; print(len(r.Registry().listings()) > 6, {heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "set()"]


@pytest.mark.parametrize(
    ("code", "cause", "remedy"),
    [
        ("raise RuntimeError('boom')", "RuntimeError: boom", "pip uninstall acme-voice"),
        ("import sys; sys.exit(3)", "SystemExit", "pip uninstall acme-voice"),
        ("def (", "SyntaxError", "pip uninstall acme-voice"),
        ("", "no @hookimpl named ecakit_tts", "pip uninstall acme-voice"),
        (plugin().replace("TtsPlugin", "dict"), "not a TtsPlugin", "pip uninstall acme-voice"),
        (plugin(fields="contract=0"), "contract 0", "upgrade acme-voice"),
        (plugin(fields="contract=99"), "contract 99", "upgrade ecakit"),
        (
            plugin(fields="requires=('absent_engine',), install_hint='pip install it'"),
            "absent_engine",
            "pip install it",
        ),
    ],
)
def test_an_unusable_plugin_names_its_distribution_and_the_remedy_and_harms_no_other(install, code, cause, remedy):
    install("acme-voice", "acme", code)
    registry = Registry()
    with pytest.raises(PluginError, match=f"acme-voice 1.2.*{cause}.*{remedy}"):
        registry.tts("acme")
    available = {listing.name: listing.available for listing in registry.listings("tts")}
    assert available["espeak"] and not available["acme"]
    assert registry.tts().summary != "Test"


def test_two_plugins_with_one_name_are_both_named(install):
    install("acme-voice", "acme", plugin())
    install("other-voice", "acme", plugin())
    with pytest.raises(PluginError, match=r"acme-voice 1.2 and other-voice 1.2.*pip uninstall"):
        Registry().tts("acme")


def test_a_factory_that_fails_names_its_distribution(install):
    install("acme-voice", "acme", plugin(fields="install_hint='apt install acme'", start="import absent_engine"))
    with pytest.raises(PluginError, match=r"acme-voice.*absent_engine.*apt install acme"):
        Registry().tts("acme").factory()


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(PluginError, match='did you mean "motor"'):
        Registry().compiler("moter")


def test_what_a_plugin_prints_as_it_loads_stays_off_standard_output(install, capsys):
    install("acme-voice", "acme", "print('Welcome!')\n" + plugin())
    Registry().listings()
    assert capsys.readouterr() == ("", "Welcome!\n")


def test_the_default_voice_is_the_most_natural_that_can_be_used(install):
    install("fine-voice", "fine", plugin(fields="naturalness=0.99"))
    install("best-voice", "best", plugin(fields="naturalness=1, requires=('absent_engine',)"))
    assert Registry().tts().naturalness == 0.99


def test_the_surest_interpreter_reads_and_a_faulty_detector_is_passed_over(install):
    install("acme-dance", "dance", plugin("interpreter", "detect=lambda s: s.text == 'tango'"), "interpreters")
    install("acme-crash", "crash", plugin("interpreter", "detect=lambda s: 1 / 0"), "interpreters")
    registry = Registry()
    assert registry.interpreter_for(Source("tango")) is registry.interpreter("dance")
    assert registry.interpreter_for(Source("<bml/>")) is registry.interpreter("bml")


def test_a_script_whose_interpreter_lacks_its_engine_is_not_read_aloud_instead(install):
    install("acme-dance", "dance", plugin("interpreter", "detect=lambda s: 1, requires=('absent',)"), "interpreters")
    with pytest.raises(PluginError, match="pip install absent"):
        Registry().interpreter_for(Source("tango"))


def test_a_new_translator_takes_new_extensions_and_changes_no_default(install):
    fields = "extensions=('.col', '.acme'), capabilities=frozenset({'picture'})"
    install("acme-engine", "acme", plugin("translator", fields), "translators")
    registry = Registry()
    assert registry.translator_for(".ACME") is registry.translator("acme")
    assert registry.translator_for(".col") is registry.translator("col")
    assert registry.engine("picture") is registry.translator("panda3d")
    assert registry.translator_for(".avi") is None
