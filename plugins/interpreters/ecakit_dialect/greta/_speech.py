"""Greta's speech: markers among the words, and after them the pitch accents and boundaries that refer to those."""

import re
from collections.abc import Iterable
from itertools import chain

from lxml import etree

from ecakit_core.xmlreader import Element
from ecakit_core.xmltext import BML
from ecakit_dialect._elements import rename, take, unwrap
from ecakit_dialect._rewriting import Rewriting
from ecakit_dialect.greta._aliases import letters, table
from ecakit_dialect.greta._clock import Clock
from ecakit_names import attribute, name_of, number_in

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
# Greta's `voice` names one of its synthesizers, and the character has a voice of its own.
_SYNTHESIZERS = re.compile(
    r"mary|cereproc|realspeech|acapela|voxygen|festival|euler|azure|sapi|loquendo", re.IGNORECASE
)
# Characters a second, at a usual pace. It only has to tell which behaviors would overlap.
_PACE = 15.0
# Seconds of silence at a boundary that gives no length, and for a pause's `duration_sym`.
_BOUNDARY = 0.3
_PAUSES = {"short": 0.25, "medium": 0.5, "long": 1.0}
_LONGEST_PAUSE = 10.0
_WORD = re.compile(r"\w[\w'’-]*")


def rewrite_speech(speech: Element, clock: Clock, rewriting: Rewriting) -> None:
    """The speech must have its id."""
    spare = take(speech, "text")
    take(speech, "type", "speed_num", "speed_sym", "end")
    if (voice := take(speech, "voice")) and not _SYNTHESIZERS.search(voice):
        speech.set("voice", voice)
    if language := take(speech, "language"):
        speech.set(_LANGUAGE, table("languages").get(letters(language), language.lower()))
    _remove_synthesis(speech)
    if spare and not "".join(speech.itertext()).strip():
        speech.text = spare
    _rewrite_markers(speech)
    name = speech.get("id", "")
    marks = _estimate(speech, clock.estimate(clock.read(attribute(speech, "start") or "0")) or 0)
    clock.marks |= {f"{name}:{mark}": time for mark, time in marks.items()}
    markers = _markers(speech)
    for element in [each for each in speech.iter() if name_of(each) in ("pitchaccent", "boundary", "pause")]:
        label, first, last = take(element, "id"), take(element, "start"), take(element, "end")
        begin = clock.mend(clock.read(first))[0] if first else None
        length = number_in(last)
        end = clock.mend(clock.read(last))[0] if last and length is None else begin and begin.later(length or 0)
        if label and begin and end:
            clock.aliases |= {f"{label}:start": begin, f"{label}:end": end}
        marker = markers.get(begin.point) if begin else None
        if name_of(element) != "pitchaccent":
            length = end.offset - begin.offset if begin and end and begin.point == end.point else None
            _pause(element, marker, length)
        elif marker is not None:
            _stress(element, marker, markers.get(end.point) if end else None)
        else:
            rewriting.warn(element, "this pitch accent is ignored: it must start at a marker of its speech")
        unwrap(element)


def _remove_synthesis(speech: Element) -> None:
    """SEMAINE's files keep MaryTTS's phonemes, and in each `phrase` a second copy of the words."""
    doubled = any((piece or "").strip() for piece in (speech.text, *(child.tail for child in speech)))
    for element in list(speech.iterdescendants()):
        name = name_of(element)
        described = name == "description" and attribute(element, "type").lower().startswith("greta")
        if described or name in ("syllable", "ph") or (name == "phrase" and doubled):
            element.text, element[:] = None, []
            unwrap(element)
        elif name in ("phrase", "t", "mtu"):
            unwrap(element)


def _rewrite_markers(speech: Element) -> None:
    seen = set()
    for marker in [each for each in speech.iter() if name_of(each) in ("tm", "mark", "sync")]:
        if any(name_of(outer) == "description" for outer in marker.iterancestors()):
            continue
        label, ref = (take(marker, "id", "name") or "").rpartition(":")[2], take(marker, "ref")
        # Greta speaks the words on either side of a marker apart.
        if marker.tail and marker.tail[0].isalnum():
            marker.tail = f" {marker.tail}"
        if label in ("", "start", "end") or label in seen:
            unwrap(marker)
            continue
        seen.add(label)
        rename(marker, "sync")
        marker.attrib.clear()
        marker.attrib.update({"id": label} | ({"ref": ref} if ref else {}))


def _estimate(speech: Element, start: float) -> dict[str, float]:
    times, now = {"start": start}, start
    for event, element in etree.iterwalk(speech, ("start", "end")):
        if event == "start" and name_of(element) == "sync":
            times[element.get("id", "")] = now
        words = (element.text if event == "start" else element.tail) or ""
        now += sum(len(word) + 1 for word in words.split()) / _PACE
    return times | {"end": now}


def _markers(speech: Element) -> dict[str, Element]:
    """By their sync points. The first also stands for the start."""
    name, markers = speech.get("id"), list(speech.iter(f"{{{BML}}}sync"))
    named = {f"{name}:{each.get('id')}": each for each in reversed(markers)}
    return named | {f"{name}:start": each for each in markers[:1]}


def _stress(accent: Element, first: Element, last: Element | None) -> None:
    """An accent falls on one word, and of those that it spans the longest is the likeliest."""
    holders = [first]
    for sibling in first.itersiblings() if last is not None and last is not first else ():
        if sibling is last:
            break
        holders.append(sibling)
    words = [(word, holder) for holder in holders for word in _WORD.finditer(holder.tail or "")]
    if not words:
        return
    word, holder = max(words, key=lambda pair: len(pair[0][0]))
    high = "hstar" in (take(accent, "type") or "hstar").lower()
    level = "strong" if high and (take(accent, "level") or "").lower() == "strong" else "moderate"
    emphasis = holder.makeelement(f"{{{BML}}}emphasis", level=level)
    holder.tail = None
    holder.addnext(emphasis)
    holder.tail, emphasis.text, emphasis.tail = word.string[: word.start()], word[0], word.string[word.end() :]


def _pause(element: Element, marker: Element | None, length: float | None) -> None:
    """A `break` at the marker, or with none where the element stands."""
    given = number_in(take(element, "duration_num", "sec")) or (number_in(take(element, "duration")) or 0) / 1000
    length = given or length or _PAUSES.get((take(element, "duration_sym") or "").lower(), _BOUNDARY)
    place = element if marker is None else marker
    before, after = _words_around(place)
    # At punctuation and at the end the voice marks a boundary by itself.
    if name_of(element) == "boundary" and not (before[-1:].isalnum() and after[:1].isalnum()):
        return
    silence = place.makeelement(f"{{{BML}}}break", time=f"{round(1000 * min(max(length, 0), _LONGEST_PAUSE))}ms")
    silence.tail = " "
    place.addprevious(silence)


def _words_around(place: Element) -> tuple[str, str]:
    """The nearest text before and after an empty element, inside its parent."""

    def words(element: Element) -> str:
        return "".join(map(str, element.itertext())) + (element.tail or "")

    def first(texts: Iterable[str]) -> str:
        return next(filter(None, map(str.strip, texts)), "")

    opening = "" if (parent := place.getparent()) is None else parent.text or ""
    before = first(chain(map(words, place.itersiblings(preceding=True)), [opening]))
    return before, first(map(words, chain([place], place.itersiblings())))
