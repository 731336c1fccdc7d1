"""Why a behavior cannot be done. The compiler turns it into a BML warning."""

from ecakit_core.errors import NOWHERE, Location


class Refusal(Exception):
    """`location` is given where it is more exact than the behavior's own."""

    def __init__(self, message: str, type: str = "CANNOT_CREATE_BEHAVIOR", location: Location = NOWHERE) -> None:
        super().__init__(message)
        self.type = type
        self.location = location
