"""Voice names such as `de` or `en-us+f3`: a language, and a variant that sets how it sounds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ecakit_core.errors import SpeechError, unknown
from ecakit_core.speech import Voice
from ecakit_espeakng._messages import Listing

_GENDERS: dict[int, Literal["female", "male"]] = {1: "male", 2: "female"}


@dataclass(frozen=True, slots=True)
class Choice:
    """The names of a language's file and of a variant's. Without a variant, a language has a man's voice."""

    language: str
    variant: str = ""

    def __str__(self) -> str:
        return f"{self.language}+{self.variant}" if self.variant else self.language


# A woman, like the default character. Of eleven female variants, a speech recognizer understood this one best.
DEFAULT = Choice("gmw/en-US", "f5")
# What every language offers besides its own man's voice, chosen by their pitch and formants.
_CAST: dict[str, tuple[Literal["female", "male"], Literal["child", "adult", "old"]]] = {
    DEFAULT.variant: ("female", "adult"),
    "anika": ("female", "child"),
    "zac": ("male", "child"),
    "grandma": ("female", "old"),
    "grandpa": ("male", "old"),
}


class Catalog:
    """Asks for the listings only when a name has to be looked up, which the default voice never needs."""

    def __init__(self, fetch: Callable[[], tuple[list[Listing], list[Listing]]]) -> None:
        self._fetch = fetch

    @cached_property
    def _listings(self) -> tuple[list[Listing], list[Listing]]:
        return self._fetch()

    @cached_property
    def _languages(self) -> dict[str, str]:
        languages = self._listings[0]
        claims = sorted((rank, tag.lower(), entry.file) for entry in languages for tag, rank in entry.languages)
        # Of the files that claim a tag, the best ranked one is written last.
        return {_name(entry).lower(): entry.file for entry in languages} | {t: file for _, t, file in reversed(claims)}

    @cached_property
    def _variants(self) -> dict[str, str]:
        return {_name(entry).lower(): _name(entry) for entry in self._listings[1]}

    def voices(self) -> tuple[Voice, ...]:
        """The default first, then each language with its women, children and old people, then the other variants."""
        languages, variants = self._listings
        voices = []
        for entry in sorted(languages, key=lambda entry: entry.file != DEFAULT.language):
            tag = entry.languages[0][0].lower()
            name = tag if self._languages[tag] == entry.file else _name(entry).lower()
            woman, *others = (Voice(f"{name}+{variant}", tag, *traits) for variant, traits in _CAST.items())
            voices += [woman, Voice(name, tag, _GENDERS.get(entry.gender), "adult"), *others]
        genders = {_name(entry).lower(): _GENDERS.get(entry.gender) for entry in variants}
        voices += [Voice(f"en-us+{name}", "en-us", genders[name]) for name in sorted(genders.keys() - _CAST.keys())]
        return tuple(voices)

    def find(self, name: str) -> Choice:
        """Raises `SpeechError`. A name is never passed on as written, because eSpeak would open it as a file."""
        language, _, variant = name.strip().lower().partition("+")
        if not variant and language in self._variants and language not in self._languages:
            language, variant = "", language
        if variant and variant not in self._variants:
            raise SpeechError(f"eSpeak NG has {unknown('voice variant', variant, self._variants)}")
        return Choice(self.language(language) if language else DEFAULT.language, self._variants.get(variant, ""))

    def language(self, tag: str) -> str:
        """The file for a language tag. A region that eSpeak lacks, as in `de-AT`, is left off."""
        wanted = tag.strip().lower().replace("_", "-")
        base, _, region = wanted.partition("-")
        if file := self._languages.get(wanted) or (len(region) == 2 and self._languages.get(base)):
            return file
        raise SpeechError(f"eSpeak NG has {unknown('voice', tag, [*self._languages, *self._variants])}")


def _name(entry: Listing) -> str:
    return entry.file.rpartition("/")[2]
