"""Draws map.png: an invented island, with weather over the towns of weather.toml. Run it after moving a town."""

import math
import tomllib
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).parent
OBJECTS = tomllib.loads((HERE / "weather.toml").read_text())["objects"]
SCALE = 800  # Pixels to the meter. The picture is halved at the end, which smooths its edges.
MIDDLE, SIZE = OBJECTS["map"]["position"], OBJECTS["map"]["size"]
FORECAST = {"northport": ("rain", 11), "westby": ("cloud", 16), "southwick": ("sun", 24)}


def pixel(x: float, y: float) -> tuple[float, float]:
    """Where a place in the world is in the picture."""
    return (x - MIDDLE[0] + SIZE[0] / 2) * SCALE, (MIDDLE[1] + SIZE[1] / 2 - y) * SCALE


def coast(angle: float) -> tuple[float, float]:
    radius = 1 + sum(0.2 / waves * math.sin(waves * (angle + waves)) for waves in (3, 4, 5, 7, 11, 17, 29))
    return pixel(MIDDLE[0] + 0.78 * radius * math.cos(angle), MIDDLE[1] + 0.62 * radius * math.sin(angle))


def symbol(draw: ImageDraw.ImageDraw, kind: str, x: float, y: float) -> None:
    if kind == "sun":
        for ray in range(12):
            dx, dy = math.cos(ray * math.pi / 6), math.sin(ray * math.pi / 6)
            draw.line((x + 62 * dx, y + 62 * dy, x + 88 * dx, y + 88 * dy), "#ffd93b", 11)
        draw.circle((x, y), 50, "#ffd93b")
        return
    for dx, dy, radius in ((-55, 0, 34), (-10, -22, 50), (5, 0, 34), (48, -4, 38)):
        draw.circle((x + dx, y + dy), radius, "white" if kind == "cloud" else "#55606e")
    for dx in (-45, -10, 25, 60) if kind == "rain" else ():
        draw.line((x + dx, y + 44, x + dx - 14, y + 78), "#1552c4", 10)


def main() -> None:
    picture = Image.new("RGB", (round(SIZE[0] * SCALE), round(SIZE[1] * SCALE)), "#2f74b5")
    draw = ImageDraw.Draw(picture)
    draw.polygon([coast(math.radians(angle)) for angle in range(360)], "#79b45d", "#eadfa8", 9)
    for town, (kind, degrees) in FORECAST.items():
        x, y = pixel(*OBJECTS[town]["position"][:2])
        symbol(draw, kind, x, y - 115)
        draw.text((x, y + 60), f"{town.title()} {degrees}°", "#10202e", anchor="mm", font_size=64, stroke_width=1)
    picture.reduce(2).quantize(64).save(HERE / "map.png", optimize=True)


if __name__ == "__main__":
    main()
