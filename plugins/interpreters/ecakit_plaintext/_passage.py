"""A turn with its words tagged, and cut into the stretches that become blocks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ecakit_core.behavior import Behavior
from ecakit_plaintext._deeds import DEEDS
from ecakit_plaintext._turns import Turn
from ecakit_plaintext._words import Word, find_words

# Seconds of speech. A short text stays whole. Otherwise the first block is short, so that its sound comes soon.
_WHOLE, _FIRST_BLOCK, _LATER_BLOCK, _LEAST_LEFT = 8.0, 2.0, 5.0, 1.5
# Seconds after which a sentence is cut at a comma, and at any word.
_LONG_SENTENCE, _ENDLESS = 12.0, 20.0
# Words. More in bold or italics are a style, and no stress.
_LONGEST_STRESS = 4
_SHORTEST_SHOUT = 3  # Letters. Fewer capitals are "I", "OK" or "TV".


class Cue(NamedTuple):
    """A behavior for the word of that number, kept until the end of the word `until` if there is one."""

    behavior: Behavior
    word: int
    until: int | None = None


@dataclass(frozen=True)
class Passage:
    """`asked` are the writer's tags. `leads` are the seconds from the start of each word's block to the word.

    The tags that change the world are `deeds`. One that follows all the words has their number for its word.
    """

    turn: Turn
    words: list[Word]
    sentences: list[range]
    blocks: list[range]
    leads: list[float]
    asked: list[Cue]
    stresses: list[range]
    deeds: list[Cue]

    @property
    def duration(self) -> float:
        return self.words[-1].time + self.words[-1].length if self.words else 0.0

    def sentence_of(self, word: int) -> range:
        return self.sentences[bisect_right(self.sentences, word, key=lambda each: each.start) - 1]

    def word_after(self, word: int, seconds: float) -> int:
        """The word that is being said so much later, or earlier, within the same sentence."""
        sentence, time = self.sentence_of(word), self.words[word].time + seconds
        found = bisect_right(self.words, time, sentence.start, sentence.stop, key=lambda each: each.time) - 1
        return max(found, sentence.start)


def tag_passage(turn: Turn) -> Passage:
    words = find_words(turn.text, turn.pauses)
    starts = [word.start for word in words]
    stresses = [range(bisect_left(starts, start), bisect_left(starts, end)) for start, end in turn.stresses]
    stresses = [each for each in stresses if 0 < len(each) <= _LONGEST_STRESS * (1 + words[each.start].unspaced)]
    for stress in stresses:
        max((words[n] for n in stress), key=lambda word: word.length).stressed = True
    shouts = [w for w in words if w.end - w.start >= _SHORTEST_SHOUT and turn.text[w.start : w.end].isupper()]
    for word in shouts if 2 * len(shouts) < len(words) else ():
        word.stressed = True

    tags = [tag for tag in turn.tags if not isinstance(tag.behavior, DEEDS)]
    deeds = [Cue(tag.behavior, bisect_left(starts, tag.offset)) for tag in turn.tags if isinstance(tag.behavior, DEEDS)]
    # Between clauses the speech can wait for a deed, as it cannot in the middle of one.
    cuts = {cue.word for cue in deeds if cue.word and words[cue.word - 1].closes}
    edges = sorted({0, *cuts, *(block.stop for block in _blocks(words))})
    blocks = list(map(range, edges, edges[1:]))
    ends = sorted({n + 1 for n, word in enumerate(words) if word.ends_sentence} | {block.stop for block in blocks})
    leads = [words[n].time - words[block.start].time for block in blocks for n in block]
    places = [min(max(bisect_left(starts, tag.offset) - tag.trails, 0), max(len(words) - 1, 0)) for tag in tags]
    asked = dict.fromkeys(Cue(tag.behavior, place) for tag, place in zip(tags, places, strict=True))
    return Passage(turn, words, list(map(range, [0, *ends], ends)), blocks, leads, list(asked), stresses, deeds)


def _blocks(words: list[Word]) -> Iterator[range]:
    first = 0
    for number, word in enumerate(words if words and words[-1].time > _WHOLE else ()):
        length, left = word.time + word.length - words[first].time, words[-1].time - word.time
        enough = _LATER_BLOCK if first else _FIRST_BLOCK
        needed = enough if word.ends_sentence else _LONG_SENTENCE if word.closes else _ENDLESS
        if length >= needed and left > _LEAST_LEFT:
            yield range(first, number + 1)
            first = number + 1
    if words:
        yield range(first, len(words))
