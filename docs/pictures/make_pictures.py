"""Draws the README's picture of the showcase, one pose in each engine, and the examples. Needs all four engines."""

import json
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

import ecakit

PICTURES = Path(__file__).parent
ROOT = PICTURES.parents[1]
SHOWCASE = ROOT / "app" / "ecakit" / "showcase"
ENGINES = ("panda3d", "ursina", "ogre", "inventor")
MOMENTS = (1.3, 9.5, 11.9)  # Seconds into the showcase with eSpeak: the wave, the open arms and the pointing.
# Each example's two pictures, as block, behavior and sync point.
EXAMPLES = {
    "directions": ("route:tree:relax", "landmark:s:wide"),
    "blocks": ("search:take:end", "blue:cheer:stroke"),
    "weather": ("west:westby:relax", "south:southwick:stroke"),
    "conversation": ("offer:give:stroke", "ask:s:trip"),
}


def still(
    size: tuple[int, int], at: float, translator: str = "panda3d", stem: Path = SHOWCASE / "showcase"
) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "still.png")
        script, scene = stem.with_suffix(".bml"), stem.with_suffix(".toml")
        ecakit.render(script, file, scene=scene, tts="espeak", translator=translator, size=size, at=at)
        return Image.open(file).convert("RGB")


def save_row(pictures: list[Image.Image], name: str) -> None:
    row = Image.new("RGB", (sum(picture.width for picture in pictures), pictures[0].height))
    left = 0
    for picture in pictures:
        row.paste(picture, (left, 0))
        left += picture.width
    row.save(PICTURES / name, quality=88)


def sync_times(stem: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        plan, sound = Path(folder, "plan.json"), Path(folder, "sound.wav")
        ecakit.render(stem.with_suffix(".bml"), sound, scene=stem.with_suffix(".toml"), tts="espeak", plan=plan)
        return {
            f"{block['id']}:{behavior['id']}:{sync}": time
            for block in json.loads(plan.read_bytes())["blocks"]
            for behavior in block["behaviors"]
            for sync, time in behavior["syncs"].items()
        }


def draw_examples() -> None:
    (PICTURES / "examples").mkdir(exist_ok=True)
    for name, moments in EXAMPLES.items():
        stem = ROOT / "examples" / name / name
        times = sync_times(stem)
        save_row([still((960, 540), times[each], stem=stem).reduce(2) for each in moments], f"examples/{name}.jpg")


def main() -> None:
    wave, arms, pointing = (still((1100, 620), at) for at in MOMENTS)
    crops = [wave.crop((290, 0, 740, 620)), arms.crop((230, 0, 870, 620)), pointing.crop((400, 0, 1040, 620))]
    save_row(crops, "showcase.jpg")
    pictures = [still((420, 480), MOMENTS[0], engine) for engine in ENGINES]
    for picture, engine in zip(pictures, ENGINES, strict=True):
        ImageDraw.Draw(picture).text((14, 10), engine, fill=(30, 40, 55), font_size=22)
    save_row(pictures, "engines.jpg")
    draw_examples()


if __name__ == "__main__":
    main()
