"""For each dialect, the share of files that play and of behaviors that are performed as they were meant.

    python benchmarks/dialects.py FOLDER [--verbose] [PATTERN...]

Every file below FOLDER, or those whose paths match a pattern, is read and scheduled by itself, with speech, for one
character in a scene that has an object for each target that the file names. Files are grouped by their folder and the
interpreter that claims them. EMBRScript and files whose names say that they are broken on purpose are set aside.
"""

import json
import re
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from ecakit._program import Program
from ecakit._reporter import Reporter
from ecakit._scripts import ScriptReader
from ecakit._session import Session
from ecakit._settings import Settings
from ecakit_core.behavior import Gaze, GazeShift, HeadDirectionShift, Locomotion, Pointing, Script
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.feedback import WarningFeedback
from ecakit_core.source import Source
from ecakit_dialect import GUESS, STAND_IN, behaviors, name_of, read_loosely
from ecakit_registry import Registry

SET_ASIDE = re.compile(r"invalid|noid|\.embr$", re.IGNORECASE)
NO_SCRIPTS = (".tsv", ".md", ".wav", ".pho")
# Children of a block that are no behaviors of their own: timing, and the lip data of a recorded speech.
NO_BEHAVIORS = ("constraint", "lips", "curves")
LEFT_OUT = re.compile(r"this <(?!curves).*> is left out")
AIMED = (Gaze, GazeShift, HeadDirectionShift, Locomotion, Pointing)
SETTINGS = Settings(avatar="mannequin", idle="none", tts="espeak")
OUTCOMES = ("true", "guess", "stand-in")


class Quiet(Reporter):
    def __init__(self) -> None:
        pass

    def warning(self, warning: WarningFeedback) -> None:
        pass


def written(source: Source) -> int:
    """The behaviors in the file's BML blocks, counted without any interpreter."""
    with suppress(InputError):
        blocks = [each for root in read_loosely(source) for each in (root, *root) if name_of(each) == "bml"]
        found = ((n, each) for n, block in enumerate(blocks) for each in behaviors(block))
        # Greta gives a behavior more times in a second element with its id.
        names = [(n, name_of(each), each.get("id", place)) for place, (n, each) in enumerate(found)]
        return sum(name not in NO_BEHAVIORS for _, name, _ in set(names))
    return 0


def scene_for(script: Script, path: Path) -> Path:
    aimed = [each for block in script.blocks for each in block.behaviors if isinstance(each, AIMED)]
    names = {each.target.lower() for each in aimed if re.match(r"[^\W\d]", each.target)} - {"camera", "user", "ada"}
    places = (f"position = [{number % 5 * 0.4 - 0.6:.1f}, 1.3, 1.5]" for number in range(len(names)))
    path.write_text("".join(f"[objects.{json.dumps(n)}]\n{p}\n" for n, p in zip(sorted(names), places, strict=True)))
    return path


def measure(path: Path, reader: ScriptReader, registry: Registry, scratch: Path) -> tuple[Counter[str], list[str]]:
    counts = Counter(files=1, behaviors=written(Source.from_file(path)))
    try:
        script = reader.read(path)
        made = sum(len(block.behaviors) for block in script.blocks)
        lost = sum(bool(LEFT_OUT.match(warning.message)) for warning in script.warnings)
        counts["behaviors"] = max(counts["behaviors"], made + lost)
        session = Session(replace(SETTINGS, scene=scene_for(script, scratch / "scene.toml")), registry, lambda _: None)
        with closing(Program(session, [script], Quiet(), strict=False)) as program:
            program.finish()
    except EcakitError as error:
        return counts, [f"error: {error}"]
    plan = program.plan
    for block in plan.blocks:
        for behavior in block.behaviors:
            kinds = {warning.type for warning in plan.warnings if warning.id == f"{block.id}:{behavior.id}"}
            counts["stand-in" if STAND_IN in kinds else "guess" if GUESS in kinds else "true"] += 1
    performed = sum(counts[outcome] for outcome in OUTCOMES)
    counts["play"] = int(bool(plan.blocks) and bool(performed or not counts["behaviors"]))
    return counts, [f"{warning.location.line}: {warning.message}" for warning in plan.warnings]


def row(name: str, counts: Counter[str]) -> str:
    lost = counts["behaviors"] - sum(counts[outcome] for outcome in OUTCOMES)
    shares = [f"{count / max(1, counts['behaviors']):.0%}" for count in (*(counts[each] for each in OUTCOMES), lost)]
    cells = name, counts["files"], f"{counts['play'] / counts['files']:.1%}", counts["behaviors"], *shares
    return f"| {' | '.join(map(str, cells))} |"


def main(folder: Path, patterns: list[str], verbose: bool) -> None:
    registry = Registry()
    reader = ScriptReader(registry, SETTINGS)
    names = {id(listing.plugin): listing.name for listing in registry.listings("interpreter")}
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix not in NO_SCRIPTS]
    with tempfile.TemporaryDirectory() as scratch:
        for path in (path for path in paths if not patterns or any(map(path.match, patterns))):
            counts, messages = measure(path, reader, registry, Path(scratch))
            if aside := SET_ASIDE.search(path.name):
                counts = Counter()
            else:
                interpreter = names[id(registry.interpreter_for(Source.from_file(path)))]
                groups[f"{path.parent.name}: {interpreter}"] += counts
            if verbose or not (aside or counts["play"]):
                verdict = "set aside" if aside else "plays" if counts["play"] else "DOES NOT PLAY"
                print(f"{path.relative_to(folder)} {verdict}", *messages[: None if verbose else 1], sep="\n    ")
    print("| Folder: interpreter | Files | Play | Behaviors | As meant | Guessed | Stand-in | Left out |")
    print("|---" * 8 + "|")
    for name, counts in [*sorted(groups.items()), ("all", sum(groups.values(), Counter[str]()))]:
        print(row(name, counts))


if __name__ == "__main__":
    arguments = [each for each in sys.argv[1:] if each != "--verbose"]
    if not arguments:
        sys.exit(__doc__)
    main(Path(arguments[0]), arguments[1:], "--verbose" in sys.argv)
