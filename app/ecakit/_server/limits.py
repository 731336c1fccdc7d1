"""What one client may ask of the server. docs/server.md states each figure."""

import asyncio
from time import monotonic

# Bytes in a message: a long script, or fifteen seconds of speech as base64.
LARGEST_MESSAGE = 1 << 20
# Interpreters, translators and requests that wait for a block, all together.
MOST_CLIENTS = 64
# Connections to the HTTP port, of which a browser keeps six open.
MOST_CONNECTIONS = 128
# Messages a second. Sliders, a microphone and a fast language model together send fewer.
MESSAGE_RATE = 200
# Messages of feedback, or events, that may wait for one client: several minutes of steady talk.
LONGEST_QUEUE = 10_000
# Bytes that those messages may have together.
LARGEST_QUEUE = 8 << 20
# Characters of events in one frame. Even escaped, they stay within what a decoder takes.
MOST_EVENT_TEXT = 1 << 16
# Seconds that a client may take to state its role, to send a request's body, or to read what it has been sent.
PATIENCE = 30.0
# Bytes a second. A long sound gets the time to cross a link as slow as this, too.
SLOWEST_LINK = 50_000
# Bytes that the system may hold for a client. By default it would hide a minute of frames, and a stop behind them.
SEND_BUFFER = 1 << 16

# Bytes that count as one message more, which makes the rate 1 MB a second.
_MESSAGE_WORTH = LARGEST_MESSAGE / MESSAGE_RATE
# Seconds' worth of messages that may come at once.
_BURST = 1.0


class Pace:
    """Slows a client to the rate by making it wait, so that nothing it sent is lost."""

    def __init__(self) -> None:
        self._free = 0.0

    async def charge(self, messages: int = 0, size: int = 0) -> None:
        now = monotonic()
        self._free = max(self._free, now - _BURST) + (messages + size / _MESSAGE_WORTH) / MESSAGE_RATE
        await asyncio.sleep(max(0.0, self._free - now))  # Even with no wait, the frames get their turn.
