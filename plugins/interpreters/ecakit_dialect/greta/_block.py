"""A whole block: its ids, which reading its times have, and the ties that they become."""

import re
from itertools import count, pairwise

from ecakit_core.xmlreader import Element, local_name, namespace
from ecakit_dialect._elements import behaviors, rename, take, unwrap
from ecakit_dialect._modernizing import modernize
from ecakit_dialect._rewriting import Rewriting
from ecakit_dialect._syncs import SYNCS_OF
from ecakit_dialect.greta._behaviors import rewrite_behavior
from ecakit_dialect.greta._clock import Clock, Moment, prefer
from ecakit_dialect.greta._speech import rewrite_speech
from ecakit_names import name_of, number_in

_SYNCS = ("start", "ready", "attackPeak", "strokeStart", "stroke", "strokeEnd", "relax", "end")
_OWN_NAMESPACES = re.compile(r"mindmakers|gretanamespace|vibnamespace|^(?:greta|ext)$", re.IGNORECASE)
_OLD_DOCTYPE = re.compile(r"<!DOCTYPE\s+(?:bml|score)\b", re.IGNORECASE)
_MOVEMENTS = ("gesture", "head", "face", "gaze", "torso", "shoulder")
# Seconds. Greta gives some signals the time of a single syllable, in which a whole movement would be a twitch.
_SHORTEST = {"gesture": 1.0, "head": 0.4, "face": 0.5, "facelexeme": 0.5, "gaze": 0.3}
# Seconds. A shift with a later `end` is meant to last that long, and not to take that long.
_LONGEST_SHIFT = 3.0

_Times = dict[str, Moment]


def rewrite_greta(block: Element, rewriting: Rewriting) -> Clock:
    """Rewrite a `bml` element for `Rewriting.read`. The clock reads times as this block's behaviors do."""
    rewriting.set_aside([block])
    for element in block.iter():
        if _OWN_NAMESPACES.search(namespace(element)):
            rename(element, local_name(element))
    _rewrite_root(block)
    for speech in [each for each in behaviors(block) if name_of(each) == "speech"]:
        for stray in reversed([child for child in speech if name_of(child) in _MOVEMENTS]):
            stray.addprevious(words := stray.makeelement("words"))
            words.tail, stray.tail = stray.tail, None
            speech.addnext(stray)
            unwrap(words)
    modernize(block)
    old = _ends_are_durations(block, rewriting.source.text)
    written = _gather(block)
    earliest = [number for times in written.values() for text in times.values() if (number := number_in(text))]
    clock = Clock(shift=-min([0.0, *earliest]))
    for speech in [each for each in written if name_of(each) == "speech"]:
        if (start := written.pop(speech).get("start")) or clock.shift:
            speech.set("start", str(clock.read(start or "0")))
        rewrite_speech(speech, clock, rewriting)
    timed = {}
    for element, texts in written.items():
        times = _read_times(element, texts, clock, old, rewriting)
        rewrite_behavior(element, rewriting)
        timed[element] = times
    _part_gazes([times for element, times in timed.items() if name_of(element) == "gaze"], clock)
    for element, times in timed.items():
        _tie(element, times, clock)
    return clock


def _rewrite_root(block: Element) -> None:
    take(block, "reaction_type", "reaction_duration", "social_attitude")
    if character := take(block, "characterid", "character"):
        block.set("characterId", character)
    if composition := take(block, "composition"):
        block.set("composition", "MERGE" if composition.lower() == "blend" else composition)


def _ends_are_durations(block: Element, text: str) -> bool:
    """No file says so. The old Greta is known by its spellings, or by an end that is before its start."""
    old = _OLD_DOCTYPE.search(text) is not None
    for element in (inner for each in behaviors(block) if name_of(each) != "speech" for inner in each.iter()):
        given = {key.lower(): value for key, value in element.items()}
        if "lexeme" in given or (name_of(element) == "description" and "priority" in given):
            return False
        start, end = number_in(given.get("start")), number_in(given.get("end"))
        old |= start is not None and end is not None and end < start
        old |= "level" in given or "=" in given.get("type", "") or any(key.startswith("expressivity") for key in given)
    return old


def _gather(block: Element) -> dict[Element, dict[str, str]]:
    """Each behavior with its times as written, and with an id of its own.

    The oldest files spread one behavior over several elements, of which only the first has a start or a name.
    """
    written: dict[Element, dict[str, str]] = {}
    labels: dict[Element, str] = {}
    kinds: dict[str, list[Element]] = {}
    for element in behaviors(block):
        if name_of(element) == "constraint":
            continue
        label = take(element, "id") or ""
        keys = [key.lower() for key in element.attrib]
        alike = kinds.setdefault(name_of(element), [])
        times = {sync: text for sync in _SYNCS if (text := take(element, sync.lower()))}
        if alike and keys and not len(element) and all(key.startswith(("stroke", "expressivity")) for key in keys):
            whole = next((each for each in reversed(alike) if labels[each] == label), alike[-1])
            if name_of(whole) == "gesture" and "stroke" in times and "stroke" in written[whole]:
                whole.set("repetition", "2")
            whole.attrib.update(dict(element.attrib))
            written[whole] |= {sync: text for sync, text in times.items() if sync not in written[whole]}
            element.clear()
            if (parent := element.getparent()) is not None:
                parent.remove(element)
        else:
            written[element], labels[element] = times, label
            alike.append(element)
    taken, used = set(labels.values()), set[str]()
    for element, label in labels.items():
        if not label or label in used:
            stem = f"{label}_" if label else name_of(element)
            numbers = count(2 if label else 1)
            label = next(name for number in numbers if (name := f"{stem}{number}") not in taken)
        taken.add(label)
        used.add(label)
        element.set("id", label)
    return written


def _read_times(element: Element, texts: dict[str, str], clock: Clock, old: bool, rewriting: Rewriting) -> _Times:
    times = {}
    for sync, text in texts.items():
        times[sync], fault = clock.mend(clock.read(text))
        if fault:
            rewriting.warn(element, fault, "PARSING_FAILURE")
        if old and sync != "start" and (delay := number_in(text)) is not None:
            times[sync] = times.get("start", Moment("", clock.shift)).later(delay)
    if old and (_between(times, "stroke", "end", clock) or 0) < 0:
        del times["stroke"]
    return times


def _between(times: _Times, first: str, last: str, clock: Clock) -> float | None:
    early, late = (clock.estimate(times[sync]) if sync in times else None for sync in (first, last))
    return None if early is None or late is None else late - early


def _part_gazes(gazes: list[_Times], clock: Clock) -> None:
    """In Greta a later look takes over from an earlier one."""
    starts = [
        (start, times) for times in gazes if "start" in times if (start := clock.estimate(times["start"])) is not None
    ]
    for (_, first), (start, second) in pairwise(sorted(starts, key=lambda pair: pair[0])):
        for sync in ("relax", "end"):
            if sync in first and (clock.estimate(first[sync]) or 0) > start:
                first.pop("relax", None)
                first["end"] = second["start"]


def _tie(element: Element, times: _Times, clock: Clock) -> None:
    name = name_of(element)
    length = _between(times, "start", "end", clock)
    if name.endswith("shift"):
        if "start" not in times and "ready" in times:
            times["start"] = times["ready"]
        if length is not None and (length > _LONGEST_SHIFT or name == "postureshift"):
            del times["end"]
    elif length is not None and length < _SHORTEST.get(name, 0):
        del times["end"]
    if name.startswith("face") and "ready" in times:
        times.setdefault("attackPeak", times["ready"])
    for sync in SYNCS_OF.get(name, ()):
        if sync in times:
            prefer(element, sync, times[sync])
