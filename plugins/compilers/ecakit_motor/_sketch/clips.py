"""Sketches of motion clips, as gestures and as poses to keep up."""

from dataclasses import dataclass

import numpy as np

from ecakit_core.clip import PARTS, Excerpt
from ecakit_core.errors import InputError
from ecakit_core.expressivity import Expressivity
from ecakit_core.gesticon import Entry, Gesticon
from ecakit_motor._body import Body
from ecakit_motor._clips.reel import Reel, reel_of
from ecakit_motor._clips.syncs import find_syncs, leading_hand, least_fade
from ecakit_motor._intents import Playing
from ecakit_motor._refusal import Refusal
from ecakit_motor._schedule.phases import Phase
from ecakit_motor._sketch.sketch import Sketch

_SYNCS = ("strokeStart", "stroke", "strokeEnd")
_OTHER_ARM = {"LEFT_ARM": "RIGHT_ARM", "RIGHT_ARM": "LEFT_ARM"}
_HURRY, _GIVE = 1.4, 1.3  # How much faster and slower a clip plays to meet its sync points.
_FADE_IN, _FADE_OUT = 1.2, 1.4  # Times the least.
_STILL = 1.0  # Seconds for which a clip of one frame is held.
_LEEWAY = 0.05  # Seconds that a time may lie beyond the take, since people round.


@dataclass(frozen=True, eq=False)
class Clips:
    """The gesticon's clips, for one body. Its methods raise `Refusal`."""

    gesticon: Gesticon
    body: Body

    def find(self, name: str) -> Entry | None:
        try:
            entry = self.gesticon.find(name)
        except InputError:
            return None
        return entry if isinstance(entry.form, Excerpt) else None

    def names(self) -> list[str]:
        return [entry.name for entry in self.gesticon if isinstance(entry.form, Excerpt)]

    def gesture(self, entry: Entry, mode: str | None, manner: Expressivity) -> Sketch:
        """A `mode` that names the other hand than the one that leads mirrors the clip."""
        excerpt = _excerpt(entry)
        loop, mirror, speed = excerpt.loop or manner.repetition > 1, excerpt.mirror, entry.speed * manner.speed
        reel = self._reel(entry, mirror=mirror, loop=loop, travel=True)
        if mode in ("LEFT_HAND", "RIGHT_HAND") and mode != self._leader(reel, _parts(excerpt, mirror=mirror)):
            mirror = not mirror
            reel = self._reel(entry, mirror=mirror, loop=loop, travel=True)
        parts = _parts(excerpt, mirror=mirror)
        first, apex, last = syncs = self._syncs(excerpt, reel, parts)
        hold = entry.hold or (0 if reel.duration else _STILL)
        give = 1 if loop else _GIVE

        def played(until: str, seconds: float, wait: float = 0.0, held: float = 0.0) -> Phase:
            return Phase(until, seconds / speed + held, seconds / speed / _HURRY, give * seconds / speed + held, wait)

        def fade(until: str, frames: slice, factor: float) -> Phase:
            least = least_fade(reel, frames, parts, self.body)
            return Phase(until, factor * least, least, _GIVE * factor * least)

        ending = played("strokeEnd", last - apex, 0.001), played("relax", reel.duration - last, 1, hold)
        if loop:
            length = (reel.duration + (manner.repetition - 1) * reel.period - apex) / speed
            ending = Phase.hold("strokeEnd", length + hold), Phase.hold("relax", wait=0.001)
        phases = (
            fade("ready", slice(1), _FADE_IN),
            played("strokeStart", first, 0.001),
            played("stroke", apex - first),
            *ending,
            fade("end", slice(0 if loop else -1, None), _FADE_OUT),
        )
        return Sketch(Playing(reel, parts, speed, syncs, loop), phases)

    def pose(self, entry: Entry, part: str = "WHOLEBODY") -> tuple[Playing, float, tuple[Refusal, ...]]:
        """The clip as a loop, the least seconds of its fades, and what is left out of it."""
        excerpt, notes = _excerpt(entry), []
        reel = self._reel(entry, mirror=excerpt.mirror, loop=True, travel=False)
        wanted = PARTS.get(part.upper(), PARTS["LEGS" if part.upper().endswith("LEG") else "WHOLEBODY"])
        parts = _parts(excerpt, mirror=excerpt.mirror) & wanted
        if reel.roams and "LEGS" in parts:
            parts -= PARTS["LEGS"]
            cause = f'the clip "{entry.name}" walks or turns away, so its legs are left out; as a gesture it can travel'
            notes.append(Refusal(cause))
        if not parts:
            raise notes[0] if notes else Refusal(f'the clip "{entry.name}" does not move the part {part}')
        return Playing(reel, parts, entry.speed), least_fade(reel, slice(None), parts, self.body), tuple(notes)

    def _reel(self, entry: Entry, *, mirror: bool, loop: bool, travel: bool) -> Reel:
        excerpt = _excerpt(entry)
        if excerpt.load is None:
            raise Refusal(f'the compiler was given no clip for "{entry.name}"')
        try:
            clip = excerpt.load()
        except InputError as error:
            raise Refusal(str(error), location=entry.location) from None
        latest = max(excerpt.start, excerpt.end or 0, *(time for _, time in excerpt.syncs))
        if latest > clip.duration + _LEEWAY:
            cause = f'the clip "{entry.name}" names the time {latest:g} s, but its take lasts {clip.duration:.2f} s'
            raise Refusal(cause, location=entry.location)
        first, last = (round(min(t, clip.duration) * clip.rate) for t in (excerpt.start, excerpt.end or clip.duration))
        return reel_of(clip, first, last, self.body, mirror=mirror, loop=loop, travel=travel)

    def _leader(self, reel: Reel, parts: frozenset[str]) -> str:
        arms = parts & PARTS["ARMS"]
        return next(iter(arms)).replace("ARM", "HAND") if len(arms) == 1 else leading_hand(reel, self.body)

    def _syncs(self, excerpt: Excerpt, reel: Reel, parts: frozenset[str]) -> tuple[float, float, float]:
        """Those that are found give way to those that are given."""
        offset = round(excerpt.start * reel.rate) / reel.rate
        given = {sync: float(np.clip(time - offset, 0, reel.duration)) for sync, time in excerpt.syncs}
        first, apex, last = find_syncs(reel, parts, self.body)
        stroke = given.get("stroke", min(max(apex, given.get(_SYNCS[0], 0)), given.get(_SYNCS[2], reel.duration)))
        return given.get(_SYNCS[0], max(stroke - apex + first, 0)), stroke, given.get(_SYNCS[2], max(last, stroke))


def _excerpt(entry: Entry) -> Excerpt:
    assert isinstance(entry.form, Excerpt)
    return entry.form


def _parts(excerpt: Excerpt, *, mirror: bool) -> frozenset[str]:
    return frozenset(_OTHER_ARM.get(part, part) for part in excerpt.parts) if mirror else excerpt.parts
