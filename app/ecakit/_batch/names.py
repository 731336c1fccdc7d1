"""Items' names, which become file names: safe on every system, and all different."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from ecakit._batch.model import Item

RESULTS = "results.csv"

_FORBIDDEN = re.compile(r'[/\\:*?"<>|\x00-\x1f\x7f]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
# Bytes. File systems allow 255, and the rest is for a number and the extensions.
_LONGEST = 200
# Words and characters of a text that stand in for a missing name: enough to tell what it says.
_OPENING_WORDS, _OPENING_LENGTH = 5, 40


def name_fault(name: str) -> str | None:
    """Why a file cannot have this name."""
    if found := _FORBIDDEN.search(name):
        sign = found[0] if found[0].isprintable() else "a line break or a control character"
        return f"a name becomes a file's name in the output folder, so it cannot contain {sign}"
    if name.startswith(".") or not name:
        return "a name cannot start with a dot"
    if _DEVICES.fullmatch(name):
        return f'Windows allows no file to be called "{name}"; choose another name'
    if len(name.encode(errors="replace")) > _LONGEST:
        return f"a name may have at most {_LONGEST} bytes"
    return None


def opening(text: str) -> str:
    """The first words, outside any tags."""
    return "-".join(_words(re.sub(r"<[^<>]*>|\[[^\[\]]*\]", " ", text[:10_000]))[:_OPENING_WORDS])[:_OPENING_LENGTH]


def made_up(stem: str, conditions: Sequence[str]) -> str:
    """From what a row says and not where it stands, so that sorting a table or adding to it renames nothing."""
    name = "_".join([stem.strip("-.") or "item", *("-".join(_words(each)) for each in conditions)])
    name = _FORBIDDEN.sub("-", name).encode(errors="replace")[:_LONGEST].decode(errors="ignore").replace("?", "-")
    return f"item-{name}" if _DEVICES.fullmatch(name) else name


def distinct(items: Sequence[Item], extension: str) -> list[Item]:
    """A name that the user gave twice is a fault, while one of ours gets a number."""
    owners = {_folded(RESULTS): "the results table"}
    settled: dict[int, Item] = {}
    counts: dict[str, int] = {}
    for index, item in sorted(enumerate(items), key=lambda pair: not pair[1].named_by_user):
        name = item.name
        while (owner := owners.get(_folded(name + extension))) and not item.named_by_user:
            counts[item.name] = counts.get(item.name, 1) + 1
            name = f"{item.name}-{counts[item.name]}"
        if owner:
            cause = f'the name "{name}" is already that of {owner}; give this row another'
            settled[index] = replace(item, fault=item.fault or item.place.describe(cause))
        else:
            owners[_folded(name + extension)] = f"line {item.place.line} of {item.place.file}"
            settled[index] = replace(item, name=name)
    return [settled[index] for index in range(len(items))]


def _folded(name: str) -> str:
    """As macOS and Windows compare names."""
    return unicodedata.normalize("NFC", name).casefold()


def _words(text: str) -> list[str]:
    kept = unicodedata.normalize("NFC", re.sub("['’]", "", text)).lower()
    return "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in kept).split()
