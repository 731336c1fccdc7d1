"""The files in which aligners and lip-sync tools say when each sound is made."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ecakit_align import _labels
from ecakit_align._labels import Alphabet, Row
from ecakit_align._textgrid import read_textgrid
from ecakit_core.errors import InputError, Location
from ecakit_core.limits import Limit
from ecakit_core.source import Source
from ecakit_core.speech import Phoneme
from ecakit_core.xmlreader import local_name, locate, read_xml

# In the order to try them beside a recording: phonemes before mouth shapes, and names that mean only this first.
PHONEME_SUFFIXES = (".TextGrid", ".textgrid", ".pho", ".ltf", ".lff", ".tsv", ".json", ".bml", ".xml")

_LTF_PHONES = """
    iy ih eh ey ae aa aw ay ah ao  oy ow uh uw er ax s sh z zh  f th v dh m n ng l r w  y hh b d jh g p t k ch
    sil sil dx
""".split()  # noqa: SIM905
_NUMBER = r"[-+]?(?:\d++(?:[.,]\d*+)?|\.\d++)(?:[eE][-+]?\d++)?"
_RHUBARB_ROW = re.compile(rf'^[ \t"]*({_NUMBER})"?[ \t,;]+"?([A-Za-z])[ \t",;]*$', re.MULTILINE)
_MBROLA_ROW = re.compile(rf"[^\s;]{{1,6}}\s+{_NUMBER}(?:[\s(),]+[\d.]*)*+(?:;.*)?")
_FORMATS = "a TextGrid, a CSLU or MBROLA .pho, an .ltf, Rhubarb's TSV, JSON or XML, or SmartBody's lips"
# Labels that are a stop's closure, which the burst after it continues.
_CLOSURE = re.compile(r"(?:[ptkbdg]|tS|dZ)(?:c|cl|CL)|[PTKBDG]CL")


def read_phonemes(path: str | Path) -> tuple[Phoneme, ...]:
    """In time order and without overlaps. The format is told by the content. Raises `InputError`."""
    source = Source.from_file(path)
    text = source.text.strip()
    alphabets: Sequence[Alphabet]
    if not text:
        raise InputError("the file is empty", Location(source.name))
    if "ooTextFile" in text[:200]:
        rows, alphabets = read_textgrid(source), (_labels.arpabet, _labels.ipa, _labels.sampa)
    elif text.startswith("<"):
        rows, alphabets = _xml(source)
    elif text.startswith(("{", "[")):
        rows, alphabets = _rhubarb_json(source), (_labels.shape,)
    elif re.search(r"MillisecondsPerFrame|END OF HEADER", text, re.IGNORECASE):
        rows, alphabets = _cslu(source), (_labels.worldbet, _labels.arpabet)
    elif re.search(r"^[ \t]*LTF\b|Phoneme Timing List", text, re.MULTILINE):
        rows, alphabets = _ltf(source), (_labels.arpabet,)
    elif _RHUBARB_ROW.search(text):
        rows, alphabets = _rhubarb_tsv(source), (_labels.shape,)
    elif any(_MBROLA_ROW.fullmatch(line) for _, line in _lines(source, ";")[:2]):
        rows, alphabets = _mbrola(source), (_labels.sampa, _labels.ipa)
    else:
        raise InputError(f"this is not a phoneme file; give {_FORMATS}", Location(source.name))
    return _phonemes(rows, _labels.likeliest(alphabets, rows), source.name)


def _phonemes(rows: list[Row], alphabet: Alphabet, file: str) -> tuple[Phoneme, ...]:
    phonemes: list[Phoneme] = []
    before = Row("", -math.inf, -math.inf, 0)
    for row in rows:
        place = Location(file, row.line)
        if not (abs(row.start) <= Limit.TIME and abs(row.end) <= Limit.TIME):
            raise InputError(f'the time of "{row.label}" is not a number of seconds up to {Limit.TIME}', place)
        if row.end < row.start:
            raise InputError(f'"{row.label}" ends at {row.end:g} s, before its start at {row.start:g} s', place)
        if row.start < before.start:
            raise InputError(f'"{row.label}" at {row.start:g} s is out of order: it follows {before.start:g} s', place)
        sound = ("", False) if _labels.is_silence(row.label) else alphabet(row.label)
        if sound is None:
            raise InputError(f'"{row.label}" is not a phoneme or mouth shape that this format has', place)
        start = max(0.0, row.start)
        if phonemes and row.end > start:
            if _CLOSURE.fullmatch(before.label) and sound[0].startswith(phonemes[-1].symbol):
                start = phonemes.pop().start
            elif phonemes[-1].end > start:
                phonemes[-1] = replace(phonemes[-1], end=start)
        if sound[0] and row.end > start:
            phonemes.append(Phoneme(sound[0], start, row.end, sound[1]))
        before = row
    return tuple(phoneme for phoneme in phonemes if phoneme.start < phoneme.end)


def _lines(source: Source, comment: str) -> list[tuple[int, str]]:
    lines = (line.partition(comment)[0].strip() for line in source.text.split("\n"))
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def _number(word: object, what: str, place: Location) -> float:
    if word is None:
        raise InputError(f"{what} is missing", place)
    if not re.fullmatch(_NUMBER, str(word).strip()):
        raise InputError(f'{what} must be a number, not "{str(word)[:40]}"', place)
    return float(str(word).replace(",", "."))


def _columns(line: str, names: str, place: Location) -> list[str]:
    words = line.split()
    if len(words) < 3:
        raise InputError(f'expected {names}, not "{line[:40]}"', place)
    return words[:3]


def _cslu(source: Source) -> list[Row]:
    frame = 0.0
    rows: list[Row] = []
    for number, line in _lines(source, "#"):
        place = Location(source.name, number)
        if line.lower().startswith("millisecondsperframe"):
            frame = _number(line.partition(":")[2].strip(), "MillisecondsPerFrame", place)
        elif not rows and not line[0].isdigit():
            continue
        elif frame <= 0:
            raise InputError('the header needs a line such as "MillisecondsPerFrame: 1.0"', place)
        else:
            *frames, label = _columns(line, "a start, an end and a phoneme", place)
            start, end = (_number(word, "a frame", place) * frame / 1000 for word in frames)
            rows.append(Row(label, start, end, number))
    return rows


def _mbrola(source: Source) -> list[Row]:
    rows: list[Row] = []
    milliseconds = 0.0
    for number, line in _lines(source, ";"):
        # A lone "#" tells MBROLA to flush its output.
        if line != "#":
            label, length, *_ = *line.split(), None
            end = milliseconds + _number(length, f'the duration of "{label}"', Location(source.name, number))
            rows.append(Row(str(label), milliseconds / 1000, end / 1000, number))
            milliseconds = end
    return rows


def _ltf(source: Source) -> list[Row]:
    def words() -> Iterator[tuple[str, Location]]:
        for number, line in _lines(source, "//"):
            yield from ((word, Location(source.name, number)) for word in line.split())

    values = words()
    last = Location(source.name)

    def take(what: str) -> float:
        nonlocal last
        word, last = next(values, (None, last))
        return _number(word, what, last)

    word, last = next(values, ("", last))
    if word != "LTF":
        raise InputError('an .ltf file must start with "LTF"', last)
    take("the version")
    count = take("the number of phonemes")
    rows: list[Row] = []
    while len(rows) < count:
        index = take(f"phoneme {len(rows) + 1} of {count:g}")
        if index not in range(len(_LTF_PHONES)):
            raise InputError(f"there is no phoneme {index:g}; they go from 0 to {len(_LTF_PHONES) - 1}", last)
        rows.append(Row(_LTF_PHONES[int(index)], take("the start time"), take("the end time"), last.line))
    return rows


def _rhubarb_tsv(source: Source) -> list[Row]:
    cues: list[Row] = []
    for number, line in _lines(source, "#"):
        if found := _RHUBARB_ROW.fullmatch(line):
            cues.append(Row(found[2], float(found[1].replace(",", ".")), 0, number))
        # A spreadsheet adds headings and empty rows.
        elif line.strip('\t ,;"') and (cues or line.lstrip('"')[:1].isdigit()):
            cause = f'expected a time in seconds and a mouth shape, not "{line[:40]}"'
            raise InputError(cause, Location(source.name, number))
    # The last row only marks the end. A time that goes back is blamed on its own row.
    return [replace(cue, end=max(cue.start, after.start)) for cue, after in pairwise(cues + cues[-1:])]


def _rhubarb_json(source: Source) -> list[Row]:
    try:
        document = json.loads(source.text)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not valid JSON: {error.msg}", Location(source.name, error.lineno)) from error
    except (RecursionError, ValueError) as error:
        raise InputError("this JSON is too deep or has too long a number", Location(source.name)) from error
    cues = document.get("mouthCues") if isinstance(document, dict) else document
    if not isinstance(cues, list) or not all(isinstance(cue, dict) for cue in cues):
        raise InputError('there is no list of "mouthCues" here, as Rhubarb writes', Location(source.name))
    # The parser keeps no lines, but each cue is the next brace.
    line, counted, rows = 1, 0, []
    brace = source.text.find('"mouthCues"')
    for cue in cues:
        brace = source.text.find("{", brace + 1)
        line, counted = line + source.text.count("\n", counted, brace), brace
        place = Location(source.name, line)
        if not isinstance(cue.get("value"), str):
            raise InputError('a mouth cue needs a "value", which is a letter', place)
        start, end = (_number(cue.get(key), f'"{key}"', place) for key in ("start", "end"))
        rows.append(Row(cue["value"].strip(), start, end, line))
    return rows


def _xml(source: Source) -> tuple[list[Row], Sequence[Alphabet]]:
    elements = [element for root in read_xml(source) for element in root.iter()]
    cues = [element for element in elements if local_name(element) == "mouthCue"]
    rows = []
    for element in cues or [element for element in elements if local_name(element) == "lips"]:
        place = locate(element, source.name)
        label = element.text if cues else element.get("viseme")
        if label is None:
            raise InputError("the mouth shape is missing" if cues else '"viseme" is missing', place)
        start, end = (_number(element.get(key), f'"{key}"', place) for key in ("start", "end"))
        rows.append(Row(label.strip(), start, end, place.line))
    if not rows and not any(local_name(element) == "mouthCues" for element in elements):
        raise InputError("there are no <lips> or <mouthCue> elements here", Location(source.name))
    return sorted(rows, key=lambda row: row.start), (_labels.shape if cues else _labels.viseme,)
