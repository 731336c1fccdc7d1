"""The words of a tag, and the forms in which they are looked up."""

import re
from collections.abc import Iterator, Sequence

_WORD = re.compile(r"\d*\.\d+|[^\W_]+(?:[_'’-][^\W_]+)*")


def key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def stems(word: str) -> list[str]:
    """The word, and what it may be a form of in English."""
    found = [word]
    for ending, stand_ins in (("ies", "y"), ("s", " "), ("es", " "), ("ing", " e"), ("ed", " e")):
        if word.endswith(ending) and len(root := word.removesuffix(ending)) > 2:
            found += [root + each.strip() for each in stand_ins]
            found += [root[:-1]] if len(stand_ins) > 1 and root[-1] == root[-2] else []
    return found


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def keys_of(words: Sequence[str]) -> Iterator[str]:
    """As written, then with the first or the last word in its plain form."""
    if words:
        yield from (key(stem + "".join(words[1:])) for stem in stems(words[0]))
        yield from (key("".join(words[:-1]) + stem) for stem in stems(words[-1])[1:])


def is_adverb(word: str) -> bool:
    return word.endswith("ly")


def number_of(word: str) -> float | None:
    return float(word) if re.fullmatch(r"[0-9]*\.?[0-9]+", word) else None
