"""Selection for the head, the face and the eyes."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from ecakit_core.behavior import Direction, FaceLexeme, Gaze, Gesture, Head, Pointing
from ecakit_plaintext._company import Company
from ecakit_plaintext._memory import Memory
from ecakit_plaintext._passage import Cue, Passage
from ecakit_plaintext._rules import Rulebook
from ecakit_plaintext._strokes import is_free, takes_arm
from ecakit_plaintext._suggestion import Suggestion, Suggestions
from ecakit_plaintext._vocabulary import VIEWER

# Seconds between two movements of the head, or two expressions, that rules ask for.
_APART = 1.3
# Seconds round a nod that only marks a word, at a density of 1. The compiler adds small ones of its own.
_NODS_APART = 3.0
_ACCENT = (Head(id="", lexeme="NOD", amount=0.25), Head(id="", lexeme="NOD", amount=0.35))
_SWAY = (Head(id="", lexeme="TILT", amount=0.2),)
_SWAY_SHARE = 0.25
_LEAST_ACCENTED = 0.5  # The priority of a new word.

# A speaker looks away while finding the words, and back to deliver them.
_SHORTEST_THOUGHT, _LONGEST_AVERSION, _AVERSIONS_APART = 1.5, 1.6, 3.5  # Seconds.
_AVERTED_SHARE = 0.4  # Of a sentence.
_AVERSION_CHANCE = 0.75
_AVERSION_ANGLES = (11, 18)  # Degrees.
_DIRECTIONS: Sequence[Direction] = ("LEFT", "RIGHT", "UPLEFT", "UPRIGHT", "DOWNLEFT", "DOWNRIGHT")
_LOOK_ROOM = 2.6  # Seconds kept clear round a look that the writer asked for, or a glance at what is pointed at.


def select_heads(
    passage: Passage, made: Suggestions, rules: Rulebook, density: float, memory: Memory, random: Random
) -> list[Cue]:
    asked = [
        cue for cue in passage.asked if isinstance(cue.behavior, Head | Gesture) and not takes_arm(cue.behavior, rules)
    ]
    taken = sorted([memory.last_head - memory.clock, *_times(passage, asked)])
    cues = list(_spread(passage, made.heads, taken, _APART / min(density, 1), random))
    accents = [
        Suggestion(beat.word, beat.priority + random.random(), _SWAY if random.random() < _SWAY_SHARE else _ACCENT)
        for beat in made.beats
        if beat.priority >= _LEAST_ACCENTED and beat.word not in made.negated
    ]
    cues += _spread(passage, accents, taken, max(_NODS_APART / density, _APART), random)
    memory.last_head = memory.clock + taken[-1]
    return cues


def select_faces(passage: Passage, made: Suggestions, density: float, memory: Memory, random: Random) -> list[Cue]:
    asked = [cue for cue in passage.asked if isinstance(cue.behavior, FaceLexeme)]
    taken = sorted([memory.last_face - memory.clock, *_times(passage, asked)])
    cues = list(_spread(passage, made.faces, taken, _APART / min(density, 1), random))
    memory.last_face = memory.clock + taken[-1]
    return cues


def select_gazes(
    passage: Passage, strokes: Sequence[Cue], company: Company, density: float, memory: Memory, random: Random
) -> list[Cue]:
    words, cues = passage.words, []
    looks = sorted(_times(passage, (cue for cue in passage.asked if isinstance(cue.behavior, Gaze))))
    for cue in (*passage.asked, *strokes):
        target = cue.behavior.target if isinstance(cue.behavior, Pointing) else company.listener
        free = is_free(words[cue.word].time, looks, _LOOK_ROOM)
        if free and target and target != company.listener and company.sees(target):
            cues.append(Cue(Gaze(id="", target=target), cue.word))
    looks = sorted([*looks, *_times(passage, cues)])
    shown = {cue.word for cue in (*passage.asked, *strokes)}
    for sentence in passage.sentences if company.listener else ():
        first, last = words[sentence.start], words[sentence[-1]]
        length, time = last.time + last.length - first.time, memory.clock + first.time
        opens = words[sentence.start - 1].ends_sentence if sentence.start else not memory.in_sentence
        due = time - memory.last_aversion >= _AVERSIONS_APART / density
        # A question, or an opening such as a wave, is for the listener's face.
        if not (opens and due and length >= _SHORTEST_THOUGHT) or last.closes == "?" or sentence.start in shown:
            continue
        if is_free(first.time, looks, _LOOK_ROOM) and (memory.last_aversion < 0 or random.random() < _AVERSION_CHANCE):
            memory.last_aversion = time
            back = passage.word_after(sentence.start, min(_AVERTED_SHARE * length, _LONGEST_AVERSION) - first.length)
            cues.append(Cue(aversion(company, random), sentence.start, back))
    return cues


def aversion(company: Company, random: Random) -> Gaze:
    angle, direction = random.randint(*_AVERSION_ANGLES), random.choice(_DIRECTIONS)
    return Gaze(id="", target=company.listener or VIEWER, offset_angle=angle, offset_direction=direction)


def _times(passage: Passage, cues: Iterable[Cue]) -> list[float]:
    return [passage.words[cue.word].time for cue in cues]


def _spread(
    passage: Passage, suggestions: Iterable[Suggestion], taken: list[float], room: float, random: Random
) -> Iterator[Cue]:
    """By priority, each that has room. Its time is then added to `taken`."""
    for each in sorted(suggestions, key=lambda each: -each.priority):
        if is_free(time := passage.words[each.word].time, taken, room):
            insort(taken, time)
            yield Cue(random.choice(each.choices), each.word, each.until)
