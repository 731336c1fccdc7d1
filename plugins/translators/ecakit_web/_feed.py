"""The COL stream for each open page, which starts from the present whenever the page comes."""

import struct
import threading
from collections.abc import Sequence
from dataclasses import replace
from queue import SimpleQueue

from ecakit_core.col import BinaryEncoder, Header, latest_poses
from ecakit_core.frame import AudioCue, Frame, ObjectPose

Outbox = SimpleQueue[bytes | None]
"""A page's bytes, and None after the last."""

# An empty record, which is not COL's: the page answers with what three.js holds.
_QUESTION = struct.pack("<cI", b"Q", 0)
# Moments that a page may fall behind, half a minute or more, before it is dropped.
_BACKLOG = 2000


class Feed:
    def __init__(self, header: Header) -> None:
        self._header = header
        self._lock = threading.Lock()
        self._pages: dict[Outbox, BinaryEncoder] = {}
        self._frames: dict[str, Frame] = {}
        self._objects: tuple[ObjectPose, ...] = ()
        self._sounds: dict[str, tuple[float, AudioCue]] = {}  # With the time of each one's first sample.

    @property
    def watched(self) -> bool:
        return bool(self._pages)

    def join(self) -> Outbox:
        outbox, encoder = Outbox(), BinaryEncoder(self._header, sounds=True)
        with self._lock:
            frames = [replace(frame, audio=(), objects=(), events=()) for frame in self._frames.values()]
            if frames:
                now = frames[0].time
                cues = tuple(replace(cue, offset=now - start) for start, cue in self._sounds.values())
                frames[0] = replace(frames[0], audio=cues, objects=self._objects)
            outbox.put(encoder.start() + encoder.encode(frames))
            self._pages[outbox] = encoder
        return outbox

    def leave(self, outbox: Outbox) -> None:
        with self._lock:
            self._pages.pop(outbox, None)

    def send(self, frames: Sequence[Frame]) -> None:
        with self._lock:
            for frame in frames:
                self._remember(frame)
            for outbox, encoder in list(self._pages.items()):
                outbox.put(encoder.encode(frames))
                if outbox.qsize() > _BACKLOG:
                    outbox.put(None)
                    del self._pages[outbox]

    def ask(self) -> None:
        with self._lock:
            for outbox in self._pages:
                outbox.put(_QUESTION)

    def finish(self) -> None:
        with self._lock:
            for outbox, encoder in self._pages.items():
                outbox.put(encoder.finish())
                outbox.put(None)

    def _remember(self, frame: Frame) -> None:
        self._frames[frame.character] = frame
        if frame.objects:
            self._objects = latest_poses([replace(frame, objects=self._objects), frame])[frame.character]
        for cue in frame.audio:
            self._sounds[cue.name] = frame.time - cue.offset, cue
        self._sounds = {
            name: (start, cue)
            for name, (start, cue) in self._sounds.items()
            if not cue.stop and cue.sound is not None and frame.time < start + cue.sound.duration
        }
