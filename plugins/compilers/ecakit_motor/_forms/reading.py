"""What a form is read with, and the faults that reading it got round."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from ecakit_core.errors import NOWHERE, Location, unknown
from ecakit_core.rotation import Floats
from ecakit_motor._body import Body
from ecakit_motor._controls import RIGHT
from ecakit_motor._refusal import Refusal

_PLACEHOLDER = re.compile(r"(-?)\$(\w+)(?:([*/])(\d*\.?\d+))?")


def _nowhere(target: str) -> Floats:
    raise Refusal(f'no target "{target}"', "NO_SUCH_TARGET")


@dataclass
class Reading:
    """`values` are the parameters, by lower-case name, and `locate` finds a target in the character's frame.

    Lengths that a script gives as numbers are `literal`; the gesticon's grow and shrink with the body.
    `side` and `location` are those of the constraint in hand.
    """

    body: Body
    values: Mapping[str, str] = field(default_factory=dict)
    locate: Callable[[str], Floats] = _nowhere
    literal: bool = False
    side: int = RIGHT
    location: Location = NOWHERE
    notes: list[Refusal] = field(default_factory=list)

    def note(self, message: str, type: str = "CANNOT_CREATE_BEHAVIOR") -> None:
        if message not in map(str, self.notes):
            # A target comes from the script, so a missing one is not the fault of the gesticon's line.
            self.notes.append(Refusal(message, type, NOWHERE if type == "NO_SUCH_TARGET" else self.location))

    def spell(self, kind: str, word: str, known: Collection[str]) -> str:
        """The known symbol that a word is, in any case; or, with a note, the one that it is near."""
        spellings = {name.lower(): name for name in known}
        if word.lower() in spellings:
            return spellings[word.lower()]
        near = get_close_matches(word.lower(), spellings, n=1)
        if not near:
            nearest = get_close_matches(word.lower(), spellings, n=1, cutoff=0)
            raise Refusal(f'no {kind} "{word}"' + (f'; the nearest is "{spellings[nearest[0]]}"' if nearest else ""))
        self.note(f"{unknown(kind, word, known)} (that is used)")
        return spellings[near[0]]

    def fill(self, text: str) -> str:
        """The text with each `$name` replaced. A number can be negated and scaled, as in `-$size/2`."""

        def value(match: re.Match[str]) -> str:
            minus, name, operator, operand = match.groups()
            if name.lower() not in self.values:
                raise Refusal(f'"${name}" has no value; give it one with <param name="{name}" value="..."/>')
            given = self.values[name.lower()]
            if not (minus or operator):
                return given
            try:
                factor = 1.0 if not operator else float(operand) if operator == "*" else 1 / float(operand)
                return repr(float(given) * (-factor if minus else factor))
            except (ValueError, ZeroDivisionError):
                raise Refusal(f'"{match[0]}" needs a number, not "{given}"') from None

        return _PLACEHOLDER.sub(value, text)
