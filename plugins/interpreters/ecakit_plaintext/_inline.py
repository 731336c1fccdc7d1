"""Taking one line apart into what is said, what is stressed and what is to be done."""

import html
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ecakit_core.behavior import Behavior
from ecakit_core.errors import InputError
from ecakit_plaintext._deeds import DEEDS
from ecakit_plaintext._emoji import EMOJI, INVISIBLE, plain_emoji
from ecakit_plaintext._rules import Rulebook

# Every span has a greatest length, so that a line of unpaired signs is read in linear time.
_SPAN = re.compile(
    "|".join(
        (
            r"\\(?P<escaped>[\\`*_\[\](){}#+.!<>|~:-])",
            r"`{1,3}(?P<code>[^`]{1,300})`{1,3}",
            r"!?\[(?P<link>[^\[\]]{0,300})\]\((?:[^()\s]|\([^()\s]{0,99}\)){1,2000}(?: \"[^\"]{0,300}\")?\)",
            r"<?https?://(?:www\.)?(?P<host>[\w-]+(?:\.[\w-]+)*)(?:[:/?#][^\s<>\[\]*]*[\w/])?/?>?",
            r"(?P<silent>\[\^\w{1,20}\]|\[/[\w ]{1,30}\]|~~)",
            r"\[\[?(?P<tag>[^\[\]]{1,200})\]\]?",
            r"(?P<stars>(?<![A-Za-z0-9*])\*{1,3}|(?<!\w)_{1,3})(?P<inner>[^\s*_](?:.{0,400}?\S)??)(?P=stars)(?![*_0-9])",
            r"\((?P<aside>[^()]{1,80})\)",
            r"(?<!\w):(?P<short>[a-z][a-z_]{1,30}):(?!\w)",
            r"(?P<entity>&(?:[a-z]{2,8}|#\d{2,6}|#x[0-9a-f]{2,5});|<br ?/?>)",
            # Bold that opens or closes on another line, or in another piece of a stream.
            r"(?P<stray>(?<!\S)\*{1,3}(?=[^\W\d])|(?<=[^\s*])\*{2,3}(?![\w(]))",
            f"(?P<emoji>{EMOJI})",
        )
    )
)
_NAME = re.compile(r"[^\W\d_]{2}")
_BOUNDARY = re.compile(rf"(?:^|[.!?…,:;—\]*)\"”。！？]|{EMOJI})\s*$")
_FRESH_START = re.compile(rf"\s*(?:$|[A-Z\"“\[*(]|{EMOJI})")
_VERB_FORM = re.compile(r"[a-z]+(?:[^sui]s|ing)")
_EDITORIAL = frozenset({"sic", "citation needed"})
_LONGEST_TAG = 6  # Words. More in brackets, with no name that is known, are an aside to be spoken.
_LOOK_BACK = 24  # Characters, enough for the word before.


class Part(NamedTuple):
    """A `fault` is the text of a warning. An `emoji` is a tag that belongs to the words before it."""

    kind: Literal["words", "stress", "unstress", "tag", "emoji", "fault"]
    text: str = ""
    behaviors: tuple[Behavior, ...] = ()


def parts(line: str, rules: Rulebook) -> Iterator[Part]:
    reached = 0
    for found in _SPAN.finditer(line):
        yield _words(line[reached : found.start()])
        yield from _span(found, rules)
        reached = found.end()
    yield _words(line[reached:])


def _words(text: str) -> Part:
    return Part("words", INVISIBLE.sub("", text))


def _span(found: re.Match[str], rules: Rulebook) -> Iterator[Part]:
    kind = found.lastgroup or ""
    inner = found[kind]
    before, after = found.string[max(found.start() - _LOOK_BACK, 0) : found.start()], found.string[found.end() :]
    if kind in ("escaped", "code", "host"):
        yield _words(inner)
    elif kind == "entity":
        yield _words(" " if inner.startswith("<") else html.unescape(inner))
    elif kind == "link":
        yield from parts(inner, rules)
    elif kind == "emoji":
        yield Part("emoji", behaviors=_known(rules.emoji.get(plain_emoji(inner), ""), rules))
    elif kind == "short":
        behaviors = _known(inner.replace("_", " "), rules)
        yield Part("emoji", behaviors=behaviors) if behaviors else _words(found[0])
    elif kind == "tag":
        yield from _bracketed(inner, before, rules)
    elif kind == "aside":
        if _is_direction(inner, before, after, rules, marks="round") and (behaviors := _known(inner, rules)):
            yield Part("tag", behaviors=behaviors)
        else:
            yield from (_words("("), *parts(inner, rules), _words(")"))
    elif kind == "inner":
        if _is_direction(inner, before, after, rules, marks="italic" if len(found["stars"]) == 1 else "bold"):
            yield _tag(inner, rules)
        else:
            yield from (Part("stress"), *parts(inner, rules), Part("unstress"))


def _known(tag: str, rules: Rulebook) -> tuple[Behavior, ...]:
    return _tag(tag, rules).behaviors if tag else ()


def _tag(tag: str, rules: Rulebook) -> Part:
    try:
        return Part("tag", behaviors=rules.vocabulary.behaviors(tag))
    except InputError as error:
        return Part("fault", f"{error.cause} (it is left out)")


def _bracketed(inner: str, before: str, rules: Rulebook) -> Iterator[Part]:
    """Citations, indexes, sums and asides keep their brackets and are spoken."""
    named = _NAME.search(inner) and not re.match(r"\s*[\d\"'-]", inner) and inner.casefold() not in _EDITORIAL
    part = _tag(inner, rules) if named else None
    aside = len(inner.split()) > _LONGEST_TAG and not rules.vocabulary.is_action(inner.split()[0])
    aside = aside and not (part and any(isinstance(each, DEEDS) for each in part.behaviors))
    if part and not aside and (part.kind == "tag" or not re.search(r"[A-Za-z0-9]$", before)):
        yield part
    else:
        yield from (_words("["), *parts(inner, rules), _words("]"))


def _is_direction(inner: str, before: str, after: str, rules: Rulebook, *, marks: str) -> bool:
    """Whether it is `*smiles*`, as against `*really*`, "the *waves* are high" or "*Waves* carry energy"."""
    words = inner.split()
    verb = next((word.strip(",.") for word in words if not word.endswith("ly")), "")
    opens, closes = bool(_BOUNDARY.search(before)), bool(_FRESH_START.match(after))
    inflected = bool(_VERB_FORM.fullmatch(verb.lower()))
    if opens and closes and inflected and len(words) > 1 and any(isinstance(b, DEEDS) for b in _known(inner, rules)):
        return True
    if not rules.vocabulary.is_action(verb):
        # Two words are enough for "*adjusts glasses*" or "*deep sigh*", which stand between sentences.
        likely = inflected or any(map(rules.vocabulary.is_action, words))
        bare = len(words) > 1 and inner[0].islower() and inner[-1].isalpha()
        return marks == "italic" and opens and closes and likely and bare
    if opens and closes:
        return marks != "bold" or verb.islower()  # **Waves** is a heading.
    if not inflected or not verb.islower():
        return False
    previous = before.casefold().split()[-1:]
    return opens or rules.function_words.get("en", set()).isdisjoint(previous) or (closes and verb.endswith("s"))
