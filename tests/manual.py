"""The manual's pages, and the examples on them.

A comment on the line above a fence tells the tests what the prose tells a reader:

    <!-- file: NAME -->          it is saved under that name, for the examples after it
    <!-- scene: FILE -->         this script needs that scene; after a `file`, put `;` between them
    <!-- not run: REASON -->     it cannot run in a test

A fence marked `text` with no `file` is what a program prints, or a diagram.
"""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
TOPICS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = sorted(ROOT.glob("docs/reference/*.md"))

_FENCE = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Example:
    place: str
    language: str
    text: str
    file: str | None = None
    scene: str | None = None
    not_run: str | None = None


def examples(page):
    text = page.read_text("utf-8")
    for found in _FENCE.finditer(text):
        line = text.count("\n", 0, found.start(2)) + 1
        notes = re.findall(r"(?:^|; )(not run|\w+): ((?<=not run: ).+|[^;]+)", found[1] or "")
        yield Example(f"{page.name}:{line}", found[2], found[3], **{k.replace(" ", "_"): v for k, v in notes})


def prose(page):
    return _FENCE.sub("", page.read_text("utf-8"))


def links(page):
    """Each relative link, as the file and the anchor in it."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = target.partition("#")
        if "://" not in path:
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
