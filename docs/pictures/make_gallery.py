"""Write reference/gallery.md and its pictures from the installed gestures."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

DOCS = Path(__file__).parents[1]
INTRODUCTION = """\
# Gallery

<!-- Written by make_gallery.py; run `make pictures` instead of editing it. -->

The {count} built-in gestures. A name or an alias is a `lexeme` in a script; see [gestures](gesticon.md).
Each picture is the most telling moment, and an arrow is the path of a hand, or of the head, through the stroke.
A parameter's default is in bold. `ecakit gestures WORD` searches them, and `-o PIC.png` draws them.

{contents}
"""


def gestures(*options: str) -> str:
    return subprocess.check_output([sys.executable, "-m", "ecakit", "gestures", *options], text=True)


def parameter(fields: dict[str, Any]) -> str:
    values = list(fields["choices"])
    if fields["default"] not in values:
        values.insert(0, fields["default"])
    return f"`{fields['name']}`: " + ", ".join(f"**{v}**" if v == fields["default"] else v for v in values)


def row(entry: dict[str, Any]) -> str:
    aliases = ", ".join(f"`{alias}`" for alias in (*entry["aliases"], *entry["left"], *entry["right"]))
    cells = f"`{entry['name']}`", entry["meaning"], aliases, "; ".join(map(parameter, entry["parameters"]))
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def main(folder: Path) -> None:
    entries = json.loads(gestures("--json"))
    slugs = {entry["category"]: re.sub(r"\W+", "-", entry["category"]) for entry in entries}
    contents = " · ".join(f"[{category.capitalize()}](#{slug})" for category, slug in slugs.items())
    lines = [INTRODUCTION.format(count=len(entries), contents=contents)]
    pictures = folder / "pictures" / "gallery"
    pictures.mkdir(parents=True, exist_ok=True)
    for category, slug in slugs.items():
        gestures("--category", category, "-o", str(pictures / f"{slug}.jpg"))
        lines += [f"## {category.capitalize()}", "", f"![Gestures: {category}](../pictures/gallery/{slug}.jpg)", ""]
        lines += ["| Name | Meaning | Aliases | Parameters |", "|---|---|---|---|"]
        lines += [*(row(entry) for entry in entries if entry["category"] == category), ""]
    for picture in pictures.glob("*.jpg"):
        if picture.stem not in slugs.values():  # Its category has gone.
            picture.unlink()
    (folder / "reference").mkdir(exist_ok=True)
    (folder / "reference" / "gallery.md").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS)
