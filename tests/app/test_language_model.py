"""The example that puts a body on a language model, with a token iterator in the model's place."""

import asyncio
import itertools
import runpy
import threading
from pathlib import Path

import ecakit
from ecakit_core.feedback import WordProgress

EXAMPLE = Path(__file__).parents[2] / "examples" / "language_model.py"


def test_typing_interrupts_an_endless_answer_and_the_model_learns_what_was_heard(capsys):
    asked, threads = [], set()

    def reply(messages):
        asked.append(messages)
        for token in itertools.cycle(["One,", " two", ", thr", "ee. "]) if len(asked) == 1 else ["Go", "od", "bye."]:
            threads.add(threading.current_thread())
            threading.Event().wait(0.05)
            yield token

    async def talk():
        lines = asyncio.Queue()
        async with ecakit.Live(avatar="mannequin", tts="espeak", fps=20) as live:
            feedback = live.feedback()
            conversation = asyncio.create_task(runpy.run_path(str(EXAMPLE))["converse"](live, reply, lines))
            lines.put_nowait("Count!\n")
            async for message in feedback:
                if isinstance(message, WordProgress):
                    break
            lines.put_nowait("Stop.\n")
            lines.put_nowait(None)
            await conversation

    asyncio.run(asyncio.wait_for(talk(), 60))
    counted, farewell = capsys.readouterr().out.splitlines()
    question, heard, stop = (message["content"] for message in asked[1][1:])
    assert (question, stop) == ("Count!", "Stop.") and heard.startswith("One")
    assert (counted, farewell) == (f"Ada: {heard} ...", "Ada: Goodbye.")
    assert threading.main_thread() not in threads
