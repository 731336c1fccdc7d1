"""Draws the built-in people: side by side to scale, and each face below."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

import ecakit

PICTURES = Path(__file__).parent
PEOPLE = ("ada", "ben", "zoe", "otto", "mei")
SPACING = 0.8  # Meters.
COLUMN, BODIES, FACES = 300, 790, 340  # Pixels.
SMILE = '<faceLexeme id="smile" lexeme="RAISE_MOUTH_CORNERS" amount="0.35" start="0" end="4"/>'


def still(folder: str, size: tuple[int, int], **options: object) -> Image.Image:
    file = Path(folder, "still.png")
    ecakit.render(f'<bml id="pose">{SMILE}</bml>', file, size=size, at=1.0, idle="none", **options)
    return Image.open(file).convert("RGB")


def main() -> None:
    sheet = Image.new("RGB", (COLUMN * len(PEOPLE), BODIES + FACES))
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, "cast.toml")
        places = "".join(
            f'[characters.{name}]\navatar = "{name}"\nposition = [{SPACING * (number - 2)}, 0, 0]\n'
            for number, name in enumerate(PEOPLE)
        )
        scene.write_text(
            f"version = 1\n{places}[camera]\nposition = [0, 1.4, 10]\nlook_at = [0, 0.97, 0]\nfov = 12.1\n"
        )
        sheet.paste(still(folder, (sheet.width, BODIES), scene=scene))
        for number, name in enumerate(PEOPLE):
            face = still(folder, (COLUMN, FACES), avatar=name, camera="face", orbit=15)
            ImageDraw.Draw(face).text((12, 8), name, fill=(30, 40, 55), font_size=22)
            sheet.paste(face, (COLUMN * number, BODIES))
    sheet.save(PICTURES / "cast.jpg", quality=88)


if __name__ == "__main__":
    main()
