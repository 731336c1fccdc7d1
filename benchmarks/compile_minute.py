"""CPU time and peak memory to compile a minute of speech and gesture, in a process of its own.

The figures take in Python's start, the imports, eSpeak's child process, scheduling and every frame at 60 fps.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import time

SENTENCES = [
    'The old mill stands <sync id="w"/>beside the river, just below the bridge.',
    'Its great wheel was <sync id="w"/>turned by the water for many years.',
    'Farmers brought their <sync id="w"/>barley here from all over the valley.',
    'Today the building <sync id="w"/>houses a small museum and a bakery.',
]
HANDS = ['gesture lexeme="BEAT"', 'pointing target="1 1.3 2"', 'gesture lexeme="offer"', 'gesture lexeme="big"']
RUNS = 5
# ru_maxrss is in bytes on macOS and in kilobytes elsewhere.
PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e3


def compile_minute() -> dict[str, float]:
    os.environ["ECAKIT_SPEECH_CACHE_MB"] = "0"
    from ecakit import Realizer

    imported = time.process_time()
    with Realizer(tts="espeak", seed=1) as realizer:
        for n in range(19):
            realizer.submit(
                f'<bml id="b{n}" composition="APPEND"><speech id="s"><text>{SENTENCES[n % 4]}</text></speech>'
                f'<{HANDS[n % 4]} id="g" stroke="s:w"/><gaze id="z" target="{n % 3 - 1} 1.4 2"/></bml>'
            )
        while realizer.busy:
            realizer.step(1 / 60)
        seconds = realizer.time
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return {
        "seconds of performance": seconds,
        "seconds of CPU": sum(usage.ru_utime + usage.ru_stime for usage in both),
        "of them before the realizer is made: Python's start and the imports": imported,
        "MB at the peak": sum(usage.ru_maxrss for usage in both) / PER_MEGABYTE,
    }


def main() -> None:
    command = [sys.executable, __file__, "--once"]
    # The first run may have to download and build the character, so it does not count.
    runs = [json.loads(subprocess.check_output(command)) for _ in range(RUNS + 1)][1:]
    for name in runs[0]:
        print(f"{statistics.median(run[name] for run in runs):8.2f} {name}")


if __name__ == "__main__":
    print(json.dumps(compile_minute())) if "--once" in sys.argv else main()
