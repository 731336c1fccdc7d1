"""An `actions` script: its actions in the order that its schedule gives."""

from dataclasses import replace

from ecakit_core.behavior import Wait
from ecakit_core.errors import InputError, unknown
from ecakit_core.xmlreader import Element
from ecakit_cues import Cue, Group, Reading
from ecakit_names import attribute, name_of
from ecakit_pml._actions import Actor, object_cue
from ecakit_pml._definitions import Character
from ecakit_pml._values import look_up, needed, seconds

_STEPS = ("seq", "par", "action")


class Schedule:
    """`actors` are the characters that have actions, by their names in the scene."""

    def __init__(self, cast: dict[str, Character], reading: Reading) -> None:
        self.actors: dict[str | None, Actor] = {}
        self._cast, self._reading = cast, reading
        self._actions: dict[str, tuple[Element, Actor | str]] = {}
        self._scheduled: set[Element] = set()

    def read(self, script: Element) -> Group:
        children = self._reading.children(script, ("character", "object", "schedule"))
        schedules = [child for child in children if name_of(child) == "schedule"]
        for holder in children:
            if holder not in schedules:
                self._declare(holder)
        if not schedules:
            return Group(tuple(self._perform(name, 0.0, 0.0) for name in self._actions))
        group = Group(tuple(map(self._step, schedules)))
        for name, (action, _) in self._actions.items():
            if action not in self._scheduled:
                cause = f'"{name}" is left out: it is not in the schedule; add <action refId="{name}"/> there'
                self._reading.warn(cause, self._reading.locate(action))
        return group

    def _declare(self, holder: Element) -> None:
        reading = self._reading
        given = reading.attributes(holder, ("refId", "id"))
        actor: Actor | str = given.get("refId") or given.get("id", "")  # An object has only its name.
        if name_of(holder) == "character":
            name = given.get("refId") or given.get("id")
            name = name and reading.in_scene(name)
            character = self._cast.setdefault((name or "").lower(), Character())
            actor = self.actors.setdefault(name, Actor(name, character, reading))
        for action in reading.children(holder):
            name = attribute(action, "id") or f"{name_of(action)}{len(self._actions) + 1}"
            if self._actions.setdefault(name, (action, actor))[0] is not action:
                reading.warn(f'this action is left out: an earlier one has the id "{name}"', reading.locate(action))

    def _step(self, element: Element) -> Group:
        reading, kind, location = self._reading, name_of(element), self._reading.locate(element)
        if kind != "action":
            delay = 0.0
            with reading.leaving_out("this delay"):
                delay = seconds(reading.attributes(element, ("id", "begin")), "begin", location)
            return Group(tuple(map(self._step, reading.children(element, _STEPS))), kind != "seq", delay)
        with reading.leaving_out("this action"):
            given = reading.attributes(element, ("refId", "begin", "dur"))
            wanted = needed(given, "refId", location)
            if not (name := look_up(wanted, {each: each for each in self._actions})):
                raise InputError(f"there is {unknown('action', wanted, self._actions)}", location)
            self._scheduled.add(self._actions[name][0])
            return self._perform(name, seconds(given, "begin", location), seconds(given, "dur", location))
        return Group(())

    def _perform(self, name: str, delay: float, duration: float) -> Group:
        """An action that is left out keeps its time."""
        action, actor = self._actions[name]
        location = self._reading.locate(action)
        cues = [Cue(Wait(id=name, duration=duration, location=location), character=next(iter(self.actors), None))]
        with self._reading.leaving_out(f'"{name}"'):
            if isinstance(actor, str):
                cues = [replace(object_cue(actor, action, duration, self._reading), character=cues[0].character)]
            else:
                cues = actor.cues(action, duration)
        return Group(tuple(replace(cue, behavior=replace(cue.behavior, id=name)) for cue in cues), True, delay)
