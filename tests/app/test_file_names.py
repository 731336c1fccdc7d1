"""The name of a script's file, in any language, is never read aloud."""

from pathlib import Path

import pytest

import ecakit
from ecakit._panel import read_panel

FML = '<fml-apml><bml><speech id="s1"><tm id="t1"/>Good morning.<tm id="t2"/></speech></bml><fml/></fml-apml>'


@pytest.mark.parametrize(
    ("name", "script"), [("hello.fml", FML), ("answer.json", '{"parts": [{"text": "Good morning."}]}')]
)
def test_render_performs_the_file(folder, name, script):
    Path(name).write_text(script)
    ecakit.render(name, "words.srt", avatar="mannequin")
    assert "Good morning." in Path("words.srt").read_text()


def test_a_button_performs_the_file(folder):
    Path("hello.fml").write_text(FML)
    Path("panel.csv").write_text("label,script\nHello,hello.fml\n")
    assert read_panel("panel.csv").buttons[0].script == FML


def test_a_scene_that_is_no_path_is_refused(folder):
    with pytest.raises(ecakit.EcakitError, match="expected a path, not 5"):
        ecakit.render("Hello.", "words.srt", scene=5)
