import os
import shutil
import signal
import subprocess

import pytest

# Set on import, so that fixtures of every scope and the commands that tests start have them too.
# eSpeak NG is quick and needs no download; a test of another engine names it.
os.environ["ECAKIT_TTS"] = "espeak"
# No test fills the user's speech cache, or passes because of what is in it.
os.environ["ECAKIT_SPEECH_CACHE_MB"] = "0"
# The tests already fill the cores, and numpy's spare threads would only spin against them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# A run in the background inherits an ignored SIGINT, and would pass that on to the commands that tests press Ctrl-C in.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def display():
    """The name of a real X server's display."""
    if not shutil.which("Xvfb"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the system package xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
