"""What a tag such as `point at the door` or `smiles warmly` asks for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from ecakit_core.behavior import Behavior, FaceLexeme, Gaze, Gesture, Head, Pointing, Wait
from ecakit_core.errors import InputError, unknown
from ecakit_core.gesticon import Entry, Gesticon
from ecakit_core.source import Context
from ecakit_names import HANDS
from ecakit_plaintext._deeds import deed
from ecakit_plaintext._tagwords import is_adverb, key, keys_of, number_of, stems, words_of

VIEWER = "camera"
AWAY = "away"
"""The target of a look at nothing, whose direction is chosen when it is known whom the speaker faces."""

_AND = re.compile(r"\s*(?:[,;+&|]|\b(?:and|then|while|with)\b)\s*", re.IGNORECASE)
_WITH_HAND = re.compile(r"\bwith\b(?= (?:\w+ )?(?:left|right) hand)", re.IGNORECASE)
_LABELS = frozenset({"gesture", "action", "emotion", "expression", "emote", "mood"})
_FILLERS = frozenset({"a", "an", "the", "his", "her", "my", "their", "its", "at", "to", "toward", "towards", "target"})
_MANNERS = frozenset({*HANDS, "hand", "hands", "again", "twice", "hello", "goodbye", "back", "user", "you"})
_NAMES_OF_VIEWER = ("camera", "user", "you", "viewer", "listener", "audience")
_HEAD_LEXEMES = ("nod", "shake", "tilt")
_FACE_LEXEMES = (
    *("joy", "sadness", "anger", "fear", "surprise", "disgust", "wink", "blink", "widen_eyes", "close_eyes"),
    *("oblique_brows", "open_mouth", "open_lips"),
    *(f"{way}_{part}" for way in ("raise", "lower") for part in ("brows", "left_brow", "right_brow", "mouth_corners")),
    *(f"{way}_{side}_mouth_corner" for way in ("raise", "lower") for side in ("left", "right")),
)
_DURATION = re.compile(r"(?:for )?(\d*\.?\d+) ?(ms|s|secs?|seconds?)?")
_PAUSE, _LONGEST_PAUSE = 0.6, 60.0  # Seconds. No voice makes a longer one.
_LONGEST_NAME = 4  # Words.
_REMEMBERED_TAGS = 512
_DEPTH = 3  # Tags that may stand for one another in a row, so that a circle of them ends.


class Vocabulary:
    """`tags` are short names for other tags. `actions` are the verbs of stage directions, such as `*waves*`.

    The behaviors that it makes have no id and no ties yet.
    """

    def __init__(self, context: Context, tags: Mapping[str, str], actions: frozenset[str]) -> None:
        self._gesticon, self._actions = Gesticon(context.gestures), actions
        names = [n for e in context.gestures for n in (*e.functions, *e.aliases, *e.left, *e.right, e.name)]
        self._gestures = {key(name): name for name in names}
        self._tags = {key(name): meaning for name, meaning in tags.items()}
        self._spelled = [*tags, *names, "point", "look", "pause", "walk", "take", "put", "sit", "stand", *_FACE_LEXEMES]
        self._scene = (*context.characters, *context.objects)
        self._objects = context.objects
        self._targets = dict.fromkeys(_NAMES_OF_VIEWER, VIEWER) | {key(name): name for name in self._scene}
        self._remembered = lru_cache(_REMEMBERED_TAGS)(self._resolve)

    def entry(self, name: str) -> Entry | None:
        return self._gesticon.find(self._gestures[key(name)]) if key(name) in self._gestures else None

    def is_action(self, word: str) -> bool:
        return not self._actions.isdisjoint(stems(word.casefold()))

    def behaviors(self, tag: str) -> tuple[Behavior, ...]:
        """Raises `InputError`, with the nearest name, if no part of the tag is known."""
        return self._remembered(tag)

    def _resolve(self, tag: str) -> tuple[Behavior, ...]:
        if whole := self._stance(words_of(tag)) or self._named(words_of(tag)):
            return whole
        found: list[Behavior] = []
        faults: list[InputError] = []
        for phrase in filter(None, map(words_of, _AND.split(_WITH_HAND.sub("", tag)))):
            try:
                found += self._phrase(phrase, depth=_DEPTH)
            except InputError as error:
                faults.append(error)
        if not found:
            raise faults[0] if faults else InputError(f'no tag "{tag}"')
        return tuple(found)

    def _phrase(self, words: list[str], *, depth: int) -> tuple[Behavior, ...]:
        if len(words) > 1 and words[0] in _LABELS:
            words = words[1:]
        if len(words) > 1 and words[0] == "head" and words[1] in _HEAD_LEXEMES:
            return (self._qualified(Head(id="", lexeme=words[1].upper()), words[2:]),)
        bare = [word for word in words if word not in _FILLERS] or words
        found, fault = self._stance(words) or self._named(words, depth=depth) or self._named(bare, depth=depth), None
        try:
            found = found or self._deed(bare)
        except InputError as error:
            fault = error  # Unless it is something else, such as "gives a thumbs up".
        found = found or self._command(bare, depth)
        for start in range(len(bare)):
            for end in range(min(len(bare), start + _LONGEST_NAME), start, -1):
                found = found or self._within(bare[start:end], bare[:start], bare[end:], depth)
        if found:
            return found
        if fault:
            raise fault
        if not self._gestures and len(words) == 1:  # With no gesticon in sight, the compiler is the judge.
            return (Gesture(id="", lexeme=words[0]),)
        cause, _, choices = unknown("tag", " ".join(words), self._spelled).partition("; there is ")
        raise InputError(f'{cause}; "ecakit gestures" lists the gestures' if choices else cause)

    def _named(self, words: Sequence[str], *, depth: int = _DEPTH) -> tuple[Behavior, ...]:
        # "Waves" is what a hand does, before it is a name for a wavy line.
        verbs = [stem for word in words[:1] for stem in stems(word)[1:] if stem in self._actions]
        for name in (*(key(verb + "".join(words[1:])) for verb in verbs), *keys_of(words)):
            if depth and name in self._tags:
                parts = map(words_of, self._tags[name].split(","))
                return tuple(each for part in parts if part for each in self._phrase(part, depth=depth - 1))
            if name in self._gestures:
                return (Gesture(id="", lexeme=self._gestures[name]),)
            for lexeme in _FACE_LEXEMES:
                if key(lexeme) == name:
                    return (FaceLexeme(id="", lexeme=lexeme.upper()),)
        return ()

    def _stance(self, words: list[str]) -> tuple[Behavior, ...]:
        """The speaker does "stand up". The gesture that asks others to is `stand_up`."""
        rises = words[1:] in ([], ["up"]) and words and "stand" in stems(words[0])
        sits = words[1:] in ([], ["down"]) and words and "sit" in stems(words[0])
        return self._deed(words) if rises or sits else ()

    def _deed(self, words: list[str]) -> tuple[Behavior, ...]:
        def find(span: Sequence[str]) -> str | None:
            return next((self._targets[name] for name in keys_of(span) if name in self._targets), None)

        first, *rest = [word for word in words if not is_adverb(word) or word in self._targets] or words
        made = deed(stems(first), rest, find, self._objects)
        return (made,) if made else ()

    def _command(self, words: list[str], depth: int) -> tuple[Behavior, ...]:
        """A verb of our own and what it takes."""
        verbs, rest = stems(words[0]), [word for word in words[1:] if not is_adverb(word) or word in self._targets]
        if "pause" in verbs or "break" in verbs:
            length = _DURATION.fullmatch(" ".join(word for word in rest if word != "time"))
            seconds = float(length[1]) / (1000 if length[2] == "ms" else 1) if length else _PAUSE
            return (Wait(id="", duration=min(seconds, _LONGEST_PAUSE)),)
        if "point" in verbs or ("gesture" in verbs and self._target(rest)):
            return (Pointing(id="", target=self._needed_target(rest)),)
        if {"look", "gaze", "glance"}.intersection(verbs):
            # In "looks sad", nothing is looked at.
            if not self._target(rest) and (face := self._named(rest)) and isinstance(face[0], FaceLexeme):
                return face
            return (Gaze(id="", target=AWAY if rest == [AWAY] else self._needed_target(rest)),)
        if words[0] == "face" and rest and not self._named(rest[:1], depth=depth):
            raise InputError(unknown("face", rest[0], _FACE_LEXEMES))
        return ()

    def _within(self, name: list[str], before: list[str], after: list[str], depth: int) -> tuple[Behavior, ...]:
        """A name among other words. Many gestures are named by everyday words, which count only if they lead."""
        found = self._named(name, depth=depth)
        if not found:
            return ()
        entry = self.entry(found[0].lexeme) if isinstance(found[0], Gesture) else None
        leads = all(map(is_adverb, before))
        only_manner = all(is_adverb(word) or word in _MANNERS or number_of(word) is not None for word in after)
        telling = not entry or len(name) > 1 or self.is_action(name[0]) or (leads and (only_manner or entry.parameters))
        return tuple(self._qualified(each, after) for each in found) if telling else ()

    def _qualified(self, behavior: Behavior, words: list[str]) -> Behavior:
        numbers = [number for number in map(number_of, words) if number is not None]
        if isinstance(behavior, Head) and ("twice" in words or "x2" in words):
            behavior = replace(behavior, repetition=2)
        if isinstance(behavior, Head | FaceLexeme) and numbers:
            return replace(behavior, amount=min(numbers[0], 1.0))
        if isinstance(behavior, Gesture) and (entry := self.entry(behavior.lexeme)):
            mode = next((HANDS[word] for word in words if word in HANDS), behavior.mode)
            given = [word for word in words if word not in _MANNERS or word in self._targets]
            return replace(behavior, mode=mode, parameters=tuple(self._parameters(entry, given)) or behavior.parameters)
        return behavior

    def _parameters(self, entry: Entry, words: list[str]) -> Iterator[tuple[str, str]]:
        for parameter in entry.parameters if words else ():
            choices = {choice.casefold(): choice for choice, _ in parameter.choices}
            if chosen := next((choices.get(w, w) for w in words if w in choices or number_of(w) is not None), None):
                yield parameter.name, chosen
            elif not choices and parameter.default in (*_NAMES_OF_VIEWER, *self._scene):
                yield parameter.name, self._needed_target(words)

    def _target(self, words: Sequence[str]) -> str | None:
        spans = (words[start:end] for start in range(len(words)) for end in range(len(words), start, -1))
        names = (name for span in spans for name in keys_of(span))
        return next((self._targets[name] for name in names if name in self._targets), None)

    def _needed_target(self, words: Sequence[str]) -> str:
        if not words:
            return VIEWER
        if target := self._target(words):
            return target
        if not self._scene:  # As for gestures.
            return " ".join(words)
        raise InputError(unknown("target", " ".join(words), (*self._scene, "user")))
