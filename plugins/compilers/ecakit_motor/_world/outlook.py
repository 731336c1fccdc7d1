"""The world as one behavior will find it."""

from collections.abc import Sequence
from operator import attrgetter

from ecakit_core.rotation import Floats
from ecakit_motor._refusal import Refusal
from ecakit_motor._world.deed import Timed, Times
from ecakit_motor._world.situation import Situation
from ecakit_motor._world.spot import Spot
from ecakit_motor._world.world import World


class Outlook:
    """The behavior starts at `time`. `times` are those that it was last given, or None at the first try.

    It notes what is looked at, so that the behavior can be sketched again when that changes: `consulted` holds the
    names, and `surveyed` says that it may have been anything.
    """

    def __init__(
        self, world: World, character: str, time: float, deeds: Sequence[Timed], times: Times | None = None
    ) -> None:
        self.character, self.time, self.times = character, time, times
        self.consulted: set[str] = set()
        self.surveyed = False
        self._world, self._deeds = world, deeds
        self._known: dict[float, Situation] = {}

    @property
    def deeds(self) -> Sequence[Timed]:
        """Those of all other behaviors, in order."""
        self.surveyed = True
        return self._deeds

    def at(self, time: float) -> Situation:
        self.surveyed = True
        return self._at(time)

    def glance(self, time: float | None = None) -> Situation:
        """By default as the behavior starts. The caller adds to `consulted` what it depends on."""
        return self._at(self.time if time is None else time)

    def spot(self, time: float | None = None) -> Spot:
        """The character's own, by default as the behavior starts."""
        self.consulted.add(self.character)
        return self._at(self.time if time is None else time).spots[self.character]

    def when(self, sync: str) -> float:
        """The best guess at one of the behavior's own sync points."""
        return max((self.times or {}).get(sync, self.time), self.time)

    def identify(self, target: str) -> str:
        """Raises `Refusal` if there is no such target."""
        self.consulted.add(target)
        name = self._at(self.time).identify(target, self.character)
        self.consulted.add(name)
        return name

    def locate(self, target: str, time: float | None = None) -> Floats:
        """The target in the character's frame, by default as the behavior starts."""
        name, time = self.identify(target), self.time if time is None else time
        if (place := self._at(time).place(name)) is None:
            raise Refusal(f'"{name}" is not there at that time', "NO_SUCH_TARGET")
        return self.spot(time).to_own(place)

    def keeps_still(self, start: float, end: float) -> bool:
        """Whether the character's legs have nothing else to do between two times."""
        own = [each for each in self._deeds if each.times["end"] > start and each.times["start"] < end]
        moments = [start, *(max(each.moment, start) for each in own if self.character in each.deed.concerns)]
        return all(self.spot(moment).settled <= moment for moment in moments)

    def after(self, deeds: Sequence[Timed], time: float) -> "Outlook":
        """The outlook from a later time, if these deeds are done too. It notes what is looked at in this one."""
        both = sorted([*self._deeds, *deeds], key=attrgetter("moment"))
        later = Outlook(self._world, self.character, time, both, self.times)
        later.consulted = self.consulted
        self.surveyed = True
        return later

    def _at(self, time: float) -> Situation:
        if time not in self._known:
            self._known[time] = self._world.at(time, self._deeds if self._deeds or self._world.deeds else None)
        return self._known[time]
