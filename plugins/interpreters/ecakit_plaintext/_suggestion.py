"""Suggestion: everything that the rules and the scene would have a speaker do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ecakit_core.behavior import Behavior, Pointing
from ecakit_plaintext._company import Company
from ecakit_plaintext._memory import Memory
from ecakit_plaintext._passage import Passage
from ecakit_plaintext._rules import ANY, Rule, Rulebook
from ecakit_plaintext._tagwords import key
from ecakit_plaintext._words import Word

NAMING = 8.0
"""The priority of pointing at something in the scene when it is named."""

_KNOWN_SHARE = 0.15  # Of a text's words that a language's lists must hold, for the text to be in that language.
_FEW_WORDS = 8  # Below it, one known word decides.
_NEGATED_WORDS = 4  # "Not very big" must not show something big.
_STALE, _STALE_NAMING = 12.0, 5.0  # Seconds in which a second use of a rule, or a second pointing, says nothing new.
_STALE_SHARE = 0.25
_STEM = 5  # Letters that make two words the same, in any language.
_LONGEST_NAME = 6  # Words, or characters where there are no spaces.
_RISE = 1.0  # Seconds before the end of a question at which the brows go up.
# The priority of a beat: on any word, and what is added for each reason to stress it.
_ANY_WORD, _CONTENT, _NEW, _FINAL, _STRESSED = -1.0, 1.2, 0.4, 0.3, 4.0
_LONG_WORD = 0.3  # Seconds. In a language that is not known, longer words carry the content.


class Suggestion(NamedTuple):
    """`choices` are alternatives. A stroke with none is a beat."""

    word: int
    priority: float
    choices: tuple[Behavior, ...] = ()
    until: int | None = None


@dataclass
class Suggestions:
    beats: list[Suggestion] = field(default_factory=list)
    strokes: list[Suggestion] = field(default_factory=list)
    heads: list[Suggestion] = field(default_factory=list)
    faces: list[Suggestion] = field(default_factory=list)
    negated: set[int] = field(default_factory=set)


def suggest(passage: Passage, rules: Rulebook, company: Company, memory: Memory) -> Suggestions:
    words, made = passage.words, Suggestions()
    language = _language(words, rules, memory)
    for number, word in enumerate(words):
        made.beats.append(Suggestion(number, _prominence(word, rules.function_words.get(language), memory)))
    for first, last, rule in [*_matches(passage, language, rules, memory), *_moments(passage, rules)]:
        if first in made.negated and rule.when != "question":
            continue
        if rule.negates:
            sentence = passage.sentence_of(last)
            for number in range(last + 1, min(last + 1 + _NEGATED_WORDS, sentence.stop)):
                if words[number - 1].closes:
                    break
                made.negated.add(number)
        # The gesture goes with the weightiest word of a phrase, and the head starts with its first.
        peak = max(range(first, last + 1), key=lambda n: (made.beats[n].priority, n))
        if rule.gesture:
            fresh = _is_fresh(rule.name, words[peak], _STALE, memory)
            priority = rule.priority * (1 if fresh else _STALE_SHARE) + _STRESSED * words[peak].stressed
            made.strokes.append(Suggestion(peak, priority, tuple(map(company.addressed, rule.gesture))))
        made.heads += [Suggestion(first, rule.priority, rule.head)] if rule.head else []
        made.faces += [Suggestion(first, rule.priority, rule.face, last)] if rule.face else []
    made.strokes += _namings(words, company, memory)
    return made


def _language(words: list[Word], rules: Rulebook, memory: Memory) -> str:
    """English "die" and Polish "i" must not set off each other's rules."""
    memory.tokens += len(words)
    for language, known in rules.function_words.items():
        memory.languages[language] += sum(w.token in known or (language, (w.token,)) in rules.phrases for w in words)
    language, count = next(iter(memory.languages.most_common(1)), (ANY, 0))
    return language if memory.tokens < _FEW_WORDS or count >= _KNOWN_SHARE * memory.tokens else ANY


def _prominence(word: Word, function_words: set[str] | None, memory: Memory) -> float:
    content = word.token not in function_words if function_words else word.unspaced or word.length > _LONG_WORD
    new = content and word.token[:_STEM] not in memory.said
    memory.said.add(word.token[:_STEM])
    return _ANY_WORD + _CONTENT * content + _NEW * new + _FINAL * bool(word.closes) + _STRESSED * word.stressed


def _matches(passage: Passage, language: str, rules: Rulebook, memory: Memory) -> Iterator[tuple[int, int, Rule]]:
    """The first and last word of each phrase that has a rule. The longest phrase wins, and none crosses a comma."""
    words, first = passage.words, 0
    while first < len(words):
        stop = min(first + rules.longest_phrase, len(words))
        stop = next((n + 1 for n in range(first, stop) if words[n].closes), stop)
        opening = bool(words[first - 1].closes) if first else not memory.in_clause
        for last in range(stop - 1, first - 1, -1):
            phrase = tuple(word.token for word in words[first : last + 1])
            rule = rules.phrases.get((ANY, phrase)) or rules.phrases.get((language, phrase))
            alone = opening and (bool(words[last].closes) or last == len(words) - 1)
            if rule and {"opening": opening, "alone": alone}.get(rule.when, True):
                yield first, last, rule
                first = last
                break
        first += 1


def _moments(passage: Passage, rules: Rulebook) -> Iterator[tuple[int, int, Rule]]:
    for rule in rules.moments:
        for number, word in enumerate(passage.words):
            if rule.when == "question" and word.closes == "?":
                yield passage.word_after(number, word.length - _RISE), number, rule
            elif {"exclamation": word.closes == "!", "stress": word.stressed}.get(rule.when):
                yield number, number, rule


def _namings(words: list[Word], company: Company, memory: Memory) -> Iterator[Suggestion]:
    """An object `red_ball` or `redball` is named by "red ball", and by "ball" if that can mean no other."""
    names = {key(name): name for name in company.in_sight}
    nouns = [(key(re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", name)[-1]), name) for name in company.in_sight]
    names = {noun: name for noun, name in nouns if noun.isalpha() and sum(n == noun for n, _ in nouns) == 1} | names
    for last in range(len(words) if names else 0):
        spans = (words[first : last + 1] for first in range(max(last + 1 - _LONGEST_NAME, 0), last + 1))
        said = (key("".join(word.token.removesuffix("'s") for word in span)) for span in spans)
        forms = (form for each in said for form in (each, each.removesuffix("s"), each.removesuffix("es")))
        name = next((names[form] for form in forms if form in names and (len(form) > 1 or words[last].unspaced)), None)
        if name and _is_fresh(f"point {name}", words[last], _STALE_NAMING, memory):
            yield Suggestion(last, NAMING, (company.indicating(Pointing(id="", target=name)),))


def _is_fresh(name: str, word: Word, seconds: float, memory: Memory) -> bool:
    time = memory.clock + word.time
    if fresh := time - memory.suggested.get(name, -seconds) >= seconds:
        memory.suggested[name] = time
    return fresh
