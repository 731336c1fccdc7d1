"""Loopback receivers for the translator `vmc`, on ports that the test opens itself."""

import socket
from contextlib import ExitStack, contextmanager

import pytest


@contextmanager
def vmc_receivers(count=2):
    """One socket for each character, so that nothing is sent to a port that someone else may have."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(count)]
        for each in sockets:
            each.bind(("127.0.0.1", 0))
            each.settimeout(30)
        targets = ",".join(f"127.0.0.1:{each.getsockname()[1]}" for each in sockets)
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("ECAKIT_VMC_TARGET", targets)
        yield sockets
