"""Following the manual's examples in the working folder, as a reader does."""

import re
import shlex
import shutil
from pathlib import Path

import typer
from typer.testing import CliRunner

import capturing
import ecakit
from ecakit._cli import app
from figures import figure, write_gltf
from manual import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
COMMANDS = typer.main.get_command(app)
# Added to each command that has them. A warning fails, pictures are small and few, and a batch starts one worker.
ADDED = {"--strict": [], "--size": ["96x54"], "--fps": ["2"], "--jobs": ["1"]}
ROOM = """
characters = { ada = {}, ben = { avatar = "mannequin", position = [-1.5, 0, 1], facing = 90 } }
objects.door = { position = [2, 1, -1], size = [0.9, 2, 0.1] }
objects.table = { position = [1.2, 0.4, 2.4], size = [0.6, 0.8, 0.6] }
objects.cup = { position = [1.05, 0.85, 2.2] }
objects.redball = { position = [-0.2, 1.1, 0.4] }
"""


def _model(path):
    jaw = ("hinge", "skullbase", (0, 1.6, 0.02), (0, 1.55, 0.08))
    write_gltf(figure(names={"l_wrist": "claw.L"}, extra=[jaw], shapes=["Gape", "Pout"]), path)


def _motion(path):
    path.write_text(capturing.bvh(getattr(capturing, path.stem)))


def _gesture_folder(path):
    path.mkdir()
    _motion(path / "hail.bvh")


# The files that the manual takes to be the reader's own. Each is made when an example names it.
OWN_FILES = {
    "examples": lambda path: shutil.copytree(ROOT / "examples", path),
    "room.toml": lambda path: path.write_text(ROOM),
    "guard.toml": lambda path: path.write_text("version = 1"),
    "my_gestures": _gesture_folder,
    "party.xml": lambda path: shutil.copy(FIXTURES / "gesticon.xml", path),
    "goodbye.bml": lambda path: path.write_text("<bml><speech>Goodbye.</speech></bml>"),
    "p01.jsonl": lambda path: shutil.copy(FIXTURES / "session.jsonl", path),
    "hello.wav": lambda path: ecakit.render("Hello, and welcome.", path, density=0, avatar="mannequin"),
    "hail.bvh": _motion,
    "sway.bvh": _motion,
    "robot.gltf": _model,
    "chair.gltf": _model,
}


def provide(text):
    named = re.findall(r"[\w.]+", text)
    for name, make in OWN_FILES.items():
        if name in named and not Path(name).exists():
            make(Path(name))


def _command(words):
    command = COMMANDS
    while hasattr(command, "commands") and words[0] in command.commands:
        command, words = command.commands[words[0]], words[1:]
    return command, words


def parse_commands(text):
    """Raises for a command, an option or a value that ecakit does not have."""
    for line in re.findall(r"(?:^|\| )ecakit (.*)", text, re.MULTILINE):
        command, words = _command(shlex.split(line, comments=True))
        command.make_context("ecakit", words)


def run_commands(text):
    """ecakit runs in this process, which saves a second for each line."""
    for line in text.splitlines():
        program, *words = shlex.split(line, comments=True)
        assert program == "ecakit", f"{line}: only ecakit is run here; mark the example as not run"
        options = {name for parameter in _command(words)[0].params for name in parameter.opts} - set(words)
        added = [word for name, values in ADDED.items() if name in options for word in (name, *values)]
        result = CliRunner().invoke(app, words + added, catch_exceptions=False)
        assert result.exit_code == 0, f"{line}\n{result.output}"
        assert "-o" not in words or Path(words[words.index("-o") + 1]).exists(), line
