"""Which cut to take: a short first piece for a quick start, and then whole sentences, which sound better."""

import re

from ecakit._talk.cuts import UNSPACED, Cut, Strength, cuts

# Characters without a full stop after which a lesser cut will do: about 4 s of speech, and about 15 s.
_LONGEST_FIRST, _LONGEST = 64, 240
_FEWEST_WORDS = 2  # One word and a comma is over before the next piece can be ready.
_WORD = re.compile(f"[{UNSPACED}]{{1,2}}|[^\\W{UNSPACED}][^\\s{UNSPACED}]*")
_TAG = re.compile(r"\[[^\]]*\]")
_JOINING = re.compile(r"(?:and|but|or|so|because|that|which|who|when|where|while|if|although|unless)\s", re.IGNORECASE)


def due(text: str, *, first: bool) -> int:
    """The length of the piece at the start of the text that need wait for nothing more; 0 if there is none."""
    wanted, longest = (Strength.CLAUSE, _LONGEST_FIRST) if first else (Strength.SENTENCE, _LONGEST)
    passed: list[Cut] = []
    for cut in cuts(text):
        if cut.strength < Strength.SENTENCE and not _enough(text[: cut.offset]):
            continue
        if cut.strength >= wanted:
            return cut.offset
        if cut.offset > longest and passed:
            return max(passed, key=lambda c: (c.strength, bool(_JOINING.match(text, c.offset)), c.offset)).offset
        passed.append(cut)
    return 0


def whole_clauses(text: str) -> int:
    """The length of all the finished clauses, for a voice that is about to run out."""
    length = max((cut.offset for cut in cuts(text) if cut.strength >= Strength.CLAUSE), default=0)
    return length if _enough(text[:length]) else 0


def _enough(piece: str) -> bool:
    return len(_WORD.findall(_TAG.sub("", piece))) >= _FEWEST_WORDS
