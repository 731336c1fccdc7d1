"""Keeping frames within what a decoder takes."""

import hashlib
from dataclasses import replace

from ecakit._server import limits
from ecakit_core.frame import Frame

# Characters in a sound's name, and what an event's markup counts as.
_LONGEST_NAME, _EVENT_MARKUP = 200, 4


def sendable(frame: Frame) -> Frame:
    """Names and events are a script's, and no script may make a frame that the translators would refuse."""
    if not frame.audio and not frame.events:
        return frame
    events, room = [], limits.MOST_EVENT_TEXT
    for event in frame.events:
        if (size := len(event.name) + len(event.data) + _EVENT_MARKUP) <= room:
            events.append(event)
            room -= size
    cues = (replace(cue, name=_short(cue.name)) for cue in frame.audio)
    return replace(frame, audio=tuple(cues), events=tuple(events))


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else hashlib.sha256(name.encode(errors="replace")).hexdigest()
