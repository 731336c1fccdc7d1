"""EMBR's blocks, in which each behavior can have an `agent` of its own, as one block for each character."""

from lxml import etree

from ecakit_core.xmlreader import Element
from ecakit_dialect import STAND_IN, Rewriting, behaviors, has, name_behaviors, take, take_number
from ecakit_names import name_of


def queue_speeches(block: Element) -> None:
    """A speech with `wait` starts that many seconds after the one before."""
    speeches = [each for each in behaviors(block) if name_of(each) == "speech"]
    name_behaviors(behaviors(block) if any(has(each, "wait") for each in speeches) else [])
    for number, speech in enumerate(speeches):
        if not has(speech, "start") and (wait := take_number(speech, "wait")) is not None:
            speech.set("start", f"{speeches[number - 1].get('id')}:end{wait:+g}" if number else f"{wait:g}")


def split_by_agent(block: Element, name: str, rewriting: Rewriting) -> list[Element]:
    """The block itself comes first. `name` is its id, if it needs one and has none."""
    staged = {character.lower(): character for character in rewriting.source.context.characters}
    main = take(block, "characterid", "agent", "character")
    if main:
        block.set("characterId", staged.get(main.lower(), main))
    agents = {each: agent for each in behaviors(block) if (agent := take(each, "agent"))}
    others: dict[str, Element] = {}
    for behavior, agent in agents.items():
        if agent.lower() == (main or rewriting.source.context.speaker or next(iter(staged), "")).lower():
            continue
        if agent.lower() in staged:
            if (character := staged[agent.lower()]) not in others:
                block.set("id", take(block, "id") or name)
                own = f"{block.get('id')}_{character}"
                others[character] = etree.SubElement(block, block.tag, id=own, characterId=character)
            others[character].append(behavior)
        elif main or len({each.lower() for each in agents.values()}) > 1:
            cause = f'the scene has no character "{agent}", so the block\'s own performs this; add one with --scene'
            rewriting.warn(behavior, cause, STAND_IN)
    for other in others.values():
        block.remove(other)
    return [block, *others.values()]
