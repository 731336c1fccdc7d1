"""Selection for the arms: the suggested strokes that say most and keep a speaker's rhythm."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ecakit_core.behavior import Behavior, Gesture, Pointing
from ecakit_plaintext._memory import Memory
from ecakit_plaintext._passage import Cue, Passage
from ecakit_plaintext._rules import Rulebook
from ecakit_plaintext._suggestion import NAMING, Suggestion, Suggestions

PREPARATION = 0.75
"""Seconds from rest to a stroke. A word that comes sooner in its block has its stroke then."""

# Seconds between strokes at a density of 1: the wish, and the bounds that leave a margin for guessed times.
_PACE, _CLOSEST, _FARTHEST = 2.4, 1.9, 3.2
_QUICKEST = 1.0  # Seconds that an arm needs from one stroke to the next, at any density.
_ROOM = 2.0  # Seconds kept clear on both sides of a stroke that the writer asked for.
_OFF_PACE = 1.0  # Priority lost for the square of the share by which a gap misses the pace, doubled.
_TOO_LONG = 30.0  # Priority lost for each second beyond the longest gap.
_LATE = 1.5  # Priority lost by a beat that comes after its word.
_CHANCE = 0.5  # The most priority that the seed adds.
_CHANGE_OF_HANDS = 0.3  # Chance at each new sentence.


class _Candidate(NamedTuple):
    time: float
    worth: float
    suggestion: Suggestion


def select_strokes(
    passage: Passage, made: Suggestions, rules: Rulebook, density: float, memory: Memory, random: Random
) -> list[Cue]:
    asked = sorted((cue for cue in passage.asked if takes_arm(cue.behavior, rules)), key=lambda cue: cue.word)
    fixed = [passage.words[cue.word].time for cue in asked]
    suggestions = [*made.strokes, *(made.beats if rules.mood.beats else ())] if density else []
    candidates = [each for each in _candidates(passage, suggestions, random) if is_free(each.time, fixed, _ROOM)]
    chosen: list[_Candidate] = []
    last = memory.last_stroke - memory.clock
    for end in [*fixed, math.inf] if candidates else ():
        between = candidates[_place(candidates, last) : _place(candidates, end)]
        # A text begins, and ends, as if half a gap from a stroke.
        start = last if math.isfinite(last) else -_PACE / density / 2
        chosen += _best_run(between, start, end if math.isfinite(end) else passage.duration + 1, density, last)
        last = end
    times = [*fixed, *(each.time for each in chosen)]
    memory.last_stroke = memory.clock + max(times) if times else memory.last_stroke
    return list(_named(passage, [each.suggestion for each in chosen], asked, rules, memory, random))


def takes_arm(behavior: Behavior, rules: Rulebook) -> bool:
    if isinstance(behavior, Gesture):
        entry = rules.vocabulary.entry(behavior.lexeme)
        return not entry or entry.category != "head"
    return isinstance(behavior, Pointing)


def _candidates(passage: Passage, suggestions: Iterable[Suggestion], random: Random) -> list[_Candidate]:
    found = []
    # A stroke after the last word would hold up the clause that is still to come.
    goes_on = bool(passage.words) and passage.words[-1].closes == ","
    for suggestion in suggestions:
        word, delay = passage.words[suggestion.word], max(PREPARATION - passage.leads[suggestion.word], 0)
        worth = suggestion.priority + random.uniform(0, _CHANCE)
        if (suggestion.choices and not goes_on) or word.time + delay < passage.duration:
            late = _LATE * delay / PREPARATION * (not suggestion.choices)
            found.append(_Candidate(word.time + delay, worth - late, suggestion))
    return sorted(found, key=lambda each: each.time)


def _place(candidates: Sequence[_Candidate], time: float) -> int:
    return bisect_left(candidates, time, key=lambda each: each.time)


def is_free(time: float, taken: Sequence[float], room: float) -> bool:
    """Whether none of the rising times is within `room` of it."""
    return bisect_left(taken, time - room) == bisect_left(taken, time + room)


def _best_run(
    candidates: Sequence[_Candidate], start: float, end: float, density: float, last: float
) -> list[_Candidate]:
    """The strokes of the greatest worth, less the cost of their gaps. `last` is the stroke before, if there was one."""
    pace, closest, farthest = _PACE / density, max(_CLOSEST / density, _QUICKEST), _FARTHEST / density

    def cost(gap: float) -> float:
        return _OFF_PACE * min(2 * (gap - pace) / pace, 1) ** 2 + _TOO_LONG * max(gap - farthest, 0)

    def fits(gap: float, later: _Candidate, earlier: _Candidate | None) -> bool:
        """Things in the scene are pointed at even if they are named in one breath."""
        both = later.suggestion.priority >= NAMING and (not earlier or earlier.suggestion.priority >= NAMING)
        return gap >= (_QUICKEST if both else closest)

    best: list[tuple[float, int]] = []
    for number, each in enumerate(candidates):
        ways = [(-cost(each.time - start), -1)] if fits(each.time - last, each, None) else []
        # One candidate beyond the longest gap is looked at, since a long pause may hold none.
        for before in range(max(_place(candidates, each.time - farthest - closest) - 1, 0), number):
            if fits(gap := each.time - candidates[before].time, each, candidates[before]):
                ways.append((best[before][0] - cost(gap), before))
        worth, before = max(ways, default=(-math.inf, -1))
        best.append((worth + each.worth, before))
    endings = [(worth - cost(max(end - candidates[n].time, pace)), n) for n, (worth, _) in enumerate(best)]
    _, number = max([*endings, (-cost(max(end - start, pace)), -1)])
    run = []
    while number >= 0:
        run.append(candidates[number])
        number = best[number][1]
    return run[::-1]


def _named(
    passage: Passage, chosen: list[Suggestion], asked: list[Cue], rules: Rulebook, memory: Memory, random: Random
) -> Iterator[Cue]:
    """A gesture for each stroke, which is not that of a stroke beside it."""
    strokes: list[Suggestion | Cue] = sorted([*chosen, *asked], key=lambda each: each.word)
    sentence = None
    for each, following in zip(strokes, [*strokes[1:], None], strict=False):
        if isinstance(each, Cue):
            memory.strokes.append(_name(each.behavior, rules))
            continue
        if sentence != (sentence := passage.sentence_of(each.word)) and memory.strokes:
            memory.left_handed ^= random.random() < _CHANGE_OF_HANDS
        beside = {*list(memory.strokes)[-1:], _name(following.behavior, rules) if isinstance(following, Cue) else ""}
        beats = [_in_hand(beat, rules, left=memory.left_handed) for beat in rules.mood.beats]
        pools = [(each.choices, {*beside, *memory.strokes}), (each.choices, beside)]
        pools += [(tuple(beats), {*beside, *memory.strokes}), (tuple(beats), beside)]
        # A user whose mood has one beat wants that one.
        pool = next(filter(None, ([b for b in among if _name(b, rules) not in used] for among, used in pools)), beats)
        if pool:
            behavior = random.choice(pool)
            memory.strokes.append(_name(behavior, rules))
            mannered = replace(behavior, expressivity=rules.mood.manner) if isinstance(behavior, Gesture) else behavior
            yield Cue(mannered, each.word)


def _in_hand(beat: Behavior, rules: Rulebook, *, left: bool) -> Behavior:
    if left and isinstance(beat, Gesture) and not beat.mode:
        entry = rules.vocabulary.entry(beat.lexeme)
        return replace(beat, mode="LEFT_HAND") if entry and not entry.both else beat
    return beat


def _name(behavior: Behavior, rules: Rulebook) -> str:
    if isinstance(behavior, Gesture):
        entry = rules.vocabulary.entry(behavior.lexeme)
        return entry.name if entry else behavior.lexeme
    return f"point {behavior.target}" if isinstance(behavior, Pointing) else behavior.kind
