"""Milliseconds until a sentence's speech is ready, from its engine and from the cache.

Usage: speech_cache.py [ENGINE]. The cache is a temporary one.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import closing

from ecakit._speech.speaker import Speaker
from ecakit_core.plugin import SpeechJob
from ecakit_core.speech import SpeechRequest, Utterance
from ecakit_registry import Registry

SENTENCES = [f"The old mill has stood beside the river, just below the bridge, for {n} years." for n in range(20, 40)]


def waits(engine: str) -> list[float]:
    """In a new session, as in another run of the command."""
    times = []
    with closing(Speaker(Registry(), engine, print, background=False)) as speaker:
        for sentence in SENTENCES:
            began = time.perf_counter()
            answer = speaker.speak(SpeechJob(0, "b", "s", "ada", SpeechRequest(sentence)), None).result()
            times.append(1000 * (time.perf_counter() - began))
            if not isinstance(answer.result, Utterance):
                sys.exit(str(answer.result))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ECAKIT_CACHE": folder, "ECAKIT_SPEECH_CACHE_MB": "100"}
        for source in ("synthesized", "cached"):
            times = waits(sys.argv[1] if len(sys.argv) > 1 else "espeak")
            print(f"{source:12} median {statistics.median(times):7.2f} ms, slowest {max(times):7.2f} ms")


if __name__ == "__main__":
    main()
