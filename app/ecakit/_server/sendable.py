"""Keeping frames within what a decoder takes."""

import hashlib
from collections import deque
from dataclasses import replace

from ecakit_core.frame import Event, Frame
from ecakit_core.limits import ServerLimit

# Characters in a sound's name, and what an event's markup counts as.
_LONGEST_NAME, _EVENT_MARKUP = 200, 4


def sendable(frame: Frame, waiting: deque[Event]) -> Frame:
    """Names and events are a script's, and no script may make a frame that the translators would refuse.

    Events that do not fit stay `waiting` for this character's next frame. One that can never fit is left out.
    """
    if not frame.audio and not frame.events and not waiting:
        return frame
    waiting.extend(event for event in frame.events if _size(event) <= ServerLimit.MOST_EVENT_TEXT)
    events, room = [], ServerLimit.MOST_EVENT_TEXT
    while waiting and (room := room - _size(waiting[0])) >= 0:
        events.append(waiting.popleft())
    cues = (replace(cue, name=_short(cue.name)) for cue in frame.audio)
    return replace(frame, audio=tuple(cues), events=tuple(events))


def _size(event: Event) -> int:
    return len(event.name) + len(event.data) + _EVENT_MARKUP


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else hashlib.sha256(name.encode(errors="replace")).hexdigest()
