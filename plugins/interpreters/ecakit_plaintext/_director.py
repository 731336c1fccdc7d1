"""From turns to blocks: BEAT's tagging, suggestion and selection, and who looks at whom in a dialogue."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ecakit_core.behavior import (
    Behavior,
    Block,
    Constraint,
    FaceLexeme,
    Gaze,
    GazeShift,
    Gesture,
    Grasp,
    Pointing,
    Put,
    Wait,
)
from ecakit_core.errors import Location
from ecakit_core.source import Source
from ecakit_plaintext._company import Company
from ecakit_plaintext._deeds import DEEDS
from ecakit_plaintext._head import aversion, select_faces, select_gazes, select_heads
from ecakit_plaintext._memory import Memory
from ecakit_plaintext._passage import Cue, Passage, tag_passage
from ecakit_plaintext._rules import Rulebook
from ecakit_plaintext._strokes import select_strokes
from ecakit_plaintext._suggestion import suggest
from ecakit_plaintext._timing import AUTOMATIC, Timing, in_silence
from ecakit_plaintext._turns import Turn
from ecakit_plaintext._vocabulary import AWAY

# Seconds of silence before a block, on top of the little that each sound begins and ends with.
_AFTER_SENTENCE, _AFTER_CLAUSE = 0.3, 0.1


class Director:
    """Makes the blocks of one source."""

    def __init__(self, source: Source, rules: Rulebook, memory: Memory) -> None:
        self._source, self._context, self._rules, self._memory = source, source.context, rules, memory
        self._density = source.context.density * rules.mood.density
        # A text as the seed gives the same numbers on every machine, and other choices for another text.
        self._random = Random(f"{source.context.seed} {memory.tokens} {source.text}".encode(errors="replace"))
        self._blocks: list[Block] = []
        self._with_deeds: set[str] = set()
        self._previous: str | None = None

    def blocks(self, turns: Sequence[Turn]) -> tuple[Block, ...]:
        for turn, following in zip(turns, [*turns[1:], None], strict=False):
            company = self._company(turn, following)
            passage = self._looking_away(tag_passage(turn), company)
            self._note_deeds(passage, company)
            shift = self._turning(company.speaker, company.listener, turn) if turn.speaker else []
            before, count = self._previous, len(self._blocks)
            for behaviors, constraints in self._contents(passage, company):
                self._previous = self._add(turn.speaker, [*behaviors, *shift], constraints, self._previous)
                shift = []
            for listener in self._context.characters if turn.speaker and len(self._blocks) > count else ():
                if shift := self._turning(listener, turn.speaker, turn):
                    self._add(listener, shift, [], before)
        return tuple(self._blocks)

    def _company(self, turn: Turn, following: Turn | None) -> Company:
        """A speaker answers whoever spoke last, or else addresses whoever will speak next."""
        memory = self._memory
        others = (memory.last_speaker, memory.facing.get(turn.speaker or ""), following and following.speaker)
        partner = next((each for each in others if each and each != turn.speaker), None) if turn.speaker else None
        company = Company(self._context, self._rules.vocabulary, turn.speaker, partner)
        if memory.last_speaker not in (None, company.speaker):
            memory.take_turns()
        memory.last_speaker = company.speaker
        return company

    def _note_deeds(self, passage: Passage, company: Company) -> None:
        """Bearings are those before the text, so they no longer tell where these things are."""
        memory = self._memory
        for deed in (cue.behavior for cue in passage.deeds):
            if isinstance(deed, Grasp | Put):
                memory.handled.add(deed.target)
            elif not isinstance(deed, Wait):
                memory.walked.add(company.speaker)
        sure = company.speaker not in memory.walked
        company.in_sight = [name for name in company.in_sight if sure and name not in memory.handled]

    def _turning(self, character: str | None, target: str | None, turn: Turn) -> list[Behavior]:
        if not self._density or character is None or target not in self._context.characters or target is None:
            return []
        sees = Company(self._context, self._rules.vocabulary, character, None).sees(target)
        if not sees or self._memory.facing.get(character) == target:
            return []
        self._memory.facing[character] = target
        where = Location(self._source.name, turn.line_at(0))
        return [GazeShift(id="turn", target=target, influence="WAIST", priority=AUTOMATIC, location=where)]

    def _looking_away(self, passage: Passage, company: Company) -> Passage:
        def aimed(behavior: Behavior) -> Behavior:
            away = isinstance(behavior, Gaze) and behavior.target == AWAY and AWAY not in self._context.objects
            return replace(aversion(company, self._random), location=behavior.location) if away else behavior

        return replace(passage, asked=[cue._replace(behavior=aimed(cue.behavior)) for cue in passage.asked])

    def _contents(self, passage: Passage, company: Company) -> Iterator[tuple[list[Behavior], list[Constraint]]]:
        memory, words = self._memory, passage.words
        if not words:
            yield in_silence(passage, self._source.name)
            return
        automatic = sorted(self._automatic(passage, company), key=lambda cue: cue.word)
        asked = sorted(passage.asked, key=lambda cue: cue.word)
        for span in passage.blocks:
            pause = _AFTER_CLAUSE if memory.in_sentence else _AFTER_SENTENCE if memory.clock or span.start else 0.0
            own, added = _within(asked, span), _within(automatic, span)
            deeds = _within(passage.deeds, range(span.start, span.stop + (span.stop == len(words))))
            if deeds:  # They have the eyes, and perhaps the hands.
                handling = any(isinstance(cue.behavior, Grasp | Put) for cue in deeds)
                taken = (Gaze, Pointing, Gesture) if handling else (Gaze, Pointing)
                added = [cue for cue in added if not isinstance(cue.behavior, taken)]
            if not any(isinstance(cue.behavior, FaceLexeme) for cue in own):
                added += [Cue(face, span.start, span[-1]) for face in self._rules.mood.face[:1]]
            yield Timing(passage, span, pause, self._source.name).tied(own, added, deeds)
            memory.in_sentence, memory.in_clause = not words[span[-1]].ends_sentence, not words[span[-1]].closes
        memory.clock += passage.duration + (_AFTER_CLAUSE if memory.in_sentence else _AFTER_SENTENCE)

    def _automatic(self, passage: Passage, company: Company) -> list[Cue]:
        if not self._density:
            return []
        manner = self._density, self._memory, self._random
        made = suggest(passage, self._rules, company, self._memory)
        strokes = select_strokes(passage, made, self._rules, *manner)
        heads, faces = select_heads(passage, made, self._rules, *manner), select_faces(passage, made, *manner)
        return [*strokes, *heads, *faces, *select_gazes(passage, strokes, company, *manner)]

    def _add(
        self, character: str | None, behaviors: list[Behavior], constraints: list[Constraint], after: str | None
    ) -> str | None:
        """The first is appended, so that one text after another never talks over it. The rest flow on from it."""
        if not behaviors:
            return after
        name = self._source.block_id + (f"_{len(self._blocks) + 1}" if self._blocks else "")
        block = Block(name, tuple(behaviors), tuple(constraints), "APPEND", character, behaviors[0].location)
        if after and after in self._with_deeds:  # The next deed must find the world as these leave it.
            block = replace(block, composition="MERGE", append_after=(after,))
        elif after:
            block = replace(block, composition="MERGE", chunk_after=(after,))
        self._blocks.append(block)
        if any(isinstance(each, DEEDS) for each in behaviors):
            self._with_deeds.add(name)
        return name


def _within(cues: Sequence[Cue], span: range) -> list[Cue]:
    first, stop = (bisect_left(cues, word, key=lambda cue: cue.word) for word in (span.start, span.stop))
    return list(cues[first:stop])
