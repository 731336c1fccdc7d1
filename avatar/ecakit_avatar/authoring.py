"""What the command tells of a user's model, and writes for a new person. It is for ecakit's own packages."""

import os
from pathlib import Path
from typing import Any

from ecakit_avatar._library import AVATARS
from ecakit_avatar._looks import describe_person, read_looks
from ecakit_avatar._retarget.imported import AvatarFile, is_looks
from ecakit_avatar._retarget.mapping import mapping_beside
from ecakit_avatar._retarget.report import findings, mapping_text
from ecakit_core.errors import InputError, Location

__all__ = ["Inspection", "check_avatar", "describe_person"]


class Inspection:
    """How the `model` that a file holds or names is driven. `name` is the avatar's, and `files` are all its parts."""

    def __init__(self, file: Path) -> None:
        exists = os.path.exists(file)  # noqa: PTH110 - Path's raises for a name that is too long.
        if (not exists and str(file) in AVATARS) or (exists and is_looks(file)):
            raise InputError(
                f"{file} is made by ecakit, so nothing is mapped; see it with: ecakit demo --avatar {file}"
            )
        if not exists:
            raise InputError("there is no such file", Location(str(file)))
        self._source = AvatarFile.at(file)
        self._rigging = self._source.rigged()
        self.name, self.model, self.files = self._source.name, self._source.model, self._rigging.model.files

    def findings(self) -> dict[str, Any]:
        """Plain values, as `ecakit avatar inspect --json` prints them."""
        mapping = self._source.overrides.source
        return findings(self._rigging) | {"mapping": mapping.name if mapping.text else None}

    def mapping_file(self) -> tuple[Path, str]:
        """The place and the text of a mapping file that changes nothing until it is edited."""
        return mapping_beside(self.model), mapping_text(self._rigging, self.model.name)


def check_avatar(file: Path) -> None:
    """Raises `InputError` for a fault in a person's looks, or in a mapping file or its model. Nothing is built."""
    if is_looks(file):
        read_looks(file)
    else:
        AvatarFile.at(file).rigged()
