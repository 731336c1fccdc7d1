"""`ecakit avatar`."""

import textwrap
from collections import Counter
from json import dumps
from pathlib import Path
from typing import Annotated, Any

import typer

from ecakit._cli import avatar_new, options
from ecakit._cli.columns import aligned
from ecakit_core.errors import OutputError

# Characters in a line of a list, and names in it before the rest are only counted.
_WIDTH, _MOST_NAMES = 110, 40

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Check your own character, or make a person.")


@app.command()
def inspect(
    file: Annotated[Path, typer.Argument(metavar="FILE", hidden=True)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PIC", help="Draw a test sheet as a .png.")
    ] = None,
    write_mapping: Annotated[
        bool, typer.Option("--write-mapping", help="Write FILE.toml, in which to correct what was guessed.")
    ] = False,
    json: options.Json = False,
    translator: options.Translator = None,
) -> None:
    """Say how the bones and face of the model in FILE are driven, what it lacks and what that costs."""
    from ecakit._cli.terminal import Terminal
    from ecakit._output.scratch import write_new
    from ecakit_avatar.authoring import Inspection

    if output and output.suffix.lower() != ".png":
        raise OutputError(f"cannot write a test sheet to {output}: its name must end in .png")
    inspection = Inspection(file)
    found = inspection.findings()
    print(dumps(found, indent=2) if json else _as_text(found))
    with Terminal(output.name if output else None) as terminal:
        if write_mapping:
            mapping, text = inspection.mapping_file()
            write_new(mapping, text, "edit it, or remove it to start again")
            terminal.notice(f"wrote {mapping}, which is used whenever {inspection.model.name} is")
        if output:
            from ecakit._avatar_sheet import draw_test_sheet

            draw_test_sheet(inspection.name, output, translator, terminal, protected=inspection.files)
            terminal.notice(f"wrote {output}")


app.command()(avatar_new.new)


def _as_text(found: dict[str, Any]) -> str:
    bones, face = found["bones"], found["face"]
    size = f"{found['height']:.2f} m tall, a unit being {found['meters_per_unit']:g} m"
    lines = [f"{found['model']}: {size}; up is {found['up']} and it faces {found['facing']}"]
    lines += [f"With the mapping file {found['mapping']}"] if found["mapping"] else []
    rows = []
    for joint in dict.fromkeys(name[2:] if name[:2] in ("l_", "r_") else name for name in bones):
        own = [bones.get(name, {}) for name in ((joint,) if joint in bones else (f"l_{joint}", f"r_{joint}"))]
        how = ", ".join(dict.fromkeys(each["how"] for each in own if each))
        rows.append((f"  {joint}", *(each.get("bone", "none") for each in own), *[""] * (2 - len(own)), f"by {how}"))
    mapped = len(bones) - ("jaw" in bones)  # A jaw is driven by the face, and is no joint of ours.
    lines += ["", f"Joints: {mapped} of {mapped + len(found['missing_joints'])}"]
    lines += [aligned(rows), *_listed("Twist bones", found["twist_bones"])]
    lines += [f"  Spring bones: {found['spring_bones']}"] if found["spring_bones"] else []
    if face or found["unused_shapes"]:
        lines += ["", f"Face weights: {len(face)} of {len(face) + len(found['missing_weights'])}"]
        for how in Counter(each["how"] for each in face.values()):
            title = "Mixed from others" if how == "mixed" else f"By {how}"
            lines += _listed(title, [name for name, each in face.items() if each["how"] == how])
        lines += _listed("Missing", found["missing_weights"]) + _listed("Shapes not used", found["unused_shapes"])
    costs = [(f"  No {each['missing']}:", each["cost"]) for each in found["costs"]]
    lines += ["", "What is missing, and what it costs", aligned(costs)] if costs else ["", "Nothing needed is missing."]
    lines += [f"warning: {warning}" for warning in found["warnings"]]
    return "\n".join(lines)


def _listed(title: str, names: list[str]) -> list[str]:
    rest = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    text = f"{title} ({len(names)}): {', '.join(names[:_MOST_NAMES])}{rest}"
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    ") if names else []
