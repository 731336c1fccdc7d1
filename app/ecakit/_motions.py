"""Motion files as gestures, and as things to play."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ecakit_avatar.clips import SUFFIXES, load_clip, take_names
from ecakit_core.behavior import Block, Gesture, Script
from ecakit_core.clip import Excerpt
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.gesticon import Entry

_WITH_TAKE = re.compile(rf"(.+?(?:{'|'.join(map(re.escape, SUFFIXES))}))#(.+)", re.IGNORECASE | re.DOTALL)
_LOOP = re.compile(r"(?<![A-Za-z])(?i:loop|cycle)$|(Loop|Cycle)$")


def split_take(path: Path) -> tuple[Path, str | None]:
    """`library.glb#Wave` as its file and its take."""
    found = None if os.path.exists(path) else _WITH_TAKE.fullmatch(str(path))  # noqa: PTH110 - Path's may raise.
    return (Path(found[1]), found[2]) if found else (path, None)


def is_motion(path: object) -> bool:
    return isinstance(path, os.PathLike) and split_take(Path(path))[0].suffix.lower() in SUFFIXES


def motion_entries(path: Path, *, needed: bool = True) -> tuple[Entry, ...]:
    """One for each take, without reading any. An only take, often called `mixamo.com`, gets the file's name."""
    file, wanted = split_take(path)
    takes = take_names(file)
    if needed and not takes:
        raise InputError("this file has no animation; if it is a character, give it with --avatar", Location(str(file)))
    if wanted is not None:
        chosen = [take for take in takes if take == wanted] or [t for t in takes if t.lower() == wanted.lower()]
        if not chosen:
            raise InputError(unknown("take", wanted, takes), Location(str(file)))
        return (_entry(file, chosen[0], chosen[0]),)
    return tuple(_entry(file, take, take if len(takes) > 1 else file.stem) for take in takes)


def _entry(file: Path, take: str, name: str) -> Entry:
    name = "_".join(name.rpartition("|")[2].split()) or file.stem  # Blender writes "Armature|Wave".
    excerpt = Excerpt(file, take, loop=bool(_LOOP.search(name)))
    return Entry(name, excerpt, f"A clip from {file.name}.", "clips", hold=0, location=Location(str(file)))


def loadable(entry: Entry) -> Entry:
    """The entry, with a way to load its clip if it has one."""
    if not isinstance(excerpt := entry.form, Excerpt):
        return entry
    return replace(entry, form=replace(excerpt, load=partial(load_clip, excerpt.file, excerpt.take)))


def to_play(path: Path, earlier: Sequence[Entry]) -> tuple[Entry, ...]:
    """The takes under names that no gesture has. They are loaded now, so that a bad file is an error."""
    entries, apart = [], f" ({len(earlier) + 1})" if earlier else ""  # Files in two folders may have one name.
    for entry in motion_entries(path):
        excerpt = entry.form
        assert isinstance(excerpt, Excerpt)
        load_clip(excerpt.file, excerpt.take)
        take = "" if entry.name == excerpt.file.stem else f"#{excerpt.take}"
        entries.append(loadable(replace(entry, name=f"{excerpt.file.name}{take}{apart}")))
    return tuple(entries)


def motion_script(entries: Sequence[Entry], block: str) -> Script:
    """Each clip in turn."""
    return Script(
        tuple(
            Block(
                f"{block}-{number}" if len(entries) > 1 else block,
                (Gesture(id="clip", lexeme=entry.name, location=entry.location),),
                composition="APPEND",
                location=entry.location,
            )
            for number, entry in enumerate(entries, 1)
        )
    )
