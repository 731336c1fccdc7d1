"""The one decoder, for both forms of COL."""

from ecakit_core.col._binary import SIGNATURE, BinaryDecoder
from ecakit_core.col._header import Header
from ecakit_core.col._xml_decoder import XmlDecoder
from ecakit_core.errors import InputError, Location
from ecakit_core.frame import Frame


class Decoder:
    """Takes XML or binary COL in fragments of any size, and gives one `Header` and then whole `Frame`s.

    A fault raises `InputError` with `name` and the line, or the byte; so does every call after it.
    A cue carries its sound if that came in the stream, and otherwise only names it.
    """

    def __init__(self, name: str = "<stream>") -> None:
        self._name = name
        self._form: XmlDecoder | BinaryDecoder | None = None
        self._fault: InputError | None = None

    def feed(self, data: bytes) -> list[Header | Frame]:
        """Whatever these bytes complete."""
        if self._form is None and data:
            self._form = BinaryDecoder(self._name) if data[0] == SIGNATURE[0] else XmlDecoder(self._name)
        return self._run(data) if self._form else []

    def close(self) -> list[Header | Frame]:
        """Say that no more will come. Raises `InputError` if the stream was cut off."""
        return self._run(None)

    def _run(self, data: bytes | None) -> list[Header | Frame]:
        if self._form is None:
            raise InputError("it is empty", Location(self._name))
        if self._fault:
            raise InputError(self._fault.cause, self._fault.location)
        try:
            return self._form.close() if data is None else self._form.feed(data)
        except InputError as fault:
            self._fault = fault
            raise
