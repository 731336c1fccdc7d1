"""Tying the chosen behaviors to the words of one block."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ecakit_core.behavior import (
    Behavior,
    Constraint,
    FaceLexeme,
    Gaze,
    Gesture,
    Head,
    Mark,
    Pointing,
    Speech,
    SyncRef,
    Tie,
    Wait,
)
from ecakit_core.errors import Location
from ecakit_core.speech import Markup
from ecakit_plaintext._deeds import DEEDS, in_turn, named, not_before
from ecakit_plaintext._passage import Cue, Passage
from ecakit_plaintext._strokes import PREPARATION

AUTOMATIC = 0.0
"""The priority of what nobody asked for. It gives way to everything else."""

_SPEECH = "s1"
_PEAKS = {Gesture: "stroke", Pointing: "stroke", Head: "stroke", FaceLexeme: "attackPeak", Gaze: "ready"}
# Seconds from a behavior's start to its peak. With less, it starts with the speech and peaks a little late.
_ONSETS = {Gesture: PREPARATION, Pointing: PREPARATION, Head: 0.35, FaceLexeme: 0.25, Gaze: 0.4}
_LONGEST_PREPARATION = 2.0  # Seconds. The speech waits for a tag that stands sooner.
_USUAL_HOLD, _LONGEST_HOLD = 1.3, 4.0  # Seconds for which a face that was asked for stays.
_GLANCE_BEFORE, _GLANCE_AFTER = 0.6, 0.3  # Seconds. The eyes lead a pointing hand, and are back before it.
_BETWEEN_LOOKS = 0.1  # Seconds.


class Timing:
    """Every tie is preferred, so that none can fail. The speech starts `pause` seconds into the block."""

    def __init__(self, passage: Passage, span: range, pause: float, file: str) -> None:
        self._passage, self._span, self._pause, self._file = passage, span, pause, file
        self._start, self._end = self._edge(span.start), self._edge(span.stop)
        self._marks: dict[int, Mark] = {}
        self._counts: Counter[str] = Counter()

    def tied(
        self, asked: Sequence[Cue], automatic: Sequence[Cue], deeds: Sequence[Cue]
    ) -> tuple[list[Behavior], list[Constraint]]:
        """The writer's tags come first, since the compiler meets preferred ties in their order."""
        cues = [*asked, *automatic]
        behaviors = [self._named(cue.behavior, tuple(self._asked(cue))) for cue in asked]
        for cue in automatic:
            location = self._location(self._passage.words[cue.word].start)
            behavior = replace(cue.behavior, priority=AUTOMATIC, location=location)
            behaviors.append(self._named(behavior, tuple(self._automatic(cue))))
        looks = sorted((cue.word, n) for n, cue in enumerate(cues) if isinstance(cue.behavior, Gaze))
        # Times are only guessed here, and two looks at once would cost one of them and a warning.
        constraints = [
            Constraint("after", SyncRef(behaviors[a].id, "relax", _BETWEEN_LOOKS), (SyncRef(behaviors[b].id),))
            for (_, a), (_, b) in pairwise(looks)
            if b >= len(asked)
        ]
        done = named([cue.behavior for cue in deeds])
        constraints += [*in_turn(done), *map(self._beside_words, done, (cue.word for cue in deeds))]
        awaited = any(self._is_awaited(cue) for cue in asked) or any(cue.word == self._span.start for cue in deeds)
        speech = self._speech(pinned=bool(behaviors or self._pause) and not awaited)
        return [speech, *done, *behaviors], constraints

    def _beside_words(self, deed: Behavior, word: int) -> Constraint:
        """Words wait until the deeds before them have begun, and a deed until the words before it have been said."""
        if word == self._span.start:
            return not_before(SyncRef(deed.id, "end" if isinstance(deed, Wait) else "start"), SyncRef(_SPEECH), deed)
        if word == self._span.stop:
            return not_before(SyncRef(_SPEECH, "end"), SyncRef(deed.id), deed)
        return not_before(self._moment(word), SyncRef(deed.id, "stroke" if "stroke" in deed.syncs else "start"), deed)

    def _is_awaited(self, cue: Cue) -> bool:
        moves = isinstance(cue.behavior, Gesture | Pointing | Head)
        return moves and self._passage.leads[cue.word] < _LONGEST_PREPARATION

    def _asked(self, cue: Cue) -> Iterator[Tie]:
        passage, kind = self._passage, type(cue.behavior)
        early = passage.leads[cue.word] < _ONSETS[kind] and not self._is_awaited(cue)
        yield Tie("start" if early else _PEAKS[kind], self._moment(cue.word), preferred=True)
        last = passage.word_after(cue.word, _LONGEST_HOLD)
        faces = (each.word for each in passage.asked if isinstance(each.behavior, FaceLexeme))
        last = min([last, *(word - 1 for word in faces if word > cue.word)]) if kind is FaceLexeme else cue.word
        if passage.words[last].time - passage.words[cue.word].time > _USUAL_HOLD:
            yield Tie("relax", self._moment(last), preferred=True)

    def _automatic(self, cue: Cue) -> Iterator[Tie]:
        kind, lead = type(cue.behavior), self._passage.leads[cue.word]
        if kind is Gaze:
            before = 0.0 if cue.until is not None else min(_GLANCE_BEFORE, lead)
            yield Tie("start", self._moment(cue.word, -before), preferred=True)
        elif lead + self._pause < _ONSETS[kind]:
            yield Tie("start", SyncRef(), preferred=True)
        else:
            yield Tie(_PEAKS[kind], self._moment(cue.word), preferred=True)
        if cue.until is not None:
            yield Tie("relax", self._moment(cue.until, self._passage.words[cue.until].length), preferred=True)
        elif kind is Gaze:
            yield Tie("relax", self._moment(cue.word, _GLANCE_AFTER + max(PREPARATION - lead, 0)), preferred=True)

    def _named(self, behavior: Behavior, ties: tuple[Tie, ...]) -> Behavior:
        self._counts[behavior.kind] += 1
        return replace(behavior, id=f"{behavior.kind.removesuffix('Lexeme')}{self._counts[behavior.kind]}", ties=ties)

    def _moment(self, number: int, offset: float = 0.0) -> SyncRef:
        words = self._passage.words
        timed = max(words[number].timed, self._span.start)
        mark = Mark(f"w{timed - self._span.start + 1}", words[timed].start - self._start)
        self._marks[timed] = mark
        return SyncRef(_SPEECH, mark.id, round(words[number].time - words[timed].time + offset, 2))

    def _edge(self, word: int) -> int:
        """Where a block that starts with this word begins: at any quote or bracket that opens before it."""
        words, text = self._passage.words, self._passage.turn.text
        if word in (0, len(words)):
            return len(text) if word else 0
        space = text.rfind(" ", words[word - 1].end, words[word].start)
        return space + 1 if space >= 0 else words[word].start

    def _location(self, offset: int) -> Location:
        return Location(self._file, self._passage.turn.line_at(offset))

    def _speech(self, *, pinned: bool) -> Speech:
        text = self._passage.turn.text[self._start : self._end].rstrip()
        return Speech(
            id=_SPEECH,
            text=text,
            ties=(Tie("start", SyncRef(offset=self._pause)),) if pinned else (),
            marks=tuple(mark for _, mark in sorted(self._marks.items())),
            markup=tuple(self._markup(len(text))),
            location=self._location(self._start),
        )

    def _markup(self, length: int) -> list[Markup]:
        words, start = self._passage.words, self._start
        markup = [
            Markup("break", offset - start, offset - start, (("time", f"{round(seconds * 1000)}ms"),))
            for offset, seconds in self._passage.turn.pauses.items()
            if start <= offset <= start + length and (offset > start or not start)
        ]
        for stress in self._passage.stresses:
            first, last = words[stress.start].start - start, words[stress[-1]].end - start
            if first >= 0 and last <= length and not any(m.start < last and first < m.end for m in markup):
                markup.append(Markup("emphasis", first, last))
        return sorted(markup, key=lambda each: (each.start, each.end))


def in_silence(passage: Passage, file: str) -> tuple[list[Behavior], list[Constraint]]:
    """Tags with no words: each starts when the one before has been made."""
    behaviors: list[Behavior] = []
    constraints: list[Constraint] = []
    tags = [tag.behavior for tag in passage.turn.tags] if passage.deeds else [cue.behavior for cue in passage.asked]
    for number, tag in enumerate(tags, 1):
        behavior, last = replace(tag, id=f"tag{number}"), behaviors[-1] if behaviors else None
        deeds = [each for each in behaviors if isinstance(each, DEEDS)]
        constraints += in_turn([*deeds[-1:], behavior])
        if isinstance(tag, DEEDS) and last and not isinstance(last, (*DEEDS, FaceLexeme)):
            constraints += in_turn([last, behavior])
        if not isinstance(tag, DEEDS) and not isinstance(last, DEEDS):
            follows = last and not isinstance(tag, FaceLexeme) and not isinstance(last, FaceLexeme)
            moment = SyncRef(last.id, "relax") if last and follows else SyncRef()
            behavior = replace(behavior, ties=(Tie("start", moment, preferred=True),))
        behaviors.append(behavior)
    if seconds := sum(passage.turn.pauses.values()):
        behaviors.append(Wait(id="pause", duration=seconds, location=Location(file, passage.turn.line_at(0))))
    if text := passage.turn.text:  # A sign such as € is no word, but a voice may have one for it.
        behaviors.append(Speech(id=_SPEECH, text=text, location=Location(file, passage.turn.line_at(0))))
    return behaviors, constraints
