"""The manual's links lead somewhere, and its examples work. manual.py says how examples are marked."""

import logging
import pkgutil
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import ecakit
from ecakit import _play
from ecakit._render import render_to
from following import parse_commands, provide, run_commands
from manual import REFERENCE, ROOT, TOPICS, anchors, examples, links, prose
from proofreading import ENTRY_POINT_GROUPS, faults

PAGES = TOPICS + REFERENCE
DATA = ("xml", "toml", "json", "csv")


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def test_every_link_and_anchor_resolves():
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_leads_to_every_topic_and_a_topic_to_every_reference_page():
    assert set(TOPICS[1:]) - {file for file, _ in links(ROOT / "README.md")} == set()
    assert set(REFERENCE) - {file for page in TOPICS[1:] for file, _ in links(page)} == set()


def test_the_readme_shows_the_example_file_as_it_is():
    [script] = [each.text for each in examples(ROOT / "README.md") if each.language == "xml"]
    assert script in (ROOT / "examples" / "hello.bml").read_text("utf-8")


def test_every_python_name_in_the_prose_exists():
    names = {name for page in PAGES for name in re.findall(r"`(ecakit\w*(?:\.\w+)+)[`(]", prose(page))}
    assert "ecakit.Realizer" in names
    for name in names - ENTRY_POINT_GROUPS:
        pkgutil.resolve_name(name)


def test_few_examples_are_not_run():
    left_out = [each.place for page in PAGES for each in examples(page) if each.not_run]
    assert len(left_out) <= 8, left_out


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """An empty working folder, in which a COL file stands in for each window and pictures are small."""

    def play(scripts, settings, presentation, reporter, *, strict):
        output = Path("window.png" if presentation.translator else "window.colb")
        still = replace(presentation, at=0.5) if presentation.translator else presentation
        render_to(scripts, output, settings, still, reporter, strict=strict)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_play, "play", play)
    monkeypatch.setattr(ecakit, "render", partial(ecakit.render, size=(96, 54), fps=2))


@each_page([page for page in PAGES if any(examples(page))])
def test_the_examples_work(page, scratch, caplog):
    """In order, and with no warning. A reference page's commands name many files, and are only parsed."""
    for example in examples(page):
        if example.language == "sh" and (example.not_run or page in REFERENCE):
            parse_commands(example.text)
        elif not example.not_run:
            follow(example, scene=example.scene or ("room.toml" if page in REFERENCE else None), caplog=caplog)


def follow(example, scene, caplog):
    provide(f'{example.text} "{scene}"')
    if example.language == "sh":
        run_commands(example.text)
    elif example.language == "python":
        caplog.clear()
        exec(compile(example.text, example.place, "exec"), {"__name__": "__main__"})
        assert [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING] == [], example.place
    elif example.language in DATA or example.file:
        path = Path(example.file or f"example.{example.language}")
        path.write_text(example.text, encoding="utf-8")
        assert faults(example, path, scene) == [], example.place
    else:
        assert example.language == "text", f"{example.place}: say what language this is, or why it is not run"
