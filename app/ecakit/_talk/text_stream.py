"""Text that is still arriving, on its way to a character's voice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

from ecakit._talk.cuts import last_cut
from ecakit._talk.pieces import due, whole_clauses
from ecakit_core.behavior import Script, Speech
from ecakit_core.errors import EcakitError, InputError
from ecakit_core.feedback import BlockProgress, BlockStatus, Feedback, Prediction, WarningFeedback, WordProgress

_RUNNING_OUT = 1.0  # Seconds of speech left at which a clause will do: time to synthesize it and ready a gesture.
_STALLED = 0.8  # Seconds without a token, with nothing left to say, after which half a clause is spoken.
_LONGEST_SILENCE = 3.0  # Seconds after which it is spoken though tokens still trickle in.
_MOST_UNCUT = 100_000  # Characters.


class Voice(Protocol):
    """What a stream needs of its session."""

    def read(self, piece: str, before: Sequence[str], after: str | None) -> Script:
        """The piece's blocks, chained to the block `after`."""

    def submit(self, script: Script) -> None: ...

    def stop(self, block: str) -> None: ...

    def now(self) -> float: ...


@dataclass(slots=True)
class _Chunk:
    """`said` counts characters of the `text`. `end` is when the voice will stop, once that is known."""

    text: str
    said: int = 0
    end: float | None = None


class TextStream:
    """Text for one character to speak, from `Realizer.text_stream`. A `with` statement closes it."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._waiting = ""
        self._pieces: list[str] = []
        self._chunks: dict[str, _Chunk] = {}
        self._unended: dict[str, _Chunk] = {}
        self._last_token = self._silent_since = voice.now()
        self._pace = 0.0  # Seconds between the last two tokens.
        self._closed = self._cancelled = False

    @property
    def blocks(self) -> list[str]:
        """The ids of its blocks so far."""
        return list(self._chunks)

    @property
    def spoken(self) -> str:
        """What has been spoken so far, up to the last word that was begun, without tags or Markdown."""
        return " ".join(chunk.text[: chunk.said] for chunk in self._chunks.values() if chunk.said)

    @property
    def closed(self) -> bool:
        return self._closed or self._cancelled

    @property
    def cancelled(self) -> bool:
        """Whether it was cut short: by `cancel`, an interruption of one of its blocks, or a `REPLACE`."""
        return self._cancelled

    @property
    def done(self) -> bool:
        """Whether it is closed and has nothing left to say."""
        return self.closed and not self._unended

    def push(self, token: str) -> None:
        """Add any amount of text, with its own spaces. Once the stream is cancelled, this does nothing."""
        if not isinstance(token, str):
            raise InputError(f"push takes text, not {type(token).__name__}")
        if self._cancelled:
            return
        if self._closed:
            raise EcakitError("this text stream has been closed")
        if len(self._waiting) > _MOST_UNCUT:
            raise InputError(f"{_MOST_UNCUT:,} characters have come with no place to pause; close the stream")
        if not token:
            return
        self._pace = min(self._voice.now() - self._last_token, _STALLED) if self._pieces or self._waiting else 0.0
        self._last_token = self._voice.now()
        if not self._waiting.strip():
            self._silent_since = self._last_token
        # JavaScript and Java may cut an emoji into its two UTF-16 halves.
        self._waiting = (
            (self._waiting + token).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
        )
        while length := due(self._settled(), first=not any(chunk.text for chunk in self._chunks.values())):
            self._speak(length)

    def close(self) -> None:
        """No more will come. What has been pushed is still spoken."""
        if not self.closed:
            self._closed = True
            self._speak(len(self._waiting))

    def cancel(self) -> None:
        """Stop speaking now, and drop the rest."""
        self._abandon()
        # Last first, or each would start as the one before it ended.
        for block in reversed(list(self._unended)):
            self._voice.stop(block)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _abandon(self) -> None:
        if not self.done:
            self._cancelled, self._waiting = True, ""

    def _act(self) -> None:
        """Time has passed: settle for less than a sentence if the voice would otherwise fall silent."""
        if self._cancelled:
            self.cancel()
        ends = [chunk.end for chunk in self._unended.values() if chunk.text]
        if not self._waiting.strip() or None in ends:
            return
        now = self._voice.now()
        left = max([now, *filter(None, ends)]) - now
        if left:
            self._silent_since = now
        if left > _RUNNING_OUT:
            return
        length = whole_clauses(self._settled()) if self._chunks else 0
        # A model that is only slow has not stalled, or it would be spoken word by word.
        stalled = now - self._last_token > _STALLED + 2 * self._pace and left < _RUNNING_OUT / 2
        if stalled or (not length and now - self._silent_since > _LONGEST_SILENCE):
            length = last_cut(self._settled(), stalled=stalled)
        self._speak(length)

    def _follow(self, message: Feedback) -> None:
        name = message.id if isinstance(message, WarningFeedback) else message.block
        if not (chunk := self._unended.get(name)):
            return
        if isinstance(message, Prediction):
            speeches = [dict(each.syncs)["end"] for each in message.behaviors if each.kind == "speech"]
            chunk.end = message.global_start + max(speeches, default=0.0)
        elif isinstance(message, BlockStatus) and message.status != "RESUMED":
            chunk.end = math.inf
        elif isinstance(message, WordProgress):
            chunk.said = message.end
        elif isinstance(message, BlockProgress) and message.sync == "end":
            if message.status != "DONE":
                self._abandon()
            elif chunk.said:
                chunk.said = len(chunk.text)
            del self._unended[name]
        elif isinstance(message, WarningFeedback) and chunk.end is None:
            del self._unended[name]  # The compiler left it out.

    def _settled(self) -> str:
        """The waiting text, but for half a character at its end."""
        return self._waiting[:-1] if "\ud800" <= self._waiting[-1:] <= "\udbff" else self._waiting

    def _speak(self, length: int) -> None:
        piece = self._waiting[:length]
        if not piece.strip():
            return
        self._waiting = self._waiting[length:]
        script = self._voice.read(piece, self._pieces, next(reversed(self._unended), None))
        self._pieces.append(piece)
        self._silent_since = self._voice.now()
        for block in script.blocks:
            text = " ".join(each.text for each in block.behaviors if isinstance(each, Speech))
            self._chunks[block.id] = self._unended[block.id] = _Chunk(text)
        try:
            self._voice.submit(script)
        except EcakitError:
            for block in script.blocks:
                del self._chunks[block.id]
                self._unended.pop(block.id, None)
            raise
