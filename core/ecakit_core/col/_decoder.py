"""The one decoder, for both forms of COL."""

from dataclasses import replace
from pathlib import Path

from ecakit_core.col._binary import SIGNATURE, BinaryDecoder
from ecakit_core.col._header import Header
from ecakit_core.col._objects import confined
from ecakit_core.col._xml_decoder import XmlDecoder
from ecakit_core.errors import InputError, Location
from ecakit_core.frame import Frame


class Decoder:
    """Takes XML or binary COL in fragments of any size, and gives one `Header` and then whole `Frame`s.

    A fault raises `InputError` with `name` and the line, or the byte; so does every call after it.
    A cue carries its sound if that came in the stream, and otherwise only names it.
    An object keeps its model only if that lies in `folder`, so a stream cannot have any other file read.
    """

    def __init__(self, name: str = "<stream>", folder: Path | None = None) -> None:
        self._name, self._folder = name, folder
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
            items = self._form.close() if data is None else self._form.feed(data)
        except InputError as fault:
            self._fault = fault
            raise
        return [self._confined(item) for item in items]

    def _confined(self, item: Header | Frame) -> Header | Frame:
        if isinstance(item, Header):
            objects = tuple(confined(looks, self._folder) for looks in item.stage.objects)
            return replace(item, stage=replace(item.stage, objects=objects))
        if not any(pose.looks for pose in item.objects):
            return item
        poses = (replace(pose, looks=pose.looks and confined(pose.looks, self._folder)) for pose in item.objects)
        return replace(item, objects=tuple(poses))
