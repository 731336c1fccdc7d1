"""Holding a client to its rate."""

import asyncio
from time import monotonic

from ecakit_core.limits import ServerLimit

# Bytes that count as one message more, which makes the rate 1 MB a second.
_MESSAGE_WORTH = ServerLimit.LARGEST_MESSAGE / ServerLimit.MESSAGE_RATE
# Seconds' worth of messages that may come at once.
_BURST = 1.0


class Pace:
    """Slows a client to the rate by making it wait, so that nothing it sent is lost."""

    def __init__(self) -> None:
        self._free = 0.0

    async def charge(self, messages: int = 0, size: int = 0) -> None:
        now = monotonic()
        self._free = max(self._free, now - _BURST) + (messages + size / _MESSAGE_WORTH) / ServerLimit.MESSAGE_RATE
        await asyncio.sleep(max(0.0, self._free - now))  # Even with no wait, the frames get their turn.
