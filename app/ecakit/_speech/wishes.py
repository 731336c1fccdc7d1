"""What a user writes for a voice: a name, or a description by language, gender and age."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ecakit_core.speech import Voice

_GENDERS = {"female": "female", "woman": "female", "male": "male", "man": "male"}
_AGES = ("child", "adult", "old")
# A language with a script and a region. With more parts, as in en_US-john-medium, a word is a name.
_TAG = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?")


@dataclass(frozen=True, slots=True)
class Wish:
    """`name` is the text if it may be one: `de` is both a name and a description, and `de male` only the latter."""

    engine: str | None = None
    name: str | None = None
    language: str | None = None
    gender: str | None = None
    age: str | None = None

    @classmethod
    def parse(cls, text: str, engines: Collection[str]) -> Self:
        prefix, colon, rest = text.partition(":")
        engine = prefix.strip().lower() if colon and prefix.strip().lower() in engines else None
        text = (rest if engine else text).strip()
        fields: dict[str, str] = {}
        for word in text.lower().replace(",", " ").split():
            field = "gender" if word in _GENDERS else "age" if word in _AGES else "language"
            if field in fields or (field == "language" and not _TAG.fullmatch(tag(word))):
                return cls(engine, text)
            fields[field] = _GENDERS.get(word) or tag(word)
        return cls(engine, text if list(fields) == ["language"] else None, **fields)

    @property
    def described(self) -> bool:
        return bool(self.language or self.gender or self.age)

    def __str__(self) -> str:
        return self.name or " ".join(filter(None, (self.language, self.gender, self.age)))

    def fits(self, voice: Voice) -> bool:
        """`de` is met by `de-AT`, but not the other way round. A voice of no stated age is an adult."""
        return (
            (self.language is None or f"{tag(voice.language)}-".startswith(f"{self.language}-"))
            and self.gender in (None, voice.gender)
            and self.age in (None, voice.age or "adult")
        )

    def loosened(self) -> Iterator[Self]:
        """Itself, and then with less and less: the region goes first, then the age, then the gender."""
        yield self
        wish = replace(self, name=None, language=self.language and base(self.language))
        steps = dict.fromkeys((wish, replace(wish, age=None), replace(wish, age=None, gender=None)))
        yield from (step for step in steps if step.described and step != self)


def tag(language: str) -> str:
    return language.strip().lower().replace("_", "-")


def base(language: str) -> str:
    return tag(language).partition("-")[0]


def ranked(wish: Wish, voices: Sequence[Voice], like: Voice | None) -> list[Voice]:
    """The voices that fit, the best first. What the wish leaves open is as in `like`, or else in the first voice."""
    if not voices:
        return []
    model = like or voices[0]

    def distance(voice: Voice) -> tuple[bool, ...]:
        return (
            voice.name.lower() != (wish.name or "").lower(),
            base(voice.language) != base(model.language),
            voice.gender != model.gender,
            (voice.age or "adult") != "adult",
            tag(voice.language) not in (wish.language, tag(model.language)),
        )

    return sorted(filter(wish.fits, voices), key=distance)
