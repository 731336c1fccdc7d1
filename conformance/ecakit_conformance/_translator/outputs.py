"""That a translator takes every stream, and writes its files or opens its window."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np

from ecakit_conformance._check import Failure, Skip
from ecakit_conformance._translator import streams as reference
from ecakit_conformance._translator.subject import SIZE, TranslatorSubject, read_back
from ecakit_conformance._translator.world import world_stream
from ecakit_core.frame import Frame
from ecakit_core.plugin import Output, ReadBack

# Each stream, with the capabilities whose checks read it back. Sound must be heard at its true pace, so its checks play
# it anew. The streams of a group follow each other in one translator, on the stage of the first.
_GROUPS: tuple[dict[Callable[[], reference.Stream], set[str]], ...] = (
    {reference.face_stream: {"face"}, reference.body_stream: {"joints"}, reference.sound_stream: set()},
    {reference.object_stream: {"objects"}},
    {world_stream: {"joints", "objects"}, reference.pair_stream: {"joints"}},
)


def streams(subject: TranslatorSubject) -> str:
    sent: list[tuple[Frame, Frame]] = []
    for group in _GROUPS:
        played, number = {make: make() for make in group}, 0
        readings: dict[Callable[[], reference.Stream], list[ReadBack]] = {make: [] for make in group}
        with subject.opened(next(iter(played.values())).stage) as translator:
            for make, stream in played.items():
                for frames in stream.moments:
                    given = tuple(replace(frame, time=number / reference.FPS) for frame in deepcopy(frames))
                    translator.apply(given)
                    sent += zip(given, frames, strict=True)
                    number += 1
                    if group[make].intersection(subject.plugin.capabilities):
                        with suppress(Exception):  # The check that needs the readings then plays again, and tells why.
                            readings[make].append(read_back(translator))
        subject.readings |= {make: held for make, held in readings.items() if len(held) == len(played[make].moments)}
    for frame, original in sent:
        for field in ("rotations", "root", "face"):
            if not np.array_equal(getattr(frame, field), getattr(original, field)):
                raise Failure(f"apply() changes frame.{field} in place; others read it too, so change a copy")
    return f"it takes {len(sent)} frames with poses, faces, sounds, objects, events and two characters"


def files(subject: TranslatorSubject) -> str:
    if not subject.plugin.extensions:
        raise Skip("it declares no extensions")
    sizes = []
    for extension in subject.plugin.extensions:
        if not extension.startswith(".") or extension != extension.lower():
            raise Failure(f'the extension "{extension}" never matches; write it as ".{extension.lower().lstrip(".")}"')
        path = _write(subject, reference.face_stream(), extension)
        other = _write(subject, reference.sound_stream(), extension)
        if path.read_bytes() == other.read_bytes():
            raise Failure(f"two different streams give the same {extension} file, so the frames are ignored")
        sizes.append(f"{path.name} ({path.stat().st_size:,} bytes)")
    return f"it writes {' and '.join(sizes)}"


def _write(subject: TranslatorSubject, stream: reference.Stream, extension: str) -> Path:
    path = subject.new_path(extension)
    with subject.opened(stream.stage, Output(fps=reference.FPS, size=SIZE, path=path)) as translator:
        for frames in stream.moments:
            translator.apply(frames)
    if not path.is_file():
        raise Failure(f"no {extension} file is written; write it at output.path")
    # The translator is still alive here, so a file that it has left open has not been flushed for it.
    if not path.stat().st_size:
        raise Failure(f"the {extension} file is empty after close(); write and close it there")
    return path


def window(subject: TranslatorSubject) -> str:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise Skip("there is no display; xvfb-run provides one")
    stream = reference.pose_stream()
    with subject.opened(stream.stage, Output(fps=reference.FPS, size=SIZE, window=True)) as engine:
        for frames in stream.moments:
            engine.apply(frames)
            if not engine.present():
                raise Failure("present() does not return True while the window is open, so playing would stop")
    return f"a window opens, presents {len(stream.moments)} frames and closes"
