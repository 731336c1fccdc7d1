"""One reading of a model: the files that it may open, the memory that it may take, and what it had to leave out."""

import base64
import os
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

import numpy as np
from numpy.typing import ArrayLike

from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit

# A scheme or a drive letter, or a root.
_NOT_RELATIVE = re.compile(r"[a-z][a-z0-9+.-]*:|/", re.IGNORECASE)
# Where exporters put the pictures that belong to a model.
_PICTURE_FOLDERS = ("textures", "texture", "images", "maps", "tex")


class Unavailable(Exception):
    """A file that a model names cannot be had. The message is the rest of a sentence about it."""


class Reading:
    """Every file that a reader opens is opened here, and only from the model's folder and those below it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.files: list[Path] = []
        self.warnings: list[str] = []
        self._folder = Path(os.path.realpath(path.parent))
        self._unpacked = 0

    def error(self, cause: str, line: int = 0) -> InputError:
        return InputError(cause, Location(str(self.path), line))

    def damaged(self, cause: str, line: int = 0) -> InputError:
        return self.error(f"the model is damaged: {cause}; download or export it again", line)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def reserve(self, size: float, what: str) -> None:
        """Count `size` bytes before they are allocated, since a few bytes of a file can ask for any number."""
        if not 0 <= size <= Limit.MODEL - self._unpacked:
            limit = f"{Limit.MODEL >> 30} GB"
            raise self.error(f"with {what} the model would unpack to more than {limit}; it is damaged or too detailed")
        self._unpacked += int(size)

    def check_finite(self, values: ArrayLike, what: str, line: int = 0) -> None:
        if not (np.abs(values) < Limit.NUMBER).all():
            raise self.damaged(f"{what} has a number that is NaN, infinite or absurdly large", line)

    def model(self) -> bytes:
        if os.path.isdir(self.path):  # noqa: PTH112, because Path.is_dir raises for a name that is too long.
            raise self.error("this is a folder; name a model in it")
        try:
            return self._read(self.path)
        except Unavailable as error:
            raise self.error(f"the file {error}") from error

    def linked(self, uri: str) -> bytes:
        """What a data URI holds, or the file that a relative one names. Raises `Unavailable`."""
        if uri[:5].lower() == "data:":
            kind, _, content = uri.partition(",")
            try:
                return base64.b64decode(unquote(content)) if kind.endswith(";base64") else unquote_to_bytes(content)
            except ValueError as error:
                raise Unavailable("is cut short") from error
        path, literal = (self._inside(name.replace("\\", "/")) for name in (unquote(uri), uri))
        if path is None:
            raise Unavailable("is not in the model's folder, the only one that is read")
        # Some exporters do not escape a percent sign in a name.
        return self._read(literal if literal and os.path.exists(literal) else path)  # noqa: PTH110

    def picture(self, uri: str) -> bytes:
        """As `linked`, else a file of that base name near the model: exporters write their own machine's paths."""
        try:
            return self.linked(uri)
        except Unavailable:
            base = re.split(r"[/\\]", uri)[-1].lower()
            folders = (*_PICTURE_FOLDERS, f"{self.path.stem.lower()}.fbm")
            below = [path for name, path in self._entries(self._folder) if name in folders]
            for folder in (self._folder, *below):
                for name, path in self._entries(folder):
                    if name in (base, unquote(base)):
                        return self._read(path)
            raise

    def _entries(self, folder: Path) -> list[tuple[str, Path]]:
        """By lowercase name, because models made on Windows spell their files in any case."""
        try:
            entries = sorted(folder.iterdir())
        except OSError:
            return []
        return [(e.name.lower(), path) for e in entries if (path := self._inside(str(e.relative_to(self._folder))))]

    def _inside(self, name: str) -> Path | None:
        # Judged by its text first: on Windows even resolving a path such as //host/share uses the network.
        if _NOT_RELATIVE.match(name) or "\0" in name:
            return None
        path = Path(os.path.realpath(self._folder / name))
        return path if path.is_relative_to(self._folder) else None

    def _read(self, path: Path) -> bytes:
        try:
            size = path.stat().st_size
            if not path.is_file():
                raise Unavailable("is not an ordinary file")
            if size > Limit.MODEL:
                raise Unavailable(f"is larger than {Limit.MODEL >> 30} GB")
            data = path.read_bytes()
        except FileNotFoundError as error:
            raise Unavailable("is missing") from error
        except (OSError, ValueError) as error:
            raise Unavailable(f"cannot be read ({error.strerror if isinstance(error, OSError) else error})") from error
        if path not in self.files:
            self.files.append(path)
        return data
