"""A block for each utterance, and a speech for each of its chunks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from ecakit_core.behavior import Behavior, Block, Constraint, Script, Speech, SyncRef
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, read_xml
from ecakit_cues import Ids, Playlist, Reading
from ecakit_names import name_of
from ecakit_numack._chunk import Chunk, content_of
from ecakit_numack._tags import Tags


class NumackInterpreter:
    def interpret(self, source: Source) -> Script:
        reading, playlist = Reading(source), Playlist()
        for utterance in reading.among(read_xml(source), ("UTTERANCE",), "NUMACK"):
            given = reading.attributes(utterance, ("ID", "SPEAKER", "HEARER", "SCENE", "RETRACT"))
            reading.block = playlist.ids.take(given.get("ID", source.block_id))
            playlist.add(_block(utterance, given, reading))
        return reading.script(playlist.blocks, "there is no <UTTERANCE> here")


def _block(utterance: Element, given: dict[str, str], reading: Reading) -> Block:
    ids, location = Ids(), reading.locate(utterance)
    hearer = reading.in_scene(given.get("HEARER", "user"))
    speeches: list[Speech] = []
    others: list[Behavior] = []
    for chunk in _chunks(utterance, reading):
        others += [replace(each, id=ids.take(each.id)) for each in Tags(chunk, hearer, reading).behaviors()]
        if chunk.text:
            speeches.append(chunk.speech())
    if not speeches and not others:
        reading.warn("there is nothing to say or do in this utterance", location)
    order = tuple(
        Constraint("after", SyncRef(first.id, "end"), (SyncRef(second.id),), location=second.location)
        for first, second in pairwise(speeches)
    )
    speaker = reading.in_scene(given["SPEAKER"]) if "SPEAKER" in given else None
    return Block(reading.block, (*speeches, *others), order, character=speaker, location=location)


def _chunks(utterance: Element, reading: Reading) -> Iterator[Chunk]:
    """Whatever stands between chunks is one too."""
    number = 0
    for chunk, run in groupby(content_of(utterance), _as_chunk):
        content = list(run) if chunk is None else content_of(chunk)
        if any(not isinstance(item, str) or item.strip() for item in content):
            number += 1
            yield Chunk(f"chunk{number}", content, reading.locate(utterance if chunk is None else chunk))


def _as_chunk(item: str | Element) -> Element | None:
    return None if isinstance(item, str) or name_of(item) != "chunk" else item
