"""CPU time for a script of the usual length, and for one ten times as long. Exits with 1 if that costs over 15 times.

Each is read, scheduled and played to its end at a few frames a second, so that planning is most of the cost.
For the same reason the sentences recur, and come from the speech cache. A second character listens.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

os.environ.update(OPENBLAS_NUM_THREADS="1")

import ecakit
from ecakit_core.feedback import WarningFeedback

FPS, USUAL, TIMES, MOST = 2, 20, 10, 15
SCENE = "[characters.ada]\n[characters.ben]\nposition = [-2, 0, 2]\nfacing = 135\n"
WORDS = "the box you are looking for is over on left we found a small map behind old mill please bring both back"
GESTURES = ("beat", "chop", "offer", "big")


def words(number: int) -> str:
    return " ".join(Random(number % USUAL).choices(WORDS.split(), k=13))


def turn(n: int, start: str = "0") -> str:
    first, _, rest = words(n).replace(" ", "_", 5).partition(" ")
    return (
        f'<speech id="s{n}" start="{start}"><text>{first.replace("_", " ")} <sync id="w"/>{rest}</text></speech>'
        f'<gesture id="g{n}" lexeme="{GESTURES[n % 4]}" stroke="s{n}:w"/>'
        f'<gaze id="z{n}" target="{n % 3 - 1} 1.4 2" start="s{n}:start" end="s{n}:w"/>'
    )


def appended(count: int, body: Callable[[int], str] = turn) -> list[str]:
    return [f'<bml id="b{n}" composition="APPEND">{body(n)}</bml>' for n in range(count)]


def one_script(realizer: ecakit.Realizer, count: int) -> None:
    realizer.submit("".join(appended(count)))


def many_requests(realizer: ecakit.Realizer, count: int) -> None:
    for block in appended(count):
        realizer.submit(block)


def one_block(realizer: ecakit.Realizer, count: int) -> None:
    realizer.submit(f"<bml>{''.join(turn(n, f's{n - 1}:end' if n else '0') for n in range(count))}</bml>")


def plain_text(realizer: ecakit.Realizer, count: int) -> None:
    realizer.submit(" ".join(f"{words(n)}." for n in range(count)))


def streamed_text(realizer: ecakit.Realizer, count: int) -> None:
    with realizer.text_stream() as stream:
        for word in " ".join(f"{words(n).capitalize()}." for n in range(count)).split():
            stream.push(f"{word} ")


def world(realizer: ecakit.Realizer, count: int) -> None:
    def body(n: int) -> str:
        return (
            f'<object id="o" target="ball" position="{n % 3 - 1} 1.2 3" start="0" end="1"/>'
            f'<locomotion id="l" target="{n % 2} 0 {n % 3 / 4}" facing="0"/><gaze id="z" target="ball"/>'
        )

    realizer.add_object("ball", (0, 1.2, 3))
    realizer.submit("".join(appended(count, body)))


def interrupted_at_once(realizer: ecakit.Realizer, count: int) -> None:
    one_script(realizer, count)
    realizer.interrupt()


def interrupted_one_by_one(realizer: ecakit.Realizer, count: int) -> None:
    one_script(realizer, count)
    for n in range(count):
        realizer.interrupt(f"b{n}")


CASES = (one_script, many_requests, one_block, plain_text, streamed_text, world)
CASES += (interrupted_at_once, interrupted_one_by_one)


def cost(case: Callable[[ecakit.Realizer, int], None], count: int, scene: Path) -> float:
    with ecakit.Realizer(tts="espeak", avatar="mannequin", scene=scene, seed=1) as realizer:
        began = time.process_time()
        case(realizer, count)
        while True:
            for message in realizer.step(1 / FPS).feedback:
                if isinstance(message, WarningFeedback):
                    sys.exit(f"{case.__name__}: some of the work was left out: {message.message}")
            if not realizer.busy:
                return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=", ".join(case.__name__ for case in CASES))
    wanted, ratios = parser.parse_args().cases, []
    print(f"{'CPU seconds for':24}{USUAL:>8} turns{USUAL * TIMES:>8} turns{'times':>8}")
    with tempfile.TemporaryDirectory() as folder:
        (scene := Path(folder, "two.toml")).write_text(SCENE)
        for case in (case for case in CASES if not wanted or case.__name__ in wanted):
            # The first use of a language or a gesture costs more, which would flatter the ratio.
            _, before, long, after = (cost(case, count, scene) for count in (USUAL, USUAL, USUAL * TIMES, USUAL))
            usual = (before + after) / 2
            ratios.append(long / usual)
            print(f"{case.__name__:24}{usual:14.2f}{long:14.2f}{ratios[-1]:8.1f}", flush=True)
    sys.exit(max(ratios) > MOST)


if __name__ == "__main__":
    main()
