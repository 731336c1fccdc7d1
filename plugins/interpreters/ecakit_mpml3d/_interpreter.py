"""A block for each task, in the order of the file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ecakit_core.behavior import Script
from ecakit_core.errors import InputError, unknown
from ecakit_core.source import Source
from ecakit_core.xmlreader import Element, read_xml
from ecakit_cues import VERBS, Arguments, Cue, Group, Playlist, Reading, make_cue
from ecakit_names import key, name_of

_STEPS = ("Sequential", "Parallel", "Action")
_WRAPPERS = ("MPML3D", "Body")
_CLASSES = (
    *("speak", "gesture", "focus", "emotion", "complexion", "point", "wait"),
    *("walk", "sit", "stand", "take", "put", "give"),
)


class Mpml3dInterpreter:
    def interpret(self, source: Source) -> Script:
        reading, playlist = Reading(source), Playlist()
        for task in list(_tasks(read_xml(source), reading)):
            is_task = name_of(task) == "task"
            given = reading.attributes(task, ("name", "priority", "startOn", "agent")) if is_task else {}
            reading.block = playlist.ids.take(given.get("name", source.block_id))
            if "startOn" in given and playlist.blocks:
                cause = f'there is no event "{given["startOn"]}" to wait for, so this task follows the one before it'
                reading.warn(f"{cause}; to start it yourself, give it a file of its own", reading.locate(task))
            steps = reading.children(task, _STEPS) if is_task else [task]
            group = Group(tuple(_steps(steps, given.get("agent"), reading)))
            if not any(name_of(each) == "action" for each in task.iter()):
                reading.warn("there is no <Action> in this", reading.locate(task))
            playlist.schedule(reading.block, group, reading.locate(task))
        return reading.script(playlist.blocks, "there is no <Task> or <Action> here")


def _tasks(elements: Iterable[Element], reading: Reading) -> Iterator[Element]:
    """Steps outside any task count as one each."""
    for element in reading.among(elements, ("Task", *_STEPS, *_WRAPPERS), "MPML3D"):
        if name_of(element) in map(str.lower, _WRAPPERS):
            reading.attributes(element, ("version",))
            yield from _tasks(reading.children(element), reading)
        else:
            yield element


def _steps(elements: list[Element], agent: str | None, reading: Reading) -> Iterator[Cue | Group]:
    for element in elements:
        if name_of(element) == "action":
            with reading.leaving_out("this action"):
                yield _action(element, agent, reading)
        else:
            own = reading.attributes(element, ("name", "agent")).get("agent", agent)
            parts = _steps(reading.children(element, _STEPS), own, reading)
            yield Group(tuple(parts), together=name_of(element) == "parallel")


def _action(action: Element, agent: str | None, reading: Reading) -> Cue:
    given, location = reading.attributes(action, ("class", "name", "agent")), reading.locate(action)
    if "class" not in given:
        raise InputError('<Action> needs class="...", such as "speak", and its values in <Property>', location)
    if not (verb := VERBS.get(key(given["class"]))):
        raise InputError(f"there is {unknown('class', given['class'], _CLASSES)}", location)
    properties = [_property(each, reading) for each in reading.children(action, ("Property",))]
    cue = make_cue(verb, Arguments(properties, location), reading)
    agent = given.get("agent", agent)
    behavior = replace(cue.behavior, id=given.get("name", cue.behavior.id))
    return replace(cue, behavior=behavior, character=agent and reading.in_scene(agent))


def _property(element: Element, reading: Reading) -> tuple[str, str | Element]:
    given = reading.attributes(element, ("name", "value"))
    if "name" not in given:
        raise InputError('<Property> needs name="..."', reading.locate(element))
    return given["name"], given.get("value", element)
