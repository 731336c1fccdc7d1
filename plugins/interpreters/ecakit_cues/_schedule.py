"""Cues in turn and together, as blocks.

Nobody knows yet how long a speech is, so a cue is only kept from starting before the ends that it waits for.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ecakit_core.behavior import Behavior, Block, Constraint, Speech, SyncRef, Tie, Wait
from ecakit_core.errors import Location
from ecakit_cues._reading import Ids

# The compiler drops the references to a behavior that it leaves out. So that the order holds even then, a cue also
# waits for this many of the moments that the cue before it waited for.
_FALLBACKS = 6
_LINGER = 0.3  # Seconds for which an expression outlasts its words.

Moments = tuple[SyncRef, ...]


@dataclass(frozen=True, slots=True)
class Cue:
    """Seconds are from when its turn comes. One that `lingers` lasts for as long as a speech beside it."""

    behavior: Behavior
    delay: float = 0.0
    duration: float | None = None
    character: str | None = None
    lingers: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    parts: tuple["Cue | Group", ...]
    together: bool = False
    delay: float = 0.0

    def cues(self) -> Iterator[Cue]:
        for part in self.parts:
            yield from part.cues() if isinstance(part, Group) else (part,)


class Playlist:
    """A source's blocks. Whatever is added plays when the one before has ended."""

    def __init__(self) -> None:
        self.ids = Ids()
        self.blocks: list[Block] = []
        self._last: Block | None = None

    def add(self, block: Block) -> None:
        # APPEND waits only for the same character.
        waits = (self._last.id,) if self._last and self._last.character != block.character else ()
        self._last = replace(block, composition="APPEND", append_after=waits)
        self.blocks.append(self._last)

    def schedule(self, name: str, group: Group, location: Location) -> None:
        """A block has one character. So several get blocks of their own, and the block `name` spans them all."""
        characters = list(dict.fromkeys(cue.character for cue in group.cues())) or [None]
        if len(characters) == 1:
            layout = _Layout([Block(name, character=characters[0], location=location)], name, self.ids)
            layout.place(group, (SyncRef(),))
            self.add(layout.blocks[0])
            return
        layout = _Layout([], name, self.ids)
        slots = [end for end in layout.place(group, (SyncRef(),)) if end.offset]
        ends = (*(SyncRef(sync="end", block=block.id) for block in layout.blocks), *slots)
        layout.blocks.append(Block(name, character=characters[0], location=location))
        layout.place(Cue(Wait(id="end", duration=0.0, location=location), character=characters[0]), ends)
        waits = (self._last.id,) if self._last else ()
        self.blocks += [replace(block, append_after=waits) for block in layout.blocks]
        self._last = self.blocks[-1]


class _Layout:
    """A new block begins whenever the character changes, so references only ever lead to earlier blocks."""

    def __init__(self, blocks: list[Block], stem: str, block_ids: Ids) -> None:
        self.blocks = blocks
        self._stem, self._block_ids, self._ids = stem, block_ids, Ids()

    def place(self, part: Cue | Group, after: Moments) -> Moments:
        """The moments by which it has ended."""
        after = _later(after, part.delay)
        if isinstance(part, Cue):
            return self._cue(part, after)
        if part.together:
            return _latest(self._together(part, after)) or after
        for each in part.parts:
            after = self.place(each, after)
        return after

    def _together(self, group: Group, after: Moments) -> Iterator[SyncRef]:
        speeches: dict[str | None, SyncRef] = {}
        for part in sorted(group.parts, key=_follows_words):
            if isinstance(part, Cue) and _follows_words(part) and (end := speeches.get(part.character)):
                yield self._add(
                    part, (Tie("start", replace(end, sync="start")), Tie("relax", replace(end, offset=_LINGER)))
                )
                continue
            ends = self.place(part, after)
            if isinstance(part, Cue) and isinstance(part.behavior, Speech):
                speeches[part.character] = ends[0]
            yield from ends

    def _cue(self, cue: Cue, after: Moments) -> Moments:
        behavior = cue.behavior
        fixed = after[0] if len(after) == 1 and after[0].behavior is None else None
        ties = [Tie("start", fixed)] if fixed and (fixed.offset or cue.duration) else []
        name = self._ids.take(behavior.id)
        if cue.duration and not isinstance(behavior, Speech):
            ties.append(Tie("end", _later((fixed or SyncRef(name),), cue.duration)[0], preferred=True))
        end = self._add(cue, ties, () if fixed else after, name)
        if isinstance(behavior, Wait) or (isinstance(behavior, Speech) and behavior.text):
            return (end, replace(end, sync="start", offset=cue.duration)) if cue.duration else (end,)
        return (end, *_later(after[:_FALLBACKS], cue.duration or 0.0))

    def _add(self, cue: Cue, ties: Iterable[Tie], after: Moments = (), name: str = "") -> SyncRef:
        location, name = cue.behavior.location, name or self._ids.take(cue.behavior.id)
        if not self.blocks or self.blocks[-1].character != cue.character:
            part = self._block_ids.take(f"{self._stem}_{cue.character or 'part'}")
            self.blocks.append(Block(part, character=cue.character, location=location))
        block = self.blocks[-1]

        def local(ref: SyncRef) -> SyncRef:
            return replace(ref, block=None) if ref.block == block.id else ref

        ties = (*(replace(tie, ref=local(tie.ref)) for tie in ties), *cue.behavior.ties)
        waits = (
            Constraint("after", local(ref), (SyncRef(name),), location=location) for ref in after if ref != SyncRef()
        )
        self.blocks[-1] = replace(
            block,
            behaviors=(*block.behaviors, replace(cue.behavior, id=name, ties=ties)),
            constraints=(*block.constraints, *waits),
        )
        return SyncRef(name, "end", block=block.id)


def _follows_words(part: Cue | Group) -> bool:
    return isinstance(part, Cue) and part.lingers and not (part.delay or part.duration)


def _later(moments: Moments, seconds: float) -> Moments:
    return tuple(replace(moment, offset=round(moment.offset + seconds, 6)) for moment in moments)


def _latest(moments: Iterable[SyncRef]) -> Moments:
    """Each sync point once, with its largest offset."""
    offsets: dict[SyncRef, float] = {}
    for moment in moments:
        point = replace(moment, offset=0.0)
        offsets[point] = max(offsets.get(point, 0.0), moment.offset)
    return tuple(replace(point, offset=offset) for point, offset in offsets.items())
