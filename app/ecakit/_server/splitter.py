"""Cutting an interpreter's bytes into messages: XML documents, JSON objects and lines of text.

Nothing is parsed here, so a message with a mistake still ends where its author meant, and the next one is read.
"""

import re
from collections.abc import Generator
from typing import TypeVar

from ecakit_core.errors import InputError
from ecakit_core.limits import ServerLimit

_T = TypeVar("_T")
# A scan yields whenever it needs more bytes, and so goes on from where it was.
_Scan = Generator[None, None, _T]

# Bytes: more than any match of the patterns below, so a match that a fragment cut short is found again.
_OVERLAP = 160
# C programs end their strings with a zero, and Windows starts them with a byte order mark.
_BLANK = re.compile(rb"(?:[\s\0]|\xef\xbb\xbf)*")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
# A request such as SmartBody's has some words before its XML, which may go on for many lines.
_LINE_END_OR_XML = re.compile(rb"[\n\0]|<\?xml\s|<(?:act|bml)[\s>/]", re.IGNORECASE)
_XML_START = re.compile(rb"<[A-Za-z_?!]")
_MARKUP = re.compile(rb"<!--|<!\[CDATA\[|<\?|<(/?)([A-Za-z_][\w:.-]{0,127})(?=[^\w:.-])")
_ENDINGS = {b"<!--": re.compile(rb"-->"), b"<![CDATA[": re.compile(rb"\]\]>"), b"<?": re.compile(rb"\?>")}
_IN_TAG = re.compile(rb"""["'<>]""")
_IN_VALUE = {b'"': re.compile(rb'["<]'), b"'": re.compile(rb"['<]")}
_IN_JSON = re.compile(rb'["{}]')
_IN_STRING = re.compile(rb'["\n]|\\[^\n]')


class Splitter:
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._ready: list[bytes] = []
        self._scan = self._messages()

    def feed(self, data: bytes) -> list[bytes]:
        """The messages that these bytes complete. Raises `InputError` for one that is too long."""
        self._buffer += data
        next(self._scan)
        ready, self._ready = self._ready, []
        if max(map(len, (self._buffer, *ready))) > ServerLimit.LARGEST_MESSAGE:
            raise InputError(f"a message is longer than {ServerLimit.LARGEST_MESSAGE >> 20} MB; send it in parts")
        return ready

    def close(self) -> list[bytes]:
        """What is left when no more will come."""
        return [bytes(self._buffer)] if self._buffer else []

    def _messages(self) -> _Scan[None]:
        buffer = self._buffer
        while True:
            if blank := _BLANK.match(buffer):
                del buffer[: blank.end()]
            if buffer == b"<" or _BYTE_ORDER_MARK.startswith(buffer):
                yield
                continue
            if _XML_START.match(buffer):
                end = yield from self._document(0)
            elif buffer.startswith(b"{"):
                end = yield from self._object()
            else:
                end = (yield from self._find(_LINE_END_OR_XML, 0)).start()
                if buffer[end] == ord("<"):
                    end = yield from self._document(end)
            self._ready.append(bytes(buffer[:end]))
            del buffer[:end]

    def _find(self, pattern: re.Pattern[bytes], start: int) -> _Scan[re.Match[bytes]]:
        while not (found := pattern.search(self._buffer, start)):
            start = max(start, len(self._buffer) - _OVERLAP)
            yield
        return found

    def _document(self, at: int) -> _Scan[int]:
        """It ends with its root's end tag or, if that was forgotten, before the next such root."""
        root = None
        while True:
            found = yield from self._find(_MARKUP, at)
            at = found.end()
            if ending := _ENDINGS.get(bytes(found[0])):
                at = (yield from self._find(ending, at)).end()
            elif root is None:
                root = bytes(found[2]).lower()
                at = yield from self._tag_end(at)
                if self._buffer[at - 2 : at] == b"/>":
                    return at
            elif found[2].lower() == root:
                return (yield from self._tag_end(at)) if found[1] else found.start()

    def _tag_end(self, at: int) -> _Scan[int]:
        while True:
            found = yield from self._find(_IN_TAG, at)
            if quote := _IN_VALUE.get(bytes(found[0])):
                found = yield from self._find(quote, found.end())
            if found[0] in (b"<", b">"):
                return found.end() if found[0] == b">" else found.start()
            at = found.end()

    def _object(self) -> _Scan[int]:
        """It ends with its last brace or, if one was forgotten, before the next line that starts with one."""
        depth, at = 1, 1
        while depth:
            found = yield from self._find(_IN_JSON, at)
            at = found.end()
            if found[0] == b'"':
                while (found := (yield from self._find(_IN_STRING, at)))[0] != b'"':
                    if found[0] == b"\n":
                        return found.start()
                    at = found.end()
                at = found.end()
            elif found[0] == b"}":
                depth -= 1
            elif self._buffer[at - 2] == ord("\n") and not self._is_value(at - 1):
                return at - 1
            else:
                depth += 1
        return at

    def _is_value(self, at: int) -> bool:
        return self._buffer[max(0, at - _OVERLAP) : at].rstrip().endswith((b":", b"[", b","))
