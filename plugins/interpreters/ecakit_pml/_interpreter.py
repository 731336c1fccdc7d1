"""Definitions, actions and messages, in the order that they come."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ecakit_core.behavior import Block, Script
from ecakit_core.errors import InputError, Location, unknown
from ecakit_core.feedback import Feedback, WarningFeedback
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, read_xml
from ecakit_cues import Group, Playlist, Reading
from ecakit_names import name_of
from ecakit_pml._actions import Actor
from ecakit_pml._definitions import Character, define
from ecakit_pml._schedule import Schedule
from ecakit_pml._states import state_message
from ecakit_pml._values import look_up, needed, truth

_SCRIPTS = ("definitions", "actions", "message", "query")
_COMMANDS = ("start", "stop")


@dataclass
class _Player:
    """What lasts from one source to the next. `blocks` are those of each actions script that has been started."""

    cast: dict[str, Character] = field(default_factory=dict)
    held: dict[str, tuple[Element, Source]] = field(default_factory=dict)
    blocks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    idle_blocks: dict[str | None, str] = field(default_factory=dict)


class PmlInterpreter:
    """As a PML player does, it keeps definitions for the rest of the performance."""

    def __init__(self) -> None:
        self._player = _Player()

    def interpret(self, source: Source) -> Script:
        return _Turn(source, self._player).read()

    def reply(self, source: Source, feedback: Feedback) -> list[str] | None:
        if message := state_message(feedback):
            return [message]
        # PML has no words for why a script is refused.
        return None if isinstance(feedback, WarningFeedback) else []


class _Turn:
    def __init__(self, source: Source, player: _Player) -> None:
        self._source, self._player = source, player
        self._reading, self._playlist = Reading(source), Playlist()
        self._actors: dict[str | None, tuple[Actor, Location]] = {}
        self._waiting: dict[str, Location] = {}

    def read(self) -> Script:
        reading, playlist = self._reading, self._playlist
        scripts = list(self._scripts(read_xml(self._source)))
        for script in scripts:
            reading.block = self._source.block_id
            with reading.leaving_out(f"<{name_of(script)}>"):
                self._read(script)
        for name, location in self._waiting.items():
            reading.warn(f'"{name}" has start="false", so it plays only when a <command> starts it', location)
        self._idle()
        if scripts and not playlist.blocks:  # Whoever waits for this source's end needs a block.
            playlist.blocks.append(Block(self._source.block_id, location=reading.locate(scripts[0])))
        return reading.script(playlist.blocks, "there are no <definitions> or <actions> here")

    def _scripts(self, elements: Iterable[Element]) -> Iterator[Element]:
        for element in self._reading.among(elements, (*_SCRIPTS, "pml"), "PML"):
            yield from self._scripts(self._reading.children(element)) if name_of(element) == "pml" else (element,)

    def _read(self, script: Element) -> None:
        reading, location = self._reading, self._reading.locate(script)
        match name_of(script):
            case "definitions":
                define(script, self._player.cast, reading)
            case "actions":
                given = reading.attributes(script, ("id", "start"))
                if truth(given, "start", location, default=True):
                    self._start(given.get("id", self._source.block_id), script, self._source)
                else:
                    self._player.held[needed(given, "id", location)] = script, self._source
                    self._waiting[given["id"]] = location
            case "message":
                for item in reading.children(script, ("command", "state", "fact")):
                    with reading.leaving_out(f"<{name_of(item)}>"):
                        self._message(item)
            case _:
                raise InputError("ecakit answers no queries; the scene file says what is where", location)

    def _start(self, name: str, script: Element, origin: Source) -> None:
        reading, playlist = self._reading, self._playlist
        reading.block, first = playlist.ids.take(name), len(playlist.blocks)
        # Held actions are still in the file that they came in, and so are their sounds.
        reading.source = replace(self._source, name=origin.name)
        schedule, location = Schedule(self._player.cast, reading), reading.locate(script)
        playlist.schedule(reading.block, schedule.read(script), location)
        reading.source = self._source
        self._player.blocks[name] = tuple(block.id for block in playlist.blocks[first:])
        idle = tuple(self._player.idle_blocks.pop(each) for each in schedule.actors if each in self._player.idle_blocks)
        playlist.blocks[first] = replace(playlist.blocks[first], interrupts=idle)
        self._actors |= {each: (actor, location) for each, actor in schedule.actors.items()}

    def _message(self, item: Element) -> None:
        location = self._reading.locate(item)
        if name_of(item) != "command":
            raise InputError("it only informs other modules, and asks nothing of a character", location)
        given = self._reading.attributes(item, ("id", "type", "refId"))
        command, name = given.get("type", "start").lower(), needed(given, "refId", location)
        if command not in _COMMANDS:
            raise InputError(f"there is {unknown('command', command, _COMMANDS)}", location)
        known = self._player.held if command == "start" else self._player.blocks
        if not (found := look_up(name, {each: each for each in known})):
            kind = "held actions" if command == "start" else "started actions"
            raise InputError(f"there are {unknown(kind, name, known)}", location)
        if command == "start":
            self._waiting.pop(found, None)
            self._start(found, *self._player.held[found])
        else:
            stop = self._playlist.ids.take(self._source.block_id)
            self._playlist.blocks.append(Block(stop, interrupts=self._player.blocks[found], location=location))

    def _idle(self) -> None:
        """A block must end, so a running list plays once after each source, unless the next one cuts it short."""
        for name, (actor, location) in self._actors.items():
            if cues := actor.idle_round(location):
                block = self._player.idle_blocks[name] = self._playlist.ids.take(f"{self._source.block_id}_idle")
                self._playlist.schedule(block, Group(tuple(cues)), location)
