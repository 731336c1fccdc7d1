"""Write the studio's pictures of the built-in gestures: one image of square cells, and the list of their names."""

import json
import math
from pathlib import Path

from PIL import Image

from ecakit._output.gallery import _pictures
from ecakit._rehearsal import Rehearsal
from ecakit._scene.reader import Scene
from ecakit._settings import Settings
from ecakit_core.gesticon import Gesticon
from ecakit_registry import Registry

STUDIO = Path(__file__).parents[2] / "app/ecakit/_studio"
# Pixels. Each is drawn larger than its cell, which smooths the arrows.
DRAWN, CELL, COLUMNS = 320, 192, 12


def main() -> None:
    registry = Registry()
    entries = list(Gesticon(registry.gestures(print)))
    rehearsal = Rehearsal(Scene(), Settings(), registry, print)
    takes = [rehearsal.take(entry) for entry in entries]
    sheet = Image.new("RGB", (COLUMNS * CELL, math.ceil(len(entries) / COLUMNS) * CELL))
    for index, picture in _pictures(takes, rehearsal, registry.engine("picture"), (DRAWN, DRAWN), 0):
        row, column = divmod(index, COLUMNS)
        sheet.paste(picture.resize((CELL, CELL), Image.Resampling.LANCZOS), (column * CELL, row * CELL))
    sheet.save(STUDIO / "gestures.webp", quality=70)
    index = {"columns": COLUMNS, "names": [entry.name for entry in entries]}
    (STUDIO / "gestures.json").write_text(json.dumps(index) + "\n")


if __name__ == "__main__":
    main()
