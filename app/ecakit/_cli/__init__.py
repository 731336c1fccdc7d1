"""The `ecakit` command. Each command imports the library only when it runs, so that `--help` is instant."""

import gc
import io
import os
import sys
from copy import copy
from typing import Annotated

import typer

from ecakit._cli import (
    avatar,
    batch,
    check,
    conformance,
    convert,
    demo,
    doctor,
    gestures,
    new,
    plan,
    play,
    plugins,
    render,
    say,
    serve,
    voices,
)
from ecakit._stopping import stoppable
from ecakit_core.errors import EcakitError

_NO_MEMORY = "there is not enough memory for this; try a smaller picture, a shorter script or a lighter model"
# New objects. What starting makes is kept, yet at Python's own rate a tenth of its time goes on looking for garbage.
_BETWEEN_COLLECTIONS = 10_000

# Plain help: typer's rich help takes longer to import than everything else, and would read users' text as markup.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

for command in (
    demo.demo,
    say.say,
    play.play,
    serve.serve,
    render.render,
    batch.batch,
    plan.plan,
    check.check,
    convert.convert,
    gestures.gestures,
    voices.voices,
    plugins.plugins,
    conformance.conformance,
    new.new,
    doctor.doctor,
):
    app.command()(command)
app.add_typer(avatar.app, name="avatar")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ecakit {version('ecakit')}")
        raise typer.Exit


@app.callback()
def _ecakit(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """A script goes in, and a 3D human speaks it with lips, gesture, gaze and face in time.

    Start with: ecakit demo
    """


def main() -> None:
    gc.set_threshold(max(gc.get_threshold()[0], _BETWEEN_COLLECTIONS))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A word or file name that the terminal cannot show.
    # Building every command's options takes a tenth of a second, and only one is needed.
    program = copy(app)
    if asked := [each for each in app.registered_commands if each.callback and each.callback.__name__ in sys.argv[1:2]]:
        program.registered_commands, program.registered_groups = asked, []
    try:
        with stoppable():
            program(prog_name="ecakit")
    except (EcakitError, OSError, MemoryError) as error:
        if os.environ.get("ECAKIT_DEBUG"):
            raise
        print(_NO_MEMORY if isinstance(error, MemoryError) else error, file=sys.stderr)
        sys.exit(1)
