"""`ecakit avatar new`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ecakit_core.errors import InputError

_PREVIEW_SCRIPT = '<bml id="preview"><wait id="still" duration="1"/></bml>'
_PREVIEW_SIZE = (720, 1080)


def _option(text: str, metavar: str = "COLOR") -> Any:
    return typer.Option(help=text, metavar=metavar, show_default=False)


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", hidden=True)],
    like: Annotated[
        str | None, _option("The built-in person to start from. Default: the nearest in sex and age.", "PERSON")
    ] = None,
    sex: Annotated[str | None, _option("female or male.", "SEX")] = None,
    age: Annotated[float | None, _option("From 5 to 90.", "YEARS")] = None,
    height: Annotated[float | None, _option("Such as 1.75.", "METERS")] = None,
    build: Annotated[str | None, _option("slim, average, sturdy or heavy.", "BUILD")] = None,
    skin: Annotated[str | None, _option("pale, light, olive, tan, brown or dark.")] = None,
    eyes: Annotated[str | None, _option("brown, hazel, green, blue or gray.")] = None,
    hair: Annotated[str | None, _option("black, brown, red, blond, gray or white.")] = None,
    hairstyle: Annotated[str | None, _option("bun, ponytail, bob, long, short, coily, afro or bald.", "STYLE")] = None,
    beard: Annotated[str | None, _option("none, stubble or short.", "STYLE")] = None,
    glasses: Annotated[str | None, _option("none, round or square.", "STYLE")] = None,
    top: Annotated[str | None, _option("sweater, cardigan, turtleneck, shirt or tshirt.", "STYLE")] = None,
    top_color: Annotated[str | None, _option("Such as navy, red or beige.")] = None,
    shirt_color: Annotated[str | None, _option("The shirt under a sweater or cardigan.")] = None,
    trousers_color: Annotated[str | None, _option("Such as navy, gray or black.")] = None,
    shoes: Annotated[str | None, _option("boots or sneakers.", "STYLE")] = None,
    shoes_color: Annotated[str | None, _option("Such as brown, black or white.")] = None,
    preview: Annotated[Path | None, _option("Also draw the person into this .png file.", "FILE")] = None,
) -> None:
    """Describe a person of your own in FILE, to edit and to pass as --avatar FILE.

    A color is a name, or a code such as "#5c3621".
    """
    settings = {key: value for key, value in locals().items() if value is not None and key not in ("file", "preview")}
    from ecakit._output.scratch import write_new
    from ecakit_avatar.authoring import describe_person

    file = file if file.suffix or not file.name else file.with_suffix(".toml")
    if file.suffix.lower() != ".toml":
        raise InputError(f"cannot write a person to {file}: its name must end in .toml")
    if preview and preview.suffix.lower() != ".png":
        raise InputError(f"cannot write a preview to {preview}: its name must end in .png")
    write_new(file, describe_person(settings), "edit it, or choose another name")
    print(f"wrote {file}. Next:\n  ecakit demo --avatar {file}")
    if preview:
        _draw(file, preview)


def _draw(file: Path, preview: Path) -> None:
    from ecakit._cli.terminal import Terminal
    from ecakit._render import render_to
    from ecakit._settings import Presentation, Settings
    from ecakit_core.source import Source

    settings, presentation = Settings(avatar=str(file), camera="full"), Presentation(size=_PREVIEW_SIZE, at=0.0)
    with Terminal(preview.name) as terminal:
        render_to([Source(_PREVIEW_SCRIPT)], preview, settings, presentation, terminal)
    print(f"wrote {preview}")
