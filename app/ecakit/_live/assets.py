"""Keeping a script that nobody vouches for away from every file outside the asset folders."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from ecakit._speech.files import SOUND_SUFFIXES, files_beside
from ecakit_core.behavior import Behavior, Script, Speech
from ecakit_core.errors import InputError, Location
from ecakit_core.feedback import WarningFeedback
from ecakit_core.speech import Markup

# SSML's ways to name a file or an address. No engine of ours follows them, but another may.
_LINKS = ("src", "uri", "href", "base")
_VOICES = ("name", "lang", "variant")
_PATH_SIGNS = frozenset("/\\.~\0")
_REMEDY = "name a file in an asset folder (--assets)"


class Assets:
    """A refusal is the same whether or not a file outside exists."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders = [Path(os.path.realpath(folder)) for folder in folders]
        for folder in self._folders:
            if not os.path.isdir(folder):  # noqa: PTH112 - Path's raises for a name that is too long.
                raise InputError("there is no such folder of assets", Location(str(folder)))

    def confined(self, script: Script) -> Script:
        """The script with whole paths for its file names. Raises `InputError` if it reaches for any other file."""
        blocks, warnings = [], list(script.warnings)
        for block in script.blocks:
            behaviors: list[Behavior] = []
            for behavior in block.behaviors:
                notes: list[str] = []
                behaviors.append(self._speech(behavior, notes) if isinstance(behavior, Speech) else behavior)
                name = f"{block.id}:{behavior.id}"
                warnings += [WarningFeedback(name, "CANNOT_CREATE_BEHAVIOR", n, behavior.location) for n in notes]
            blocks.append(replace(block, behaviors=tuple(behaviors)))
        return replace(script, blocks=tuple(blocks), warnings=tuple(warnings))

    def without_folders(self, message: str) -> str:
        """A sender learns nothing of where the folders are."""
        for folder in self._folders:
            message = message.replace(f"{folder}{os.sep}", "") if folder != folder.parent else message
        return message

    def _speech(self, speech: Speech, notes: list[str]) -> Speech:
        place, recording, phonemes = speech.location, None, None
        if speech.phonemes and not (phonemes := self._find(speech.phonemes, place)):
            notes.append(f'the phoneme file is not used: there is no "{speech.phonemes}" among the assets')
        if speech.recording is not None and not (recording := self._sound(speech.recording, place)):
            missing = f'there is no sound "{speech.recording}" among the assets'
            if not speech.text:
                raise InputError(f"{missing}; {_REMEDY}", place)
            notes.append(f"the transcript is synthesized instead of the recording: {missing}")
        voice = speech.voice and self._voice(speech.voice, place)
        markup = tuple(self._markup(element, place, notes) for element in speech.markup)
        return replace(speech, recording=recording, phonemes=phonemes, voice=voice, markup=markup)

    def _sound(self, name: str, place: Location) -> str | None:
        if not (sound := self._find(name, place, SOUND_SUFFIXES)):
            return None
        from ecakit_align import PHONEME_SUFFIXES

        for beside in files_beside(sound, PHONEME_SUFFIXES, place):
            if not self._holds(beside):
                raise InputError(f'"{beside.name}", beside this sound, leads out of the asset folders', place)
        return sound

    def _voice(self, voice: str, place: Location) -> str:
        if _PATH_SIGNS.isdisjoint(voice):
            return voice
        engine, colon, name = voice.partition(":")
        engine, name = (engine + colon, name) if colon and engine.isidentifier() and len(engine) > 1 else ("", voice)
        if model := self._find(name.strip(), place):
            return engine + model
        raise InputError(
            f'the voice "{voice}" looks like a file; give a name from "ecakit voices", or {_REMEDY}', place
        )

    def _markup(self, element: Markup, place: Location, notes: list[str]) -> Markup:
        attributes = []
        for name, value in element.attributes:
            local = name.lower().rpartition(":")[2].rpartition("}")[2]
            if local in _LINKS:
                notes.append(
                    f'the "{name}" of <{element.tag}> is left out: a script that is sent may not link to files'
                )
            else:
                attributes.append((name, self._voice(value, place) if local in _VOICES else value))
        return replace(element, attributes=tuple(attributes))

    def _find(self, name: str, place: Location, suffixes: Iterable[str] = ()) -> str | None:
        """In the first folder that has it."""
        written = PureWindowsPath(name)  # It knows both kinds of slash, drives and network shares.
        outside = InputError(f'"{name}" is outside the asset folders; {_REMEDY}, with a path from there', place)
        if written.anchor or ".." in written.parts or "\0" in name:
            raise outside
        for folder in self._folders:
            for suffix in ("", *suffixes):
                path = folder / (name.replace("\\", "/") + suffix)
                if not self._holds(path):
                    raise outside
                if os.path.isfile(path):  # noqa: PTH113 - Path's raises for a name that is too long.
                    return str(path)
        return None

    def _holds(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return any(real.is_relative_to(folder) for folder in self._folders)
