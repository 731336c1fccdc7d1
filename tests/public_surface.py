"""Lists what is public. `python tests/public_surface.py` records it in tests/fixtures/public-surface.txt.

Run that after adding to the surface, and commit the file. A line that is there is a promise to users.
"""

import ast
import dataclasses
import inspect
import pkgutil
import sys
import typing
from functools import cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

RECORD = Path(__file__).parent / "fixtures" / "public-surface.txt"
_HEADING = "# What is public, and so must keep working. Written by: python tests/public_surface.py"
_PACKAGES = ("ecakit", "ecakit_align", "ecakit_avatar", "ecakit_conformance", "ecakit_drawing", "ecakit_registry")
_GAMES = ("ecakit_panda3d", "ecakit_ursina")
# Users are given these and never make one, so their constructors may change.
_ONLY_GIVEN = {
    *(f"ecakit.{name}" for name in ("Handle", "Outcome", "Prompt", "Result", "Step", "Stream", "TextStream")),
    *("ecakit_conformance.Report", "ecakit_conformance.Result", "ecakit_drawing.Prop", "ecakit_registry.Listing"),
}
_SPECIAL = ("__aenter__", "__await__", "__call__", "__contains__", "__enter__", "__getitem__", "__iter__", "__len__")


def surface():
    """A line for each promise. Annotations are left out, since each Python spells them in its own way."""
    import ecakit_core

    core = [f"ecakit_core.{each.name}" for each in pkgutil.iter_modules(ecakit_core.__path__) if each.name[0] != "_"]
    core = [name for name in core if not import_module(name).__doc__.startswith("Internal")]
    names = [(module, name) for module in (*_PACKAGES, *core) for name in import_module(module).__all__]
    for module, name in sorted([*names, *((game, "Cast") for game in _GAMES)]):
        yield from _described(f"{module}.{name}", getattr(import_module(module), name))
    yield from _hooks()
    yield from _commands()
    yield from _routes()


def broken(recorded, present):
    """The recorded lines that a program can no longer rely on."""
    calls = {line.partition("(")[0]: line for line in present if line.endswith(")")}
    lost = [line for line in recorded if line not in present]
    return [line for line in lost if not ((now := calls.get(line.partition("(")[0])) and _extends(now, line))]


def lines_in(text):
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _extends(new, old):
    """Whether every call that the old signature took still means the same."""
    (places, defaults, rest), (old_places, old_defaults, old_rest) = _parsed(new), _parsed(old)
    kept = all(name in defaults and default in (None, defaults[name]) for name, default in old_defaults.items())
    optional = all(default is not None for name, default in defaults.items() if name not in old_defaults)
    shifted = old_rest[0] and places != old_places
    spread = all(now or not before for now, before in zip(rest, old_rest, strict=True))
    return kept and optional and spread and not shifted and places[: len(old_places)] == old_places


def _parsed(line):
    """The positional names, each name's default or None, and whether it takes *args and **kwargs."""
    arguments = ast.parse(f"def f({line.partition('(')[2]}: ...").body[0].args
    places = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
    values = [None] * (len(places) - len(arguments.defaults)) + arguments.defaults + arguments.kw_defaults
    names = places + [each.arg for each in arguments.kwonlyargs]
    defaults = {name: value and ast.unparse(value) for name, value in zip(names, values, strict=True)}
    return places, defaults, (bool(arguments.vararg), bool(arguments.kwarg))


def _described(name, value):
    if typing.get_origin(value) is typing.Literal:
        yield from (f"{name} may be {choice!r}" for choice in typing.get_args(value))
    elif inspect.isclass(value) and not typing.get_origin(value) and value.__module__.startswith("ecakit"):
        yield from _class(name, value)
    elif inspect.isfunction(inspect.unwrap(value)):
        yield _call(name, value)
    else:
        yield name


def _class(name, kind):
    ours = [each for each in kind.__mro__ if each.__module__.startswith("ecakit")]
    attributes = {each for base in ours for each in (*vars(base), *inspect.get_annotations(base), *_assigned(base))}
    members = sorted(each for each in attributes if each[0] != "_" or each in _SPECIAL)
    if typing.Protocol in kind.__bases__:
        # One more member would break every plugin that lacks it, so they share a line.
        yield f"{name} asks for {', '.join(members)}"
    elif name in _ONLY_GIVEN or not any("__init__" in vars(base) or "__new__" in vars(base) for base in ours):
        yield name
    else:
        yield _call(name, kind)
    if issubclass(kind, Exception):
        yield from (f"{name} is caught as {base.__name__}" for base in ours[1:])
    fields = {each.name for each in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else ()
    for member in members:
        found = None if member in fields else inspect.getattr_static(kind, member, None)
        if member not in _SPECIAL and (inspect.isfunction(found) or isinstance(found, classmethod | staticmethod)):
            yield _call(f"{name}.{member}", getattr(kind, member))
        else:
            yield f"{name}.{member}"


def _assigned(kind):
    """The attributes that its methods give an instance."""
    tree = _tree(inspect.getfile(kind))
    body = next(each for each in tree.body if isinstance(each, ast.ClassDef) and each.name == kind.__name__)
    stores = (each for each in ast.walk(body) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store))
    return [each.attr for each in stores if ast.unparse(each.value) == "self"]


@cache
def _tree(file):
    return ast.parse(Path(file).read_bytes())


def _call(name, function):
    parameters = [
        each.replace(annotation=each.empty, default=each.default if _is_plain(each.default) else ...)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and each.name[0] != "_"
    ]
    signature = str(inspect.Signature(parameters)).replace("=Ellipsis", "=...")
    return f"{'async ' * inspect.iscoroutinefunction(function)}{name}{signature}"


def _is_plain(value):
    if type(value) is tuple:
        return all(map(_is_plain, value))
    return value is inspect.Parameter.empty or type(value) in (type(None), bool, int, float, str, bytes)


def _hooks():
    from ecakit_registry._hookspecs import SLOTS

    for slot in SLOTS.values():
        yield f"the entry-point group {slot.group} has the hook {slot.hook}"


def _commands(name="$ ecakit", command=None):
    import typer

    from ecakit._cli import app

    command = command or typer.main.get_command(app)
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each not in arguments]
    places = [("ARG" if each.required else "[ARG]") + "..." * (each.nargs < 0) for each in arguments]
    yield " ".join([name, *places, *(each.opts[0] for each in options if each.required)])
    yield from sorted(f"{name} {flag}{'' if each.is_flag else ' VALUE'}" for each in options for flag in each.opts)
    for word, inner in sorted(getattr(command, "commands", {}).items()):
        yield from _commands(f"{name} {word}", inner)


def _routes():
    from ecakit._live.commands import COMMANDS
    from ecakit._server import pages
    from ecakit._server.api import Api

    api = Api(SimpleNamespace(live=None), None, None, None, token=False)
    # The files that the pages load are theirs to rename.
    yield from sorted(f"{each.method} {each.path}" for each in (*pages.routes(), *api.routes()) if "{" not in each.path)
    for name, command in sorted(COMMANDS.items()):
        fields = [field if each.required else f"{field}=None" for field, each in command.fields.items()]
        yield f"POST /api/{name}({', '.join(['*', *fields])})"
        yield from (f"POST /api/{name} replies with {field}" for field in command.reply)


if __name__ == "__main__":
    present = list(surface())
    path = Path(sys.argv[1]) if sys.argv[1:] else RECORD
    for line in broken(lines_in(path.read_text(encoding="utf-8")), present) if path.exists() else ():
        print(f"BROKEN: {line}")
    path.write_text("\n".join([_HEADING, *present, ""]), encoding="utf-8")
