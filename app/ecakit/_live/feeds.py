"""Each sender's open streams of text and of sound."""

import asyncio
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ecakit._live import limits
from ecakit._live.session import LiveSession
from ecakit._speech.stream import Stream
from ecakit._talk import TextStream
from ecakit_core.errors import InputError

# Seconds. What was on its way when another sender interrupted stays unspoken, until its `end` or a silence this long.
# A sender that never says `end` is therefore not mute for ever.
_STRAGGLING = 2.0
# Characters of text that are read between two looks at the clock.
_SLICE = 100

_S = TypeVar("_S", Stream, TextStream)


@dataclass(slots=True)
class _Feed(Generic[_S]):
    stream: _S
    last: float
    rate: int = 0


class Feeds:
    def __init__(self, session: LiveSession) -> None:
        self._session = session
        self._texts: dict[tuple[str, str], _Feed[TextStream]] = {}
        self._sounds: dict[tuple[str, str], _Feed[Stream]] = {}

    async def text(self, sender: str, character: str | None, text: str, *, end: bool) -> TextStream:
        session = self._session
        key = sender, session.character(character)
        limits.check_text(text)
        if not (feed := self._current(self._texts, key)):
            feed = self._texts[key] = _Feed(session.text_stream(key[1]), session.time)
        try:
            for at in range(0, len(text), _SLICE):
                if at:
                    await asyncio.sleep(0)
                limits.check_room(len(session.ledger), 1)
                feed.stream.push(text[at : at + _SLICE])
        finally:
            if end:
                self._texts.pop(key, None)
                feed.stream.close()
        return feed.stream

    def audio(
        self, sender: str, character: str | None, pcm: Any, rate: int | None, *, audible: bool, end: bool
    ) -> Stream | None:
        """None for an `end` with nothing before it."""
        session = self._session
        key = sender, session.character(character)
        if not (feed := self._current(self._sounds, key)):
            if end and not len(pcm):
                return None
            if rate is None:
                raise InputError('the first piece of audio needs a "rate"')
            limits.check_streams(session.streams_waiting(key[1]))
            feed = self._sounds[key] = _Feed(session.stream(key[1], rate, audible=audible), session.time, rate)
        try:
            if rate not in (None, feed.rate):
                raise InputError(f'this sound began at a rate of {feed.rate}; send an "end" before you change it')
            if not feed.stream.closed:
                samples = len(pcm) / 2 if isinstance(pcm, bytes | bytearray) else len(pcm)
                limits.check_audio(max(0.0, feed.stream.end - session.time) + samples / feed.rate)
                feed.stream.push(pcm)
        finally:
            if end:
                del self._sounds[key]
                feed.stream.close()
        return feed.stream

    def drop(self, sender: str, *, only_cut: bool = False) -> None:
        """Close its streams. What they hold is still spoken."""
        kinds: list[dict[tuple[str, str], _Feed[Any]]] = [self._texts, self._sounds]
        for feeds in kinds:
            for key, feed in list(feeds.items()):
                if key[0] == sender and (feed.stream.closed or not only_cut):
                    del feeds[key]
                    feed.stream.close()

    def _current(self, feeds: dict[tuple[str, str], _Feed[_S]], key: tuple[str, str]) -> _Feed[_S] | None:
        now, feed = self._session.time, feeds.get(key)
        if not feed or (feed.stream.closed and now - feed.last > _STRAGGLING):
            feeds.pop(key, None)
            return None
        feed.last = now
        return feed
